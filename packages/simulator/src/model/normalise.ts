import type { ModelApi, ModelRequest, Reply, ToolCall } from "./script.ts";

const INJECTED =
  /^\s*(<(system-reminder|environment_(context|details)|user_info|session_context|hook_context|turn_aborted)>|# AGENTS\.md)/;

/** Whether the agent, not the person, put this text into a user message. */
export const isInjected = (text: string) => INJECTED.test(text);

const asTyped = (prompt = "") =>
  prompt.replace(/^<current_datetime>.*<\/current_datetime>|<\/?user_query>/g, "").trim();

export function normalise(api: ModelApi, body: unknown, path: string): { request: ModelRequest; sideJob: boolean } {
  const { model, messages, tools, sideJob } = api.parse(body);
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const request = {
    protocol: api.protocol,
    model: model ?? /models\/([^:]+)/.exec(path)?.[1] ?? "",
    messages,
    tools,
    prompt: asTyped(messages.findLast(({ role, text }) => role === "user" && text && !isInjected(text))?.text),
    toolResults: fresh.filter(({ role }) => role === "tool").map(({ text }) => text),
    fresh: fresh.map(({ text }) => text).join("\n"),
    body,
  };
  return { request, sideJob };
}

const described = (command: string) => ({ command, description: "Run a command" });
const SHELL_TOOLS: Record<string, (command: string) => ToolCall["input"]> = {
  Bash: described,
  bash: described,
  run_shell_command: described,
  run_terminal_command: described,
  terminal: (command) => ({ command }),
  exec_command: (cmd) => ({ cmd, login: false, yield_time_ms: 30_000 }),
  shell: (command) => ({ command }),
};

/** A call of whichever shell tool is among an agent's `tools`. */
export function shellCall(command: string, tools: string[]): ToolCall {
  const found = Object.entries(SHELL_TOOLS).find(([name]) => tools.includes(name));
  if (!found) throw new Error(`The script calls a shell, but the agent offers only: ${tools.join(", ")}`);
  return { name: found[0], input: found[1](command) };
}

export function toolCallsOf({ shell, toolCalls = [] }: Reply, tools: string[]): ToolCall[] {
  return shell === undefined ? toolCalls : [shellCall(shell, tools), ...toolCalls];
}
