const RULE = "─".repeat(60);

/** The last `rows` lines of a scripted conversation as an agent would draw them, above its input box. */
export function screenOf(script, { rows = 20, typed = "", notice = "" } = {}) {
  const marks = { user: "› ", assistant: "• ", tool_result: "  └ " };
  const wrap = (line) => line.match(/.{1,56}/g) ?? [];
  const lines = (script?.written ?? []).flatMap(({ role, text }) =>
    text
      .split("\n")
      .flatMap(wrap)
      .map((line, at) => (at === 0 ? marks[role] : "  ") + line),
  );
  const conversation = ["Welcome", notice, ...lines].slice(-rows);
  return [...conversation, RULE, `› ${typed}`, RULE, "~/code/app (main)"].join("\n");
}
