// Every repeat is bounded or ends at its own delimiter, so no text can make these expressions slow.
const LINE_MARKS = /^ {0,8}(?:(?:[-*_] ?){3,}$|\|[-:| ]+$|#{1,6} +|(?:> ?)+)/gm;
const BULLETS = /^ {0,8}[-*+] +(?:\[[ x]\] )?/gm;
const INLINE = [
  /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>[^\n]{1,300}?)(?<!`)\k<ticks>(?!`)/,
  // Emphasis begins and ends at a word's edge, which spares `a*b*c`, `**kwargs` and a glob.
  /(?<![\w*/\\.])(?<stars>\*{1,3}|~~)(?![\s*/.])(?<stressed>[^\n]{1,300}?)(?<![\s*/])\k<stars>(?![\w*/])/,
  // With underscores only a phrase counts, since one word is more likely a name such as `__init__`.
  /(?<!\S)(?<lines>_{1,2})(?<phrase>[^\s_]{1,80} [^_\n]{0,300}[^\s_])\k<lines>(?!\w)/,
  /(?<![\w\]])!?\[(?<label>[^[\]\n]{1,200})\]\((?:<[^<>\n]{1,500}>|[^()\s]{1,500})\)/,
];

function withoutInline(text: string): string {
  return text.replace(new RegExp(INLINE.map(({ source }) => source).join("|"), "g"), (...match) => {
    const { code, stressed, phrase, label } = match.at(-1);
    return code ?? withoutInline(stressed ?? phrase ?? label);
  });
}

/** What Markdown says, without its marks, for a place that shows one line of it. Code stays as it was written. */
export function withoutMarkdown(text: string): string {
  // Most text has no mark at all, and one test spares a command compiling the rest.
  if (!/[`*_#>[|~]|^ *[-+] |^---/m.test(text)) return text;
  const parts = text.split(/^ {0,8}(?:```|~~~)[\w+#-]*\r?$/m);
  return parts
    .map((part, index) => (index % 2 ? part : withoutInline(part.replace(LINE_MARKS, "").replace(BULLETS, "• "))))
    .join("");
}
