import { existsSync } from "node:fs";
import { join } from "node:path";

/** Another extension, which does for a test what RPC mode has no command for. */
export default function probe(pi) {
  pi.registerCommand("probe-reload", { handler: (_args, ctx) => ctx.reload() });
  pi.registerCommand("probe-tools", { handler: (names) => pi.setActiveTools(names.split(" ")) });
  pi.on("before_agent_start", async ({ prompt }, ctx) => {
    if (prompt !== "Slow start") return;
    ctx.ui.notify("Starting slowly");
    while (!existsSync(join(ctx.cwd, "go"))) await new Promise((resolve) => setTimeout(resolve, 20));
    // Time for a wake that has been let through to go first.
    await new Promise((resolve) => setTimeout(resolve, 300));
  });
}
