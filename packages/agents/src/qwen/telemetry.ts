// Only telemetry tells of a request that failed. Earlier releases put it in the log, and later ones in a file beside it.
import { fieldsOf, parseObject } from "../shared/reduce/fields.ts";
import * as records from "./records.ts";
import type { Qwen, Request } from "./state.ts";

/** The id of a request that is part of a turn, rather than a subagent's or one for a title or a summary. */
const TURN_REQUEST = /########|^[0-9a-f]+$/;
/** Early releases log Esc as a request that failed with this. */
const ABORTED = "Request was aborted.";
const OF_A_REQUEST = /"(?:request_lifecycle|qwen-code\.api_error)"/;
const MAX_REQUESTS = 16;
const MAX_ERROR_CHARS = 1000;

function outcomeOf(event: records.UiEvent): Pick<Request, "outcome" | "error"> | undefined {
  const { "event.name": name, outcome, error_message: error } = event;
  if (event.subagentId || !TURN_REQUEST.test(event.prompt_id ?? event.promptId ?? "")) return undefined;
  if (name === "qwen-code.api_response") return { outcome: "success" };
  if (name === "qwen-code.api_error")
    return error === ABORTED ? { outcome: "cancelled" } : { outcome: "error", error: error ?? undefined };
  if (name !== "request_lifecycle") return undefined;
  if (event.phase === "started") return { outcome: "running" };
  return outcome === "success" || outcome === "cancelled" ? { outcome } : undefined;
}

function endTurn(qwen: Qwen, { outcome, error }: Pick<Request, "outcome" | "error">): void {
  // Nothing says whether the request will be tried again.
  if (outcome === "error") qwen.fail(error || "The request failed", false);
  else if (outcome === "cancelled" && qwen.state.turn.open) qwen.interrupt();
}

/** An event in the log itself. */
export function readEvent(qwen: Qwen, event: records.UiEvent): void {
  const request = outcomeOf(event);
  if (request?.outcome === "success") qwen.own.hasResponse = true;
  // Words that were cut off may still follow a later release's event, and then they end the turn.
  else if (request && event["event.name"] !== "request_lifecycle") endTurn(qwen, request);
}

/** The end of the file of telemetry. Each event names the record of the log that it followed. */
export function readTelemetry(qwen: Qwen, text: string): void {
  const requests = new Map<string, Request>();
  for (const line of text.split("\n").filter((other) => OF_A_REQUEST.test(other))) {
    const record = parseObject(line) ?? {};
    const { uuid: eventId, parentUuid: after } = fieldsOf(records.Envelope, record);
    const request = outcomeOf(fieldsOf(records.System, record).systemPayload?.uiEvent ?? {});
    if (request && eventId && after)
      requests.set(after, { after, eventId, ...request, error: request.error?.slice(0, MAX_ERROR_CHARS) });
  }
  qwen.own.requests = [...requests.values()].slice(-MAX_REQUESTS);
}

export function latestRequest({ own, state }: Qwen): Request | undefined {
  return own.requests.find(({ after }) => after === state.branch.head);
}

/** Lets the request that followed the latest record end the turn, or take its failure back. */
export function applyRequest(qwen: Qwen): void {
  const request = latestRequest(qwen);
  if (!request || request.eventId === qwen.own.appliedEventId) return;
  qwen.own.appliedEventId = request.eventId;
  if (qwen.state.turn.ending?.outcome === "failed") qwen.resume();
  // Its notice must get the same ref whether or not the next record is there yet.
  const { minSeq } = qwen;
  qwen.minSeq = 0;
  if (qwen.state.turn.open) endTurn(qwen, request);
  qwen.minSeq = minSeq;
}
