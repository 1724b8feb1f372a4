import type { Discovery } from "../shared/discover/discovery.ts";
import { withTitleFiles } from "../shared/discover/titles.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths: string[] = [];
    for (const group of await survey.folders(`${root}/sessions`)) {
      for (const session of await survey.folders(group)) {
        paths.push(...(await survey.files(`${session}/agents`, /^wire\.jsonl$/, 1)));
      }
    }
    return withTitleFiles(survey, "kimi", paths, "../../state.json");
  },
};
