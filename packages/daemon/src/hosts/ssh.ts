// The `ssh` that starts Shepherd's relay on a host, and what its failures mean.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Environment } from "@shepherd/base/environment";
import { ShepherdError } from "@shepherd/base/errors";
import { safeText } from "@shepherd/base/excerpt";
import { VERSION } from "@shepherd/base/release";
import { lastChars, oneLine } from "@shepherd/base/text";
import type { Host } from "@shepherd/client/hosts/host-file";

/**
 * Keys, host checks and routes are the person's own. These options keep ssh from asking anything, and from setting up
 * what their config means for a login. A master connection that they have opened is used, but none is made.
 */
const OPTIONS = [
  "BatchMode=yes",
  "LogLevel=ERROR",
  "ConnectTimeout=10",
  "ServerAliveInterval=15",
  "ServerAliveCountMax=2",
  "ControlMaster=no",
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "ForwardX11=no",
  "PermitLocalCommand=no",
  "RemoteCommand=none",
];
const QUOTED_CHARS = 300;

/** `needsPerson` means that trying again cannot help, and may get this machine banned. */
export class HostError extends ShepherdError {
  readonly needsPerson: boolean;

  constructor({ name }: Host, what: string, needsPerson = false) {
    super("host_unreachable", `The host ${name} ${what}`);
    this.needsPerson = needsPerson;
  }
}

/**
 * All that the host's shell ever sees. It means the same to sh, fish and csh. A version manager keeps `node` beside
 * `shepherd`, so that folder is put on the PATH.
 */
function remoteCommand({ path }: Host): string {
  return path ? `sh -c 'PATH="$(dirname "$0"):$PATH" exec "$0" host serve' '${path}'` : "shepherd host serve";
}

export function startSsh(host: Host, env: Environment): ChildProcessWithoutNullStreams {
  const args = ["-T", ...OPTIONS.flatMap((option) => ["-o", option]), "--", host.destination, remoteCommand(host)];
  // A jump host's ssh does not inherit BatchMode, so it is left with no terminal and no dialog to ask in.
  return spawn("ssh", args, { cwd: "/", detached: true, env: { ...env, SSH_ASKPASS_REQUIRE: "never" } });
}

export function tooOld(host: Host, version?: string): HostError {
  const which = version ? `Shepherd ${version}, which is` : "a Shepherd that is";
  return new HostError(host, `has ${which} too old to answer this one. Install ${VERSION} or later there.`, true);
}

/** Why ssh ended before the relay had greeted. Its own failures exit with 255, and the rest is the far command's. */
export function whyNotConnected(host: Host, exitCode: number | null, stderr: string): HostError {
  const { name, destination } = host;
  const said = lastChars(oneLine(safeText(stderr)), QUOTED_CHARS) || `exit code ${exitCode}`;
  if (exitCode === 126 || exitCode === 127) {
    const add = `\`shepherd host add ${name} ${destination} --path PATH\``;
    const advice = `Install Shepherd there. If it is installed, run \`command -v shepherd\` there, and ${add} here.`;
    return new HostError(
      host,
      `lacks \`shepherd\` or \`node\` on the PATH of a non-interactive shell (${said}). ${advice}`,
      true,
    );
  }
  if (exitCode === 2 && /^shepherd: /m.test(stderr)) return tooOld(host);
  if (exitCode !== 255 && exitCode !== null) return new HostError(host, `could not run Shepherd (${said}).`, true);
  if (/host key verification failed/i.test(stderr))
    return new HostError(
      host,
      `has a key that ssh does not trust. Run \`ssh ${destination}\` once, and check it.`,
      true,
    );
  if (/permission denied \(|too many authentication/i.test(stderr)) {
    const advice = `Shepherd never asks for a password: run \`ssh-add\`, or \`ssh-copy-id ${destination}\`.`;
    return new HostError(host, `refused the login (${said}). ${advice}`, true);
  }
  return new HostError(host, `cannot be reached (${said}). Check that \`ssh ${destination}\` works.`);
}
