export function singleQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** One word of a POSIX shell's command line, in quotes only where it needs them. */
export function shellQuote(word: string): string {
  // In zsh, `=name` stands for that program's path.
  return /^[\w@%+=:,./-]+$/.test(word) && !/(^|:)=/.test(word) ? word : singleQuoted(word);
}
