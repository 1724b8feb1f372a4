CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`conversation` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `changes_conversation_unique` ON `changes` (`conversation`);
--> statement-breakpoint
CREATE TABLE `conversations` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`session_id` text,
	`parent_session_id` text,
	`parent_relation` text,
	`cwd` text,
	`git_branch` text,
	`title` text,
	`model` text,
	`stated_cost` text,
	`first_prompt` text,
	`started_at` integer,
	`updated_at` integer,
	`followed_at` integer NOT NULL,
	`was_followed` integer NOT NULL,
	`is_complete` integer NOT NULL,
	`text_erased_at` integer,
	`last_seq` integer NOT NULL,
	`counts` text NOT NULL,
	`epoch` text NOT NULL,
	`rereading` text,
	`kept_past` text,
	`location` text NOT NULL,
	`summary` text,
	`checkpoint` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `conversations_id_unique` ON `conversations` (`id`);
--> statement-breakpoint
CREATE INDEX `conversations_updated_at` ON `conversations` (`updated_at`,`id`,`kind`,`cwd`);
--> statement-breakpoint
CREATE INDEX `conversations_session_id` ON `conversations` (`session_id`);
--> statement-breakpoint
CREATE INDEX `conversations_parent` ON `conversations` (`parent_session_id`);
--> statement-breakpoint
CREATE INDEX `conversations_followed` ON `conversations` (`id`) WHERE was_followed;
--> statement-breakpoint
CREATE TABLE `discovered_logs` (
	`id` text PRIMARY KEY NOT NULL,
	`stamp` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `erasures` (
	`conversation` integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `file_edits` (
	`after_id` integer NOT NULL,
	`at` integer NOT NULL,
	`call_id` text NOT NULL,
	`path` text NOT NULL,
	`added` integer NOT NULL,
	`removed` integer NOT NULL,
	`inherited` integer NOT NULL,
	PRIMARY KEY(`after_id`, `call_id`, `path`)
);
--> statement-breakpoint
CREATE INDEX `file_edits_path` ON `file_edits` (`path`,`at`);--> statement-breakpoint
CREATE INDEX `file_edits_at` ON `file_edits` (`at`,`path`);--> statement-breakpoint
CREATE TABLE `long_texts` (
	`owner_id` integer NOT NULL,
	`call` text,
	`piece` integer NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `long_texts_owner` ON `long_texts` (`owner_id`,`call`,`piece`);
--> statement-breakpoint
CREATE TABLE `meta` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`needs_compaction` integer NOT NULL,
	`history_since` integer,
	`is_backfilling` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `record_ids` (
	`id` integer PRIMARY KEY NOT NULL,
	`notes` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `replies` (
	`after_id` integer NOT NULL,
	`at` integer NOT NULL,
	`key` text NOT NULL,
	`inherited` integer NOT NULL,
	`relayed` integer NOT NULL,
	`is_copy` integer NOT NULL,
	`provider` text,
	`model` text,
	`tier` text,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cache_read_tokens` integer NOT NULL,
	`cache_write_tokens` integer NOT NULL,
	`cache_write_1h_tokens` integer NOT NULL,
	`cost_usd` real,
	PRIMARY KEY(`after_id`, `key`)
);
--> statement-breakpoint
CREATE INDEX `replies_key` ON `replies` (`key`,`is_copy`,`after_id`);
--> statement-breakpoint
CREATE TABLE `roots` (
	`kind` text NOT NULL,
	`path` text NOT NULL,
	PRIMARY KEY(`kind`, `path`)
);
--> statement-breakpoint
CREATE TABLE `text_blocks` (
	`id` integer PRIMARY KEY NOT NULL,
	`data` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tool_calls` (
	`after_id` integer NOT NULL,
	`at` integer NOT NULL,
	`call_id` text NOT NULL,
	`name` text NOT NULL,
	`result` integer,
	`input` text NOT NULL,
	`place` integer,
	PRIMARY KEY(`after_id`, `call_id`)
);
--> statement-breakpoint
CREATE TABLE `turns` (
	`after_id` integer NOT NULL,
	`at` integer NOT NULL,
	`prompt` integer,
	`epoch` text NOT NULL,
	`final_serial` integer,
	`ending` text,
	PRIMARY KEY(`after_id`, `at`)
);
--> statement-breakpoint
CREATE INDEX `turns_final` ON `turns` (`epoch`,`final_serial`);
--> statement-breakpoint
CREATE TABLE `usage_totals` (
	`conversation` integer NOT NULL,
	`period` integer NOT NULL,
	`provider` text NOT NULL,
	`model` text NOT NULL,
	`tier` text NOT NULL,
	`is_copy` integer NOT NULL,
	`inherited` integer NOT NULL,
	`relayed` integer NOT NULL,
	`has_cost` integer NOT NULL,
	`replies` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cache_read_tokens` integer NOT NULL,
	`cache_write_tokens` integer NOT NULL,
	`cache_write_1h_tokens` integer NOT NULL,
	`cost_usd` real NOT NULL,
	`min_at` integer NOT NULL,
	`max_at` integer NOT NULL,
	`min_id` integer NOT NULL,
	`max_id` integer NOT NULL,
	`min_prompt` integer NOT NULL,
	`max_prompt` integer NOT NULL,
	PRIMARY KEY(`conversation`, `period`, `provider`, `model`, `tier`, `is_copy`, `inherited`, `relayed`, `has_cost`)
);
--> statement-breakpoint
-- Messages stay where they are, uncompressed, so that this takes time for each conversation and turn but none for text.
ALTER TABLE `messages` ADD `omitted_chars` integer;
--> statement-breakpoint
ALTER TABLE `messages` ADD `place` integer;
--> statement-breakpoint
-- A message's id is its conversation's number times 2^32, plus its seq. No checkpoint is kept, since every reader has
-- changed: a log that is followed again is read from its start and merged with what is stored.
INSERT INTO `conversations` (
	`number`, `id`, `kind`, `session_id`, `title`, `model`, `first_prompt`, `started_at`, `updated_at`, `followed_at`,
	`was_followed`, `is_complete`, `last_seq`, `counts`, `epoch`, `location`, `summary`, `checkpoint`
)
SELECT
	`id`, `key`, `location` ->> 'kind', `summary` ->> 'sessionId', `summary` ->> 'title', `summary` ->> 'model',
	(SELECT substr(`text`, 1, 1000) FROM `messages` WHERE `id` BETWEEN `base` AND `base` + (`tally` ->> '$.latest.user') AND `live` AND `role` = 'user' ORDER BY `id`),
	(SELECT `at` FROM `messages` WHERE `id` BETWEEN `base` AND `last` ORDER BY `id`),
	(SELECT `at` FROM `messages` WHERE `id` = `last`),
	min(coalesce((SELECT `at` FROM `messages` WHERE `id` = `last`), 0), unixepoch() * 1000),
	1, 1, `last` - `base`, json_remove(`tally`, '$.markRows'), `epoch`, `location`,
	json_insert(`summary`, '$.cwd', NULL, '$.gitBranch', NULL, '$.parent', NULL, '$.background', json('[]'), '$.ending.held', json('false')),
	'outdated'
FROM (
	SELECT *, `id` << 32 AS `base`,
		max(`id` << 32, coalesce((SELECT max(`id`) FROM `messages` WHERE `id` < (`logs`.`id` + 1) << 32), 0)) AS `last`
	FROM `logs`
);
--> statement-breakpoint
-- Format 1 stored only endings, the latest of them in the summary. A turn's prompt is the first one after the answer
-- of the turn before. A turn that has none is placed after that answer.
WITH `ended` AS (
	SELECT `id` >> 32 AS `number`, json_insert(`ending`, '$.held', json('false')) AS `ending`, `id` & 4294967295 AS `final_serial` FROM `endings`
	UNION ALL
	SELECT `number`, nullif(`summary` -> 'ending', 'null'), NULL FROM `conversations` WHERE `summary` ->> 'turn' IS NOT NULL
), `bounded` AS (
	SELECT `ended`.*, `epoch`, `number` << 32 AS `base`,
		coalesce(`ending` ->> 'seq', `last_seq`) AS `last`,
		coalesce(`ending` ->> 'at', `updated_at`, 0) AS `ended_at`,
		coalesce(max(`ending` ->> 'seq') OVER `earlier`, 0) AS `previous_answer`,
		coalesce(max(`ending` ->> 'at') OVER `earlier`, 0) AS `previous_at`
	FROM `ended` JOIN `conversations` USING (`number`)
	WINDOW `earlier` AS (PARTITION BY `number` ORDER BY `final_serial` NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)
INSERT OR REPLACE INTO `turns` (`after_id`, `at`, `prompt`, `epoch`, `final_serial`, `ending`)
SELECT coalesce(`prompt`.`id`, `base` + `previous_answer`), coalesce(`prompt`.`at`, `ended_at`), `prompt`.`id` - `base`, `epoch`, `final_serial`, `ending`
FROM `bounded` LEFT JOIN `messages` AS `prompt` ON `prompt`.`at` <= `ended_at` AND `prompt`.`id` = (
	SELECT `id` FROM `messages`
	WHERE `id` > `base` + `previous_answer` AND `id` <= `base` + `last` AND `role` = 'user' AND `at` >= `previous_at` ORDER BY `id`
);
--> statement-breakpoint
-- Format 1 stored no replies, so one total stands for each conversation until its log is read again.
INSERT INTO `usage_totals`
SELECT `number`, -1, '', coalesce(`model`, ''), '', 0, 0, 0, coalesce(`usage` ->> 'costUsd', 0) > 0, 1, `usage` ->> 'inputTokens', `usage` ->> 'outputTokens',
	`usage` ->> 'cacheReadTokens', `usage` ->> 'cacheWriteTokens', 0, coalesce(`usage` ->> 'costUsd', 0), `updated_at`, `updated_at`, `number` << 32, `number` << 32, 0, 0
FROM (SELECT *, `summary` -> 'usage' AS `usage` FROM `conversations`) WHERE `usage` ->> 'totalTokens' > 0 AND `updated_at` IS NOT NULL;
--> statement-breakpoint
INSERT INTO `changes` (`conversation`) SELECT `number` FROM `conversations`;
--> statement-breakpoint
INSERT INTO `erasures` SELECT `id` FROM `discarded_logs`;
--> statement-breakpoint
-- A number is never reused, and a missing one shows that deleted text may still lie in the file.
DELETE FROM `sqlite_sequence` WHERE `name` = 'conversations';
--> statement-breakpoint
UPDATE `sqlite_sequence` SET `name` = 'conversations' WHERE `name` = 'logs';
--> statement-breakpoint
INSERT INTO `meta` (`id`, `created_at`, `needs_compaction`) VALUES (
	lower(hex(randomblob(16))),
	iif(EXISTS (SELECT 1 FROM `conversations`), 0, CAST(unixepoch('subsec') * 1000 AS integer)),
	coalesce((SELECT `seq` FROM `sqlite_sequence` WHERE `name` = 'conversations'), 0) > (SELECT count(*) FROM `conversations`)
);
--> statement-breakpoint
DROP TABLE `discarded_logs`;
--> statement-breakpoint
DROP TABLE `endings`;
--> statement-breakpoint
DROP TABLE `marks`;
--> statement-breakpoint
DROP TABLE `logs`;
