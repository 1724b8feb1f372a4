import { setTimeout as sleep } from "node:timers/promises";
import { HERDR_STATUSES, type HerdrAgent, type HerdrStatus } from "@shepherd/herdr";
import * as z from "zod";
import { isAgentKind, setName } from "../agents.ts";
import { focusPane } from "../layout.ts";
import { isAgentPane, type Pane } from "../model.ts";
import { agentInfo, agentInfos } from "../records.ts";
import { refuse } from "../refusal.ts";
import type { Session } from "../session.ts";
import { type Call, type Methods, method, OK, optionalCount, optionalText, text } from "./method.ts";
import { keys, press, read, readOptions } from "./terminal.ts";
import { waitForAgent } from "./wait.ts";

const waitOptions = z.object({ until: z.array(z.enum(HERDR_STATUSES)).optional(), timeout_ms: optionalCount });
type WaitOptions = z.infer<typeof waitOptions>;

const SETTLED: HerdrStatus[] = ["idle", "done", "blocked"];

function settledWait({ until, timeout_ms }: WaitOptions) {
  const wanted = until?.length ? until : SETTLED;
  return { accepts: (status: HerdrStatus) => wanted.includes(status), timeoutMs: timeout_ms, timeoutCode: "timeout" };
}

/** An agent at rest must first show that the prompt had some effect. */
async function waitAfterPrompt(call: Call, pane: Pane, options: WaitOptions): Promise<HerdrAgent> {
  const { timing, release } = call.session.settings;
  const settled = settledWait(options);
  const started = Date.now();
  if (pane.state === "working") return waitForAgent(call, pane, { ...settled, afterSeq: pane.stateChangeSeq });

  const impatient = (options.timeout_ms ?? Number.POSITIVE_INFINITY) <= timing.stallMs;
  const stirred = await waitForAgent(call, pane, {
    accepts: (status) => !release.liveEvents || status === "working" || status === "blocked",
    afterSeq: pane.stateChangeSeq,
    timeoutMs: impatient ? options.timeout_ms : timing.stallMs,
    timeoutCode: impatient ? "timeout" : "agent_prompt_stalled",
  });
  if (settled.accepts(stirred.agent_status)) return stirred;
  const timeoutMs = options.timeout_ms && Math.max(0, started + options.timeout_ms - Date.now());
  return waitForAgent(call, pane, { ...settled, timeoutMs });
}

function checkName(session: Session, name: string, owner?: Pane): void {
  if (!/^[a-z][a-z0-9_-]{0,31}$/.test(name)) refuse("invalid_agent_name", `${name} is not a valid agent name`);
  if (session.panes.some((pane) => pane.name === name && pane !== owner)) {
    refuse("agent_name_taken", `agent name ${name} is already used`);
  }
}

const isLaunching = (pane: Pane) => pane.launch !== undefined && pane.launch.phase !== "ready";
const notReady = (target: string) => refuse("agent_not_ready", `agent ${target} is not ready`);
const oneAgent = (session: Session, pane: Pane) => ({ type: "agent_info", agent: agentInfo(session, pane) });

export const agentMethods: Methods = {
  "agent.list": method({}, (_, { session }) => ({ type: "agent_list", agents: agentInfos(session) })),
  "agent.get": method({ target: text }, ({ target }, { session }) => oneAgent(session, session.agent(target))),
  "agent.read": method({ target: text, ...readOptions }, (params, { session }) =>
    read(session.agent(params.target), params),
  ),
  "agent.focus": method({ target: text }, ({ target }, { session }) => {
    focusPane(session, session.agent(target));
    return oneAgent(session, session.agent(target));
  }),
  "agent.rename": method({ target: text, name: optionalText }, ({ target, name }, { session }) => {
    const pane = session.agent(target);
    if (name !== undefined) checkName(session, name, pane);
    if (isLaunching(pane)) refuse("agent_launch_pending", "the agent is still starting");
    setName(session, pane, name);
    return oneAgent(session, pane);
  }),
  "agent.send_keys": method({ target: text, keys }, (params, { session }) => {
    const pane = session.agent(params.target);
    if (!pane.agent) notReady(params.target);
    press(pane, params.keys);
    return OK;
  }),

  "agent.start": method(
    { name: text, kind: text, pane_id: text, args: z.array(text).default([]), timeout_ms: z.int().default(30_000) },
    ({ name, kind, pane_id, args, timeout_ms }, { session }) => {
      checkName(session, name);
      if (!isAgentKind(kind)) refuse("unsupported_agent_kind", `unsupported agent kind ${kind}`);
      if (args.some((arg) => /\p{Cc}/u.test(arg))) refuse("invalid_agent_argument", "control character in an argument");
      const pane = session.panes.find(({ id }) => id === pane_id);
      if (!pane) return refuse("agent_pane_not_found", `pane ${pane_id} not found`);
      if (isAgentPane(pane) || !pane.terminal.isAtPrompt()) refuse("agent_pane_busy", `pane ${pane_id} is busy`);
      if (timeout_ms <= 3000 || timeout_ms > 300_000) refuse("invalid_agent_timeout", "timeout out of range");

      const now = Date.now();
      pane.name = name;
      pane.launch = {
        kind,
        phase: "pending",
        readyAt: now + session.settings.timing.settleMs,
        deadline: now + timeout_ms,
      };
      pane.terminal.launch(kind, args);
      return { type: "agent_started", agent: agentInfo(session, pane), argv: [kind, ...args] };
    },
  ),
  "agent.prompt": method({ target: text, text, wait: waitOptions.optional() }, async (params, call) => {
    const { session } = call;
    if (params.text === "") refuse("empty_agent_prompt", "the prompt is empty");
    const pane = session.agent(params.target);
    if (pane.state === "blocked") refuse("agent_blocked", `agent ${params.target} is blocked`);
    if (!pane.agent || isLaunching(pane)) notReady(params.target);

    const { terminal } = pane;
    terminal.write(params.text, "paste");
    const entered = sleep(session.settings.timing.enterMs).then(() => terminal.press(["enter"]));
    if (params.wait) return { type: "agent_prompted", agent: await waitAfterPrompt(call, pane, params.wait) };
    if (session.settings.release.liveEvents) await entered;
    return { type: "agent_prompted", agent: agentInfo(session, pane) };
  }),
  "agent.wait": method({ target: text, ...waitOptions.shape }, async (params, call) => ({
    type: "agent_info",
    agent: await waitForAgent(call, call.session.agent(params.target), settledWait(params)),
  })),
};
