import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeText } from "@shepherd/simulator";
import { testFolder } from "@shepherd/simulator/testing";
import { expect, test } from "vitest";
import { git, makeRepository } from "../../shepherd-launcher/test/support/common.ts";
import { changesBetween, stateOf } from "../src/worktrees/folder-state.ts";

test("every kind of change to a checkout or a plain folder is found", async () => {
  const [app, plain] = [testFolder(), testFolder()];
  const write = (path: string, text = "New") => writeText(join(app, path), text);
  makeRepository(app);
  makeRepository(join(app, "inner"));
  for (const path of ["draft.ts", "secret.log", "src/old.ts"]) write(path, "Old");
  const changesBy = async (change: () => unknown, folder = join(app, "src")) => {
    const before = await stateOf(folder);
    change();
    return changesBetween(before, await stateOf(folder));
  };
  expect(await changesBy(() => write("README.md", "An app.\n"))).toEqual([]);
  expect(await changesBy(() => write("README.md"))).toEqual(["README.md"]);
  expect(await changesBy(() => git(app, "checkout", "README.md"))).toEqual(["README.md"]);
  expect(await changesBy(() => write("secret.log", "Longer"))).toEqual(["secret.log"]);
  expect(await changesBy(() => write("cache.log/entry"))).toEqual([]);
  expect(await changesBy(() => rmSync(join(app, "cache.log"), { recursive: true }))).toEqual(["cache.log/"]);
  expect(await changesBy(() => write("inner/README.md"))).toEqual(["inner/README.md"]);
  expect(await changesBy(() => rmSync(join(app, "draft.ts")))).toEqual(["draft.ts"]);
  const commit = () => [write("README.md"), git(app, "commit", "-am", "Change")];
  expect(await changesBy(commit)).toEqual(["HEAD", "README.md"]);

  writeText(join(plain, "deep/a"), "");
  const rename = () => renameSync(join(plain, "deep/a"), join(plain, "b"));
  expect(await changesBy(rename, plain)).toEqual(["b", "deep/a"]);
});
