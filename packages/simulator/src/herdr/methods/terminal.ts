import * as z from "zod";
import { parseKey } from "../keys.ts";
import { focusPane } from "../layout.ts";
import type { Pane } from "../model.ts";
import { paneIds, paneInfo } from "../records.ts";
import { refuse } from "../refusal.ts";
import type { Session } from "../session.ts";
import { type Methods, method, OK, optionalCount, optionalText, text } from "./method.ts";

export const keys = z.array(text);
export const readOptions = {
  source: z.enum(["visible", "recent", "recent_unwrapped", "detection"]),
  lines: optionalCount,
  format: z.enum(["text", "ansi"]).default("text"),
};

export function press(pane: Pane, pressed: string[]): void {
  for (const key of pressed) parseKey(key);
  pane.terminal.press(pressed);
}

export function read(pane: Pane, { source, lines, format }: z.infer<z.ZodObject<typeof readOptions>>) {
  const scrollback = source.startsWith("recent");
  const all = pane.terminal
    .read(scrollback, format === "ansi")
    .trimEnd()
    .split("\n");
  const shown = all.slice(-(lines ?? (scrollback ? 80 : all.length)));
  const content = { text: `${shown.join("\n")}\n`, truncated: shown.length < all.length };
  return {
    type: "pane_read",
    read: { ...paneIds(pane), tab_id: pane.tab.id, source, format, revision: 0, ...content },
  };
}

const onePane = (session: Session, pane: Pane, type = "pane_info") => ({ type, pane: paneInfo(session, pane) });

export const terminalMethods: Methods = {
  "pane.get": method({ pane_id: text }, ({ pane_id }, { session }) => onePane(session, session.pane(pane_id))),
  "pane.current": method({ caller_pane_id: optionalText }, ({ caller_pane_id }, { session }) =>
    onePane(session, session.pane(caller_pane_id), "pane_current"),
  ),
  "pane.focus": method({ pane_id: text }, ({ pane_id }, { session }) => {
    focusPane(session, session.pane(pane_id));
    return onePane(session, session.pane(pane_id));
  }),
  "pane.rename": method({ pane_id: text, label: optionalText }, ({ pane_id, label }, { session }) => {
    session.pane(pane_id).label = label;
    return onePane(session, session.pane(pane_id));
  }),
  "pane.process_info": method({ pane_id: optionalText }, ({ pane_id }, { session }) => {
    const pane = session.pane(pane_id);
    if (pane.dormant) refuse("pane_not_found", "pane not found");
    const { shellPid, groupId, processes } = pane.terminal.facts();
    const described = processes.map((process) => ({ cmdline: process.argv?.join(" "), ...process }));
    return {
      type: "pane_process_info",
      process_info: {
        pane_id: pane.id,
        shell_pid: shellPid,
        foreground_process_group_id: groupId,
        foreground_processes: described.length > 0 ? described : undefined,
      },
    };
  }),
  "pane.read": method({ pane_id: text, ...readOptions }, (params, { session }) =>
    read(session.pane(params.pane_id), params),
  ),
  "pane.send_text": method({ pane_id: text, text }, (params, { session }) => {
    session.pane(params.pane_id).terminal.write(params.text, "type");
    return OK;
  }),
  "pane.send_keys": method({ pane_id: text, keys }, (params, { session }) => {
    press(session.pane(params.pane_id), params.keys);
    return OK;
  }),
  "pane.send_input": method({ pane_id: text, text: optionalText, keys: keys.default([]) }, (params, { session }) => {
    const pane = session.pane(params.pane_id);
    if (params.text) pane.terminal.write(params.text, "paste");
    press(pane, params.keys);
    return OK;
  }),
};
