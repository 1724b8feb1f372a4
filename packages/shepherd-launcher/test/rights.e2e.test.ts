import { describeRealRights } from "./support/real-rights.ts";

describeRealRights("real");
