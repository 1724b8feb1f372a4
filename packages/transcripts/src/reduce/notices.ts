export const COMPACTED = "Conversation compacted";

/** A command that the person ran with `!`. */
export function shellNotice(command: string, output: string | null | undefined): string {
  return `! ${command}\n${output ?? ""}`.trimEnd();
}
