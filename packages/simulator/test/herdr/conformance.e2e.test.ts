import { describe } from "vitest";
import { RealHerdr } from "../../src/index.ts";
import { conformance } from "./conformance/index.ts";

describe.runIf(RealHerdr.binary)("the real Herdr", () => conformance(RealHerdr.start, RealHerdr.start));
