// The executable. It cannot itself come from the code cache, so it does nothing but load the rest.
import { loadBundle } from "./bundles.ts";
import type * as Main from "./main.ts";

const args = process.argv.slice(2);
// Either bundle can run any command line, and loads the other if it has to. This guess only spares that.
const first = /^(agent|history|inbox|search|version|-)/.test(args[0] ?? "") ? "quick" : "dispatch";

// Exiting outright saves Node's orderly teardown. Output is written synchronously, so none is cut.
loadBundle<typeof Main>(first)
  .main(args)
  .then((code) => process.exit(code));
