CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`agent_id` text NOT NULL,
	`socket_path` text NOT NULL,
	`session_name` text NOT NULL,
	`workspace_id` text NOT NULL,
	`recorded_at` integer NOT NULL,
	`outcome_id` integer,
	`conversation_id` text,
	`after` integer DEFAULT 0 NOT NULL,
	`through` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `spans` (
	`agent_id` text NOT NULL,
	`number` integer NOT NULL,
	`conversation_id` text NOT NULL,
	`location` text NOT NULL,
	`joined_at` integer NOT NULL,
	`left_at` integer,
	`message_count` integer NOT NULL,
	`own` text,
	`end` text,
	PRIMARY KEY(`agent_id`, `number`),
	FOREIGN KEY (`agent_id`) REFERENCES `agents`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `spans_conversation` ON `spans` (`conversation_id`);--> statement-breakpoint
-- Each log that an agent has had becomes a span. Format 1 did not note when an agent joined or left a conversation, so
-- the agent's own times stand in. The span of its present conversation is numbered last, and stays open if it is live.
INSERT INTO `spans` (`agent_id`, `number`, `conversation_id`, `location`, `joined_at`, `left_at`, `message_count`)
SELECT `agent_id`,
  row_number() OVER (PARTITION BY `agent_id` ORDER BY `is_present`, `added`),
  `log_key`,
  iif(`is_present`, `record` -> '$.binding.log', `location`),
  `record` ->> '$.firstSeenAt',
  coalesce(`ended_at`, iif(`is_present`, NULL, CAST(unixepoch('subsec') * 1000 AS integer))),
  `was_read` OR EXISTS (
    SELECT 1 FROM `outcomes` WHERE `outcomes`.`agent_id` = `held`.`agent_id` AND `outcome` ->> '$.ref' LIKE `log_key` || '-%'
  )
FROM (
  SELECT *, `record` ->> '$.binding.log' IS NOT NULL AND (`was_read` OR `is_named`) AS `is_present`
  FROM (
    SELECT `agent_logs`.*, `agent_logs`.rowid AS `added`, `record`, `ended_at`,
      `record` ->> '$.tracker.cursor.logKey' IS `log_key` AS `was_read`,
      `record` ->> '$.binding.log.path' IS `location` ->> '$.path'
        AND `record` ->> '$.binding.log.sessionId' IS `location` ->> '$.sessionId' AS `is_named`
    FROM `agent_logs` JOIN `agents` ON `agents`.`id` = `agent_id`
  )
) AS `held`;
--> statement-breakpoint
DROP TABLE `agent_logs`;
--> statement-breakpoint
CREATE TABLE `__new_agents` (
	`id` text PRIMARY KEY NOT NULL,
	`ended_at` integer,
	`socket_path` text NOT NULL,
	`session_name` text NOT NULL,
	`workspace_id` text NOT NULL,
	`pane_id` text NOT NULL,
	`terminal_id` text NOT NULL,
	`name` text,
	`kind` text NOT NULL,
	`record` text NOT NULL
);
--> statement-breakpoint
-- A record gains `joinsAfter` and `summary.state`, and two fields of its tracker get new names. A live agent's state is
-- worked out afresh when the daemon first reads its log.
INSERT INTO `__new_agents`
SELECT `id`, `ended_at`,
  `record` ->> '$.socketPath',
  `record` ->> '$.summary.herdrSessionName',
  `record` ->> '$.summary.workspaceId',
  `record` ->> '$.summary.paneId',
  `record` ->> '$.summary.terminalId',
  `record` ->> '$.summary.name',
  `record` ->> '$.summary.agent',
  json_patch(
    json_set(`record`,
      '$.joinsAfter', `record` -> '$.tracker.since',
      '$.summary.state', iif(`ended_at` IS NULL, `record` ->> '$.summary.agentStatus', 'ended'),
      '$.tracker.settled', json(iif(`record` ->> '$.tracker.cursor' IS NULL, 'null', json_object(
        'conversationId', `record` ->> '$.tracker.cursor.logKey',
        'epoch', `record` ->> '$.tracker.cursor.epoch',
        'serial', `record` ->> '$.tracker.cursor.settled'
      )))
    ),
    -- A null in a patch removes its field.
    json_object('tracker', json_object('cursor', NULL, 'told', NULL, 'settledEarlier', `record` -> '$.tracker.told'))
  )
FROM `agents`;
--> statement-breakpoint
DROP TABLE `agents`;
--> statement-breakpoint
ALTER TABLE `__new_agents` RENAME TO `agents`;
--> statement-breakpoint
UPDATE `outcomes` SET `outcome` = json_set(`outcome`, '$.agent.state', CASE
  WHEN `outcome` ->> '$.agent.endedAt' IS NOT NULL THEN 'ended'
  WHEN `outcome` ->> '$.outcome' IN ('blocked', 'failed', 'stalled') THEN `outcome` ->> '$.outcome'
  WHEN `outcome` ->> '$.outcome' = 'completed' AND `outcome` ->> '$.agent.agentStatus' IN ('done', 'working') THEN 'done'
  ELSE 'idle'
END);
--> statement-breakpoint
-- An inbox's `area` is now its `scope`, and its holder's `seat` its `pane`.
UPDATE `inboxes` SET `inbox` = json_patch(
  json_set(`inbox`, '$.scope', `inbox` -> '$.area'),
  json_object('area', NULL, 'holder', json_object('seat', NULL, 'pane', `inbox` -> '$.holder.seat'))
);
--> statement-breakpoint
-- An owner no longer keeps a block once its agent has gone on to another outcome or has ended.
DELETE FROM `unread`
WHERE `inbox_id` IN (SELECT `id` FROM `inboxes` WHERE `inbox` ->> '$.holder.kind' = 'owner')
  AND `outcome_id` IN (SELECT `id` FROM `outcomes` WHERE `outcome` ->> '$.outcome' = 'blocked')
  AND `outcome_id` NOT IN (
    SELECT coalesce(`record` ->> '$.summary.lastOutcome.id', 0) FROM `agents` WHERE `ended_at` IS NULL
  );
--> statement-breakpoint
CREATE INDEX `agents_ended_at` ON `agents` (`ended_at`);
--> statement-breakpoint
CREATE INDEX `ended_by_session_name` ON `agents` (`session_name`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `ended_by_workspace_id` ON `agents` (`workspace_id`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `ended_by_pane_id` ON `agents` (`pane_id`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `ended_by_terminal_id` ON `agents` (`terminal_id`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `ended_by_name` ON `agents` (`name`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `ended_by_kind` ON `agents` (`kind`,`ended_at`) WHERE "agents"."ended_at" is not null;--> statement-breakpoint
CREATE INDEX `outcomes_recorded_at` ON `outcomes` (`recorded_at`);
