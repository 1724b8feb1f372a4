import { importBundle } from "../bundles.ts";
import type { Handlers } from "../command-table.ts";

interface Demo {
  runDemo(options: { json?: boolean }): Promise<unknown>;
}

export const demo: Handlers["demo"] = async ({ json }) => (await importBundle<Demo>("demo")).runDemo({ json });
