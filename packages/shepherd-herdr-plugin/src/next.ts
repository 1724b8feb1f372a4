// The one place in the plugin that focuses a pane. Herdr runs it only as an action, on the person's key.
import { readFlag, sessionFlag, setFlag } from "./flags.ts";
import { callHerdr } from "./herdr.ts";
import { shepherd } from "./shepherd.ts";

interface Agent {
  id: string;
  paneId: string;
  state: string;
  waitingSince: string;
  focused: boolean;
}

const IN_NEED = ["blocked", "failed", "stalled"];

/** Each new question or failure of an agent is a wait of its own. */
const waitOf = ({ id, waitingSince }: Agent) => `${id} ${waitingSince}`;

/**
 * Goes to the agent that has waited longest. A wait that the person has been taken to comes after all the others,
 * or an agent that is left as it failed would be in the way at every press.
 */
export async function goToNext(): Promise<void> {
  const { agents }: { agents: Agent[] } = JSON.parse(shepherd("top", "--json"));
  const waiting = agents
    .filter(({ state }) => IN_NEED.includes(state))
    .sort((one, other) => Date.parse(one.waitingSince) - Date.parse(other.waitingSince));
  // Herdr's word on where the person is can be a moment newer than the daemon's.
  const { HERDR_PANE_ID: paneId } = process.env;
  const here = waiting.find((agent) => (paneId ? agent.paneId === paneId : agent.focused));
  const flag = sessionFlag("visited");
  const visited = new Set([...readFlag(flag).split("\n"), here && waitOf(here)]);
  const following = waiting[((here ? waiting.indexOf(here) : -1) + 1) % waiting.length];
  const next = waiting.find((agent) => !visited.has(waitOf(agent))) ?? following;
  if (!next || next === here) {
    await callHerdr("notification.show", { title: here ? "No other agent needs you" : "No agent needs you" });
    return;
  }
  await callHerdr("agent.focus", { target: next.paneId });
  visited.add(waitOf(next));
  setFlag(
    flag,
    waiting
      .map(waitOf)
      .filter((wait) => visited.has(wait))
      .join("\n"),
  );
}
