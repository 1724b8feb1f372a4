import type { Random } from "../random.ts";

export interface WriterContext {
  home: string;
  cwd: string;
  random: Random;
  now(): number;
}

/** Any tool but the shell and the question, by the agent's own name for it. */
export interface Tool {
  name: string;
  input: object;
}

export type Call = {
  id: string;
  /** The command, the question or the tool's name. */
  text: string;
} & ({ type: "shell" | "question"; tool?: undefined } | { type: "other"; tool: Tool });

/** Writes one session in one agent's format. */
export interface SessionWriter {
  readonly sessionId: string;
  readonly path: string;
  /** The command line of a process that runs this session. */
  readonly argv: string[];
  readonly toolNames: Record<"shell" | "question", string>;
  /** Whether text cut off by an interrupt is logged, so that Shepherd reads it as a message. */
  readonly keepsPartialText: boolean;
  prompt(text: string): void;
  steer(text: string): void;
  think(text: string, next: "answer" | "tool"): void;
  call(call: Call, commentary: string): void;
  result(call: Call, output: string, exitCode: number): void;
  answer(text: string): void;
  error(message: string, retried: boolean): void;
  interrupt(partial: string, openCall: Call | undefined): void;
  title(text: string): void;
  fork(): SessionWriter;
  /** Makes all that `write` does reach the disk together. */
  batch(write: () => void): void;
  close?(): void;
}

/** Tokens of every scripted model reply. */
export const REPLY_TOKENS = { input: 120, cached: 9000, output: 40 };

export const isoNow = ({ now }: WriterContext) => new Date(now()).toISOString();

/** The input of a question tool, which the agents have copied from one another. */
export const questionInput = (question: string) => ({
  questions: [{ question, header: "Question", options: ["Yes", "No"].map((label) => ({ label, description: label })) }],
});

export const callName = ({ toolNames }: SessionWriter, { type, tool }: Call) => (tool ? tool.name : toolNames[type]);

export const callInput = ({ type, text, tool }: Call) =>
  tool?.input ?? (type === "shell" ? { command: text, description: "Run a command" } : questionInput(text));
