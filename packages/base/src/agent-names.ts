// How people tell one agent from another.

interface Named {
  name: string | null;
  title: string | null;
  tabLabel: string | null;
  branch: string | null;
  agentLabel: string;
}

/** What people call an agent. Unlike its `name`, this need not work as a target. */
export function displayName({ name, title, tabLabel, agentLabel }: Named): string {
  return name ?? title ?? tabLabel ?? agentLabel;
}

/** The name of its tab, unless that only repeats its own; or else its branch. */
export function tabOrBranch(agent: Named): string | null {
  return agent.tabLabel && agent.tabLabel !== displayName(agent) ? agent.tabLabel : agent.branch;
}
