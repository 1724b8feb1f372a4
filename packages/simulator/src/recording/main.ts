// Records the named releases, or all, into the readers' fixtures. Usage: npm run record -- [RELEASE...]
import { join } from "node:path";
import { REPOSITORY } from "../manual.ts";
import { OPTIONAL_AGENTS, REAL_AGENTS } from "../real/install.ts";
import { World } from "../world/world.ts";
import { fixtureOf, writeFixture } from "./save.ts";
import { ScriptedSession } from "./session.ts";

const named = process.argv.slice(2);

for (const release of named.length > 0 ? named : [...REAL_AGENTS, ...OPTIONAL_AGENTS]) {
  const world = await World.start({ terminals: "tmux" });
  try {
    const session = await ScriptedSession.open(world, release);
    await session.play();
    await session.quit();
    const { kind, version } = session.agent;
    const folder = join("packages/agents/test/fixtures/recorded", kind, version);
    writeFixture(fixtureOf(session, world.home), join(REPOSITORY, folder));
    console.log(`Recorded ${folder}`);
  } finally {
    await world.close();
  }
}
