import { importBundle } from "../bundles.ts";
import type { Handlers } from "../command-table.ts";

export const demo: Handlers["demo"] = async ({ json }) => (await importBundle("demo")).runDemo({ json });
