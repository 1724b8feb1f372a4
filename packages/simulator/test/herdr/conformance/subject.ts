import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bareEnvironment, scratchDirectory, until, writeText } from "../../../src/index.ts";

/** Shows its state as Claude Code does, and logs each line that it is sent. */
const FAKE_CLAUDE = `#!/bin/sh
printf '%s\\n' "$@" > "$HOME/arguments"
show() { printf '\\033[2J\\033[H\\033]0;%s\\007%s\\n' "$1" "$2"; }
show '✳ Fake' ready
while read -r line; do
  echo "$line" >> "$HOME/heard"
  case "$line" in
    work) show '⠋ Fake' '⏵ esc to interrupt' ;;
    spin) while :; do show '⠋ Fake'; sleep 0.2; done ;;
    turn) show '⠋ Fake'; until [ -e "$HOME/go" ]; do sleep 0.1; done; show '✳ Fake' ;;
    ask) show '✳ Fake' 'Enter to confirm · Esc to cancel' ;;
    quit) exit ;;
  esac
done
`;

/** Gives each test a fresh server from `start`, with one workspace, and ways to observe it. */
export function subjectOf(start) {
  return async (options = {}) => {
    const home = scratchDirectory();
    writeText(join(home, "bin/claude"), FAKE_CLAUDE);
    chmodSync(join(home, "bin/claude"), 0o755);
    const env = { ...bareEnvironment(home, join(home, "bin")), SHELL: "/bin/sh" };
    const herdr = await start({ home, env, ...options });
    onTestFinished(async () => {
      await herdr.stop();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });

    const call = (method, params = {}) => herdr.client.call(method, params, { timeoutMs: 60_000 });
    /** The error code of a call, or `ok`. */
    const code = (method, params = {}) =>
      call(method, params).then(
        () => "ok",
        (error) => error.code,
      );
    const split = async (options = {}) =>
      (await call("pane.split", { direction: "right", target_pane_id: "w1:p1", ...options })).pane_id;
    const report = (pane_id, state) => call("pane.report_agent", { pane_id, source: "custom", agent: "helper", state });

    async function listen(...subscriptions) {
      const events = [];
      const spelled = subscriptions.map((it) => (typeof it === "string" ? { type: it } : it));
      const stream = await herdr.client.subscribe(spelled, ({ event, data }) => events.push({ event, ...data }));
      onTestFinished(stream.close);
      const first = async (count) => (await until(() => events.length >= count && events)).slice(0, count);
      return { events, first, closed: stream.closed };
    }

    /** A connection with no client in between. */
    function raw(request) {
      const socket = connect(herdr.socketPath).on("error", () => {});
      let received = "";
      socket.setEncoding("utf8").on("data", (text) => {
        received += text;
      });
      socket.write(typeof request === "string" ? request : `${JSON.stringify(request)}\n`);
      onTestFinished(() => void socket.destroy());
      const lines = () =>
        received
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line));
      const closed = once(socket, "close").catch(() => {});
      return { socket, lines, all: () => closed.then(lines) };
    }

    await call("workspace.create", { cwd: home });
    return { herdr, home, env, call, code, split, report, listen, raw };
  };
}
