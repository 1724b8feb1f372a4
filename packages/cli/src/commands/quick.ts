// The commands that agents and hooks run over and over. They are part of dist/quick.cjs, and load nothing more.
import { VERSION } from "@shepherd/base/release";
import type { Handlers } from "../command-table.ts";
import { answer } from "../output.ts";
import { agentHandlers } from "./agent.ts";
import { listHistory } from "./history-list.ts";
import { inbox } from "./inbox.ts";
import { search } from "./search.ts";

export const quickHandlers: Handlers = {
  ...agentHandlers,
  "history list": listHistory,
  inbox,
  search,
  version: (flags) => answer(flags, { version: VERSION }, () => VERSION),
};
