import { setTimeout as sleep } from "node:timers/promises";
import type { HerdrController } from "@shepherd/herdr/controller";
import { until } from "../until.ts";

/**
 * Agents guard against keys that a person cannot have meant: an Enter right after other keys counts as part of a paste,
 * and a dialog ignores keys as it opens. Nothing on the screen shows when a guard ends, so this pause is counted from
 * the moment that the screen shows its cause. A slow agent therefore cannot use the pause up.
 */
const GUARD_MS = 500;
/** Two Escs with no gap between them would read as one key. */
const BURST_GAP_MS = 200;

/** A pattern that the screen must match, or a test of the screen or of anything else. */
type Expected = RegExp | ((screen: string) => unknown);

/** Leaves out what wrapping and an input box's frame put into a text. */
const unwrapped = (text: string) => text.replace(/[\s│┃]/g, "");

/** Types into a pane of a real or simulated Herdr as a person does: each key once, and the next only after its effect. */
export class Keyboard {
  readonly #client: HerdrController;
  readonly #paneId: string;

  constructor({ client }: { client: HerdrController }, paneId: string) {
    this.#client = client;
    this.#paneId = paneId;
  }

  async screen(): Promise<string> {
    return (await this.#client.call("pane.read", { pane_id: this.#paneId, source: "visible" })).text;
  }

  /** Waits until the screen matches a pattern or passes a test. A failure quotes the screen. */
  async waitFor(expected: Expected, timeoutMs = 90_000): Promise<void> {
    let screen = "";
    const isMet = async () => {
      screen = await this.screen();
      return expected instanceof RegExp ? expected.test(screen) : expected(screen);
    };
    await until(isMet, { timeoutMs, what: () => `${expected} with this on the screen:\n${screen}` });
  }

  /** Presses one key, and waits for its effect, which by default is any change of the screen. */
  async press(key: string, effect?: Expected): Promise<void> {
    const before = await this.screen();
    await this.#client.call("pane.send_keys", { pane_id: this.#paneId, keys: [key] });
    await this.waitFor(effect ?? ((screen) => screen !== before));
  }

  /** Presses keys in quick succession, with no look at the screen between them. */
  async burst(keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.#client.call("pane.send_keys", { pane_id: this.#paneId, keys: [key] });
      await sleep(BURST_GAP_MS);
    }
  }

  /** Waits for a dialog, then presses one key in it and waits for its effect. */
  async answer(dialog: RegExp, key: string, effect?: Expected): Promise<void> {
    await this.waitFor(dialog);
    await sleep(GUARD_MS);
    await this.press(key, effect);
  }

  /** Types a line or pastes several, presses Enter once the program has drawn them, and waits for the effect. */
  async submit(text: string, effect?: Expected): Promise<void> {
    // The same words may be on the screen already, and a long line may show only its end.
    const ending = unwrapped(text).slice(-24);
    const copies = (screen: string) => unwrapped(screen).split(ending).length;
    const before = copies(await this.screen());
    await this.#client.call(text.includes("\n") ? "pane.send_input" : "pane.send_text", {
      pane_id: this.#paneId,
      text,
    });
    await this.waitFor((screen) => copies(screen) > before);
    await sleep(GUARD_MS);
    await this.press("enter", effect);
  }
}
