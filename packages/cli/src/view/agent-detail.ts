import { byPlace } from "@shepherd/base/agent-state";
import { currentLimits, describeLimit, nearLimits } from "@shepherd/base/limits";
import { formatCost, formatPercent, formatTokens } from "@shepherd/base/quantities";
import { fields } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent, Message, Usage } from "@shepherd/protocol/records";
import { backgroundText, conflictsText, planText } from "./activity.ts";
import { agentFooter, agentHeading, messageLines } from "./conversation.ts";
import { ago, homeRelative, OUTCOME_TONES } from "./words.ts";

function contextText({ contextTokens: used, contextWindow: window }: Usage): string | null {
  if (used === null) return null;
  return window
    ? `${formatTokens(used)} of ${formatTokens(window)} tokens (${formatPercent(used, window)})`
    : `${formatTokens(used)} tokens`;
}

function usageText(usage: Usage): string {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
  const cached = cacheReadTokens + cacheWriteTokens;
  const parts = [
    `${formatTokens(inputTokens)} in`,
    `${formatTokens(outputTokens)} out`,
    cached && `${formatTokens(cached)} cached`,
  ];
  return [...parts, formatCost(usage) + (usage.costSource === "estimate" ? " (estimate)" : "")]
    .filter(Boolean)
    .join(", ");
}

function placeText({ herdrSessionName, workspaceId, workspaceLabel, tabLabel, terminalId }: Agent): string {
  const workspace = workspaceLabel ? `${workspaceId} (${workspaceLabel})` : workspaceId;
  return `session ${herdrSessionName}, workspace ${workspace}, ${tabLabel ? `tab ${tabLabel}, ` : ""}terminal ${terminalId}`;
}

/** A path stays on one line, however long, so that it can be copied. The terminal folds it. */
const whole = (path: string) => path;

export function agentDetail(agent: Agent, screen: Screen): string[] {
  const { history, lastOutcome: outcome } = agent;
  const { lastUserMessage: asked, lastAssistantMessage: answered, lastToolResult, usage, binding } = history;
  const unconfirmed = outcome?.confirmed ? "" : ", unconfirmed";
  const outcomeText = outcome && `${outcome.outcome} ${ago(outcome.at, screen)} (id ${outcome.id}${unconfirmed})`;
  const latest: (Message | null)[] = [
    asked && { ...asked, role: "user" },
    lastToolResult,
    answered && { ...answered, role: "assistant" },
  ];
  const limits = currentLimits(history.limits, screen.now).map((limit) => describeLimit(limit, screen.now));
  const messages = latest.filter((message) => message !== null).sort(byPlace);
  const near = agent.endedAt ? [] : nearLimits(history, screen.now).map(({ name }) => name);
  const isFull = near.includes("context");
  return [
    agentHeading(agent, screen),
    ...fields(
      [
        ["title", history.title ?? (agent.name ? null : agent.title)],
        ["turn", history.failure ? `${history.turn}: ${history.failure}` : history.turn],
        ["outcome", outcomeText, outcome ? OUTCOME_TONES[outcome.outcome] : undefined],
        ["ended", agent.endedAt && ago(agent.endedAt, screen)],
        ["plan", planText(history)],
        ["running", backgroundText(history, screen)],
        ["conflict", conflictsText(agent), "red"],
        ["model", history.model],
        [
          "context",
          usage && `${contextText(usage) ?? ""}${isFull ? ", nearly full" : ""}`,
          isFull ? "yellow" : undefined,
        ],
        ["usage", usage && usageText(usage)],
        ["limits", limits.join("\n"), near.some((name) => name !== "context") ? "yellow" : undefined],
        ["folder", homeRelative(agent.foregroundCwd ?? agent.cwd), undefined, whole],
        ["branch", agent.branch],
        ["place", placeText(agent)],
        ["id", agent.id],
        ["log", homeRelative(history.source), undefined, whole],
        ["bound by", binding.by === "none" ? null : `${binding.by}: ${binding.reason}`],
      ],
      screen,
    ),
    ...messages.flatMap((message) => ["", ...messageLines(message, screen, `last ${message.role}`)]),
    ...agentFooter(agent, screen),
  ];
}
