// A small Pi extension that every Pi child is started with.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { writeJson } from "@shepherd/system/files";
import { exactFileOf } from "../shared/launch/paste.ts";
import { narrowTools } from "./launch-tools.ts";

export default function piChild(pi: ExtensionAPI): void {
  const {
    PI_CODING_AGENT_SESSION_DIR: sessions,
    SHEPHERD_LAUNCH_RUNS: runs,
    SHEPHERD_LAUNCH_TOOLS: limits,
  } = process.env;
  if (limits) narrowTools(pi, JSON.parse(limits));

  // Pi erases its arguments and keeps no file open, so without this note the daemon could only infer its log.
  pi.on("session_start", (_event, { sessionManager }) => {
    const sessionFile = sessionManager.getSessionFile();
    if (sessions && sessionFile) writeJson(join(sessions, `${process.pid}.json`), { version: 1, sessionFile });
  });

  // Pi's editor turns tabs into spaces, so a paste that points to its exact text is replaced by that text.
  pi.on("input", ({ text }) => {
    const exact = exactFileOf(text);
    if (!exact?.file.startsWith(`${runs}/`)) return undefined;
    return { action: "transform", text: exact.head + readFileSync(exact.file, "utf8") };
  });
}
