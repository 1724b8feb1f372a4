DROP TABLE `trigrams`;--> statement-breakpoint
DROP TABLE `documents`;--> statement-breakpoint
DROP TABLE `sources`;--> statement-breakpoint
CREATE TABLE `blocks` (
	`id` integer PRIMARY KEY NOT NULL,
	`data` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `origin` (
	`stamp` text NOT NULL,
	`change` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `placements` (
	`conversation` integer NOT NULL,
	`segment` integer NOT NULL,
	`first_seq` integer NOT NULL,
	`last_seq` integer NOT NULL,
	`blocks` text NOT NULL,
	PRIMARY KEY(`conversation`, `segment`)
);
--> statement-breakpoint
CREATE INDEX `placements_by_segment` ON `placements` (`segment`);--> statement-breakpoint
CREATE TABLE `progress` (
	`conversation` integer PRIMARY KEY NOT NULL,
	`key` text NOT NULL,
	`change` integer NOT NULL,
	`seq` integer NOT NULL,
	`revision` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `segments` (
	`id` integer PRIMARY KEY NOT NULL,
	`summaries` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `slices` (
	`id` integer PRIMARY KEY NOT NULL,
	`data` blob NOT NULL
);

