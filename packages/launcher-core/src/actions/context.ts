import { callingSession } from "@shepherd/agents/caller";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { callerOf, shepherdHome } from "@shepherd/client/environment";
import type { HerdrPane } from "@shepherd/herdr";
import { HerdrController } from "@shepherd/herdr/controller";
import { writeJson } from "@shepherd/system/files";
import { withLock } from "@shepherd/system/lock";
import { ancestorsOf } from "@shepherd/system/processes";
import { type Daemon, daemonOnDemand } from "../clients/daemon.ts";
import { refOf, shellPidOf, unlessGone } from "../clients/panes.ts";
import type { Main, Member } from "../records/run.ts";
import type { Conversation } from "../records/spec.ts";
import { allGroups, groupsLock, mainFile, readMain } from "../store/groups.ts";
import { newId } from "../store/json.ts";
import { Mailbox } from "../store/mailbox.ts";
import { readGroup } from "../store/runs.ts";

/** Who is calling the launcher, and from where. Every action takes one. */
export interface Context {
  env: Environment;
  cwd: string;
  /** Shepherd's home. */
  home: string;
  self: Member;
  herdr: HerdrController;
  daemon: Daemon;
  mailbox: Mailbox;
  /** Given by a caller that knows its own conversation. For any other, the daemon is asked. */
  conversation?: () => Conversation;
}

function depthOf(env: Environment): number {
  const depth = env.SHEPHERD_LAUNCH_DEPTH?.trim() || "0";
  if (/^\d{1,9}$/.test(depth)) return Number(depth);
  throw new ShepherdError(
    "invalid_depth",
    `SHEPHERD_LAUNCH_DEPTH is "${depth}". Set it to a whole number, or unset it.`,
  );
}

/** The pane whose shell we descend from. After a move and a handoff, Herdr no longer knows the id in our variables. */
async function paneOfAncestor(herdr: HerdrController): Promise<HerdrPane | undefined> {
  const ancestors = [process.pid, ...ancestorsOf(process.pid)];
  const panes = await herdr.call("pane.list", {});
  const shells = await Promise.all(panes.map((pane) => shellPidOf(herdr, pane)));
  return panes[shells.findIndex((pid) => pid !== null && ancestors.includes(pid))];
}

async function ownPane(home: string, env: Environment): Promise<{ socketPath: string; pane: HerdrPane }> {
  const caller = callerOf(env, callingSession(env)?.sessionId);
  if (!caller?.paneId) {
    throw new ShepherdError(
      "outside_herdr",
      "The launcher starts agents in Herdr panes. Run it from a pane inside Herdr.",
    );
  }
  let { socketPath, paneId } = caller;
  // An agent's shared server hands every command the variables of whichever pane started that server.
  if (caller.sessionId && !env.SHEPHERD_LAUNCH_CHILD) {
    const daemon = daemonOnDemand({ home, env });
    const { agent } = await daemon.call("agent/self", { caller });
    const { sessions } = await daemon.call("daemon/status", {});
    socketPath = sessions.find(({ name }) => name === agent?.herdrSessionName)?.socketPath ?? socketPath;
    paneId = agent?.paneId ?? paneId;
  }
  const herdr = new HerdrController(socketPath);
  const pane = (await unlessGone(herdr.call("pane.get", { pane_id: paneId }))) ?? (await paneOfAncestor(herdr));
  if (pane) return { socketPath, pane };
  throw new ShepherdError("pane_not_found", `Herdr no longer knows this pane as ${paneId}. Run this from a new pane.`);
}

/** Finds or makes the group of a main. It survives a move, a handoff, and a restart that resumes the same conversation. */
async function groupOf(home: string, now: Main): Promise<string> {
  const find = () => {
    for (const group of allGroups(home).reverse()) {
      const main = readMain(home, group);
      if (main?.socketPath !== now.socketPath) continue;
      const sameShell = main.pane.shellPid !== null && main.pane.shellPid === now.pane.shellPid;
      const sameOccupant = sameShell || (main.session !== null && main.session === now.session);
      if (main.pane.terminalId === now.pane.terminalId || (main.pane.paneId === now.pane.paneId && sameOccupant)) {
        return { group, current: JSON.stringify(main) === JSON.stringify(now) };
      }
    }
    return undefined;
  };
  const found = find();
  if (found?.current) return found.group;
  return withLock(groupsLock(home), () => {
    const group = find()?.group ?? newId("main");
    writeJson(mainFile(home, group), now);
    return group;
  });
}

async function identify(home: string, env: Environment): Promise<Member> {
  const depth = depthOf(env);
  const { socketPath, pane } = await ownPane(home, env);
  const herdr = new HerdrController(socketPath);
  const [shellPid, agent] = await Promise.all([
    shellPidOf(herdr, pane),
    pane.agent ? unlessGone(herdr.call("agent.get", { target: pane.pane_id })) : undefined,
  ]);
  const here = { kind: pane.agent ?? null, socketPath, pane: refOf(pane, shellPid) };

  const [group = "", key] = env.SHEPHERD_LAUNCH_CHILD?.split("/") ?? [];
  const own = key ? readGroup(home, group, key).find(({ childId }) => childId === key) : undefined;
  if (own) return { ...here, key: own.childId, group, name: own.name, depth: Math.max(depth, own.parent.depth + 1) };

  const main = await groupOf(home, {
    version: 1,
    socketPath,
    pane: here.pane,
    session: pane.agent_session?.value ?? null,
  });
  return { ...here, key: main, group: main, name: agent?.name ?? pane.pane_id, depth };
}

/** Finds out who is calling, unless `self` is given. */
export async function openContext(given: Partial<Pick<Context, "env" | "cwd" | "self">> = {}): Promise<Context> {
  const { env = process.env, cwd = process.cwd() } = given;
  const home = shepherdHome(env);
  const self = given.self ?? (await identify(home, env));
  const [herdr, daemon] = [new HerdrController(self.socketPath), daemonOnDemand({ home, env })];
  return { env, cwd, home, self, herdr, daemon, mailbox: new Mailbox(home, self) };
}
