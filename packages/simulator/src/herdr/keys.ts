import { refuse } from "./refusal.ts";

const MODIFIERS: Record<string, string> = { ctrl: "C-", control: "C-", alt: "M-", meta: "M-", shift: "S-" };
const NAMED: Record<string, string> = {
  enter: "Enter",
  return: "Enter",
  esc: "Escape",
  escape: "Escape",
  tab: "Tab",
  space: "Space",
  backspace: "BSpace",
  bs: "BSpace",
  up: "Up",
  down: "Down",
  left: "Left",
  right: "Right",
};

/** A key of Herdr's, such as `ctrl+c`, in tmux's spelling. Refuses what Herdr does not know. */
export function parseKey(key: string): string {
  const parts = key.split("+");
  const name = parts.pop() ?? "";
  const plain = [...name].length === 1 || /^f\d+$/i.test(name) ? name : undefined;
  const spelled = [...parts.map((part) => MODIFIERS[part.toLowerCase()]), NAMED[name.toLowerCase()] ?? plain];
  if (spelled.includes(undefined)) refuse("invalid_key", `unsupported key ${key}`);
  return spelled.join("").replace("S-Tab", "BTab");
}
