import { startRun } from "@shepherd/launcher-core";
import { RunRequest } from "@shepherd/launcher-core/settings";
import * as z from "zod";
import { loadFlows } from "../../flows.ts";
import { type Call, howResultArrives, type Reply, type Tool } from "./tool.ts";
import { inToolWords } from "./wording.ts";

const optional = (description: string) => z.string().describe(description).optional();

const MOST_STEPS = 8;

const Step = z
  .strictObject({
    task: z.string(),
    role: z.string(),
    kind: z.string(),
    model: z.string(),
    check: z.string(),
    readOnly: z.boolean(),
  })
  .partial();

const Input = z.strictObject({
  task: z.string().describe("Complete in itself: the child sees nothing else unless forked"),
  flow: optional("Run this recipe or YAML file on the task, such as review-loop, research or swarm"),
  chain: z
    .array(Step)
    .min(1)
    .max(MOST_STEPS)
    .describe("Steps to run in turn. In a step's task, {task} is the task above and {previous} the last step's answer")
    .optional(),
  name: optional("a-z, 0-9 and -"),
  role: z.string().optional(),
  kind: RunRequest.shape.kind,
  model: z
    .union([z.string(), z.array(z.string())])
    .describe("A list is tried in order. Default: yours")
    .optional(),
  instructions: optional("Added to its system prompt"),
  thinking: RunRequest.shape.thinking,
  tools: z.array(z.string()).optional(),
  skills: z.array(z.string()).optional(),
  readOnly: z.boolean().optional(),
  cwd: z.string().optional(),
  fork: z.boolean().describe("Start from a copy of this conversation").optional(),
  resume: optional("Id of an earlier conversation to go on with"),
  worktree: optional("Branch to work on in its own checkout; parallel writers each need one"),
  base: optional("Commit for a new worktree"),
  check: optional("Shell command that must pass; failures go back to the child"),
  retries: z.int().optional(),
  timeout: optional("Such as 20m"),
  budget: optional("Such as 40 turns, 2M tokens, 1 usd"),
  output: optional("File for the answer, of which you get only the path"),
  keep: z.boolean().describe("Keep its pane open afterwards").optional(),
  watchdog: z.boolean().describe("Have a Pi child's changes reviewed").optional(),
});

const ChildInput = Input.omit({
  flow: true,
  chain: true,
  resume: true,
  tools: true,
  skills: true,
  thinking: true,
  base: true,
  watchdog: true,
});

async function delegate(
  { flow: named, chain, ...request }: z.infer<typeof Input>,
  { context, watcher }: Call,
): Promise<Reply> {
  if (named && chain) throw new Error("Give `flow` or `chain`, not both.");
  const flow = chain ?? named;
  if (flow) {
    const { FlowRequest, startFlow, progressOf } = await loadFlows();
    const foreign = Object.entries(request).flatMap(([key, value]) =>
      value === false || key in FlowRequest.shape ? [] : key,
    );
    if (foreign.length > 0) throw new Error(`A flow's own steps decide ${foreign.join(", ")}. Call again without.`);
    const started = await startFlow(context, { ...request, flow });
    return { evidence: [{ text: progressOf(started) }], note: `Started ${started.id}. ${howResultArrives(watcher)}` };
  }
  const { name, id, warnings } = await startRun(context, request);
  return { note: [`Started ${name} (${id}).`, ...warnings.map(inToolWords), howResultArrives(watcher)].join(" ") };
}

export const delegateTool: Tool<typeof Input> = {
  name: "delegate",
  description:
    "Start another coding agent on a task, in a pane of its own. Returns at once, and the result arrives by itself " +
    "as a message: never poll. Call it several times to work in parallel. Only `task` is needed.",
  input: Input,
  run: delegate,
};

export const childDelegateTool: Tool<typeof ChildInput> = { ...delegateTool, input: ChildInput };
