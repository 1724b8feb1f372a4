import { discoveryOf } from "../opencode/discover.ts";

export const discovery = discoveryOf("kilo");
