/**
 * What a name says of its value. A `secret` is masked unless it is plainly code. A `possible` one, such as a parser's
 * `token` or a cache's `key`, is masked only if it looks generated.
 */
export type Sensitivity = "secret" | "possible" | "none";

/** Pattern source: every name that can be sensitive holds one of these. */
export const KEYWORDS = "pass|pw|secret|token|key|auth|cred|sig|salt";

/** Endings that say which form of a secret this is, or where it is used. */
const QUALIFIERS = /(?:_(?:base|base_?64|b64|hex|data|value|plain|prod|production|staging|dev|test|old|new|\d+))+$/;
const KEY_PURPOSES =
  "api|access|secret|private|signing|encryption|licen[cs]e|master|account|auth|client|app|subscription";
const SECRET = new RegExp(
  `(?:passw(?:or)?d|passphrase|passcode|secret|(?:^|_)(?:${KEY_PURPOSES})_?key|apikey|(?:access|auth|api|bearer|refresh|session|bot|private)_?token)$`,
);
/** Secret in an environment variable, such as `DB_PASS`; alone, `PASS` and `PWD` mean other things. */
const SECRET_VARIABLE = /(?:token|(?:_|db|pg|ssh)(?:pass|pwd?)|_credentials?)$/;
const POSSIBLE = /(?:token|(?:^|_)(?:pass|pwd?|auth|creds?|credentials?|sig|signature|salt))$/;
const OTHER_KEYS = /(?:public|pub|primary|foreign|sort|partition|cache|storage|idempotency)_key$/;

export function isVariableName(name: string): boolean {
  return !/[a-z]/.test(name);
}

export function sensitivityOf(name: string): Sensitivity {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z\d])|[.-]/g, "_")
    .toLowerCase()
    .replace(QUALIFIERS, "");
  if (SECRET.test(words) || /(?:^|_)(?:db|smtp|mail|admin|root|user)_(?:pass|pwd?)$/.test(words)) return "secret";
  if (!isVariableName(name)) return name === "Pwd" ? "secret" : POSSIBLE.test(words) ? "possible" : "none";
  if (SECRET_VARIABLE.test(words)) return "secret";
  if (words === "pass" || words === "pwd" || OTHER_KEYS.test(words)) return "none";
  return POSSIBLE.test(words) || words.endsWith("_key") ? "possible" : "none";
}
