import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@shepherd/simulator";
import { expect, onTestFinished, test, vi } from "vitest";
import { Watchdog } from "../src/watchdog.ts";
import { PLANTED, repository, SOUND } from "./repository.ts";

const finding = (message) => ({ severity: "blocker", by: "reviewer", file: "src/port.ts", message });

function watched(prepare = repository) {
  const folder = scratchDirectory();
  const repo = prepare(join(folder, "my: 家"), folder);
  const watchdog = new Watchdog(repo.cwd ?? repo.root, new Map());
  onTestFinished(() => {
    watchdog.close();
    rmSync(folder, { recursive: true });
  });
  const examine = vi.fn(async (_change) => ({ findings: [], gaps: [] }));
  const turn = async (work, signal = new AbortController().signal) => {
    await watchdog.begin();
    work();
    return watchdog.settle(examine, signal);
  };
  return { ...repo, examine, turn, check: () => watchdog.check(examine, new AbortController().signal) };
}

test("reverted edits, scratch files, ignored files, secrets and earlier changes are no reason to review", async () => {
  const { write, turn, examine } = watched();
  write(".gitignore", "build/\n");
  write("src/earlier.ts", PLANTED);
  const report = await turn(() => {
    write("src/port.ts", PLANTED);
    write("src/port.ts", SOUND);
    for (const path of ["tmp/try.ts", "notes.log", "src/port.ts.bak", "build/out.js", ".env", "a/id.pem"])
      write(path, "x");
  });
  expect(report).toBeUndefined();
  expect(examine).not.toHaveBeenCalled();
});

test("a change is what the turn did, committed or not, seen from any folder, and git's own files stay as they were", async () => {
  const { root, git, write, turn, examine } = watched((root) => ({ ...repository(root), cwd: join(root, "src") }));
  let before: string[] = [];
  const gitFiles = () => readdirSync(join(root, ".git"), { recursive: true }).concat(git("status", "--short"));
  write("earlier.ts", "// From before\n");
  await turn(() => {
    write("src/port.ts", PLANTED);
    git("commit", "-am", "Plant");
    write("-新しい file.ts", "// New\n");
    rmSync(join(root, "tsconfig.json"));
    before = gitFiles();
  });
  const [{ files, patch }] = examine.mock.calls[0];
  expect(files).toEqual(["-新しい file.ts", "src/port.ts"]);
  expect(patch).toContain(`-${SOUND}+${PLANTED}`);
  expect(patch).not.toContain("From before");
  expect(gitFiles()).toEqual(before);
});

test("a diff is reviewed once and a finding goes back once", async () => {
  const { write, turn, examine } = watched();
  examine.mockResolvedValue({ findings: [finding("Wrong")], gaps: [] });
  expect((await turn(() => write("src/port.ts", PLANTED))).toSend).toMatchObject({ findings: [finding("Wrong")] });
  expect(await turn(() => {})).toEqual({ review: { findings: [finding("Wrong")], gaps: [] } });
  write("src/port.ts", SOUND);
  expect((await turn(() => write("src/port.ts", PLANTED))).toSend).toBeUndefined();
  expect(examine).toHaveBeenCalledTimes(1);

  await turn(() => write("src/port.ts", "// Another\n"));
  expect((await turn(() => write("src/port.ts", "// And another\n"))).toSend).toBeUndefined();
  expect(examine).toHaveBeenCalledTimes(3);
});

test("rounds are capped, the cap is no pass, and the next request starts afresh", async () => {
  const { write, turn, examine } = watched();
  const reports = [];
  for (const round of [1, 2, 3, 4, 5]) {
    examine.mockResolvedValue({ findings: [finding(`Fault ${round}`)], gaps: [] });
    reports.push(await turn(() => write("src/port.ts", `// ${round}\n`)));
  }
  expect(reports.map(({ toSend }) => toSend?.round)).toEqual([1, 2, 3, undefined, 1]);
  expect(reports[3].review.gaps).toEqual([expect.stringContaining("3 times")]);
});

test("a review that is called off is made up for after the next turn", async () => {
  const { root, write, turn, examine } = watched();
  await turn(() => write("a.ts", "// A\n"), AbortSignal.abort());
  await turn(() => chmodSync(join(root, "src/port.ts"), 0o755));
  expect(examine.mock.lastCall[0].files).toEqual(["a.ts", "src/port.ts"]);
});

test("check takes all that is uncommitted, also before a first commit, and repeats only a review with a gap", async () => {
  const { git, check, examine } = watched();
  expect(await check()).toBeUndefined();
  git("checkout", "--orphan", "fresh");
  examine.mockResolvedValueOnce({ findings: [], gaps: ["types"] });
  for (const _time of [1, 2, 3]) await check();
  expect(examine.mock.calls.map(([{ files }]) => files.length)).toEqual([2, 2]);
});

test("check does not hide from the next review what a stopped turn has committed", async () => {
  const { git, write, turn, check, examine } = watched();
  const commit = () => {
    write("src/port.ts", PLANTED);
    git("commit", "-am", "Plant");
  };
  await turn(commit, AbortSignal.abort());
  expect(await check()).toBeUndefined();
  await turn(() => write("a.ts", "// A\n"));
  expect(examine.mock.lastCall[0].files).toEqual(["a.ts", "src/port.ts"]);
});

test("a folder that is no repository is reported", async () => {
  const { turn } = watched((_root, folder) => ({ root: folder }));
  expect((await turn(() => {})).review.gaps).toEqual([expect.stringContaining("not a git repository")]);
});
