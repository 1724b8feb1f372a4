import { attempt } from "@shepherd/base/attempt";

/** The file beside a log that has the session's name and folder. It is there from the start, before any log. */
export const WORKSPACE = "workspace.yaml";

/** A text in that file, on one line. The file is a flat list of fields, too little to load a YAML parser for. */
export function workspaceField(yaml: string, name: string): string | null {
  const [, first = "", rest = ""] = new RegExp(`^${name}: (.*)((?:\\r?\\n(?: .*|$))*)`, "m").exec(yaml) ?? [];
  const isBlock = /^[|>][\d+-]*$/.test(first);
  const value = `${isBlock ? "" : first}${rest}`.replace(/\s*\n\s*/g, " ").trim();
  if (!isBlock && value.startsWith('"'))
    return attempt((): string => JSON.parse(value).replace(/\s*\n\s*/g, " ")) ?? null;
  if (!isBlock && value.startsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  return value === "null" ? null : value || null;
}
