import { pluralize } from "@shepherd/base/quantities";
import { block, line, type Span } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { truncate } from "@shepherd/base/width";
import type { Agent, Message } from "@shepherd/protocol/records";
import type { ResponseOf } from "@shepherd/protocol/routes";
import { activityOf, ago, historyNote, ROLE_TONES, statusOf } from "./words.ts";

export function agentHeading(agent: Agent, screen: Screen): string {
  const { paneId, history } = agent;
  const name = agent.name ?? (agent.title && truncate(agent.title, screen.width >> 1).text);
  const count = history.messageCount > 0 ? pluralize(history.messageCount, "message") : "";
  return line(
    [[name, "bold"], [agent.agent, name ? undefined : "bold"], statusOf(agent), [paneId], [count, "dim"]],
    screen,
  );
}

/** Message text is always indented, so that it cannot be mistaken for one of our headings. */
export function messageLines(message: Message, screen: Screen, label: string = message.role): string[] {
  const { role, text, timestamp, ref } = message;
  const stamp: Span[] = [
    [ago(timestamp, screen), "dim"],
    [ref, "dim"],
  ];
  if (role !== "tool_result") {
    return [
      line([[label, ROLE_TONES[role]], ...stamp], screen),
      ...block([text, role === "notice" ? "dim" : undefined], screen, "  "),
    ];
  }
  const failed = message.compact?.isError;
  const tone = failed ? "red" : ROLE_TONES[role];
  const heading = line([[`▸ ${message.toolName ?? "tool"}${failed ? " failed" : ""}`, tone], ...stamp], screen);
  const input = message.input ? block([message.input], screen, "  ") : [];
  return [
    heading,
    ...input,
    ...block([text.trim() ? text : "(no output)", "dim"], screen, "  │ ", failed ? "red" : "dim"),
  ];
}

export function conversation(messages: Message[], screen: Screen): string[] {
  return messages.flatMap((message) => ["", ...messageLines(message, screen)]);
}

/** What the agent is doing now, or why its history falls short. */
export function agentFooter(agent: Agent, screen: Screen): string[] {
  const note = historyNote(agent.history) ?? activityOf(agent);
  return note ? ["", ...block(note, screen)] : [];
}

/** A page's messages, with the flags that lead to the pages around it. */
export function pageLines(
  messages: Message[],
  more: { before: boolean; after: boolean },
  paging: { before?: string; after?: string },
  screen: Screen,
): string[] {
  const hint = (text: string) => ["", ...block([text, "dim"], screen)];
  const [first, last] = [messages[0], messages.at(-1)];
  const beyond = paging.after ? `after ${paging.after}` : paging.before && `before ${paging.before}`;
  return [
    ...(more.before && first ? hint(`↑ earlier messages: --before ${first.ref}`) : []),
    ...(!first && beyond ? hint(`No messages ${beyond}.`) : conversation(messages, screen)),
    ...(more.after && last ? hint(`↓ later messages: --after ${last.ref}`) : []),
  ];
}

export function agentPage(
  { agent, more }: ResponseOf<"agent/read">,
  paging: { before?: string; after?: string },
  screen: Screen,
): string[] {
  const footer = more.after && agent.messages.length > 0 ? [] : agentFooter(agent, screen);
  return [agentHeading(agent, screen), ...pageLines(agent.messages, more, paging, screen), ...footer];
}
