import type { Discovery } from "../shared/discover/discovery.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths = await survey.files(`${root}/sessions`, /^updates\.jsonl$/, 2);
    return paths.map((path) => ({ location: { kind: "grok", path, sessionId: null } }));
  },
};
