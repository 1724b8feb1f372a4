import { basename, dirname, join } from "node:path";
import { attempt } from "@shepherd/base/attempt";
import type { ConversationBuilder } from "../reduce/builder.ts";
import { inspect, readRange } from "./files.ts";
import type { LineFormat } from "./line-format.ts";

const MAX_BYTES = 1024 * 1024;

export function companionPaths<Own>({ companions = [] }: LineFormat<Own>, logPath: string): string[] {
  return companions.map(({ path }) =>
    join(dirname(logPath), typeof path === "string" ? path : path(basename(logPath))),
  );
}

/**
 * Reads a log's companions, unless they still have the stamp `known`. The conversation does not depend on them, so
 * one that cannot be read is passed over.
 */
export function readCompanions<Own>(format: LineFormat<Own>, logPath: string, known = "") {
  if (!format.companions) return undefined;
  const files = companionPaths(format, logPath).map((path) => attempt(() => inspect(path)));
  const stamp = files.map((file) => file?.stamp ?? "").join("");
  if (stamp === known) return undefined;
  const texts = files.map((file, index) => {
    if (!file) return undefined;
    const bytes = Math.min(file.size, format.companions?.[index]?.lastBytes ?? file.size);
    return bytes <= MAX_BYTES && attempt(() => readRange(file.path, file.size - bytes, bytes).toString());
  });
  return {
    stamp,
    apply(conversation: ConversationBuilder<Own>): void {
      for (const [index, text] of texts.entries()) if (text) format.companions?.[index]?.read(conversation, text);
    },
  };
}
