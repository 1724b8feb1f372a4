import { join } from "node:path";
import { EXTENSION, RpcPi } from "../../../shepherd-pi/test/rpc-pi.ts";

export const LAUNCHER = join(import.meta.dirname, "../..");
export const BOTH_EXTENSIONS = ["-e", LAUNCHER, "-e", EXTENSION];

/** A prompt that makes `obey` call these tools at once. */
export const calling = (...calls) => `CALL ${JSON.stringify(calls.map(([name, input]) => ({ name, input })))}`;

export function obey({ fresh, toolResults }) {
  const calls = /^CALL (.*)$/m.exec(fresh)?.[1];
  return calls && toolResults.length === 0 ? { toolCalls: JSON.parse(calls) } : "Noted.";
}

/** A real Pi with both extensions, in a pane of the launcher's world. `use` runs one tool and returns its text. */
export async function parentPi(world, version, { model, cwd }) {
  const pi = await RpcPi.start(world, version, { model, pane: world.herdr.addPane({ cwd }), args: BOTH_EXTENSIONS });
  async function use(name, input) {
    await pi.turn(calling([name, input]));
    return pi.events("tool_execution_end").at(-1).result.content[0].text;
  }
  return { pi, use };
}
