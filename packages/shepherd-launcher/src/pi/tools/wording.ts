// The launcher's messages name its commands and flags. A model that has the tools is told their names instead.
const SEND = /`?shepherd-launch (?:send|flow resume) ([\w-]+)(?: TEXT| "DECISION")?`?/g;
const AGENTS = /`?shepherd-launch (?:flow )?(list|roles|wait|show)(?: ([\w-]+))?`?/g;
const FLOW = /shepherd-launch flow \S+ "TASK"/g;
/** Only these are known, so that a check's own flags and the user's `trust --revoke` stay as they are. */
const FLAG =
  /(?<=^|\s)--(base|budget|check|cwd|fork|kind|model|output|read-only|resume|steer|thinking|tools|worktree)\b(?: BRANCH)?(?![-=])/g;

export function inToolWords(text: string): string {
  return text
    .replace(SEND, "the `message` tool, to $1")
    .replace(AGENTS, (_, action, name) => `the \`agents\` tool's ${action}${name ? ` of ${name}` : ""}`)
    .replace(FLOW, "give `task`")
    .replace(FLAG, (_, name) => `\`${name === "read-only" ? "readOnly" : name}\``)
    .replaceAll("--no-fork", "`fork: false`");
}

/** The same for the report on one run or flow. Only the advice on it changes, since the rest may quote an agent. */
export function adviceInToolWords(name: string, report: string): string {
  const answerAt = `${report}\n\n`.indexOf("\n\n");
  const commands = [
    `\`shepherd-launch send ${name} TEXT\``,
    `shepherd-launch flow resume ${name} "DECISION"`,
    `shepherd-launch flow resume ${name}`,
    `shepherd-launch flow wait ${name}`,
  ];
  const facts = report.slice(0, answerAt);
  const advice = commands.find((command) => facts.includes(command));
  return advice ? report.replace(advice, inToolWords) : report;
}
