import { scopeOf, show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { agentDetail } from "../view/agent-detail.ts";
import { agentList } from "../view/agent-list.ts";
import { agentPage } from "../view/conversation.ts";

export const handlers: Handlers = {
  "agent list": (flags) =>
    show("agent/list", { scope: scopeOf(flags) }, flags, ({ agents }, screen) => agentList(agents, flags, screen)),

  "agent get": (flags, [target = ""]) =>
    show("agent/get", { scope: scopeOf(flags), target }, flags, ({ agent }, screen) => agentDetail(agent, screen)),

  "agent read": (flags, [target = ""]) => {
    const { limit, before, after, full, notices } = flags;
    const request = { scope: scopeOf(flags), target, limit, before, after, full, notices };
    return show("agent/read", request, flags, (page, screen) => agentPage(page, flags, screen));
  },
};
