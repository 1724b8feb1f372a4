CREATE TABLE `documents` (
	`id` integer PRIMARY KEY NOT NULL,
	`message_id` integer NOT NULL,
	`at` integer NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `documents_message_id_unique` ON `documents` (`message_id`);--> statement-breakpoint
CREATE TABLE `sources` (
	`log_id` integer PRIMARY KEY NOT NULL,
	`stamp` text NOT NULL,
	`through` integer NOT NULL,
	`revision` integer NOT NULL
);
