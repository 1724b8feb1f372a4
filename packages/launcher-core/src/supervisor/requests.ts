import { clip, oneLine } from "@shepherd/base/text";
import { hasEnded } from "../records/run.ts";
import { pendingRequests, type Request, removeRequest } from "../store/requests.ts";
import type { Supervision } from "./supervision.ts";

const MAX_QUESTION_CHARS = 16_000;

function take(supervision: Supervision, request: Request): void {
  switch (request.type) {
    case "message":
      if (!supervision.run.prompts.some((prompt) => prompt.request === request.id))
        supervision.queue("message", request.text, request.id);
      return;
    case "help": {
      const earlier = supervision.run.attention?.kind === "help" ? `${supervision.run.attention.text}\n\n` : "";
      supervision.record({
        type: "attention",
        attention: { kind: "help", text: clip(earlier + request.text, MAX_QUESTION_CHARS) },
      });
      const toast = {
        title: `${supervision.run.name} asks ${supervision.run.parent.name} for help`,
        body: clip(oneLine(request.text), 200),
      };
      supervision.herdr.call("notification.show", { ...toast, sound: "none" }).catch(() => {});
      return;
    }
    case "drain":
      supervision.record(hasEnded(supervision.run) ? { type: "stop", mode: "drain" } : { type: "drain" });
      return;
    default:
      supervision.record({ type: "stop", mode: request.type });
  }
}

/** Each request is on the run's record before it is removed. One that comes too late is left for its sender. */
export function takeRequests(supervision: Supervision): void {
  supervision.exitIfDiscarded();
  const { deadline, cancel } = supervision.run;
  if (
    deadline &&
    !cancel &&
    !hasEnded(supervision.run) &&
    Date.now() >= Math.max(Date.parse(deadline), supervision.graceUntil)
  ) {
    supervision.record({ type: "stop", mode: "deadline" });
    supervision.cue();
  }
  for (const request of pendingRequests(supervision.run)) {
    if ("text" in request && (hasEnded(supervision.run) || supervision.run.cancel)) continue;
    if (!hasEnded(supervision.run) || supervision.run.pane === "open") take(supervision, request);
    removeRequest(supervision.run, request.id);
    supervision.cue();
  }
}
