CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `changes_conversation_unique` ON `changes` (`conversation`);--> statement-breakpoint
CREATE TABLE `identity` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
INSERT INTO `identity` VALUES (lower(hex(randomblob(16))), unixepoch() * 1000);--> statement-breakpoint
INSERT INTO `changes` (`conversation`) SELECT `id` FROM `logs`;
