interface Row {
  target: string | undefined;
  cells: Map<string, string>;
}

/** One section's figures: a row for each piece of work, a column for each thing measured. */
export class Table {
  readonly #title: string;
  readonly #rows = new Map<string, Row>();
  readonly #columns = new Set<string>();

  constructor(title: string) {
    this.#title = title;
  }

  column(name: string): (work: string, figure: string, target?: string) => void {
    return (work, figure, target) => {
      const row = this.#rows.get(work) ?? { target, cells: new Map() };
      this.#rows.set(work, row);
      this.#columns.add(name);
      row.cells.set(name, figure);
      console.error(`  ${name}: ${work}: ${figure}`);
    };
  }

  toMarkdown(): string {
    const columns = [...this.#columns];
    const targeted = [...this.#rows.values()].some(({ target }) => target);
    const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
    const header = ["Work", ...columns, ...(targeted ? ["Target"] : [])];
    const rows = [...this.#rows].map(([work, { target, cells }]) =>
      line([work, ...columns.map((column) => cells.get(column) ?? "–"), ...(targeted ? [target ?? ""] : [])]),
    );
    return [`### ${this.#title}`, "", line(header), `|${"---|".repeat(header.length)}`, ...rows, ""].join("\n");
  }
}

export type Recorder = ReturnType<Table["column"]>;

export function percentile(samples: number[], rank: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((rank / 100) * samples.length) - 1] ?? Number.NaN;
}

export const median = (samples: number[]) => percentile(samples, 50);

export function duration(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms.toFixed(ms < 1 ? 2 : ms < 10 ? 1 : 0)} ms`;
}

export const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;

export const ratioOf = (ms: number, baselineMs: number) => `${times(ms / baselineMs)} (${duration(ms)})`;

export const spread = (samples: number[]) =>
  `${duration(percentile(samples, 95))} (median ${duration(median(samples))})`;

export function size(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}
