import { pluralize } from "@shepherd/base/quantities";
import { clip, oneLine } from "@shepherd/base/text";

export interface Finding {
  /** Errors are blockers, and warnings are concerns. */
  severity: "blocker" | "concern";
  by: "typescript" | "reviewer";
  file?: string | undefined;
  line?: number | undefined;
  message: string;
}

export interface Review {
  findings: Finding[];
  /** What was not checked, and why. A review with a gap is never a pass. */
  gaps: string[];
}

export const gap = (why: string): Review => ({ findings: [], gaps: [why] });

export function merge(reviews: Review[]): Review {
  const findings = reviews.flatMap((review) => review.findings).sort((a, b) => a.severity.localeCompare(b.severity));
  return { findings, gaps: reviews.flatMap((review) => review.gaps) };
}

/** What makes two findings the same. The line is left out, since it moves as the file is edited. */
export const identityOf = ({ by, file, message }: Finding) => JSON.stringify([by, file, message]);

export function gradeOf({ findings, gaps }: Review): "blockers" | "concerns" | "incomplete" | "passed" {
  if (findings.some(({ severity }) => severity === "blocker")) return "blockers";
  if (findings.length > 0) return "concerns";
  return gaps.length > 0 ? "incomplete" : "passed";
}

/** Such as `2 blockers, 1 concern`. */
export function summaryOf(review: Review): string {
  const counts = Object.entries(Object.groupBy(review.findings, ({ severity }) => severity));
  const parts = counts.map(([severity, { length }]) => pluralize(length, severity));
  return parts.join(", ") || gradeOf(review);
}

export function linesOf({ findings, gaps }: Review): string[] {
  const found = findings.map(({ severity, by, file, line, message }) => {
    const place = file ? ` ${file}${line ? `:${line}` : ""}` : "";
    return `${severity}${place} (${by}): ${message}`;
  });
  return [...found, ...gaps.map((why) => `not checked: ${why}`)].map((text) => clip(oneLine(text), 600));
}
