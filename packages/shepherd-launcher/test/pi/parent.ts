import { join } from "node:path";
import { until } from "@shepherd/simulator";
import { EXTENSION, RpcPi } from "../../../shepherd-pi/test/rpc-pi.ts";
import { realLauncher } from "../support/real.ts";

const LAUNCHER = join(import.meta.dirname, "../..");
export const BOTH_EXTENSIONS = ["-e", LAUNCHER, "-e", EXTENSION];

/** A prompt that makes `obey` call these tools at once. */
export const calling = (...calls) => `CALL ${JSON.stringify(calls.map(([name, input]) => ({ name, input })))}`;

export function obey({ fresh, toolResults }) {
  const calls = /^CALL (.*)$/m.exec(fresh)?.[1];
  return calls && toolResults.length === 0 ? { toolCalls: JSON.parse(calls) } : "Noted.";
}

/** A real Pi with both extensions, in a pane of the launcher's world. `use` runs one tool and returns its text. */
export async function parentPi(world, version, { model, cwd, pane = world.herdr.addPane({ cwd }) }) {
  const pi = await RpcPi.start(world, version, { model, pane, args: BOTH_EXTENSIONS });
  async function use(name, input) {
    await pi.turn(calling([name, input]));
    return pi.events("tool_execution_end").at(-1).result.content[0].text;
  }
  return { pi, use };
}

/** A real Pi with both extensions, in the terminal of a pane whose children are real too. */
export async function parentInPane(host, script) {
  const launcher = await realLauncher(host, ["pi"], script);
  const { client } = launcher.herdr;
  const { pane_id } = launcher.pane;
  let screen = "";
  const shows = (text) =>
    until(
      async () => {
        screen = (await client.call("pane.read", { pane_id, source: "visible" })).text;
        return screen.match(text);
      },
      { timeoutMs: 120_000, what: () => `${text} in\n${screen}` },
    );
  const submit = (text) => client.call("pane.send_input", { pane_id, text, keys: ["enter"] });
  await submit(`pi ${BOTH_EXTENSIONS.map((word) => `'${word}'`).join(" ")}`);
  await shows("scripted");
  return { ...launcher, shows, submit };
}
