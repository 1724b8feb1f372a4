export type Area =
  | "node"
  | "herdr"
  | "integrations"
  | "daemon"
  | "index"
  | "history"
  | "bindings"
  | "records"
  | "sidebar"
  | "notify"
  | "hosts";

/** Never holds conversation text, so that a report can be pasted anywhere. */
export interface Finding {
  area: Area;
  /** A `warning` leaves something unseen; a `failure` stops Shepherd from working. */
  level: "ok" | "note" | "warning" | "failure";
  summary: string;
  fix: string | null;
}

export function findingsIn(area: Area) {
  const at =
    (level: Finding["level"]) =>
    (summary: string, fix: string | null = null): Finding => ({ area, level, summary, fix });
  return { ok: at("ok"), note: at("note"), warning: at("warning"), failure: at("failure") };
}
