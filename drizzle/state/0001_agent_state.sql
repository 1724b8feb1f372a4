-- Every stored agent gains `state`. A live agent's is worked out afresh when the daemon first looks at it.
UPDATE `agents` SET `record` = json_set(`record`, '$.summary.state', CASE
  WHEN `ended_at` IS NOT NULL THEN 'ended'
  ELSE `record` ->> '$.summary.agentStatus'
END);
--> statement-breakpoint
UPDATE `outcomes` SET `outcome` = json_set(`outcome`, '$.agent.state', CASE
  WHEN `outcome` ->> '$.agent.endedAt' IS NOT NULL THEN 'ended'
  WHEN `outcome` ->> '$.outcome' IN ('blocked', 'failed', 'stalled') THEN `outcome` ->> '$.outcome'
  WHEN `outcome` ->> '$.outcome' = 'completed' AND `outcome` ->> '$.agent.agentStatus' IN ('done', 'working') THEN 'done'
  ELSE 'idle'
END);
