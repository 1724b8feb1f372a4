import { Input, matchesKey } from "@earendil-works/pi-tui";
import { monotonicNow } from "@shepherd/base/clock";
import { block } from "@shepherd/base/terminal/layout";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import type { Hit } from "@shepherd/protocol/records";
import { historyRequest } from "../history-flags.ts";
import { hitLines } from "../view/hits.ts";
import { type Host, lines, MARGIN, moved, type Page, Window } from "./page.ts";

const HITS = 50;
const REPEAT_MS = 900;
const HISTORY_LABEL = "history ";

/** Searches as the query is typed, in the board's scope or in all of history. */
export class Finder implements Page {
  readonly typing = true;
  readonly body = lines((width) => this.#render(width));
  readonly #host: Host;
  readonly #input = new Input({ prompt: "/ " });
  readonly #window = new Window();
  #found = { query: "", isHistory: false, hits: [] as Hit[], indexing: false };
  #isHistory = false;
  #searchedAt = 0;
  #selected = 0;
  #searching = false;

  constructor(host: Host) {
    this.#host = host;
    this.#input.focused = true;
  }

  get keys(): string[] {
    return [this.#isHistory ? "tab these agents" : "tab all history", "↵ open", "↑↓ select", "esc back"];
  }

  heading(screen: Screen): string {
    const label = this.#isHistory ? HISTORY_LABEL : "";
    return paint(label, "cyan", screen) + (this.#input.render(screen.width - label.length)[0] ?? "");
  }

  press(key: string): void {
    const { hits } = this.#found;
    const index = moved(key, this.#selected, hits.length, true);
    const hit = hits[this.#selected];
    if (index !== undefined) this.#selected = index;
    else if (!matchesKey(key, "enter")) {
      if (matchesKey(key, "tab")) this.#isHistory = !this.#isHistory;
      else this.#input.handleInput(key);
      void this.#search();
    } else if (hit) this.#host.open({ target: hit.ref, isHistory: this.#found.isHistory });
  }

  /** One request at a time; when it returns, the next is for whatever has been typed since. */
  async #search(isRepeat = false): Promise<void> {
    const query = this.#input.getValue().trim();
    const isHistory = this.#isHistory;
    const isSame = query === this.#found.query && isHistory === this.#found.isHistory;
    if (this.#searching || (isSame && !isRepeat)) return;
    this.#searching = true;
    const wider = isHistory && { scope: {}, history: true, ...historyRequest({ noWait: true }) };
    const request = { scope: this.#host.scope, query, limit: HITS, ...wider };
    const { hits = [], indexing = false } = (query && (await this.#host.call("search", request))) || {};
    const selected = isSame ? this.#found.hits[this.#selected]?.ref : undefined;
    this.#found = { query, isHistory, hits, indexing };
    this.#selected = Math.max(
      0,
      hits.findIndex(({ ref }) => ref === selected),
    );
    this.#searchedAt = monotonicNow();
    this.#searching = false;
    this.#host.redraw();
    await this.#search();
  }

  #render(width: number): string[] {
    const screen = this.#host.screen(width - MARGIN);
    const { query, isHistory, hits, indexing } = this.#found;
    // The screen is drawn each second, and only while it is shown, so hits that are indexed late appear by themselves.
    if (indexing && monotonicNow() - this.#searchedAt >= REPEAT_MS) void this.#search(true);
    const note = indexing ? block(["Still indexing, so more may come.", "dim"], screen, "  ") : [];
    if (query && hits.length === 0) {
      const words = isHistory ? "No matches." : "No matches. Tab searches every conversation on this machine.";
      return [...block([words, "dim"], screen, "  "), ...note];
    }
    const items = hits.map((hit) => ({ lines: hitLines(hit, screen) }));
    return [...note, ...this.#window.show(items, this.#selected, this.#host.height() - note.length, screen)];
  }
}
