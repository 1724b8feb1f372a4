import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { shellQuote } from "@shepherd/base/shell";
import type { Environment } from "../../child.ts";
import { detectAgent, releaseAgent, setState, setTerminalTitle } from "../agents.ts";
import { parseKey } from "../keys.ts";
import { exitPane } from "../layout.ts";
import type { Pane, Terminal, TerminalFacts } from "../model.ts";
import type { Session } from "../session.ts";
import { agentKindOf, stateOnScreen } from "./detect.ts";
import { groupMembers, processCwd, processStat } from "./processes.ts";
import type { TmuxServer } from "./tmux-server.ts";

/** A real shell, watched as Herdr watches one: the agent from its processes, the state from its screen. */
export class TmuxTerminal implements Terminal {
  readonly #tmux: TmuxServer;
  readonly #target: string;
  readonly #pid: number;
  #cwd: string;
  #detected: string | undefined;
  #closed = false;

  constructor(tmux: TmuxServer, session: Session, pane: () => Pane, cwd: string, env: Environment) {
    const { target, pid } = tmux.open(cwd, env);
    this.#tmux = tmux;
    this.#target = target;
    this.#pid = pid;
    this.#cwd = cwd;
    void this.#watch(session, pane);
  }

  facts(): TerminalFacts {
    const shellPid = this.#pid;
    const groupId = processStat(shellPid)?.foregroundGroup;
    const cwd = this.#cwd;
    return {
      cwd,
      foregroundCwd: (groupId !== shellPid && groupId && processCwd(groupId)) || cwd,
      shellPid,
      groupId: groupId && groupId > 0 ? groupId : undefined,
      get processes() {
        return groupMembers(shellPid, groupId);
      },
    };
  }

  isAtPrompt(): boolean {
    const { processes } = this.facts();
    return processes.length === 1 && processes[0]?.pid === this.#pid && this.read(false).trim() !== "";
  }

  launch(kind: string, args: string[]): void {
    this.write([kind, ...args].map(shellQuote).join(" "), "paste");
    this.press(["enter"]);
  }

  write(text: string, as: "paste" | "type"): void {
    const flags = as === "paste" ? "-drp" : "-dr";
    this.#tmux.run(["load-buffer", "-", ";", "paste-buffer", flags, "-t", this.#target], text);
  }

  press(keys: string[]): void {
    if (!this.#closed && keys.length > 0)
      this.#tmux.run(["send-keys", "-t", this.#target, "--", ...keys.map(parseKey)]);
  }

  read(scrollback: boolean, styled = false): string {
    return this.#tmux.run([
      "capture-pane",
      styled ? "-pe" : "-p",
      "-t",
      this.#target,
      ...(scrollback ? ["-J", "-S", "-"] : []),
    ]);
  }

  close(): void {
    this.#closed = true;
    this.#tmux.run(["kill-pane", "-t", this.#target]);
  }

  async #watch(session: Session, pane: () => Pane): Promise<void> {
    const look = ["display", "-p", "-t", this.#target, "#{pane_title}", ";", "capture-pane", "-p", "-t", this.#target];
    while (!this.#closed) {
      await sleep(session.settings.timing.detectMs);
      const shown = this.#detected ? await this.#tmux.query(look) : undefined;
      if (this.#closed) return;
      if (!processStat(this.#pid)) return exitPane(session, pane());
      this.#cwd = processCwd(this.#pid) ?? this.#cwd;
      this.#followProcess(session, pane());
      if (shown && this.#detected) this.#followScreen(session, pane(), this.#detected, shown);
    }
  }

  #followProcess(session: Session, pane: Pane): void {
    const kind = agentKindOf(this.facts().processes);
    if (kind === this.#detected) return;
    this.#detected = kind;
    if (kind) detectAgent(session, pane, kind);
    else releaseAgent(session, pane);
    if (kind && !pane.hooked)
      pane.grace = { from: 0, until: Date.now() + session.settings.timing.settleMs, state: "unknown" };
  }

  #followScreen(session: Session, pane: Pane, kind: string, shown: string): void {
    const [title = "", ...rows] = shown.split("\n");
    setTerminalTitle(session, pane, title === hostname() ? undefined : title);
    if (pane.hooked) return;
    const state = stateOnScreen(kind, title, rows.join("\n"));
    if (pane.grace) pane.grace.state = state;
    else setState(session, pane, state);
  }
}
