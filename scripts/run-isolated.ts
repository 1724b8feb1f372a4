// Runs a command where real agents cannot reach a network. Usage: run-isolated.ts COMMAND [ARGUMENT...]
import { installAgent, OPTIONAL_AGENTS, REAL_AGENTS } from "../packages/simulator/src/real/install.ts";
import { runIsolated } from "../packages/simulator/src/real/isolation.ts";

// The registry is out of reach from inside.
await Promise.all([...REAL_AGENTS, ...OPTIONAL_AGENTS].map((name) => installAgent(name)));
process.exit(runIsolated(process.argv.slice(2)));
