import { ShepherdError } from "@shepherd/base/errors";
import type * as z from "zod";
import { hasEnded, type Run } from "../records/run.ts";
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
import { watchRuns } from "./watch.ts";

export type SendOptions = z.input<typeof FollowUpOptions>;

export interface Sent {
  to: string;
  /** Whether a peer's log already shows the message. For a run, its state says that. */
  delivered: boolean;
  run: Run | null;
}

/** Without this, a child's answer to the note could take the place of its result. */
const ONLY_A_NOTE = "That is only a note. Go on with your own task, and end with your whole result.";

/** False when the run ended before its supervisor took the request. */
async function askSupervisor(context: Context, run: Run, body: RequestBody): Promise<boolean> {
  const id = leaveRequest(run, body);
  const look = () => {
    const ended = hasEnded(readRun(run));
    if (!isPending(run, id)) return true;
    return ended ? false : undefined;
  };
  const taken = await watchRuns(context, [run], look);
  removeRequest(run, id);
  return taken === true;
}

async function askParent(context: Context, text: string): Promise<Sent> {
  const own = ownRun(context);
  if (!own) throw new ShepherdError("no_parent", "Nobody launched this agent, so it has no parent. Ask the user.");
  if (hasEnded(own) || !(await askSupervisor(context, own, { type: "help", text }))) {
    throw new ShepherdError("no_task", `${own.parent.name} is not waiting for a task of yours. Ask the user.`);
  }
  return { to: "parent", delivered: false, run: readRun(own) };
}

/** Text from an agent that is not the other's ancestor is only ever a signed message. It starts and resumes nothing. */
async function sendToPeer(context: Context, target: string, named: Run | undefined, text: string, steer = false) {
  const refusal = ({ name, parent }: Run) =>
    new ShepherdError("not_parent", `${name} has ended or been stopped. Only ${parent.name} may set it going again.`);
  const isOver = (run: Run) => run.cancel !== null || run.draining || !isLive(run);
  if (named && isOver(named)) throw refusal(named);

  // Its supervisor types the message in once the child has its task, and the agent takes it between two tool calls.
  async function sendToRun(run: Run) {
    // A child that has given its answer, or has no task, would reply to the note, and that would be its result.
    const takesNote = run.state !== "checking" && run.task !== null;
    if (run.state === "blocked" || !(takesNote || steer)) throw busyError(run.name, run.state);
    const message = signed(context, run.cwd, steer ? text : `${text}\n\n${ONLY_A_NOTE}`);
    if (!(await askSupervisor(context, run, { type: "message", text: message }))) throw refusal(run);
    return { to: run.name, delivered: false };
  }
  if (named && !hasEnded(named)) return sendToRun(named);
  const peer = await findPeer(context, named?.child?.agentId ?? target);
  const run = readGroup(context.home, context.self.group).findLast(({ child }) => child?.agentId === peer.id);
  if (run && isOver(run)) throw refusal(run);
  if (run && !hasEnded(run)) return sendToRun(run);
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
    if (await askSupervisor(context, run, { type: "message", text: task })) {
      markDelivered(context, [run]);
      return { to: run.name, delivered: false, run: readRun(run) };
    }
    // The run ended meanwhile. If it was stopped, the sender did not know that, and must not resume it by accident.
    if (readRun(run).cancel) throw stopping;
  }
  return { to: run.name, delivered: false, run: await followUp(context, readRun(run), task, options) };
}
