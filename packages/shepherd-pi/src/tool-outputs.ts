// An owner may fetch an outcome itself, as with `shepherd agent wait`. A wake would then only repeat it.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Outcome } from "@shepherd/protocol";
import { isWholeReply } from "./wake/delivery.ts";

const KEPT_OUTPUTS = 10;
/** An output that has this much of an outcome's text is taken to have it all. */
const COMPARED_CHARS = 200;

/** One call of a tool that ran Shepherd. */
export interface ToolOutput {
  /** The tool's name and arguments. */
  call: string;
  /** The tool's output, as `lettersOf` reduces it. */
  letters: string;
  /** When it returned, in epoch milliseconds. */
  at: number;
}

/** Keeps only letters and digits, so that a text compares equal after being wrapped or quoted as JSON. */
export function lettersOf(text: string): string {
  return text.replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, "");
}

/** An output must both hold the outcome's text and identify it, because two agents can give the same answer. */
export function showsOutcome({ call, letters, at }: ToolOutput, outcome: Outcome): boolean {
  const { id, name, paneId, agent: kind } = outcome.agent;
  // The same call may prompt one agent and wait for another, so only the words that follow `wait` name its targets.
  const waits = call.match(/\bwait\b[^|;&]*/g) ?? [];
  const words = new Set<string | null>(waits.flatMap((wait) => wait.split(/[^\w:-]+/)));
  const isWaitForIt = [id, name, paneId, kind].some((target) => words.has(target));
  const isIdentified = letters.includes(String(outcome.id)) || (isWaitForIt && at >= Date.parse(outcome.at));
  return isIdentified && letters.includes(lettersOf(outcome.text ?? "").slice(0, COMPARED_CHARS) || outcome.outcome);
}

/** Returns a test of whether the model has read an outcome in a tool's output. `onRead` says that the answer may have changed. */
export function watchToolOutputs(pi: ExtensionAPI, onRead: () => void): (outcome: Outcome) => boolean {
  let unread: ToolOutput[] = [];
  let read: ToolOutput[] = [];
  pi.on("tool_result", ({ toolName, input, content }) => {
    const call = `${toolName} ${JSON.stringify(input).replaceAll("\\n", ";")}`;
    if (!call.includes("shepherd")) return;
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    unread.push({ call, letters: lettersOf(text), at: Date.now() });
  });
  pi.on("message_end", ({ message }) => {
    if (unread.length === 0 || message.role !== "assistant" || !isWholeReply(message.stopReason)) return;
    read = [...read.slice(-KEPT_OUTPUTS), ...unread];
    unread = [];
    onRead();
  });
  return (outcome) => read.some((output) => showsOutcome(output, outcome));
}
