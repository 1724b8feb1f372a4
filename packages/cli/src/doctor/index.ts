// The entry of dist/doctor.mjs.
import { homedir, release } from "node:os";
import { messageOf } from "@shepherd/base/errors";
import { pluralize } from "@shepherd/base/quantities";
import { VERSION } from "@shepherd/base/release";
import { block } from "@shepherd/base/terminal/layout";
import { paint, screen, type Tone } from "@shepherd/base/terminal/screen";
import { shepherdHome } from "@shepherd/client/environment";
import { startDaemon } from "@shepherd/client/lifecycle/start";
import type { HerdrSession } from "@shepherd/herdr";
import { ask } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";
import { checkBinding, checkDaemon, checkHistory, checkIndex, checkRecords, withPlainNames } from "./daemon.ts";
import { type Finding, findingsIn } from "./finding.ts";
import { checkHerdr, runningSessions } from "./herdr.ts";
import { checkHosts } from "./hosts.ts";
import { checkIntegrations } from "./integrations.ts";
import { checkNotify } from "./notify.ts";
import { checkSidebar } from "./sidebar.ts";

const MARKS: Record<Finding["level"], [string, Tone]> = {
  ok: ["✓", "green"],
  note: ["·", "dim"],
  warning: ["!", "yellow"],
  failure: ["✗", "red"],
};
const AREA_WIDTH = "integrations".length;

async function examineDaemon(sessions: HerdrSession[]) {
  try {
    const { started } = await startDaemon({ home: shepherdHome() });
    const { agents } = await ask("agent/list", { scope: { all: true } });
    const status = await ask("daemon/status", {});
    const records = await ask("daemon/skipped", {});
    const skipped = withPlainNames(records.skipped);
    const findings = [
      ...(await checkIntegrations(agents)),
      ...checkDaemon(status, started, sessions),
      ...checkIndex(status, records.lost),
      ...checkHistory(records.unreadable),
      ...agents.map(checkBinding),
      ...checkRecords(skipped),
      ...checkNotify(await ask("notify", {})),
      ...(await checkHosts()),
    ];
    return { findings, skipped, isSidebarOn: status.sidebar };
  } catch (error) {
    const fix = `Run \`shepherd daemon run\` to watch it start, or read ${shepherdHome()}/daemon.log.`;
    return { findings: [findingsIn("daemon").failure(messageOf(error), fix)], skipped: [], isSidebarOn: null };
  }
}

/** Shortens the home folder to `~`, so that a pasted report does not give away the user's name. */
function withoutHome(finding: Finding): Finding {
  const shorten = (text: string) => (homedir().length > 1 ? text.replaceAll(`${homedir()}/`, "~/") : text);
  return { ...finding, summary: shorten(finding.summary), fix: finding.fix && shorten(finding.fix) };
}

function reportLines(findings: Finding[]): string[] {
  const view = screen();
  const gutter = " ".repeat(AREA_WIDTH + 4);
  const lines = findings.flatMap(({ area, level, summary, fix }, at) => {
    const [first = "", ...rest] = block([summary], view, gutter);
    const label = (findings[at - 1]?.area === area ? "" : area).padEnd(AREA_WIDTH);
    const head = `${paint(label, "bold", view)}  ${paint(...MARKS[level], view)} ${first.slice(gutter.length)}`;
    return [head, ...rest, ...(fix ? block([`→ ${fix}`, "cyan"], view, gutter) : [])];
  });
  const tally = (["failure", "warning"] as const).flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? pluralize(count, level) : [];
  });
  return [...lines, "", `${tally.join(", ") || "No problems found"}.`];
}

export const handlers: Handlers = {
  async doctor(flags) {
    const sessions = await runningSessions();
    const [herdr, daemon] = await Promise.all([checkHerdr(sessions), examineDaemon(sessions)]);
    const system = `Shepherd ${VERSION} on Node ${process.versions.node}, ${process.platform} ${release()} ${process.arch}.`;
    const all = [findingsIn("node").ok(system), ...herdr, ...daemon.findings, ...checkSidebar(daemon.isSidebarOn)];
    const findings = all.map(withoutHome);
    const ok = findings.every(({ level }) => level !== "failure");
    answer(flags, { ok, findings, skipped: daemon.skipped }, () => reportLines(findings));
    return ok ? 0 : 1;
  },
};
