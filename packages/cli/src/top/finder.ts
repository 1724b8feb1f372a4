import { Input, matchesKey } from "@earendil-works/pi-tui";
import { block } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Hit } from "@shepherd/protocol/records";
import { hitLines } from "../view/hits.ts";
import { type Host, lines, MARGIN, moved, type Page, Window } from "./page.ts";

const HITS = 50;

/** Searches as the query is typed. */
export class Finder implements Page {
  readonly keys = ["↵ open", "↑↓ select", "esc back"];
  readonly typing = true;
  readonly body = lines((width) => this.#render(width));
  readonly #host: Host;
  readonly #input = new Input({ prompt: "/ " });
  readonly #window = new Window();
  #found = { query: "", hits: [] as Hit[] };
  #selected = 0;
  #searching = false;

  constructor(host: Host) {
    this.#host = host;
    this.#input.focused = true;
  }

  heading(screen: Screen): string {
    return this.#input.render(screen.width)[0] ?? "";
  }

  press(key: string): void {
    const { hits } = this.#found;
    const index = moved(key, this.#selected, hits.length, true);
    const hit = hits[this.#selected];
    if (index !== undefined) this.#selected = index;
    else if (!matchesKey(key, "enter")) {
      this.#input.handleInput(key);
      void this.#search();
    } else if (hit) this.#host.open({ target: hit.ref });
  }

  /** One request at a time; when it returns, the next is for whatever has been typed since. */
  async #search(): Promise<void> {
    const query = this.#input.getValue().trim();
    if (this.#searching || query === this.#found.query) return;
    this.#searching = true;
    const reply = query ? await this.#host.call("search", { scope: this.#host.scope, query, limit: HITS }) : undefined;
    this.#found = { query, hits: reply?.hits ?? [] };
    this.#selected = 0;
    this.#searching = false;
    this.#host.redraw();
    await this.#search();
  }

  #render(width: number): string[] {
    const screen = this.#host.screen(width - MARGIN);
    const { query, hits } = this.#found;
    if (query && hits.length === 0) return block(["No matches.", "dim"], screen, "  ");
    const items = hits.map((hit) => ({ lines: hitLines(hit, screen) }));
    return this.#window.show(items, this.#selected, this.#host.height(), screen);
  }
}
