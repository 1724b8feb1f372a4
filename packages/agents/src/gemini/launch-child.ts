// Preloaded into Gemini CLI. Node 24 names its process `MainThread`, in which Herdr sees no agent, so this renames it.
// Setting `process.title` instead would erase the arguments by which the daemon finds its log.
import { writeFileSync } from "node:fs";

process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(`--import=${import.meta.url}`, "").trim();
try {
  writeFileSync("/proc/self/comm", "node");
} catch {
  // A sandbox may forbid it; the launch then says that Herdr found no agent.
}
