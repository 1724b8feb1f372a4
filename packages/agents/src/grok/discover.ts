import type { Discovery } from "../shared/discover/discovery.ts";
import { withTitleFiles } from "../shared/discover/titles.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths = await survey.files(`${root}/sessions`, /^updates\.jsonl$/, 2);
    return withTitleFiles(survey, "grok", paths, "summary.json");
  },
};
