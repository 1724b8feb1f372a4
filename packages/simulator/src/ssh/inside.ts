// Runs inside the namespaces of an `SshNetwork`. For each host it starts an sshd, and before it a wire that can be slow or broken.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

/** `down` drops and refuses connections. `frozen` passes nothing on, as a network that has silently gone does. */
export type WireState = "up" | "down" | "frozen";

export type Order = { port: number } & ({ config: string; latencyMs: number } | { state: WireState });

/** The sshd of the wire on a port listens on the next one. */
const wires = new Map<number, { state: WireState; sockets: Set<Socket> }>();

async function addHost(port: number, config: string, latencyMs: number): Promise<void> {
  // As root it would want to change to users that this namespace does not have.
  const asUser = ["--map-user=1000", "--map-group=1000", "/usr/sbin/sshd", "-D", "-e", "-f", config];
  const sshd = spawn("unshare", [...asUser, "-p", String(port + 1)], { stdio: ["ignore", "ignore", "pipe"] });
  process.once("exit", () => sshd.kill());
  const [said] = await once(sshd.stderr, "data");
  if (!String(said).includes("listening")) throw new Error(`sshd did not start: ${said}`);
  sshd.stderr.resume();

  const wire = { state: "up" as WireState, sockets: new Set<Socket>() };
  wires.set(port, wire);
  const later = (action: () => void) => (latencyMs > 0 ? setTimeout(action, latencyMs / 2) : action());
  const carry = (from: Socket, to: Socket) => {
    wire.sockets.add(from);
    from.on("data", (chunk) => wire.state === "up" && later(() => to.write(chunk)));
    from.on("error", () => {}).on("close", () => wire.sockets.delete(from) && later(() => to.end()));
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (wire.state === "down") return void client.destroy();
    const host = connect({ host: "127.0.0.1", port: port + 1, noDelay: true });
    carry(client, host);
    carry(host, client);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
}

process.setMaxListeners(0);
process.on("disconnect", () => process.exit());
process.on("message", async (order: Order) => {
  const wire = wires.get(order.port);
  if ("config" in order) await addHost(order.port, order.config, order.latencyMs);
  else if (wire) {
    // A connection that has lost bytes cannot go on.
    if (order.state === "down" || wire.state === "frozen") for (const socket of wire.sockets) socket.destroy();
    wire.state = order.state;
  }
  process.send?.("done");
});
process.send?.("done");
