// A host is trusted no more than a log: what it sends is checked against the route's schema, and made safe to show.
import { attempt } from "@shepherd/base/attempt";
import { ShepherdError } from "@shepherd/base/errors";
import { safeText, withoutControls } from "@shepherd/base/excerpt";
import { maskCredentials } from "@shepherd/base/mask";
import { VERSION } from "@shepherd/base/release";
import { clip, oneLine } from "@shepherd/base/text";
import type { Host } from "@shepherd/client/hosts/host-file";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { HostError, tooOld } from "./ssh.ts";

/** These may have several lines. */
const PROSE = new Set(["text", "markdown", "prompt"]);
/** These are left as they are for `full`. */
const EXACT = new Set(["text", "input", "arguments"]);
/** Most values are short words or times, which can hide nothing. Masking them would be most of the work. */
const HARMLESS = /^(?:\w{0,15}|\d{4}-[\d:.TZ-]{0,20})$/;
const MESSAGE_CHARS = 2000;
/** Such a refusal must not be taken for this machine's daemon being away. */
const DAEMON_TROUBLE = /^(daemon_|host_|start_failed$|stop_failed$)/;

const Refusal = z.object({ error: z.object({ code: z.string().regex(/^\w{1,40}$/), message: z.string() }) });

/** How the request asked for its text. */
export interface Fidelity {
  full?: unknown;
  masked?: unknown;
}

function madeSafe(value: unknown, key: string, host: Host, fidelity: Fidelity, isInMessage: boolean): unknown {
  if (key === "host") return host.name;
  if (fidelity.full && isInMessage && EXACT.has(key)) {
    if (!fidelity.masked || value === undefined) return value;
    return maskCredentials(typeof value === "string" ? value : JSON.stringify(value));
  }
  if (key === "arguments") return undefined;
  if (typeof value === "string" && HARMLESS.test(value)) return value;
  // An export is printed as it comes, so even a whole one loses its escape sequences.
  if (typeof value === "string" && key === "markdown" && fidelity.full) return withoutControls(value);
  if (typeof value === "string") return PROSE.has(key) ? safeText(value) : safeText(value).replace(/[\n\t]/g, " ");
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => madeSafe(item, key, host, fidelity, isInMessage));
  const isInside = key === "messages" || (isInMessage && key === "compact");
  const fields = Object.entries(value).map(([name, item]) => [name, madeSafe(item, name, host, fidelity, isInside)]);
  const safe = Object.fromEntries(fields);
  // Highlights are offsets into the snippet as it was sent.
  return "snippet" in value && safe.snippet !== value.snippet ? { ...safe, highlights: [] } : safe;
}

/** Fields that the schema does not know are dropped. Every `host` becomes the name that this machine has for it. */
export function checkedReply<Reply>(
  host: Host,
  schema: z.ZodType<Reply>,
  line: string,
  fidelity: Fidelity = {},
): Reply {
  const result = schema.safeParse(attempt(() => JSON.parse(line)));
  if (result.success) return madeSafe(result.data, "", host, fidelity, false) as Reply;
  const where = clip(oneLine(toDotPath(result.error.issues[0]?.path ?? [])), 100) || "its start";
  const advice = `Install the same release on both machines; this one has ${VERSION}.`;
  throw new HostError(host, `sent an answer that cannot be read, at ${where}. ${advice}`, true);
}

export function refusalOf(host: Host, line: string): ShepherdError {
  const { code, message } = checkedReply(host, Refusal, line).error;
  const words = clip(message, MESSAGE_CHARS);
  if (code === "unknown_route") return tooOld(host);
  if (DAEMON_TROUBLE.test(code)) return new HostError(host, `has no daemon that answers. It says: ${words}`);
  return new ShepherdError(code, `On ${host.name}: ${words}`);
}
