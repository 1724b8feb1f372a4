const MARK = "\n--- Content from referenced files ---";

/** The files that a prompt names with `@` are logged whole after its words. */
export function withoutAttachedFiles(prompt: string): string {
  return prompt.split(MARK, 1)[0] ?? "";
}
