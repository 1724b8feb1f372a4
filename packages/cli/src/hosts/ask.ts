// The entry of dist/widen.cjs, which only a command that concerns other machines loads.
import { ShepherdError } from "@shepherd/base/errors";
import { shepherdHome } from "@shepherd/client/environment";
import { readHosts } from "@shepherd/client/hosts/host-file";
import { askInboxes } from "@shepherd/client/hosts/inbox";
import { isRelayed } from "@shepherd/client/hosts/relay-contract";
import { subjectOf, type WideRequest } from "@shepherd/client/hosts/wide-request";
import { type Machines, widen } from "@shepherd/client/hosts/widen";
import type { CallName, RequestOf } from "@shepherd/protocol/routes";
import { warn } from "../output.ts";

/** Asks this machine's daemon. */
type AskHere = (name: CallName, request: RequestOf<CallName>) => Promise<Buffer>;

export function machinesVia(askHere: AskHere, isForDisplay: boolean): Machines {
  const agentSocket = process.env.SSH_AUTH_SOCK;
  return {
    ...readHosts(shepherdHome()),
    home: shepherdHome(),
    isForDisplay,
    async send(host, route, request, hurry) {
      const reply =
        host === null
          ? askHere(route, request)
          : askHere("host/call", { host, route, request: { ...request }, hurry, agentSocket });
      return JSON.parse((await reply).toString());
    },
  };
}

export interface OutputFlags {
  json?: boolean;
  host?: string;
}

/**
 * Only JSON has a host's ids as they are there; see `qualified`. A command, which passes its flags, also names on
 * stderr each host that does not answer.
 */
export async function askWidely(
  name: CallName,
  given: WideRequest,
  askHere: AskHere,
  flags?: OutputFlags,
): Promise<object> {
  const request = { ...given, host: flags?.host ?? given.host };
  if (!isRelayed(name))
    throw new ShepherdError(
      "usage",
      `Only commands that read reach other machines. Run this one where ${subjectOf(request)} is.`,
    );
  const tell = ({ unreachable = [], message }: { unreachable?: { message: string }[]; message?: string }) => {
    for (const host of flags ? unreachable : []) if (host.message !== message) warn(host.message);
  };
  try {
    const machines = machinesVia(askHere, !flags?.json);
    const reply = await (name === "inbox" ? askInboxes(request, machines) : widen(name, request, machines));
    tell(reply);
    return reply;
  } catch (error) {
    tell(error as Error);
    throw error;
  }
}
