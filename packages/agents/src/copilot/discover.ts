import type { Discovery } from "../shared/discover/discovery.ts";
import { withTitleFiles } from "../shared/discover/titles.ts";
import { WORKSPACE } from "./workspace.ts";

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const paths = await survey.files(`${root}/session-state`, /^events\.jsonl$/, 1);
    return withTitleFiles(survey, "copilot", paths, WORKSPACE);
  },
};
