import { Root } from "../../src/history/root.ts";

/** The locations of the current logs that a kind's discovery finds in one of its folders. */
export async function discoverAll(kind, path) {
  const root = new Root(kind, path);
  await root.discover();
  return root.logs.filter(({ isSuperseded }) => !isSuperseded).map(({ location }) => location);
}
