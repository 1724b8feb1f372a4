CREATE TABLE `agent_logs` (
	`agent_id` text NOT NULL,
	`log_key` text NOT NULL,
	`location` text NOT NULL,
	PRIMARY KEY(`agent_id`, `log_key`),
	FOREIGN KEY (`agent_id`) REFERENCES `agents`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `agent_logs_key` ON `agent_logs` (`log_key`);--> statement-breakpoint
CREATE TABLE `agents` (
	`id` text PRIMARY KEY NOT NULL,
	`ended_at` integer,
	`record` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `agents_ended_at` ON `agents` (`ended_at`);--> statement-breakpoint
CREATE TABLE `inboxes` (
	`id` text PRIMARY KEY NOT NULL,
	`inbox` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `outcomes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`agent_id` text NOT NULL,
	`socket_path` text NOT NULL,
	`session_name` text NOT NULL,
	`workspace_id` text NOT NULL,
	`recorded_at` integer NOT NULL,
	`outcome` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `outcomes_agent` ON `outcomes` (`agent_id`,`id`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `unread` (
	`inbox_id` text NOT NULL,
	`outcome_id` integer NOT NULL,
	PRIMARY KEY(`inbox_id`, `outcome_id`),
	FOREIGN KEY (`inbox_id`) REFERENCES `inboxes`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`outcome_id`) REFERENCES `outcomes`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `unread_outcome` ON `unread` (`outcome_id`);