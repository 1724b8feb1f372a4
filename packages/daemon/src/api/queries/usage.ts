import { safeText } from "@shepherd/base/excerpt";
import { topicOf } from "@shepherd/base/topic";
import type { CheckedRequest, ResponseOf } from "@shepherd/protocol";
import { shortText } from "../../agents/view.ts";
import type { ApiContext } from "../context.ts";
import { awaitHistory } from "../history.ts";
import { assertKind } from "./history.ts";

type Row = ResponseOf<"usage">["rows"][number];

const timeOf = (iso: string | undefined) => (iso === undefined ? undefined : Date.parse(iso));

/** A conversation whose text has been erased has no title. */
function withTitle(context: ApiContext, row: Row): Row {
  const entry = context.archive.conversations.get(row.key);
  return { ...row, title: shortText(entry && topicOf(entry)) };
}

export async function usage(
  context: ApiContext,
  request: CheckedRequest<"usage">,
  signal: AbortSignal,
): Promise<ResponseOf<"usage">> {
  const { by, agent: kind, folder, timeZone, limit } = request;
  assertKind(kind);
  const indexing = await awaitHistory(context, { ...request, shortlistOnly: true }, signal);
  const period = { from: timeOf(request.since), to: timeOf(request.until) };
  const report = await context.archive.usage.report({ by, kind, folder, timeZone, limit, ...period });
  let { rows } = report;
  if (by === "model" || by === "folder") rows = rows.map((row) => ({ ...row, key: safeText(row.key) }));
  if (by === "conversation" && limit) rows = rows.map((row) => withTitle(context, row));
  return { ...report, rows, unpricedModels: report.unpricedModels.map(safeText), indexing };
}
