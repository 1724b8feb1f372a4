import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

/** The interfaces through which this process could reach another machine. */
export function outwardInterfaces(): string[] {
  return Object.entries(networkInterfaces())
    .filter(([, addresses]) => addresses?.some(({ internal }) => !internal))
    .map(([name]) => name);
}

/** Some agents start updaters whatever their settings say, so none may run where it could reach a network. */
export function assertLoopbackOnly(): void {
  const outward = outwardInterfaces();
  if (outward.length === 0) return;
  throw new Error(
    `Real agents run only in a network namespace with loopback alone, and this one has ${outward.join(", ")}. ` +
      "Run the test with `npm run test:agents -- FILE` or `npm run test:e2e -- FILE`.",
  );
}

/** Runs a command in a new network namespace that has loopback alone, and returns its exit code. */
export function runIsolated(command: string[]): number {
  const unshare = [
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
    "sh",
  ];
  const trial = spawnSync("unshare", [...unshare, "true"], { encoding: "utf8" });
  if (trial.status !== 0) {
    console.error(
      `Could not make a network namespace: ${trial.error?.message ?? trial.stderr.trim()}\n` +
        "That needs Linux with `unshare`, `ip` and user namespaces. Elsewhere, use a container or virtual machine that has them.",
    );
    return 1;
  }
  return spawnSync("unshare", [...unshare, ...command], { stdio: "inherit" }).status ?? 1;
}
