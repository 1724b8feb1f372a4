import type { Discovery } from "../shared/discover/discovery.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths = await survey.files(`${root}/session-state`, /^events\.jsonl$/, 1);
    return paths.map((path) => ({ location: { kind: "copilot", path, sessionId: null } }));
  },
};
