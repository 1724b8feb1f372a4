/** Failures found on our side of the socket. Any other code is Herdr's own, such as `agent_not_found`. */
export type TransportErrorCode =
  "herdr_unreachable" | "herdr_unresponsive" | "herdr_disconnected" | "herdr_invalid_reply" | "request_too_large";

export class HerdrError extends Error {
  override readonly name = "HerdrError";
  readonly code: TransportErrorCode | (string & {});

  constructor(code: HerdrError["code"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Whether `error` is a `HerdrError`, with one of `codes` if any are given. */
export function isHerdrError(error: unknown, ...codes: HerdrError["code"][]): error is HerdrError {
  return error instanceof HerdrError && (codes.length === 0 || codes.includes(error.code));
}
