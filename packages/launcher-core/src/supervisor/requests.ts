import { clip, oneLine } from "@shepherd/base/text";
import { hasEnded } from "../records/run.ts";
import { isLive } from "../rules/groups.ts";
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

function take(supervisor: Supervisor, request: Request): void {
  const { run } = supervisor;
  if (!("text" in request)) {
    const mayFinishFirst = request.type === "drain" && !hasEnded(run);
    supervisor.record(mayFinishFirst ? { type: "drain" } : { type: "stop", mode: request.type });
    return;
  }
  // An earlier supervisor may have queued a message and died before it removed the request.
  const isQueued = run.prompts.some((prompt) => prompt.request === request.id);
  if (request.type === "help") askForHelp(supervisor, request.text);
  else if (!isQueued) supervisor.queuePrompt("message", request.text, request.id);
}

function isOverdue({ run, graceUntil }: Supervisor): boolean {
  return run.deadline !== null && Date.now() >= Math.max(Date.parse(run.deadline), graceUntil);
}

/** Records the deadline and each request, which is then removed. A message that comes too late is left for its sender. */
export function takeRequests(supervisor: Supervisor): void {
  supervisor.exitIfDeleted();
  const isGoingOn = () => !hasEnded(supervisor.run) && !supervisor.run.cancel;
  if (isGoingOn() && isOverdue(supervisor)) {
    supervisor.record({ type: "stop", mode: "deadline" });
    supervisor.wake();
  }
  for (const request of pendingRequests(supervisor.run)) {
    if ("text" in request && !isGoingOn()) continue;
    if (isLive(supervisor.run)) take(supervisor, request);
    removeRequest(supervisor.run, request.id);
    supervisor.wake();
  }
}
