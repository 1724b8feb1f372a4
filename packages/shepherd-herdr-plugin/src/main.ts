import { hasFlag, setFlag } from "./flags.ts";
import { callHerdr } from "./herdr.ts";
import { goToNext } from "./next.ts";
import { shepherd } from "./shepherd.ts";
import { restoreView, showAll, showFocus } from "./view.ts";

const SIDEBAR_TURNED_ON = "sidebar-turned-on";

function start(): void {
  shepherd("daemon", "start");
  shepherd("sidebar", "on");
  setFlag(SIDEBAR_TURNED_ON);
}

/** The sidebar is turned on only the first time, so that a later `shepherd sidebar off` holds. */
async function startup(): Promise<void> {
  try {
    await restoreView();
  } finally {
    if (hasFlag(SIDEBAR_TURNED_ON)) shepherd("daemon", "start");
    else start();
  }
}

const commands: Record<string, () => unknown> = { startup, start, next: goToNext, focus: showFocus, all: showAll };

try {
  const command = commands[process.argv[2] ?? ""];
  if (!command) throw new Error(`Expected one of: ${Object.keys(commands).join(", ")}`);
  await command();
} catch (error) {
  const body = (error as Error).message;
  console.error(body);
  process.exitCode = 1;
  await callHerdr("notification.show", { title: "Shepherd", body }).catch(() => {});
}
