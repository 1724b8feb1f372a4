import { isKeyRelease, matchesKey, ProcessTerminal, TuiAltScreen, VStack } from "@earendil-works/pi-tui";
import { messageOf } from "@shepherd/base/errors";
import { line } from "@shepherd/base/terminal/layout";
import { paint, type Screen, screen } from "@shepherd/base/terminal/screen";
import { call, isDaemonAway } from "@shepherd/client/client";
import { shepherdHome, socketPathOf } from "@shepherd/client/environment";
import type { WideEvent } from "@shepherd/client/hosts/watch";
import { isWide, type WideRequest } from "@shepherd/client/hosts/wide-request";
import type { CallName, RequestOf, WatchEvent } from "@shepherd/protocol/routes";
import type { Scope } from "@shepherd/protocol/scope";
import { ask } from "../ask.ts";
import { Board } from "./board.ts";
import { Finder } from "./finder.ts";
import { jump } from "./jump.ts";
import { type Host, lines, type Opening, type Page } from "./page.ts";
import { Reader } from "./reader.ts";

const CHROME_ROWS = 2;

function keysLine(keys: string[], screen: Screen): string {
  if (keys.length > 1 && keys.join("  ").length > screen.width) return keysLine(keys.toSpliced(-2, 1), screen);
  return keys.map((each) => each.replace(/ .*/, (meaning) => paint(meaning, "dim", screen))).join("  ");
}

/** The board's own ids say which machine is meant, so no other is asked, nor waited for. */
function withoutHost<Request extends object>(request: Request): Request & WideRequest {
  const { target, id, scope }: WideRequest = request;
  return scope?.host && (target ?? id) ? { ...request, scope: { all: true } } : request;
}

/** The screen: a stack of pages over the board. */
export class App implements Host {
  readonly scope: Scope;
  /** The hosts that do not answer. */
  readonly #away = new Set<string>();
  readonly #quit: () => void;
  /** It lies over the panes, and so must get out of the way. */
  readonly #isPopup: boolean;
  readonly #tui = new TuiAltScreen(new ProcessTerminal(), true);
  readonly #board = new Board(this);
  readonly #opened: Page[] = [];
  #trouble: string | undefined;
  #message: string | undefined;
  #clock: NodeJS.Timeout | undefined;

  constructor(scope: Scope, quit: () => void, isPopup: boolean) {
    this.scope = scope;
    this.#quit = quit;
    this.#isPopup = isPopup;
  }

  get #page(): Page {
    return this.#opened.at(-1) ?? this.#board;
  }

  screen(width: number): Screen {
    return { ...screen(), width, wrapAt: width };
  }

  height(): number {
    return this.#tui.terminal.rows - CHROME_ROWS - Math.min(this.#away.size, 1);
  }

  redraw(now = false): void {
    if (now) this.#tui.renderNow();
    this.#tui.requestRender();
  }

  open(opening: Opening): void {
    this.#opened.push(new Reader(this, opening));
  }

  jump(agentId: string | null | undefined): void {
    // The board has the agent's pane as it is now, even after a move.
    const agent = this.#board.agents.get(agentId ?? "");
    if (!agent) {
      this.say("No agent on this board has that conversation open.");
      return;
    }
    jump(this, agent).then(
      (isInSight) => {
        if (!isInSight) this.say(`Focused ${agent.paneId} in Herdr session ${agent.herdrSessionName}.`);
        else if (this.#isPopup) this.#quit();
      },
      (error) => this.say(messageOf(error)),
    );
  }

  say(message: string): void {
    this.#message = message;
    this.redraw();
  }

  async call<Name extends CallName>(name: Name, request: RequestOf<Name>, options?: { isOptional: boolean }) {
    try {
      const narrowed = withoutHost(request);
      const reply = await (isWide(narrowed)
        ? ask(name, narrowed)
        : call(name, narrowed, { socketPath: socketPathOf(shepherdHome()) }));
      if (!options?.isOptional) this.#trouble = undefined;
      return reply;
    } catch (error) {
      if (!options?.isOptional) this.fail(error);
      return undefined;
    }
  }

  fail(error: unknown): void {
    this.#trouble = isDaemonAway(error) ? "◇ reconnecting: the daemon is not running" : messageOf(error);
    this.redraw();
  }

  recover(): void {
    this.#trouble = undefined;
    this.redraw();
  }

  /** The agents of a host that is away stay as they were last known. */
  receiveWidely(event: WideEvent): void {
    if (event.type === "ready") for (const { host } of event.unreachable) this.#away.add(host);
    if (event.type !== "host") this.receive(event);
    else if (event.reachable) this.#away.delete(event.host);
    else this.#away.add(event.host);
    this.redraw();
  }

  receive(event: WatchEvent): void {
    const { agents } = this.#board;
    if (event.type === "ready") {
      agents.clear();
      for (const agent of event.agents ?? []) agents.set(agent.id, agent);
      this.#trouble = undefined;
    } else if (event.type === "agent") {
      if (event.change === "removed") agents.delete(event.agent.id);
      else agents.set(event.agent.id, event.agent);
    }
    for (const page of this.#opened) page.changed?.(event.type === "ready" ? undefined : event.agent);
    this.redraw();
  }

  start(): void {
    this.#layOut();
    this.#tui.start();
    // This timer only redraws, so that ages advance. It fetches nothing.
    this.#clock = setInterval(() => this.redraw(), 1000);
  }

  stop(): void {
    clearInterval(this.#clock);
    this.#tui.stop({ preserveScreen: true });
  }

  #press(key: string): void {
    if (isKeyRelease(key)) return;
    const page = this.#page;
    this.#message = undefined;
    if (matchesKey(key, "ctrl+c") || (!page.typing && matchesKey(key, "q"))) this.#quit();
    else if (matchesKey(key, "escape")) this.#back();
    else if (!page.typing && matchesKey(key, "/")) this.#opened.push(new Finder(this));
    else page.press(key);
    if (this.#page !== page) this.#layOut();
    this.redraw();
  }

  #back(): void {
    if (!this.#opened.pop() && !this.#board.back() && this.#isPopup) this.#quit();
  }

  #layOut(): void {
    const page = this.#page;
    const heading = lines((width) => {
      const away = this.#away.size > 0 && `◇ No answer from ${[...this.#away].join(", ")}: see \`shepherd host list\`.`;
      return [page.heading(this.screen(width)), ...(away ? [line([[away, "yellow"]], this.screen(width))] : [])];
    });
    const footer = lines((width) => {
      const notice = this.#message ?? this.#trouble;
      return [notice ? line([[notice, "yellow"]], this.screen(width)) : keysLine(page.keys, this.screen(width))];
    });
    const body = { component: page.body, basis: 0, grow: 1, minSize: 1 };
    this.#tui.setLayoutRoot(new VStack([heading, body, footer]));
    const capturesViewportInput = !(page instanceof Reader);
    this.#tui.setFocus({ ...footer, capturesViewportInput, handleInput: (key) => this.#press(key) });
  }
}
