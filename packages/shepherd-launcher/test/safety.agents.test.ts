import { describeSafety } from "./support/real-safety.ts";

describeSafety("simulated");
