import {
  type ControllerMethod,
  type ControllerParams,
  type ControllerResult,
  controllerResults,
} from "./controller-methods.ts";
import { HerdrReader } from "./reader.ts";
import type { ReaderMethod, ReaderParams, ReaderResult } from "./reader-methods.ts";
import { type CallOptions, request } from "./request.ts";

export type * from "./controller-methods.ts";

/** Also starts, types into and closes panes. The import check lets only the launcher and the simulator import it. */
export class HerdrController extends HerdrReader {
  override call<M extends ReaderMethod>(
    method: M,
    params: ReaderParams[M],
    options?: CallOptions,
  ): Promise<ReaderResult<M>>;
  override call<M extends ControllerMethod>(
    method: M,
    params: ControllerParams[M],
    options?: CallOptions,
  ): Promise<ControllerResult<M>>;
  override call(method: ControllerMethod, params: object, options?: CallOptions): Promise<unknown> {
    return request(this.socketPath, method, params, controllerResults[method], options);
  }
}
