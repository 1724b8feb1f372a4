// Some agents attach the file behind each `@path` in a prompt. Text that a prompt only quotes, such as a
// repository's diff or another agent's answer, must not choose files for the model in that way.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { expandTilde } from "@shepherd/base/paths";

const LONGEST_PATH = 4096;
/** The ways in which those agents find the end of a path: quotes, a space or a line range, and punctuation. */
const PATH_FORMS = [/(?<=^")[^"#]+/, /^[^\s#]+/, /^[^\s#]*\w/, /^[^\s,:;!?()[\]{}"'`]*\w/];

/** Puts a backslash before each `@` that names a file, as seen from any of `folders`. Any other `@` stays as it is. */
export function escapeMentions(text: string, folders: string[]): string {
  const exists = (path = "") =>
    /[^./~]/.test(path) && folders.some((folder) => existsSync(resolve(folder, expandTilde(path, homedir()))));
  return text.replace(/(?<!\\)@/g, (sign, at: number) => {
    const rest = text.slice(at + 1, at + LONGEST_PATH);
    return PATH_FORMS.some((form) => exists(form.exec(rest)?.[0])) ? "\\@" : sign;
  });
}
