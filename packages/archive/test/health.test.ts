import { expect, test } from "vitest";
import { storageFailure } from "../src/store/health.ts";

test.each([
  ["EACCES", "/me/.shepherd/daemon.pid", "home_unwritable"],
  ["EACCES", "/me", "home_unwritable"],
  ["SQLITE_READONLY", undefined, "home_unwritable"],
  ["ENOSPC", undefined, "storage_failed"],
  ["ENOENT", "/me/.claude/log.jsonl", undefined],
  ["EACCES", "/me/.shepherd-other/file", undefined],
  ["ENOSPC", "/me/.codex/watched", undefined],
  ["EPERM", undefined, undefined],
])("%s at %s is blamed on the home as %s", (code, path, expected) => {
  expect(storageFailure(Object.assign(new Error(code), { code, path }), "/me/.shepherd")?.code).toBe(expected);
});
