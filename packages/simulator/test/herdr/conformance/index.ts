// What Shepherd relies on in Herdr 0.8, asked of the simulator and of the real program in the same words.
import { describe } from "vitest";
import { eventConformance } from "./events.ts";
import { identityConformance } from "./identity.ts";
import { metadataConformance } from "./metadata.ts";
import { subjectOf } from "./subject.ts";
import { terminalConformance } from "./terminals.ts";
import { wireConformance } from "./wire.ts";
import { worktreeConformance } from "./worktrees.ts";

export function conformance(start, startWithShells) {
  const subject = subjectOf(start);
  describe("the wire", () => wireConformance(subject));
  describe("identity", () => identityConformance(subject));
  describe("events", () => eventConformance(subject));
  describe("metadata", () => metadataConformance(subject));
  describe("worktrees", () => worktreeConformance(subject));
  describe.runIf(startWithShells)("terminals", () => terminalConformance(subjectOf(startWithShells)));
}
