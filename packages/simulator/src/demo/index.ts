import { join } from "node:path";
import { World } from "../world/world.ts";
import { DemoOutput } from "./output.ts";
import { tour } from "./tour.ts";

const INTERRUPTED = 130;

/** Shows the real daemon and CLI against a simulated Herdr, and resolves to an exit code. Runs from `dist/`. */
export async function runDemo({ json = false }: { json?: boolean } = {}): Promise<number> {
  const interrupt = new AbortController();
  // However the demo ends, its daemon and its folder must go with it.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interrupt.abort());
  process.stdout.on("error", () => interrupt.abort());

  const display = new DemoOutput(json, interrupt.signal);
  const world = await World.start({ cli: join(import.meta.dirname, "cli.cjs") });
  try {
    await tour(world, display, interrupt.signal);
  } catch (error) {
    if (interrupt.signal.aborted || (error instanceof Error && error.name === "AbortError")) return INTERRUPTED;
    throw error;
  } finally {
    await world.close();
  }
  display.heading("Now with your own agents");
  display.note("Run `shepherd agent list` in any Herdr pane. `shepherd help` shows the rest.");
  display.finish();
  await new Promise((resolve) => process.stdout.write("", resolve));
  return 0;
}
