// One scripted conversation with a real agent, through its terminal. What it should read as comes from the script alone.
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "../files.ts";
import { type SimulatedHerdr, type SimulatedPane, startRealAgent } from "../herdr/index.ts";
import { Hold } from "../model/hold.ts";
import { shellCall } from "../model/normalise.ts";
import type { Reply, ToolCall } from "../model/script.ts";
import { ScriptedModel } from "../model/scripted-model.ts";
import { Keyboard } from "../real/keyboard.ts";
import type { Profile } from "../real/profile.ts";
import { type RealAgent, realAgent } from "../real/real-agent.ts";
import type { World } from "../world/world.ts";

export type ExpectedMessage =
  | { role: "user" | "assistant"; text: string }
  | { role: "tool_result"; toolName: string; command: string; isError: boolean; contains: string };

/** What a person who watched the session would say that it holds. */
export interface Reading {
  messages: ExpectedMessage[];
  /** How each turn ended, with the answer or part of the error. */
  endings: { outcome: "completed" | "failed" | "interrupted"; contains: string }[];
  /** Texts that the model sent and that are no message: its thinking, and the summary of a compaction. */
  absent: string[];
  /** The files that it changed, relative to its folder, and the steps of its plan. */
  edits?: { path: string; added: number; removed: number }[];
  plan?: string[];
}

/** The moments at which a test may look at the agent, which waits until the test has done so. */
export type Moment = "blocked" | "working" | "resting";

type Work = NonNullable<Profile["work"]>;

const AGENT_NAME = "scripted";
const THINKING = "Some private thinking.";
const CUT_OFF = "This answer is cut off in the";
const STEPS = ["Write the notes", "Check the notes"];
const SUMMARY = "A summary of the work so far.";
/** Large enough for a compaction to be worth making. */
const USAGE = { input: 20_000, output: 30 };

/** The shell scripts that the agent is asked to run. No agent takes a script for a harmless command. */
const SCRIPTS = {
  "build.sh": "echo built-$((6*7)) modules",
  "check.sh": "echo failed-$((1+2)) checks; exit 3",
  "slow.sh": "sleep 1; echo slept-$((2+3)) times",
  "serve.sh": "touch serving; sleep 600",
};

export class ScriptedSession {
  readonly agent: RealAgent;
  readonly model: ScriptedModel;
  readonly pane: SimulatedPane;
  readonly keyboard: Keyboard;
  readonly reading: Reading = { messages: [], endings: [], absent: [THINKING, SUMMARY] };
  /** Awaited at each moment, when `reading` has all that has happened so far. */
  onMoment: (moment: Moment) => unknown = () => {};
  /** Gives the reply to the model request that is waiting. */
  #respond: ((reply: Reply) => void) | undefined;

  private constructor(agent: RealAgent, model: ScriptedModel, herdr: SimulatedHerdr) {
    this.agent = agent;
    this.model = model;
    this.pane = herdr.pane(AGENT_NAME);
    this.keyboard = new Keyboard(herdr, this.pane.id);
    model.script = () =>
      new Promise((resolve) => {
        this.#respond = resolve;
      });
  }

  /** Opens the agent in a world whose panes have real shells. */
  static async open(world: World, release: string): Promise<ScriptedSession> {
    const model = await ScriptedModel.start();
    world.defer(() => model.close());
    const cwd = world.folder("code/app");
    for (const [name, script] of Object.entries(SCRIPTS)) {
      writeText(join(cwd, name), `#!/bin/sh\n${script}\n`);
      chmodSync(join(cwd, name), 0o755);
    }
    const agent = await realAgent(release, { home: world.home, cwd, model, approvals: true });
    await startRealAgent(world.herdr, agent, AGENT_NAME);
    return new ScriptedSession(agent, model, world.herdr);
  }

  async play(): Promise<void> {
    await this.#prompt("Build it,\nthen run the checks");
    await this.#call("./build.sh", { thinking: THINKING, text: "Building first." });
    await this.#result("./build.sh", "built-42 modules", false);
    await this.#call("./check.sh");
    await this.#result("./check.sh", "failed-3 checks", true);
    await this.#answer("Three checks fail. 答えです 🐑");

    await this.#prompt("Start the server");
    await this.#call("./serve.sh");
    await this.keyboard.waitFor(() => existsSync(join(this.agent.cwd, "serving")));
    await this.#interrupt("./serve.sh");

    const { work } = this.agent.profile;
    if (work) {
      await this.#changeFiles(work);
      await this.#cutOff(work);
    }

    await this.#prompt("Say what is left");
    await this.#answer("Only the checks are left.");
    await this.#compact();
    await this.#prompt("Carry on from there");
    await this.#answer("Carrying on.");

    await this.#prompt("Try once more");
    await this.#fail("Scripted refusal");
  }

  /** Ends the agent, after which its log is complete. */
  async quit(): Promise<void> {
    await this.keyboard.submit(this.agent.profile.quit, () => this.pane.status === "unknown");
  }

  /** Every text that came from the script. */
  get scriptTexts(): string[] {
    const { messages, endings, absent } = this.reading;
    return [
      ...messages.flatMap((message) => ("text" in message ? message.text : [message.command, message.contains])),
      ...endings.map(({ contains }) => contains),
      ...absent,
      CUT_OFF,
      this.agent.profile.compaction.command,
      this.agent.profile.quit,
    ];
  }

  async #prompt(text: string): Promise<void> {
    await this.keyboard.submit(text, () => this.#respond);
    this.reading.messages.push({ role: "user", text });
    await this.keyboard.waitFor(this.agent.profile.screen.working);
    await this.onMoment("working");
  }

