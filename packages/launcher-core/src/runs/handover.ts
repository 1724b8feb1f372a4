import { clip, oneLine } from "@shepherd/base/text";
import { frameUntrusted } from "@shepherd/base/untrusted";
import { git } from "@shepherd/system/git";
import type { Daemon } from "../clients/daemon.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { escapeMentions } from "./mentions.ts";

const MOST_LINES = 40;

/** What the child said and ran since `since`, and whether it called any tool. Undefined when its log cannot be read. */
async function stepsOf(daemon: Daemon, { child }: Run, since: string) {
  const agent = await daemon.read(child?.agentId ?? "", { limit: 500 }).catch(() => undefined);
  if (!agent?.history.source) return undefined;
  const messages = agent.messages.filter(({ role, timestamp }) => role !== "user" && timestamp >= since);
  const lines = messages.map(({ toolName, input, text }) => (toolName ? `${toolName}: ${input} => ${text}` : text));
  const { activity } = agent.history;
  if (activity) lines.push(`${activity} => (no result)`);
  return { lines, acted: activity !== null || messages.some(({ toolName }) => toolName) };
}

/** The last lines, each cut short, and a count of those before them. */
function lastOf(lines: string[]): string[] {
  const omitted = lines.length > MOST_LINES ? [`(${lines.length - MOST_LINES} earlier ones are left out)`] : [];
  return [...omitted, ...lines.slice(-MOST_LINES).map((line) => clip(oneLine(line), 400))];
}

/** What to tell the agent that takes over an unfinished run's task. Empty when the run shows no sign of having acted. */
export async function handoverOf(daemon: Daemon, run: Run): Promise<string> {
  const since = run.prompts[0]?.sentAt;
  if (!since) return "";
  const steps = await stepsOf(daemon, run, since);
  const earlierWork = run.attempts.slice(0, -1).some(({ usage }) => usage?.tokens);
  const status = await git(run.cwd, ["-c", "core.quotePath=false", "status", "--short"]).catch(() => "");
  // Some agents log a tool call only once it has ended, so one that was cut off may have acted unseen.
  const unseenWork = status !== "" && run.failure?.cause !== "provider" && hasEnded(run);
  if (steps?.acted === false && !earlierWork && !unseenWork) return "";
  const quoted = frameUntrusted([
    { whyItEnded: clip(run.attempts.at(-1)?.failure?.text ?? run.check?.output ?? run.state, 400) },
    { whatItDid: lastOf(steps?.lines ?? []) },
    { uncommittedChangesByAnyone: lastOf(status.split("\n").filter(Boolean)) },
  ]);
  const lead =
    "Another agent has already worked on this task here, and did not finish. Part of the work may be done. Look at " +
    "the present state first, and do only what is left.";
  return escapeMentions(`${lead}\n${quoted}`, [run.cwd]);
}
