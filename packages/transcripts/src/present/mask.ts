const MASK = "[masked]";

// Every pattern starts at a word's edge or with a literal, and never rescans an unbounded run, so time is linear.
const EDGE = "(?<![A-Za-z0-9_-])";

/** Shapes that are a credential wherever they stand. */
const TOKENS = new RegExp(
  `(?:${EDGE}|(?<=\\\\[nrt]))(?:${[
    "sk-(?:ant|proj|or|svcacct|admin)-[\\w-]{16,}",
    "sk-(?=[\\w-]{0,20}[A-Za-z0-9]{20})[\\w-]+",
    "[sr]k_(?:live|test)_\\w{16,}",
    "whsec_[\\w+/=]{24,}",
    "gh[pousr]_\\w{20,}",
    "github_pat_\\w{22,}",
    "gl(?:pat|rt|dt)-[\\w-]{20,}",
    "x(?:ox[abeprs]|app)-[\\w-]{10,}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
    "AIza[\\w-]{30,}",
    "ya29\\.[\\w-]{20,}",
    "GOCSPX-[\\w-]{20,}",
    "(?:npm|hf|gsk|r8|dop_v1|shpat)_[A-Za-z0-9]{30,}",
    "(?:xai|pplx)-[A-Za-z0-9]{30,}",
    "pypi-AgE[\\w-]{30,}",
    "SG\\.[\\w-]{16,}\\.[\\w-]{16,}",
    "AGE-SECRET-KEY-1[A-Z0-9]{40,}",
    "eyJ[\\w-]{8,}\\.eyJ[\\w-]{4,}(?:\\.[\\w-]*)?",
  ].join("|")})`,
  "g",
);

/** To its end line or, where that was cut off, for as long as the text looks like a key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----)){0,16000}?-----END [A-Z ]{0,40}-----|-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\n){1,20}(?:\d{1,6}[\t→:] ?)?[A-Za-z0-9+/=]{16,}){0,500}/g;

const SECRET_NAME = "(?:api[_-]?key|secret(?:[_-]?access)?(?:[_-]?key)?|private[_-]?key|token|passw(?:or)?d)";

/** Shapes in which only what follows the first group is secret. */
const LABELLED = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  /(\bauthorization\\?["']?\s{0,4}[:=]\s{0,4}\\?["']?(?:bearer|basic|token) {1,4})[\w.~+/=-]{8,}/gi,
  /(\bBearer {1,4})(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{16,}/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  // A variable, whatever its value; elsewhere only a value with a digit, since `token = readToken()` is code.
  /((?:API_?KEY|SECRET(?:_ACCESS)?(?:_KEY)?|PRIVATE_KEY|TOKEN|PASSW(?:OR)?D)=["']?)(?![$<{[(])[^\s"']{6,}/g,
  new RegExp(
    `(${SECRET_NAME}\\\\?["']? {0,4}[:=] {0,4}\\\\?["']?)(?=[\\w+/=!@#%^*-]{0,40}\\d)(?!\\d{1,15}\\b|\\w{1,60}(?:[(<[]|\\.\\w))[\\w+/=!@#%^*-]{8,}`,
    "gi",
  ),
];

/** Replaces credentials of well-known shapes. */
export function maskCredentials(text: string): string {
  const masked = text.replace(PRIVATE_KEY, MASK).replace(TOKENS, MASK);
  return LABELLED.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), masked);
}
