import { describeRealChildren } from "./support/real-children.ts";

describeRealChildren("real");
