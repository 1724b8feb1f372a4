import { describeRealOpenCode2 } from "./support/real-opencode-2.ts";

describeRealOpenCode2("real");
