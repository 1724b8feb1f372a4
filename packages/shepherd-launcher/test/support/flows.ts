import { until, type World } from "@shepherd/simulator";
import { holderOf } from "@shepherd/system/lock";
import { isAlive } from "@shepherd/system/processes";
import { signalIfSame } from "@shepherd/system/processes/signals";
import { listFlows, runnerLock } from "../../../launcher-flows/src/store.ts";

export function flowHelpersFor(world: World) {
  const flows = () => listFlows({ home: world.shepherdHome, self: { key: "main", group: "main" } });
  const kill = async (flow) => {
    const runner = holderOf(runnerLock(flow));
    signalIfSame(runner, "SIGKILL");
    await until(() => !isAlive(runner));
  };
  world.defer(() => Promise.all(flows().map(kill)));
  return {
    /** Kills the process that runs a flow. */
    kill,
    /** Resolves once the states of the latest flow's steps are these. */
    stepsReach: (...states: string[]) =>
      until(
        () =>
          String(
            flows()
              .at(-1)
              ?.steps.map(({ state }) => state),
          ) === String(states),
        {
          what: `steps that are ${states}`,
          timeoutMs: 120_000,
        },
      ),
  };
}
