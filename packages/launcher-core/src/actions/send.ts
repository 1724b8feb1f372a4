import { setTimeout as sleep } from "node:timers/promises";
import { ShepherdError } from "@shepherd/base/errors";
import * as z from "zod";
import { askDaemon, EVERYWHERE } from "../clients/daemon.ts";
import { locate } from "../clients/panes.ts";
import { hasEnded, type Run } from "../records/run.ts";
import { checkRoom, isAncestor, isLive } from "../rules/groups.ts";
import { withoutMentions } from "../runs/mentions.ts";
import { outputPath } from "../runs/output.ts";
import { loadConfig } from "../settings/config.ts";
import { RunRequest } from "../settings/schemas.ts";
import { withLock } from "../store/lock.ts";
import { type Ask, leaveRequest, pendingRequests, removeRequest } from "../store/requests.ts";
import { readGroup, readRun, readSpec, record, supervisorLock } from "../store/runs.ts";
import { refreshKept, settled, when } from "./changes.ts";
import { type Context, herdrOf } from "./context.ts";
import { notFound, runNamed } from "./find.ts";
import { checkText, parseRequest } from "./inputs.ts";
import { busy, signed, tellPeer } from "./message-peer.ts";
import { findPeer } from "./peers.ts";
import { checkedRights, checkLicence, ownRun } from "./plan.ts";
import { admissionLock, createRun } from "./start.ts";
import { markDelivered } from "./wait.ts";

const HERDR_LAG_MS = 5000;

const SendOptions = RunRequest.pick({
  keep: true,
  timeout: true,
  check: true,
  retries: true,
  output: true,
  flow: true,
}).extend({
  steer: z.boolean().optional(),
});
export type SendOptions = z.input<typeof SendOptions>;
type Options = z.output<typeof SendOptions>;

export interface Sent {
  to: string;
  /** It shows in the other's log already. For a run, its state tells the rest. */
  delivered: boolean;
  run: Run | null;
}

/** False when the run ended before its supervisor took the request. */
async function handOver(context: Context, run: Run, ask: Ask): Promise<boolean> {
  const id = leaveRequest(run, ask);
  const look = () => {
    const ended = hasEnded(readRun(run));
    if (!pendingRequests(run).some((request) => request.id === id)) return true;
    return ended ? false : undefined;
  };
  const taken = await when(context, [run], look);
  removeRequest(run, id);
  return taken === true;
}

async function askParent(context: Context, text: string): Promise<Sent> {
  const own = ownRun(context);
  if (!own) throw new ShepherdError("no_parent", "Nobody launched this agent, so it has no parent. Ask the user.");
  if (hasEnded(own) || !(await handOver(context, own, { type: "help", text }))) {
    throw new ShepherdError("no_task", `${own.parent.name} is not waiting for a task of yours. Ask the user.`);
  }
  return { to: "parent", delivered: false, run: readRun(own) };
}

/** The daemon's word comes first: a person may have carried a kept child's conversation on since its last run. */
async function conversationOf(context: Context, { child }: Run) {
  const request = { scope: EVERYWHERE, target: child?.agentId ?? "" };
  const known = request.target ? await askDaemon(context, "agent/get", request).catch(() => undefined) : undefined;
  const { sessionId, source } = known?.agent.history ?? {};
  const latest = sessionId && source ? { sessionId, log: source } : child;
  return latest?.sessionId && latest.log ? { sessionId: latest.sessionId, log: latest.log } : undefined;
}

/** Herdr reads screens, so it can show a short turn as working only after the log has ended it. */
async function keptPane(context: Context, { pane, child, endedAt }: Run) {
  if (pane !== "open" || !child) return undefined;
  for (; ; await sleep(100)) {
    const found = await locate(herdrOf(context), child);
    const mayBeLate = endedAt !== null && Math.abs(Date.now() - Date.parse(endedAt)) < HERDR_LAG_MS;
    if (found?.agent_status !== "working" || !mayBeLate) return found;
  }
}

