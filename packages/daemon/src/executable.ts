// The executable, `daemon.mjs`. It cannot itself come from the code cache, so it does nothing but load the rest.
import { requireProgram } from "@shepherd/client/code-cache";
import type * as Main from "./main.ts";

const { exports, save } = requireProgram<typeof Main>(`${import.meta.dirname}/daemon-main.cjs`);

void exports.main(save).then((code) => process.exit(code));
