declare const SHEPHERD_RELEASE: string | undefined;

/** `<version>+<build time>`, set by the build. */
export const RELEASE = typeof SHEPHERD_RELEASE === "string" ? SHEPHERD_RELEASE : "0.0.0+0";

/** False where the source is run as it is, as tests do. */
export const IS_BUNDLED = typeof SHEPHERD_RELEASE === "string";
export const VERSION = RELEASE.slice(0, RELEASE.indexOf("+"));

/** A client that can start a daemon sends its release here. An older daemon then refuses with `daemon_outdated`. */
export const RELEASE_HEADER = "shepherd-release";

export function isNewerRelease(release: string | undefined): boolean {
  const numbers = (text: string) => text.split(/\D+/).map(Number);
  const own = numbers(RELEASE);
  const differences = numbers(release ?? RELEASE).map((part, place) => part - (own[place] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}
