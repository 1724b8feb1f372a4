import { startRun } from "@shepherd/launcher-core";
import { RunRequest } from "@shepherd/launcher-core/settings";
import * as z from "zod";
import { loadFlows } from "../../flows.ts";
import { conversationOf } from "../conversation.ts";
import { type Call, howResultArrives, type Reply, type Tool } from "./tool.ts";

const optional = (description: string) => z.string().describe(description).optional();

const Input = z.strictObject({
  task: z.string().describe("Complete in itself: the child sees nothing else unless forked"),
  flow: optional("Run this recipe or YAML file on the task, such as review-loop, research or swarm"),
  name: optional("a-z, 0-9 and -"),
  role: z.string().optional(),
  kind: RunRequest.shape.kind,
  model: optional("Or task:review and the like"),
  thinking: RunRequest.shape.thinking,
  tools: z.array(z.string()).optional(),
  skills: z.array(z.string()).optional(),
  readOnly: z.boolean().optional(),
  cwd: z.string().optional(),
  fork: z.boolean().describe("Start from a copy of this conversation").optional(),
  worktree: optional("Branch to work on in its own checkout; parallel writers each need one"),
  base: optional("Commit for a new worktree"),
  check: optional("Shell command that must pass; failures go back to the child"),
  retries: z.int().optional(),
  timeout: optional("Such as 20m"),
  output: optional("File for the answer, of which you get only the path"),
  keep: z.boolean().describe("Keep its pane open afterwards").optional(),
  watchdog: z.boolean().describe("Have a Pi child's changes reviewed").optional(),
});

const ChildInput = Input.omit({ flow: true, tools: true, skills: true, thinking: true, base: true, watchdog: true });

async function delegate({ flow, fork, ...request }: z.infer<typeof Input>, call: Call): Promise<Reply> {
  const { context, watcher, ctx } = call;
  if (flow) {
    const { FlowRequest, startFlow, progressOf } = await loadFlows();
    const foreign = Object.keys({ ...request, ...(fork && { fork }) }).filter((key) => !(key in FlowRequest.shape));
    if (foreign.length > 0) throw new Error(`A flow's own steps decide ${foreign.join(", ")}. Call again without.`);
    const started = await startFlow(context, { ...request, flow });
    return { evidence: [{ text: progressOf(started) }], note: `Started ${started.id}. ${howResultArrives(watcher)}` };
  }
  const { name, id, warnings } = await startRun(context, { ...request, fork: fork && conversationOf(ctx) });
  return { note: [`Started ${name} (${id}).`, ...warnings, howResultArrives(watcher)].join(" ") };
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
