import { ShepherdError } from "./errors.ts";

const OLDEST_NODE = { major: 22, minor: 19 };

/** Refuses a Node that Shepherd cannot run on: one for Windows, or an old one. */
export function checkNode(): void {
  if (process.platform === "win32") {
    throw new ShepherdError("needs_wsl", "On Windows, Shepherd needs WSL. Run `wsl --install`, and work inside it.");
  }
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > OLDEST_NODE.major || (major === OLDEST_NODE.major && minor >= OLDEST_NODE.minor)) return;
  const needs = `Shepherd needs Node ${OLDEST_NODE.major}.${OLDEST_NODE.minor} or later`;
  const found = `${process.execPath} is ${process.versions.node}`;
  throw new ShepherdError("node_too_old", `${needs}, and ${found}. Put a newer Node first on PATH.`);
}
