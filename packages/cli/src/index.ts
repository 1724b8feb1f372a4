import { main } from "./main.ts";

// Exiting outright saves Node's orderly teardown. Output is written synchronously, so none is cut.
main(process.argv.slice(2)).then((code) => process.exit(code));
