// A Pi extension for children. Pi's editor turns tabs into spaces; this puts the exact text back.
import { readFileSync } from "node:fs";
import { exactFileOf } from "../rules/paste.ts";

type InputHandler = (event: { text: string }) => { action: "transform"; text: string } | undefined;

export default function restoreExactText(pi: { on(event: "input", handler: InputHandler): void }): void {
  pi.on("input", ({ text }) => {
    const exact = exactFileOf(text);
    if (!exact?.file.startsWith(`${process.env.SHEPHERD_LAUNCH_RUNS}/`)) return undefined;
    return { action: "transform", text: exact.head + readFileSync(exact.file, "utf8") };
  });
}
