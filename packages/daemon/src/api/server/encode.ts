// Turns replies into JSON. Each ends in a newline, which tells a client that it is whole.
import type { AgentSummary, CallName, ChangedFile, ResponseOf } from "@shepherd/protocol";

export type Body = string | Uint8Array<ArrayBuffer>;

/** Stands in for the agents of a file. It cannot occur in a JSON string, where a quote is escaped. */
const PLACEHOLDER = '"agents":[0]';
const COMMA = 0x2c;

const utf8 = new TextEncoder();
const encodedAgents = new WeakMap<AgentSummary, Uint8Array>();

export function encode(reply: unknown): string {
  return `${JSON.stringify(reply)}\n`;
}

function encodeAgent(agent: AgentSummary): Uint8Array {
  let bytes = encodedAgents.get(agent);
  if (!bytes) {
    bytes = utf8.encode(JSON.stringify(agent));
    encodedAgents.set(agent, bytes);
  }
  return bytes;
}

const withPlaceholder = (file: ChangedFile) => ({ ...file, agents: [0] });

/**
 * Each file repeats its agents, which are nine tenths of a reply. So an agent is encoded once, and its bytes are copied
 * to the placeholders that `outline` has for these files.
 */
function withAgents(outline: unknown, files: ChangedFile[]): Body {
  const text = Buffer.from(encode(outline));
  const lists = files.map(({ agents }) => agents.map(encodeAgent));
  let length = text.length;
  for (const list of lists) for (const bytes of list) length += bytes.length + 1;
  const body = Buffer.allocUnsafe(length);
  let read = 0;
  let written = 0;
  for (const list of lists) {
    const zero = text.indexOf(PLACEHOLDER, read) + PLACEHOLDER.indexOf("0");
    written += text.copy(body, written, read, zero);
    read = zero + 1;
    for (const bytes of list) {
      body.set(bytes, written);
      written += bytes.length;
      body[written++] = COMMA;
    }
    if (list.length > 0) written--;
  }
  return body.subarray(0, written + text.copy(body, written, read));
}

const hasAgents = (files: ChangedFile[]) => files.some(({ agents }) => agents.length > 0);

/** For the routes that have a quicker way to the same bytes as `encode` gives. */
const ENCODERS: { [Name in CallName]?: (reply: ResponseOf<Name>) => Body | false } = {
  files: (reply) =>
    hasAgents(reply.files) && withAgents({ ...reply, files: reply.files.map(withPlaceholder) }, reply.files),
  digest(reply) {
    const files = reply.agents.flatMap((entry) => entry.files);
    if (!hasAgents(files)) return false;
    const agents = reply.agents.map((entry) => ({ ...entry, files: entry.files.map(withPlaceholder) }));
    return withAgents({ ...reply, agents }, files);
  },
};

export function encodeReply<Name extends CallName>(name: Name, reply: ResponseOf<Name>): Body {
  return ENCODERS[name]?.(reply) || encode(reply);
}
