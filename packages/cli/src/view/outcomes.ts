import { block, line } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Outcome } from "@shepherd/protocol/records";
import { ago, nameOf, OUTCOME_TONES } from "./words.ts";

export function outcomeLines({ id, outcome, agent, at, confirmed, text }: Outcome, screen: Screen): string[] {
  const heading = line(
    [
      [outcome, OUTCOME_TONES[outcome]],
      [nameOf(agent), "bold"],
      [agent.agent],
      [ago(at, screen), "dim"],
      [`id ${id}`, "dim"],
      [agent.name ? null : agent.title],
    ],
    screen,
  );
  if (!confirmed && !text)
    return [heading, ...block(["Herdr's status says so; no log confirms it.", "dim"], screen, "  ")];
  return text ? [heading, ...block([text], screen, "  ")] : [heading];
}

export function outcomeList(outcomes: Outcome[], screen: Screen): string[] {
  return outcomes.flatMap((outcome) => ["", ...outcomeLines(outcome, screen)]).slice(1);
}
