import * as z from "zod";
import { Refusal } from "../refusal.ts";
import type { Session } from "../session.ts";

export interface Call {
  session: Session;
  /** Aborts when the client goes away, half-closes or sends one more byte. */
  signal: AbortSignal;
  /** Sends a further line; only subscriptions do. */
  send(line: object): void;
  /** The request's own id. */
  id: string;
}

export type Result = { type: string } & Record<string, unknown>;
export type Method = (params: unknown, call: Call) => Result | undefined | Promise<Result | undefined>;
export type Methods = Record<string, Method>;

export const OK = { type: "ok" };
export const text = z.string();
export const optionalText = text.optional();
export const optionalFlag = z.boolean().optional();
export const optionalCount = z.int().nonnegative().optional();

/** A request that Herdr cannot decode is answered with an empty id. */
export function undecodable(reason: string): Refusal {
  return new Refusal("invalid_request", `invalid request: ${reason}`, () => "");
}

export function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  handle: (params: z.output<z.ZodObject<Shape>>, call: Call) => ReturnType<Method>,
): Method {
  const schema = z.object(shape);
  return (params, call) => {
    const parsed = schema.safeParse(params);
    if (!parsed.success) throw undecodable(z.prettifyError(parsed.error));
    return handle(parsed.data, call);
  };
}
