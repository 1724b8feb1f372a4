declare const SHEPHERD_RELEASE: string | undefined;

/** `<version>+<build time>`, set by the build. */
export const RELEASE = typeof SHEPHERD_RELEASE === "string" ? SHEPHERD_RELEASE : "0.0.0+0";

/** False where the source is run as it is, as tests do. */
export const IS_BUNDLED = typeof SHEPHERD_RELEASE === "string";
export const VERSION = RELEASE.slice(0, RELEASE.indexOf("+"));

/** A client that can start a daemon sends its release here. An older daemon then refuses with `daemon_outdated`. */
export const RELEASE_HEADER = "shepherd-release";
