export function refuse(code: string, message: string): never {
  throw new Refusal(code, message);
}

/** A method throws this to make the server send an error reply. */
export class Refusal extends Error {
  readonly code: string;
  /** Herdr does not always echo the request's id. */
  readonly replyId: ((requestId: string) => string) | undefined;

  constructor(code: string, message: string, replyId?: (requestId: string) => string) {
    super(message);
    this.code = code;
    this.replyId = replyId;
  }
}
