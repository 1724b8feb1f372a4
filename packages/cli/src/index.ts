// The executable. It cannot itself come from the code cache, so it does nothing but load the rest.
import { loadBundle } from "./bundles.ts";
import type * as Main from "./main.ts";

// Exiting outright saves Node's orderly teardown. Output is written synchronously, so none is cut.
loadBundle<typeof Main>("quick")
  .main(process.argv.slice(2))
  .then((code) => process.exit(code));
