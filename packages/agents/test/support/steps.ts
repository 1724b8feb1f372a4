import * as fc from "fast-check";

/** Whole turns, in each way that one can go. Every step is a separate write. */
const TURNS = [
  (a, n) => [() => a.prompt(`Q${n} 🐑`), () => a.think("Hm"), () => a.answer(`A${n} 羊`)],
  (a, n) => [
    () => a.prompt(`Q${n}`),
    () => a.toolCall("make", { say: "Building." }),
    () => a.toolResult(`R${n}`, { exitCode: n % 2 }),
    () => a.answer(`A${n}`),
  ],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.tool("ls", `R${n}`), () => a.steer(`S${n}`), () => a.answer(`A${n}`)],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.ask("Which?"), () => a.toolResult("MIT"), () => a.answer(`A${n}`)],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.apiError("Busy", { retried: true }), () => a.answer(`A${n}`)],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.apiError(`E${n}`)],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.interrupt(`P${n}`)],
  (a, n) => [() => a.prompt(`Q${n}`), () => a.toolCall("sleep 9"), () => a.interrupt(), () => a.title(`T${n}`)],
];
const OUTCOMES = [
  "completed",
  "completed",
  "completed",
  "completed",
  "completed",
  "failed",
  "interrupted",
  "interrupted",
];

export const anyTurns = fc.array(fc.nat(TURNS.length - 1), { minLength: 1, maxLength: 8 });
export const stepsOf = (agent, turns) => turns.flatMap((turn, index) => TURNS[turn](agent, index));
export const outcomesOf = (turns) => turns.map((turn) => OUTCOMES[turn]);
