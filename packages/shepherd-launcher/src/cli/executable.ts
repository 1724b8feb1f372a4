// `list` and `show` must be quick, so they come with the rest of the command in one bundle, whose compiled code is cached.
// Such a bundle cannot import another, as a flow's id or any other command needs.
import { requireProgram } from "@shepherd/client/code-cache";
import { looksLikeFlow } from "../flow-id.ts";

const [command, ...rest] = process.argv.slice(2);
const isQuick = (command === "list" || command === "show") && !rest.some(looksLikeFlow);

if (isQuick) {
  const { save } = requireProgram(`${import.meta.dirname}/cli-quick.cjs`);
  // A command that failed may not have come far, and would leave most of the code out of the cache.
  process.once("exit", (code) => code === 0 && save());
} else await import(new URL("cli-main.mjs", import.meta.url).href);
