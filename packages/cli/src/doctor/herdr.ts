import { basename } from "node:path";
import { KINDS } from "@shepherd/agents/kinds";
import { messageOf } from "@shepherd/base/errors";
import { pluralize } from "@shepherd/base/quantities";
import { HerdrReader, type HerdrSession, herdrConfigDir, listSessions } from "@shepherd/herdr";
import { type Finding, findingsIn } from "./finding.ts";

const OLDEST_PROTOCOL = 14;

const { ok, warning, failure } = findingsIn("herdr");

/** Panes in which an agent runs under Node, whose process name Herdr does not know from Node 24 on. */
async function undetectedIn(client: HerdrReader, session: string, paneIds: string[]): Promise<Finding[]> {
  const findings = paneIds.map(async (paneId) => {
    const info = await client.call("pane.process_info", { pane_id: paneId }).catch(() => null);
    const scripts = info?.foreground_processes?.map(({ argv }) =>
      basename(argv?.[0] ?? "") === "node" ? argv?.[1] : "",
    );
    const kind = KINDS.find((name) => scripts?.some((script) => basename(script ?? "") === name));
    if (!kind) return [];
    const summary = `Pane ${paneId} of session ${session} runs ${kind}, but Herdr takes it for a shell.`;
    return warning(summary, `Start it as \`HERDR_AGENT=${kind} ${kind}\`.`);
  });
  return (await Promise.all(findings)).flat();
}

async function checkSession({ name, socketPath }: HerdrSession): Promise<Finding[]> {
  const client = new HerdrReader(socketPath);
  try {
    const { version, protocol, agents, panes } = await client.snapshot();
    if (protocol < OLDEST_PROTOCOL) {
      return [
        failure(`Session ${name} runs Herdr ${version}, and Shepherd needs 0.7.0 or later.`, "Run `herdr update`."),
      ];
    }
    const shells = panes.filter(({ agent }) => !agent).map(({ pane_id }) => pane_id);
    const summary = `Session ${name}: Herdr ${version} (protocol ${protocol}), ${pluralize(agents.length, "agent")}.`;
    return [ok(summary), ...(await undetectedIn(client, name, shells))];
  } catch (error) {
    return [failure(`Session ${name} does not answer: ${messageOf(error)}`, "Restart that Herdr session.")];
  }
}

export async function runningSessions(): Promise<HerdrSession[]> {
  return (await listSessions(process.env)).filter(({ running }) => running);
}

export async function checkHerdr(sessions: HerdrSession[]): Promise<Finding[]> {
  if (sessions.length > 0) return (await Promise.all(sessions.map(checkSession))).flat();
  const summary = `No Herdr session is running under ${herdrConfigDir(process.env)}.`;
  return [warning(summary, "Start `herdr`. If it is running, give this shell the same XDG_CONFIG_HOME.")];
}