  #reply(reply: Reply): void {
    this.#respond?.({ ...reply, usage: USAGE });
    this.#respond = undefined;
    if (reply.text) this.reading.messages.push({ role: "assistant", text: reply.text });
  }

  #callOf(command: string) {
    const tools = this.model.requests.at(-1)?.tools ?? [];
    return this.agent.profile.callNeedingApproval?.(command) ?? shellCall(command, tools);
  }

  /** Has the model call a command, and approves it if the agent asks. */
  async #call(command: string, more: Reply = {}): Promise<void> {
    this.#reply({ ...more, toolCalls: [this.#callOf(command)] });
    const { blocked } = this.agent.profile.screen;
    if (!blocked) return;
    await this.keyboard.waitFor(blocked);
    await this.onMoment("blocked");
    await this.#approve(blocked);
  }

  async #approve(dialog: RegExp): Promise<void> {
    const before = await this.keyboard.screen();
    const key = this.agent.profile.approvalKey?.(before) ?? "enter";
    // Of parallel calls, the second one's dialog can take the place of the first's at once.
    const subjectOf = (screen: string) => screen.match(/slow\.sh|notes\.txt/g)?.at(-1);
    const isNext = (screen: string) => subjectOf(screen) !== subjectOf(before);
    await this.keyboard.answer(dialog, key, (screen) => !dialog.test(screen) || isNext(screen));
  }

  /** Has the model make calls that all succeed, and approves those that the agent asks about. */
  async #callAll(...calls: ToolCall[]): Promise<void> {
    this.#reply({ toolCalls: calls });
    const { blocked } = this.agent.profile.screen;
    for (;;) {
      await this.keyboard.waitFor((screen) => this.#respond || blocked?.test(screen));
      if (this.#respond || !blocked) break;
      await this.#approve(blocked);
    }
    for (const { name } of calls) {
      this.reading.messages.push({ role: "tool_result", toolName: name, command: "", isError: false, contains: "" });
    }
  }

  async #changeFiles({ write, edit, plan }: Work): Promise<void> {
    const path = join(this.agent.cwd, "notes.txt");
    await this.#prompt("Write the notes");
    if (plan) await this.#callAll(plan(STEPS));
    // The script takes longer than the write, so the results come in this order.
    await this.#callAll(write(path, "one\ntwo\n"), this.#callOf("./slow.sh"));
    await this.#callAll(edit(path, "two", "deux\ntrois", this.model.requests.at(-1)?.toolResults.join("\n") ?? ""));
    this.reading.edits = [
      { path: "notes.txt", added: 2, removed: 0 },
      { path: "notes.txt", added: 2, removed: 1 },
    ];
    if (plan) this.reading.plan = STEPS;
    await this.#answer("The notes are written.");
  }

  async #cutOff({ keepsCutOffText }: Work): Promise<void> {
    await this.#prompt("Explain at length");
    // The stream never ends.
    this.#reply({ text: `${CUT_OFF}\n\n`, holdAfterText: new Hold() });
    this.reading.messages.pop();
    await this.keyboard.waitFor((screen) => screen.includes(CUT_OFF));
    await this.#stop();
    if (keepsCutOffText) this.reading.messages.push({ role: "assistant", text: CUT_OFF });
    // Some agents put the prompt back into the input box.
    await this.keyboard.press("ctrl+u", () => true);
    await this.#end("interrupted", "");
  }

  #addResult(command: string, contains: string, isError: boolean): void {
    const toolName = this.#callOf(command).name;
    this.reading.messages.push({ role: "tool_result", toolName, command, isError, contains });
  }

  async #result(command: string, output: string, isError: boolean): Promise<void> {
    await this.keyboard.waitFor(() => this.#respond);
    this.#addResult(command, output, isError);
    await this.onMoment("working");
  }

  async #answer(text: string): Promise<void> {
    this.#reply({ text });
    await this.keyboard.waitFor((screen) => screen.includes(text.slice(0, 12)));
    await this.#end("completed", text);
  }

  async #fail(message: string): Promise<void> {
    const refusal = { error: { status: 400, message } };
    // Some agents try a refused request again in another form.
    this.model.script = () => refusal;
    this.#reply(refusal);
    await this.keyboard.waitFor((screen) => screen.includes(message));
    await this.#end("failed", message);
  }

  async #stop(): Promise<void> {
    const { screen, interruptKeys = ["esc"] } = this.agent.profile;
    const { working, confirmInterrupt } = screen;
    await this.keyboard.waitFor(working);
    if (confirmInterrupt) await this.keyboard.press("esc", confirmInterrupt);
    await this.keyboard.burst(interruptKeys);
    await this.keyboard.waitFor((shown) => !working.test(shown));
  }

  async #interrupt(command: string): Promise<void> {
    await this.#stop();
    this.#addResult(command, "", true);
    await this.#end("interrupted", "");
  }

  async #compact(): Promise<void> {
    const { model } = this;
    const { script, sideScript } = model;
    const { command, done, format } = this.agent.profile.compaction;
    // Some agents ask for the summary as a side job, and others as a turn.
    model.script = model.sideScript = () => format?.(SUMMARY) ?? SUMMARY;
    await this.keyboard.submit(command, done);
    await this.#rest();
    Object.assign(model, { script, sideScript });
  }

  async #end(outcome: Reading["endings"][number]["outcome"], contains: string): Promise<void> {
    this.reading.endings.push({ outcome, contains });
    await this.#rest();
  }

  async #rest(): Promise<void> {
    const { working, ready } = this.agent.profile.screen;
    await this.keyboard.waitFor((screen) => ready.test(screen) && !working.test(screen));
    await this.onMoment("resting");
  }
}
