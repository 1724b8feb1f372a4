import { loadBundle } from "../bundles.ts";
import type { Handlers } from "../command-table.ts";

interface Demo {
  runDemo(options: { json?: boolean }): Promise<unknown>;
}

export const demo: Handlers["demo"] = ({ json }) => loadBundle<Demo>("demo").runDemo({ json });
