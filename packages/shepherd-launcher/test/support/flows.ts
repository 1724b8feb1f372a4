import { isAlive, signalIfSame } from "@shepherd/launcher-core/install";
import { holderOf } from "@shepherd/launcher-core/store/lock";
import { listFlows, runnerLock } from "@shepherd/launcher-flows/store";
import { until, type World } from "@shepherd/simulator";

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
