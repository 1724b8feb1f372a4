CREATE TABLE `discarded_logs` (
	`id` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `endings` (
	`id` integer PRIMARY KEY NOT NULL,
	`ending` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `logs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`epoch` text NOT NULL,
	`location` text NOT NULL,
	`checkpoint` text,
	`summary` text,
	`tally` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `logs_key_unique` ON `logs` (`key`);--> statement-breakpoint
CREATE TABLE `marks` (
	`id` integer PRIMARY KEY NOT NULL,
	`notes` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `messages` (
	`id` integer PRIMARY KEY NOT NULL,
	`previous` integer NOT NULL,
	`live` integer NOT NULL,
	`role` text NOT NULL,
	`at` integer NOT NULL,
	`is_error` integer NOT NULL,
	`tool_name` text,
	`input` text,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `revisions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`message_id` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `revisions_message_id_unique` ON `revisions` (`message_id`);