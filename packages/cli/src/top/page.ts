import { type Component, getKeybindings, getSelectPageIndex, matchesKey } from "@earendil-works/pi-tui";
import { paint, type Screen } from "@shepherd/base/terminal/screen";
import type { Agent } from "@shepherd/protocol/records";
import type { CallName, RequestOf, ResponseOf } from "@shepherd/protocol/routes";
import type { Scope } from "@shepherd/protocol/scope";

/** What fills the screen between the heading and the keys. */
export interface Page {
  body: Component;
  /** The most useful first. A narrow screen leaves out those before the last. */
  keys: string[];
  /** Set when letters are text, not commands. */
  typing?: boolean;
  heading(screen: Screen): string;
  press(key: string): void;
  /** The daemon pushed a change of this agent; with none, anything may have changed. */
  changed?(agent?: Pick<Agent, "id">): void;
}

/** The conversation of an agent's id, or the one around a ref. With `isHistory`, no agent need ever have had it. */
export interface Opening {
  target: string;
  isHistory?: boolean;
}

/** What a page may ask of the program around it. */
export interface Host {
  scope: Scope;
  screen(width: number): Screen;
  /** Rows between the heading and the keys. */
  height(): number;
  /** Undefined when it failed, which the host shows unless the page can do without it. */
  call<Name extends CallName>(
    name: Name,
    request: RequestOf<Name>,
    options?: { isOptional: boolean },
  ): Promise<ResponseOf<Name> | undefined>;
  open(opening: Opening): void;
  /** Focuses the agent's pane. Call this only for a key that the person has pressed. */
  jump(agentId: string | null | undefined): void;
  /** Shows a message until the next key. */
  say(message: string): void;
  redraw(now?: boolean): void;
}

export function lines(render: (width: number) => string[]): Component {
  return { render, invalidate() {} };
}

/** -1 or 1 for an arrow key, and for k or j unless they are being typed; otherwise 0. */
export function stepOf(key: string, typing = false): number {
  if (matchesKey(key, "up") || (!typing && matchesKey(key, "k"))) return -1;
  return matchesKey(key, "down") || (!typing && matchesKey(key, "j")) ? 1 : 0;
}

const PAGE_STEP = 8;

/** Where a key moves the selection of a list; undefined for any other key. */
export function moved(key: string, index: number, count: number, typing = false): number | undefined {
  const step = stepOf(key, typing);
  if (step !== 0) return Math.max(0, Math.min(count - 1, index + step));
  if (!typing && matchesKey(key, "home")) return 0;
  if (!typing && matchesKey(key, "end")) return count - 1;
  return getSelectPageIndex(getKeybindings(), key, index, count, PAGE_STEP);
}

export const MARGIN = 2;

/** One entry of a list. A heading stands above it, and is no part of the selection. */
export interface Item {
  heading?: string | undefined;
  lines: string[];
}

export function rowsOf(items: Item[]): number {
  return items.reduce((sum, { heading, lines }) => sum + lines.length + (heading ? 1 : 0), 0);
}

/** A list of items of several lines each, which scrolls just enough to keep the selected one in view. */
export class Window {
  #first = 0;

  show(items: Item[], selected: number, height: number, screen: Screen): string[] {
    // The first item in view keeps its group's heading above it.
    const from = (first: number, to?: number) => {
      const heading = items.slice(0, first + 1).findLast((item) => item.heading)?.heading;
      return items.slice(first, to).map((item, index) => (index === 0 ? { ...item, heading } : item));
    };
    this.#first = Math.max(0, Math.min(this.#first, selected));
    while (this.#first < selected && rowsOf(from(this.#first, selected + 1)) > height) this.#first++;
    while (this.#first > 0 && rowsOf(from(this.#first - 1)) <= height) this.#first--;
    const margin = (index: number) => (this.#first + index === selected ? paint("▌ ", "cyan", screen) : "  ");
    return from(this.#first, this.#first + height)
      .flatMap(({ heading, lines }, index) => [
        ...(heading ? [heading] : []),
        ...lines.map((text) => margin(index) + text),
      ])
      .slice(0, Math.max(0, height));
  }
}
