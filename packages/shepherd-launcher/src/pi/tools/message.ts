import { send } from "@shepherd/launcher-core";
import * as z from "zod";
import { isFlowId, loadFlows } from "../../flows.ts";
import { howResultArrives, type Tool } from "./tool.ts";

const Input = z.strictObject({
  to: z.string(),
  text: z.string(),
  steer: z.boolean().describe("Redirect it while it is busy").optional(),
});

export function messageTool(isChild: boolean): Tool<typeof Input> {
  return {
    name: "message",
    description: isChild
      ? "Send a note to another agent, even a busy sibling. To ask for help, send to `parent` and end your turn: the answer comes as a prompt."
      : "Give a child its next task or answer its question (an ended child is resumed), send text to a peer, or resume a flow by its id with the user's decision.",
    input: Input,
    async run({ to, text, steer }, { context, watcher }) {
      if (await isFlowId(context.home, to)) {
        await (await loadFlows()).resumeFlow(context, to, text);
        return { note: `Resumed ${to}. ${howResultArrives(watcher)}` };
      }
      const sent = await send(context, to, text, { steer });
      if (to === "parent")
        return { note: "Your parent has been asked. End your turn now: its answer comes as a prompt." };
      if (sent.run) return { note: `Sent to ${sent.to}. ${howResultArrives(watcher)}` };
      return { note: sent.delivered ? `Delivered to ${sent.to}.` : `Sent to ${sent.to}, which has not read it yet.` };
    },
  };
}
