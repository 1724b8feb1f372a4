// Pi lends its own packages only to TypeScript that it compiles itself, which is slow for a whole bundle. So this file
// is shipped as TypeScript, and hands them to the bundle, which Node loads directly.
import * as ai from "@mariozechner/pi-ai";
import * as agent from "@mariozechner/pi-coding-agent";
import * as tui from "@mariozechner/pi-tui";

export default async function launcher(pi: agent.ExtensionAPI): Promise<void> {
  const lent = { "@mariozechner/pi-ai": ai, "@mariozechner/pi-coding-agent": agent, "@mariozechner/pi-tui": tui };
  Object.assign(globalThis, { [Symbol.for("shepherd:pi-packages")]: lent });
  const { installLauncher } = await import("./extension.ts");
  installLauncher(pi);
}
