import type { Discovery } from "../shared/discover/discovery.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths: string[] = [];
    for (const group of await survey.folders(`${root}/sessions`)) {
      for (const session of await survey.folders(group)) {
        paths.push(...(await survey.files(`${session}/agents`, /^wire\.jsonl$/, 1)));
      }
    }
    return paths.map((path) => ({ location: { kind: "kimi", path, sessionId: null } }));
  },
};
