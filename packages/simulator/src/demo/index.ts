import { join } from "node:path";
import { World } from "../world/world.ts";
import { Stage } from "./stage.ts";
import { tour } from "./tour.ts";

const INTERRUPTED = 130;

/** Shows the real daemon and CLI against a simulated Herdr, and resolves to an exit code. Runs from `dist/`. */
export async function runDemo({ json = false }: { json?: boolean } = {}): Promise<number> {
  const leaving = new AbortController();
  // However the demo ends, its daemon and its folder must go with it.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => leaving.abort());
  process.stdout.on("error", () => leaving.abort());

  const stage = new Stage(json, leaving.signal);
  const world = await World.start({ cli: join(import.meta.dirname, "cli.cjs") });
  try {
    await tour(world, stage, leaving.signal);
  } catch (error) {
    if (leaving.signal.aborted || (error instanceof Error && error.name === "AbortError")) return INTERRUPTED;
    throw error;
  } finally {
    await world.close();
  }
  stage.heading("Now with your own agents");
  stage.note("Run `shepherd agent list` in any Herdr pane. `shepherd help` shows the rest.");
  stage.finish();
  await new Promise((resolve) => process.stdout.write("", resolve));
  return 0;
}
