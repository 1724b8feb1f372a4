// What the reader shows: an agent's conversation, or any conversation of history.
import type { Screen } from "@shepherd/base/terminal/screen";
import type { Message } from "@shepherd/protocol/records";
import { historyRequest } from "../history-flags.ts";
import { agentFooter, agentHeading } from "../view/conversation.ts";
import { conversationHeading } from "../view/history.ts";
import type { Host, Opening } from "./page.ts";

export interface Subject {
  /** How to ask for more of it. */
  opening: Opening;
  agentId: string | null;
  conversationId: string | null;
  heading(screen: Screen): string;
  footer(screen: Screen): string[];
}

export interface Paging {
  limit: number;
  before?: string | undefined;
  after?: string | undefined;
}

interface SubjectPage {
  subject: Subject;
  messages: Message[];
  more: { before: boolean; after: boolean };
}

async function readAgent(host: Host, target: string, paging: Paging): Promise<SubjectPage | undefined> {
  const page = await host.call("agent/read", { scope: host.scope, target, notices: true, ...paging });
  if (!page) return undefined;
  const { agent, more } = page;
  const subject: Subject = {
    opening: { target: agent.id },
    agentId: agent.id,
    conversationId: agent.history.conversationId,
    heading: (screen) => agentHeading(agent, screen),
    footer: (screen) => agentFooter(agent, screen),
  };
  return { subject, messages: agent.messages, more };
}

async function readHistory(host: Host, id: string, paging: Paging): Promise<SubjectPage | undefined> {
  const page = await host.call("history/read", { id, notices: true, ...paging, ...historyRequest({ noWait: true }) });
  if (!page) return undefined;
  const { conversation, more } = page;
  const subject: Subject = {
    opening: { target: conversation.id, isHistory: true },
    agentId: conversation.agentId,
    conversationId: conversation.id,
    heading: (screen) => conversationHeading(conversation, screen)[0] ?? "",
    footer: () => [],
  };
  return { subject, messages: conversation.messages, more };
}

export function readPage(host: Host, { target, isHistory }: Opening, paging: Paging) {
  return (isHistory ? readHistory : readAgent)(host, target, paging);
}
