import { expect, test } from "vitest";
import { formatAge, parseDuration } from "../src/duration.ts";
import { parseMoment } from "../src/moment.ts";

test("a date without a zone is local", () => {
  expect(parseMoment("2026-05-31")).toBe(new Date(2026, 4, 31).toISOString());
  expect(["20260531", "2026/05/31"].map(parseMoment)).toEqual(Array(2).fill(new Date(2026, 4, 31).toISOString()));
  expect(parseMoment("today")).toBe(new Date(new Date().setHours(0, 0, 0, 0)).toISOString());
  expect(["1M", "2026", "7", "20260231"].map(parseMoment)).toEqual(Array(4).fill(undefined));
  expect(parseMoment("2026-05-31 09:30")).toBe(new Date(2026, 4, 31, 9, 30).toISOString());
  expect(parseMoment("2026-05-31T09:30:00+09:00")).toBe("2026-05-31T00:30:00.000Z");
});

test("an age is given in its largest whole unit, and never below zero", () => {
  const ages = ["59.9s", "1m", "59m59s", "1h", "23h59m", "1d", "3w"].map((text) => formatAge(parseDuration(text)));
  expect(ages).toEqual(["59s", "1m", "59m", "1h", "23h", "1d", "21d"]);
  expect(formatAge(-5000)).toBe("0s");
});
