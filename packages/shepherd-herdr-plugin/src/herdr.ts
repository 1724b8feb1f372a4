// The plugin is installed from its folder alone, with no build, so it can import nothing but Node.
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const TIMEOUT_MS = 10_000;

export function herdrVariable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run this through Herdr: herdr plugin action list`);
  return value;
}

export async function callHerdr(method: string, params: object): Promise<void> {
  const socket = connect({ path: herdrVariable("HERDR_SOCKET_PATH") });
  socket.write(`${JSON.stringify({ id: "shepherd", method, params })}\n`);
  try {
    const [line] = await once(createInterface(socket), "line", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { error } = JSON.parse(line);
    if (error) throw new Error(`Herdr refused ${method}: ${error.message}`);
  } finally {
    socket.destroy();
  }
}
