// Credentials in URLs and HTTP headers.
import { isPlaceholder, looksGenerated, MASK, maskValue } from "./values.ts";

/** A password may itself hold `@`, so it ends at the last one before the host. Digits and a slash are a port. */
const URL_PASSWORD =
  /(:\/\/[^\s:/"'`]{0,200}:)(?!\d{1,5}[/?#,)"']|\$\{\w{1,40}\}\/)([^\s@"`]{1,500}(?:@[^\s@/"'`,]{0,200}){0,8})(?=@)/g;
const URL_TOKEN = /(:\/\/)([\w-]{20,200})(?=@)/g;
const WEBHOOK = /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g;
const BEARER = /(\bBearer {1,4})(?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{16,}/g;

/** A value runs to the end of its line, or of the string that it stands in. Quotes after `=` belong to the value. */
const HEADER =
  /\b(authorization|cookie)(\\?["']?\]? {0,4}(?:[:=]|(?<=["']), ?(?=\\?["'])) {0,4}\\?["'`]?)((?:="[^"\n]{0,2000}"|[^\n"'`\\]){1,8000})/gi;
const SCHEME = /^(bearer|basic|token|digest|negotiate|ntlm|oauth|api-?key|key|bot|ssws|hawk|aws4-[\w-]+) +/i;

function maskAuthorization(value: string): string {
  const known = SCHEME.exec(value)?.[0];
  const scheme = known ?? /^[\w-]+ +(?=\S)/.exec(value)?.[0] ?? "";
  const rest = value.slice(scheme.length);
  if (/^\w+=[^=]+[,;] ?\w+=/.test(rest)) return scheme + MASK;
  const word = /^[^\s,;)]*/.exec(rest)?.[0] ?? "";
  const isLast = word === rest.trimEnd();
  // After a known scheme any last word is a credential; otherwise "Authorization: not required" would be masked too.
  const isSecret = looksGenerated(word) ? !word.includes("(") : known && (isLast || word.length >= 12);
  return isSecret ? scheme + maskValue(word) + rest.slice(word.length) : value;
}

function maskCookie(value: string): string {
  const first = /^[\w.-]+=([^\s;]+)/.exec(value)?.[1];
  return first === undefined || (isPlaceholder(first) && !value.includes(";")) ? value : MASK;
}

function maskUrls(text: string): string {
  if (!/:\/\/|\.com\//.test(text)) return text;
  return text
    .replace(URL_PASSWORD, (_, user, password) => user + maskValue(password))
    .replace(URL_TOKEN, (whole, start, user) => (looksGenerated(user) ? start + MASK : whole))
    .replace(WEBHOOK, `$1${MASK}`);
}

export function maskHeaders(text: string): string {
  return maskUrls(text)
    .replace(HEADER, (_, name, separator, value) => {
      const masked = /cookie/i.test(name) ? maskCookie(value) : maskAuthorization(value);
      return name + separator + masked;
    })
    .replace(BEARER, `$1${MASK}`);
}
