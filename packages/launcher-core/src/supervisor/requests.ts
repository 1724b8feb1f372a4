import { clip, oneLine } from "@shepherd/base/text";
import { hasEnded, hasQueued, isGoingOn, type Run } from "../records/run.ts";
import { isLive } from "../rules/groups.ts";
import { notifyGroup } from "../store/groups.ts";
import { pendingRequests, type Request, removeRequest } from "../store/requests.ts";
import type { Supervisor } from "./supervisor.ts";

const MAX_QUESTION_CHARS = 16_000;

function askForHelp(supervisor: Supervisor, question: string): void {
  const { attention, name, parent } = supervisor.run;
  const earlier = attention?.kind === "help" ? `${attention.text}\n\n` : "";
  supervisor.record({
    type: "attention",
    attention: { kind: "help", text: clip(earlier + question, MAX_QUESTION_CHARS) },
  });
  const toast = { title: `${name} asks ${parent.name} for help`, body: clip(oneLine(question), 200) };
  supervisor.herdr.call("notification.show", { ...toast, sound: "none" }).catch(() => {});
}

/** A message would clear a question. And once a child has answered, its reply to a note would become its result. */
function isOpenTo({ state, task, draining }: Run, peer: "note" | "steer"): boolean {
  return state !== "blocked" && !draining && (peer === "steer" || (state !== "checking" && task !== null));
}

function take(supervisor: Supervisor, request: Request): void {
  const { run } = supervisor;
  if (!("text" in request)) {
    const mayFinishFirst = request.type === "drain" && !hasEnded(run);
    supervisor.record(mayFinishFirst ? { type: "drain" } : { type: "stop", mode: request.type });
    return;
  }
  // An earlier supervisor may have queued a message and died before it removed the request.
  if (!isGoingOn(run) || hasQueued(run, request.id) || (request.peer && !isOpenTo(run, request.peer))) return;
  if (request.type === "help") askForHelp(supervisor, request.text);
  else supervisor.queuePrompt("message", request.text, request.id);
}

function isOverdue({ run, graceUntil }: Supervisor): boolean {
  return run.deadline !== null && Date.now() >= Math.max(Date.parse(run.deadline), graceUntil);
}

/** Records the deadline and each request, which is then removed. Its sender sees in the run whether it was taken. */
export function takeRequests(supervisor: Supervisor): void {
  supervisor.exitIfDeleted();
  if (isGoingOn(supervisor.run) && isOverdue(supervisor)) {
    supervisor.record({ type: "stop", mode: "deadline" });
    supervisor.wake();
  }
  for (const request of pendingRequests(supervisor.run)) {
    if (isLive(supervisor.run)) take(supervisor, request);
    removeRequest(supervisor.run, request.id);
    notifyGroup(supervisor.home, supervisor.run.parent.group);
    supervisor.wake();
  }
}