async function nextTask(context: Context, seen: Run, task: string, options: Options): Promise<Run> {
  const { home, self, env } = context;
  await settled(context, seen);
  await Promise.all([refreshKept(context), askDaemon(context, "daemon/status", {})]);
  const pane = await keptPane(context, seen);
  if (pane?.agent_status === "blocked" || (pane?.agent_status === "working" && !options.steer)) {
    throw busy(seen.name, pane.agent_status);
  }
  const config = loadConfig({ env, cwd: context.cwd });
  const output = outputPath(context, options.output);

  const conversation = await conversationOf(context, seen);

  const admit = () => {
    const previous = readRun(seen);
    const group = readGroup(home, self.group);
    if (group.some((run) => run.follows === seen.id || (run.name === seen.name && run.id !== seen.id && isLive(run)))) {
      throw busy(seen.name, "working");
    }
    const saved = readSpec(previous);
    const candidate = saved.candidates[previous.attempts.length - 1] ?? saved.candidates[0];
    const resume = candidate && conversation ? { kind: candidate.kind, ...conversation } : saved.resume;
    if (!candidate || (previous.pane !== "open" && !resume)) {
      throw new ShepherdError(
        "nothing_to_resume",
        `${seen.name} never began a conversation. Start it again with \`run\`.`,
      );
    }
    if (previous.pane !== "open") {
      checkLicence(context, config, previous.role);
      checkRoom(group, config.limits.children);
    }
    const { keep = previous.keep && !previous.draining, check = saved.check, retries = saved.retries } = options;
    const timeoutMs = options.timeout ?? saved.timeoutMs;
    const settings = { ...saved, candidates: [candidate], fork: null, resume, keep, check, retries, timeoutMs };
    const { label, cwd, worktree } = previous;
    const place = worktree && {
      repository: worktree.repository,
      branch: worktree.branch,
      base: worktree.base,
      path: worktree.path,
    };
    const plan = { label, task, cwd, output, flow: options.flow ?? null, worktree: place, settings, warnings: [] };
    const run = createRun(context, previous.name, plan, previous);
    record(home, previous, { type: "followed", by: run.id });
    return run;
  };
  return withLock(admissionLock(context), () => withLock(supervisorLock(seen), admit));
}

/** From an agent that is not above the other, text is only ever a signed message. It starts and resumes nothing. */
async function sendToPeer(context: Context, target: string, named: Run | undefined, text: string, steer = false) {
  const refusal = ({ name, parent }: Run) =>
    new ShepherdError("not_parent", `${name} has ended or been stopped. Only ${parent.name} may set it going again.`);
  const isOver = (run: Run) => run.cancel !== null || run.draining || !isLive(run);
  if (named && isOver(named)) throw refusal(named);
  if (named && !named.child?.agentId) throw busy(named.name, named.state);
  const peer = await findPeer(context, named?.child?.agentId ?? target);
  const run = readGroup(context.home, context.self.group).findLast(({ child }) => child?.agentId === peer.id);
  if (run && isOver(run)) throw refusal(run);
  const message = signed(context, peer, text);
  if (!run || hasEnded(run)) return tellPeer(context, peer, message, steer);

  if (run.state === "blocked" || !steer) throw busy(run.name, run.state);
  if (!(await handOver(context, run, { type: "message", text: message }))) throw refusal(run);
  return { to: run.name, delivered: false };
}

/** To a child, to `parent`, or to a peer. */
export async function send(context: Context, target: string, text: string, given: SendOptions = {}): Promise<Sent> {
  const options = parseRequest(SendOptions, given);
  checkText(text);
  if (target === "parent") return askParent(context, text);
  const { home, self } = context;
  const run = runNamed(context, target);
  if (run && run.parent.group !== self.group) throw notFound(context, target);
  if (run?.childId === self.key) throw new ShepherdError("usage", `${run.name} is this agent. Name another.`);
  if (!run || !isAncestor(self, run, readGroup(home, self.group))) {
    return { ...(await sendToPeer(context, target, run, text, options.steer)), run: null };
  }
  const task = checkedRights(context, options) ? withoutMentions(text, [run.cwd]) : text;

  if (!hasEnded(run)) {
    const listening = run.attention?.kind === "help" || run.attention?.kind === "interrupted";
    const stopping = new ShepherdError(
      "agent_busy",
      `${run.name} is being stopped. Wait for it, then send again to resume it.`,
    );
    if (run.cancel || (run.draining && !listening)) throw stopping;
    if (!listening && (run.state === "blocked" || !options.steer)) throw busy(run.name, run.state);
    if (options.check || options.output || options.timeout) {
      throw new ShepherdError(
        "usage",
        `${run.name} is in the middle of a task, whose settings stand. Send the text alone.`,
      );
    }
    if (await handOver(context, run, { type: "message", text: task })) {
      markDelivered(context, [run]);
      return { to: run.name, delivered: false, run: readRun(run) };
    }
    // The sender did not know of a stop that came meanwhile.
    if (readRun(run).cancel) throw stopping;
  }
  return { to: run.name, delivered: false, run: await nextTask(context, readRun(run), task, options) };
}
