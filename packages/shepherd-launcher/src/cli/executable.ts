// `list` and `show` must be quick, so they come with the rest of the command in one bundle, whose compiled code is cached.
// Such a bundle cannot import another, as a flow's id or any other command needs.
import { requireCached } from "@shepherd/client/code-cache";
import { looksLikeFlow } from "../flow-id.ts";

const [command, ...rest] = process.argv.slice(2);
const isQuick = (command === "list" || command === "show") && !rest.some(looksLikeFlow);

if (isQuick) requireCached(`${import.meta.dirname}/cli-quick.cjs`);
else await import(new URL("cli-main.mjs", import.meta.url).href);
