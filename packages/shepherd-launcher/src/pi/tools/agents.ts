import { clip } from "@shepherd/base/text";
import {
  type Context,
  describeRun,
  listPeers,
  listRuns,
  markDelivered,
  parseRequest,
  readLastAnswer,
  stopRun,
} from "@shepherd/launcher-core";
import { Config, loadRoles, RunRequest } from "@shepherd/launcher-core/settings";
import * as z from "zod";
import { isFlowId, loadFlows, waitForResults } from "../../flows.ts";
import { pageOf } from "../../pages.ts";
import type { Call, Reply, Tool } from "./tool.ts";
import { adviceInToolWords } from "./wording.ts";

const PAGE_CHARS = 20_000;
const MOST_LISTED = 50;

const Input = z.strictObject({
  action: z.enum(["list", "show", "wait", "stop", "interrupt", "drain", "peers", "roles"]),
  name: z.string().describe("wait: omit for all your children").optional(),
  offset: z.int().min(0).describe("show: page from this character").optional(),
  timeout: z.string().describe("wait: such as 5m").optional(),
});
type Input = z.infer<typeof Input>;

const ReadingInput = Input.pick({ offset: true }).extend({
  action: z.enum(["list", "show"]),
  name: z.string().optional(),
});

function named({ action, name }: Input): string {
  if (!name) throw new Error(`Give \`name\`, to say which agent to ${action}.`);
  return name;
}

function listOf(evidence: NonNullable<Reply["evidence"]>, whenEmpty: string): Reply {
  if (evidence.length === 0) return { note: whenEmpty };
  const more = evidence.length - MOST_LISTED;
  return { evidence: evidence.slice(-MOST_LISTED), note: more > 0 ? `${more} earlier ones are left out.` : undefined };
}

async function readFlowSummary(context: Context, id: string) {
  const { findFlow, readAnswer, summaryOf } = await loadFlows();
  const flow = findFlow(context, id);
  return { name: id, text: adviceInToolWords(id, summaryOf(flow, readAnswer(flow))), run: null };
}

async function show(input: Input, { context }: Call): Promise<Reply> {
  const target = named(input);
  const read = (await isFlowId(context.home, target)) ? readFlowSummary : readLastAnswer;
  const { name, text, run } = await read(context, target);
  const { offset = 0 } = input;
  if (run && offset === 0) markDelivered(context, [run]);
  const { text: page, nextOffset } = pageOf(text, offset, PAGE_CHARS);
  const note =
    nextOffset === null
      ? undefined
      : `${text.length} characters in all. Show again with offset ${nextOffset} for more.`;
  return {
    evidence: [{ name, text: run && offset === 0 ? adviceInToolWords(name, describeRun(run, page)) : page }],
    note,
  };
}

async function wait({ name, timeout }: Input, { context, signal }: Call): Promise<Reply> {
  const timeoutMs = parseRequest(RunRequest, { timeout }).timeout;
  const { status, runs, flows, markDelivered } = await waitForResults(context, name ? [name] : [], {
    timeoutMs,
    signal,
  });
  markDelivered();
  const evidence = [
    ...runs.map((run) => ({ name: run.name, text: adviceInToolWords(run.name, describeRun(run)) })),
    ...flows.map(({ flow, summary }) => ({
      name: flow.id,
      text: clip(adviceInToolWords(flow.id, summary), PAGE_CHARS),
    })),
  ];
  return { evidence, note: evidence.length > 0 ? `The wait ended: ${status}.` : "No child or flow is at work." };
}

async function stop(input: Input, { context }: Call): Promise<Reply> {
  const [target, { action }] = [named(input), input];
  if (await isFlowId(context.home, target)) {
    if (action !== "stop") throw new Error("A flow can only be stopped as a whole. Use the action stop.");
    const { stopFlow, progressOf } = await loadFlows();
    return { evidence: [{ text: adviceInToolWords(target, progressOf(await stopFlow(context, target))) }] };
  }
  const run = await stopRun(context, target, { turn: action === "interrupt", drain: action === "drain" });
  return { evidence: [{ name: run.name, text: describeRun(run) }] };
}

const ACTIONS: Record<Input["action"], (input: Input, call: Call) => Promise<Reply>> = {
  async list(_input, { context }) {
    const rows = listRuns(context).map(({ name, attempts, state, task, attention, activity }) => {
      return {
        name,
        kind: attempts.at(-1)?.kind,
        state,
        task,
        now: clip(attention?.text ?? activity ?? "", 200) || null,
      };
    });
    const flows = (await loadFlows()).listFlows(context).filter(({ parent }) => parent.key === context.self.key);
    return listOf(
      [...rows, ...flows.map(({ id, name, state }) => ({ name: id, flow: name, state }))],
      "There are no runs.",
    );
  },
  async peers(_input, { context }) {
    const rows = (await listPeers(context)).map(({ name, paneId, agent, state, cwd }) => {
      return { name: name ?? paneId, kind: agent, status: state, cwd };
    });
    return listOf(rows, "There are no peers.");
  },
  async roles(_input, { context }) {
    const config = new Config(context);
    const roles = loadRoles(config).map(({ name, settings, error }) => ({
      role: name,
      about: error ?? settings.description,
    }));
    const flows = (await loadFlows())
      .listRecipes(config)
      .map(({ name, description, error }) => ({ flow: name, about: error ?? description }));
    return { evidence: [...roles, ...flows, ...config.warnings.map((text) => ({ text }))] };
  },
  show,
  wait,
  stop,
  interrupt: stop,
  drain: stop,
};

const run = (input: Input, call: Call) => ACTIONS[input.action](input, call);

export const agentsTool: Tool<typeof Input> = {
  name: "agents",
  description:
    "list runs; show an agent's whole last answer without waking it; wait, only if you cannot go on without a result; " +
    "stop a run or flow, interrupt its turn, or drain (end after this task); list peers; list roles and flows.",
  input: Input,
  run,
};

/** For a child that may start nobody, and so has nothing to wait for or stop. */
export const readingAgentsTool: Tool<typeof ReadingInput> = {
  name: "agents",
  description: "list the agents of your group, or show one's whole last answer.",
  input: ReadingInput,
  run,
};
