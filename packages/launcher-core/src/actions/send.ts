import { ShepherdError } from "@shepherd/base/errors";
import type * as z from "zod";
import { hasEnded, hasQueued, isGoingOn, type Run } from "../records/run.ts";
import { busyError, usageError } from "../rules/errors.ts";
import { isAncestor, isLive } from "../rules/groups.ts";
import { escapeMentions } from "../runs/mentions.ts";
import { isPending, leaveRequest, type RequestBody, removeRequest } from "../store/requests.ts";
import { readGroup, readRun } from "../store/runs.ts";
import type { Context } from "./context.ts";
import { notFoundError, ownRun, runNamed } from "./find.ts";
import { FollowUpOptions, followUp } from "./follow-up.ts";
import { assertText, parseRequest } from "./input.ts";
import { signed, typeMessage } from "./message-peer.ts";
import { findPeer } from "./peers.ts";
import { callerRightsFor } from "./permissions.ts";
import { markDelivered } from "./wait.ts";
import { watchRun } from "./watch.ts";

export type SendOptions = z.input<typeof FollowUpOptions>;

export interface Sent {
  to: string;
  /** Whether a peer's log already shows the message. For a run, its state says that. */
  delivered: boolean;
  run: Run | null;
}

/** Without this, a child's answer to the note could take the place of its result. */
const ONLY_A_NOTE = "That is only a note. Go on with your own task, and end with your whole result.";

/** Returns the run as it is once the supervisor has dealt with the request, and whether that queued a message. */
async function askSupervisor(context: Context, seen: Run, body: RequestBody) {
  const id = leaveRequest(seen, body);
  await watchRun(context, seen, () => !isPending(seen, id) || hasEnded(readRun(seen)) || undefined);
  removeRequest(seen, id);
  const run = readRun(seen);
  return { run, isQueued: hasQueued(run, id) };
}

async function askParent(context: Context, text: string): Promise<Sent> {
  const own = ownRun(context);
  if (!own) throw new ShepherdError("no_parent", "Nobody launched this agent, so it has no parent. Ask the user.");
  const { run } = await askSupervisor(context, own, { type: "help", text });
  if (isGoingOn(run)) return { to: "parent", delivered: false, run };
  throw new ShepherdError("no_task", `${own.parent.name} is not waiting for a task of yours. Ask the user.`);
}

/** Text from an agent that is not the other's ancestor is only ever a signed message. It starts and resumes nothing. */
async function sendToPeer(context: Context, target: string, named: Run | undefined, text: string, steer = false) {
  function assertNotOver(run: Run | undefined): void {
    if (!run || (isLive(run) && !run.cancel && !run.draining)) return;
    const why = `${run.name} has ended or been stopped. Only ${run.parent.name} may set it going again.`;
    throw new ShepherdError("not_parent", why);
  }
  assertNotOver(named);
  const lookUp = (run: Run | undefined) => findPeer(context, run?.child?.agentId ?? target);
  // The target may name a child by its pane, or by the id of an earlier run.
  const found = named && !hasEnded(named) ? undefined : await lookUp(named);
  const group = readGroup(context.home, context.self.group);
  const seen = found ? group.findLast(({ child }) => child?.agentId === found.id) : named;
  assertNotOver(seen);
  if (seen && !hasEnded(seen)) {
    // Its supervisor types the message in once the child has its task, and the agent takes it between two tool calls.
    const message = signed(context, seen.cwd, steer ? text : `${text}\n\n${ONLY_A_NOTE}`);
    const request = { type: "message", text: message, peer: steer ? "steer" : "note" } as const;
    const { run, isQueued } = await askSupervisor(context, seen, request);
    if (isQueued) return { to: run.name, delivered: false };
    assertNotOver(run);
    // A kept child whose run has ended meanwhile takes the message as any agent at rest does.
    if (!hasEnded(run)) throw busyError(run.name, run.state);
  }
  const peer = found ?? (await lookUp(seen));
  return typeMessage(context, peer, signed(context, peer.cwd ?? context.cwd, text), steer);
}

/** Sends text to a child, to `parent`, or to a peer. */
export async function send(context: Context, target: string, text: string, given: SendOptions = {}): Promise<Sent> {
  const options = parseRequest(FollowUpOptions, given);
  assertText(text);
  if (target === "parent") return askParent(context, text);
  const { home, self } = context;
  const run = runNamed(context, target);
  if (run && run.parent.group !== self.group) throw notFoundError(context, target);
  if (run?.childId === self.key) throw usageError(`${run.name} is this agent. Name another.`);
  if (!run || !isAncestor(self, run, readGroup(home, self.group))) {
    return { ...(await sendToPeer(context, target, run, text, options.steer)), run: null };
  }
  const task = callerRightsFor(context, options) ? escapeMentions(text, [run.cwd]) : text;

  if (!hasEnded(run)) {
    const awaitsReply = run.attention?.kind === "help" || run.attention?.kind === "interrupted";
    const stopping = new ShepherdError(
      "agent_busy",
      `${run.name} is being stopped. Wait for it, then send again to resume it.`,
    );
    if (run.cancel || (run.draining && !awaitsReply)) throw stopping;
    if (!awaitsReply && (run.state === "blocked" || !options.steer)) throw busyError(run.name, run.state);
    if (options.check || options.output || options.timeout) {
      throw usageError(`${run.name} is in the middle of a task, whose settings stand. Send the text alone.`);
    }
    const { run: now, isQueued } = await askSupervisor(context, run, { type: "message", text: task });
    if (isQueued) {
      markDelivered(context, [run]);
      return { to: run.name, delivered: false, run: now };
    }
    // The run ended meanwhile. If it was stopped, the sender did not know that, and must not resume it by accident.
    if (now.cancel) throw stopping;
  }
  return { to: run.name, delivered: false, run: await followUp(context, readRun(run), task, options) };
}
