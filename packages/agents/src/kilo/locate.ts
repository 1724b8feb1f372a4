import { locatorOf } from "../opencode/locate.ts";
import type { Locator } from "../shared/locate/locator.ts";
import { KILO } from "./product.ts";

export const locator: Locator = {
  ...locatorOf(KILO),
  // Kilo gives a session its title late, so the title may not show a `/new`. Its start screen does.
  sessionChangeNotice: /^ *┃ +Ask anything\.\.\./m,
};
