import { clip, oneLine } from "@shepherd/protocol/text";
import { hasEnded } from "../records.ts";
import { pendingRequests, type Request, removeRequest } from "../store/requests.ts";
import type { Supervision } from "./supervision.ts";

const MAX_QUESTION_CHARS = 16_000;

function take(s: Supervision, request: Request): void {
  switch (request.type) {
    case "message":
      if (!s.run.prompts.some((prompt) => prompt.request === request.id)) s.queue("message", request.text, request.id);
      return;
    case "help": {
      const earlier = s.run.attention?.kind === "help" ? `${s.run.attention.text}\n\n` : "";
      s.record({
        type: "attention",
        attention: { kind: "help", text: clip(earlier + request.text, MAX_QUESTION_CHARS) },
      });
      const toast = {
        title: `${s.run.name} asks ${s.run.parent.name} for help`,
        body: clip(oneLine(request.text), 200),
      };
      s.herdr.call("notification.show", { ...toast, sound: "none" }).catch(() => {});
      return;
    }
    case "drain":
      s.record(hasEnded(s.run) ? { type: "stop", mode: "drain" } : { type: "drain" });
      return;
    default:
      s.record({ type: "stop", mode: request.type });
  }
}

/** Each request is on the run's record before it is removed. One that comes too late is left for its sender. */
export function takeRequests(s: Supervision): void {
  s.exitIfDiscarded();
  const { deadline, cancel } = s.run;
  if (deadline && !cancel && !hasEnded(s.run) && Date.now() >= Math.max(Date.parse(deadline), s.graceUntil)) {
    s.record({ type: "stop", mode: "deadline" });
    s.cue();
  }
  for (const request of pendingRequests(s.run)) {
    if ("text" in request && (hasEnded(s.run) || s.run.cancel)) continue;
    if (!hasEnded(s.run) || s.run.pane === "open") take(s, request);
    removeRequest(s.run, request.id);
    s.cue();
  }
}
