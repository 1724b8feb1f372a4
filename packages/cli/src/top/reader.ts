import { matchesKey, ScrollView } from "@earendil-works/pi-tui";
import { block } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Agent, Message } from "@shepherd/protocol/records";
import { historyRequest } from "../history-flags.ts";
import { conversation } from "../view/conversation.ts";
import { resumeLine } from "../view/history.ts";
import { type Host, lines, type Opening, type Page, stepOf } from "./page.ts";
import { readPage, type Subject } from "./subject.ts";

const PAGE_MESSAGES = 50;
const KEPT_MESSAGES = 200;
const AGE_STEP_MS = 5000;

/** One conversation. It follows new messages at the bottom, and loads earlier ones at the top. */
export class Reader implements Page {
  readonly keys = ["f go", "esc back", "↑↓ scroll", "end latest", "/ search", "q quit"];
  readonly body = new ScrollView(
    lines((width) => this.#render(width)),
    { follow: "end", primary: true },
  );
  readonly #host: Host;
  readonly #opening: Opening;
  #subject: Subject | undefined;
  /** The line is undefined for a kind of agent that cannot resume. */
  #resume: { conversationId: string; line: string | undefined } | undefined;
  #messages: Message[] = [];
  #more = { before: false, after: false };
  #drawn = { key: "", lines: [] as string[] };
  #failed = false;
  #loads: Promise<void> = Promise.resolve();
  readonly #queued = new Set<string>();

  constructor(host: Host, opening: Opening) {
    this.#host = host;
    this.#opening = opening;
    this.#load("latest");
  }

  heading(screen: Screen): string {
    return this.#subject?.heading(screen) ?? "";
  }

  press(key: string): void {
    this.#failed = false;
    const step = stepOf(key);
    if (step > 0 && this.#more.after && this.body.isFollowingEnd) this.#load("later");
    else if (step !== 0) this.body.scrollBy(step);
    else if (matchesKey(key, "f")) this.#host.jump(this.#subject?.agentId);
    else if (matchesKey(key, "home") || matchesKey(key, "g")) this.body.scrollToStart();
    else if (matchesKey(key, "end") || matchesKey(key, "shift+g")) {
      this.body.scrollToEnd();
      this.#load("latest");
    }
  }

  changed(agent?: Pick<Agent, "id">): void {
    if (!this.#more.after && (!agent || !this.#subject || agent.id === this.#subject.agentId)) this.#load("latest");
  }

  /** Loads run one at a time, and a burst of changes asks only once. */
  #load(which: "earlier" | "later" | "latest"): void {
    if (this.#queued.has(which)) return;
    this.#queued.add(which);
    this.#loads = this.#loads.then(async () => {
      if (which === "latest") this.#queued.delete(which);
      await this.#fetch(which);
      if (which !== "latest") this.#queued.delete(which);
    });
  }

  async #fetch(which: "earlier" | "later" | "latest"): Promise<void> {
    const held = this.#messages;
    const page = await readPage(this.#host, this.#subject?.opening ?? this.#opening, {
      limit: PAGE_MESSAGES,
      before: which === "earlier" ? held[0]?.ref : undefined,
      after: which === "later" ? held.at(-1)?.ref : undefined,
    });
    // After a failure, frames stop asking for earlier messages until a key is pressed.
    this.#failed = !page;
    if (!page) return;
    const { messages, subject } = page;
    const rowsBefore = this.#drawn.lines.length;
    const top = this.body.scrollTop;
    this.#subject = subject;
    if (which === "earlier") this.#hold([...messages, ...held], page.more.before, this.#more.after);
    else if (which === "later") this.#hold([...held, ...messages], this.#more.before, page.more.after);
    else {
      // What came before the latest page stays while it is being read, unless a rewind or a new session replaced it.
      const overlap = held.findIndex((message) => message.ref === messages[0]?.ref);
      const keep = overlap > 0 && !(this.body.isFollowingEnd && held.length > KEPT_MESSAGES);
      if (keep) this.#hold([...held.slice(0, overlap), ...messages], this.#more.before, page.more.after);
      else this.#hold(messages, page.more.before, page.more.after);
    }
    this.#host.redraw(which !== "latest");
    if (which === "earlier") this.body.scrollTo(top + this.#drawn.lines.length - rowsBefore);
    if (which === "later") this.body.scrollTo(top + 1);
    await this.#fetchResume(subject);
  }

  async #fetchResume({ conversationId }: Subject): Promise<void> {
    if (!conversationId || conversationId === this.#resume?.conversationId) return;
    const request = { id: conversationId, ...historyRequest({ noWait: true }) };
    const reply = await this.#host.call("history/resume", request, { isOptional: true });
    this.#resume = { conversationId, line: reply && resumeLine(reply) };
    this.#drawn.key = "";
    this.#host.redraw();
  }

  #hold(messages: Message[], before: boolean, after: boolean): void {
    this.#messages = messages;
    this.#more = { before, after };
    this.#drawn.key = "";
  }

  #render(width: number): string[] {
    const screen = this.#host.screen(width);
    const key = `${width} ${Math.floor(screen.now / AGE_STEP_MS)}`;
    const subject = this.#subject;
    if (subject && key !== this.#drawn.key) {
      const footer = this.#more.after ? ["", "↓ later messages"] : subject.footer(screen);
      const command = this.#resume?.conversationId === subject.conversationId && this.#resume.line;
      const resume = command ? ["", ...block([`resume: ${command}`, "dim"], screen)] : [];
      this.#drawn = { key, lines: [...conversation(this.#messages, screen), ...footer, ...resume] };
    }
    const atTop = this.body.scrollTop === 0 && !this.body.isFollowingEnd;
    if (atTop && this.#more.before && !this.#failed) this.#load("earlier");
    return this.#drawn.lines;
  }
}
