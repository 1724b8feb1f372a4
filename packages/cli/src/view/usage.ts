import { formatCost, formatTokens, pluralize } from "@shepherd/base/quantities";
import { block, type Column, type Span, table } from "@shepherd/base/terminal/layout";
import type { Screen } from "@shepherd/base/terminal/screen";
import { keepFileNames } from "@shepherd/base/terminal/short-paths";
import type { ResponseOf } from "@shepherd/protocol/routes";
import type { UsageGrouping } from "@shepherd/protocol/usage";
import { homeRelative, indexingNote } from "./words.ts";

type Report = ResponseOf<"usage">;
type Row = Report["rows"][number];

const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const NAMED_MODELS = 5;
const TOKEN_COLUMNS = [
  ["tokens", "totalTokens"],
  ["input", "inputTokens"],
  ["output", "outputTokens"],
  ["cache read", "cacheReadTokens"],
  ["cache write", "cacheWriteTokens"],
] as const;

/** Anything above nothing gets at least a sliver. */
function bar(share: number, cells: number): string {
  const eighths = Math.max(Math.round(share * cells * 8), share > 0 ? 1 : 0);
  return "█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}

function costOf(row: Row): Span {
  return row.costUsd === null ? ["unknown", "dim"] : [`${row.unpricedTokens > 0 ? "≥ " : ""}${formatCost(row)}`];
}

function notesOn({ total, unpricedModels: models, omitted }: Report, by: UsageGrouping): string[] {
  const named = models
    .slice(0, NAMED_MODELS)
    .map((model) => (model === "unknown" ? "replies that name no model" : model));
  const others = models.length > NAMED_MODELS ? ` and ${models.length - NAMED_MODELS} more` : "";
  const advice = models.some((model) => model !== "unknown")
    ? " `models` in Shepherd's config.json can add a price."
    : "";
  const notes = [
    omitted > 0 &&
      `The total includes ${pluralize(omitted, by === "day" ? "earlier day" : `more ${by}`)}. A higher --limit shows more.`,
    total.costSource === "estimate" && "~ marks an estimate at list prices, which a subscription does not pay.",
    models.length > 0 &&
      `The cost leaves out ${formatTokens(total.unpricedTokens)} tokens of ${named.join(", ")}${others}.${advice}`,
  ];
  return notes.filter((note) => note !== false);
}

export function usageReport(report: Report, by: UsageGrouping, screen: Screen): string[] {
  const { rows, total, indexing } = report;
  if (rows.length === 0) return ["No usage was found.", ...indexingNote(indexing, screen)];
  const sum: Row = { key: "total", ...total };
  // The bars show cost, or tokens where nothing has one.
  const sizeOf = (row: Row) => (total.costUsd ? (row.costUsd ?? 0) : row.totalTokens);
  const largest = Math.max(...rows.map(sizeOf));
  const barCells = screen.width >= 100 ? 20 : screen.width >= 60 ? 12 : 6;
  const keyOf = ({ key }: Row): Span => (by === "folder" ? [homeRelative(key), undefined, keepFileNames] : [key]);
  const columns: Column<Row>[] = [
    {
      title: by,
      most: Math.max(12, screen.width - barCells - 28),
      cell: (row) => (row === sum ? [row.key, "bold"] : keyOf(row)),
    },
    {
      title: "title",
      share: 1,
      least: Math.min(Math.max(screen.width - 56, 16), 44),
      optional: true,
      cell: ({ title }) => [title],
    },
    { title: "cost", alignsRight: true, cell: (row) => (row === sum ? [costOf(row)[0], "bold"] : costOf(row)) },
    { title: "", optional: true, cell: (row) => [row === sum ? "" : bar(sizeOf(row) / largest, barCells), "cyan"] },
    ...TOKEN_COLUMNS.map(([title, field]): Column<Row> => {
      const tone = field === "totalTokens" ? undefined : "dim";
      return { title, alignsRight: true, optional: true, cell: (row) => [formatTokens(row[field]), tone] };
    }),
  ];
  const notes = notesOn(report, by).flatMap((note) => block([note, "dim"], screen));
  return [
    ...table([...rows, sum], columns, screen),
    ...(notes.length > 0 ? ["", ...notes] : []),
    ...indexingNote(indexing, screen),
  ];
}
