import { ShepherdError } from "@shepherd/base/errors";
import { ask, show } from "../ask.ts";
import type { Handlers } from "../command-table.ts";
import { scopeOf } from "../scope.ts";
import { agentDetail } from "../view/agent-detail.ts";
import { agentList } from "../view/agent-list.ts";
import { agentPage } from "../view/conversation.ts";
import { endedList } from "../view/ended-agents.ts";

const NO_HERDR = "No Herdr session is running. Start one with `herdr`, or try `shepherd demo`.";

export const agentHandlers: Handlers = {
  "agent list": (flags) => {
    const { ended, limit, all = false } = flags;
    if (limit && !ended) throw new ShepherdError("usage", "--limit goes with --ended.");
    return show("agent/list", { scope: scopeOf(flags), ended, limit }, flags, async (reply, screen) => {
      const { agents, unresponsive } = reply;
      if (ended) return endedList(reply, all, screen);
      if (agents.length === 0 && !flags.host && (await ask("daemon/status", {})).sessions.length === 0)
        return [NO_HERDR];
      return agentList(agents, flags, screen, unresponsive);
    });
  },

  "agent get": (flags, [target = ""]) =>
    show("agent/get", { scope: scopeOf(flags), target }, flags, ({ agent }, screen) => agentDetail(agent, screen)),

  "agent read": (flags, [target = ""]) => {
    const { limit, before, after, full, notices } = flags;
    const request = { scope: scopeOf(flags), target, limit, before, after, full, notices };
    return show("agent/read", request, flags, (page, screen) => agentPage(page, flags, screen));
  },
};
