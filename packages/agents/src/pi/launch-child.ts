// A small Pi extension that every Pi child is started with.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { writeJson } from "@shepherd/system/files";
import { exactFileOf } from "../shared/launch/paste.ts";
import { narrowTools } from "./launch-tools.ts";
import { inheritTrust } from "./launch-trust.ts";
import { notePathOf } from "./note.ts";

export default function piChild(pi: ExtensionAPI): void {
  const {
    PI_CODING_AGENT_SESSION_DIR: sessions,
    SHEPHERD_HOME: home,
    SHEPHERD_LAUNCH_RUNS: runs,
    SHEPHERD_LAUNCH_TOOLS: limits,
  } = process.env;
  if (limits) narrowTools(pi, JSON.parse(limits));
  inheritTrust(pi);

  // Pi erases its arguments and keeps no file open, so without this note the daemon could only infer its log.
  const sharedNote = home && process.platform === "darwin" && notePathOf(home, process.pid);
  const notes = [sessions && join(sessions, `${process.pid}.json`), sharedNote];
  if (sharedNote) process.once("exit", () => rmSync(sharedNote, { force: true }));
  pi.on("session_start", (_event, { sessionManager }) => {
    const sessionFile = sessionManager.getSessionFile();
    for (const note of notes) if (note && sessionFile) writeJson(note, { version: 1, sessionFile });
  });

  // Pi's editor turns tabs into spaces, so a paste that points to its exact text is replaced by that text.
  pi.on("input", ({ text }) => {
    const exact = exactFileOf(text);
    if (!exact?.file.startsWith(`${runs}/`)) return undefined;
    return { action: "transform", text: exact.head + readFileSync(exact.file, "utf8") };
  });
}
