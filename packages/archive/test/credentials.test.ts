// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what some cases are about

import { excerpt } from "@shepherd/base/excerpt";
import { maskCredentials } from "@shepherd/base/mask";
import { checkProperty } from "@shepherd/simulator/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compactToolResult } from "../src/present/compact.ts";

const BODY = "Zq7".repeat(12);
const PEM = (body) => `-----BEGIN RSA PRIVATE KEY-----\n${body}\n${body}`;

describe("credentials", () => {
  test.each([
    ...[
      "sk-ant-api03-",
      "sk-proj-",
      "sk-",
      "sk_live_",
      "ghp_",
      "github_pat_",
      "glpat-",
      "xoxb-",
      "AIza",
      "npm_",
      "hf_",
    ].map((prefix) => [`use ${prefix}${BODY} now`, "use [masked] now"]),
    ...["ya29.", "ATATT3", "dp.pt.", "pscale_tkn_", "1234567890:AA"].map((prefix) => [prefix + BODY, "[masked]"]),
    [`AGE-SECRET-KEY-1${"Z7".repeat(20)}`, "[masked]"],
    [`AKIA${"Z".repeat(16)}`, "[masked]"],
    [`eyJ${BODY}.eyJ${BODY}.${BODY}`, "[masked]"],
    [`{"out":"a\\nghp_${BODY}"}`, '{"out":"a\\n[masked]"}'],
    [`${PEM(BODY)}\n-----END RSA PRIVATE KEY-----\nafter`, "[masked]\nafter"],
    [`${PEM(BODY)}\n\nThat is all`, "[masked]\n\nThat is all"],
    ["postgres://app:hunter2@db/main", "postgres://app:[masked]@db/main"],
    [`-H "Authorization: Bearer ${BODY}"`, '-H "Authorization: Bearer [masked]"'],
    ["DB_PASSWORD=correct-horse run", "DB_PASSWORD=[masked] run"],
    [`{"api_key": "${BODY}"}`, '{"api_key": "[masked]"}'],
  ])("%j is masked", (text, masked) => expect(maskCredentials(text)).toBe(masked));

  // The secret in each stands between « and ».
  test.each([
    "POSTGRES_PASSWORD: «word»",
    "      - POSTGRES_PASSWORD=«word»",
    "    12→  password: «hunter»",
    "password: «correct horse battery» # dev",
    "password = «hunter»",
    "spring.datasource.password=«hunter»",
    'DB_PASSWORD="«two words $and more»" run',
    "export ADMIN_PASSWORD='«$uper secret»'",
    'docker run -e "DB_PASS=«two words»" app',
    "DB_PASS=«abc»",
    "DB_PASS=«p@$$w0rd!#x»",
    "PGPASSWORD=«hunter» psql -h db",
    "MYSQL_PWD=«hunter» mysql",
    "GITHUB_TOKEN=«abcdef»",
    `SECRET_KEY_BASE=«${BODY}»`,
    `STRIPE_KEY=«${BODY}»`,
    "APP_KEY=«base64:Zq7+Zq7/Zq7=»",
    "aws_secret_access_key = «Zq7/Zq7+Zq7Zq7Zq7»",
    "//registry.example/:_authToken=«abcdef»",
    '{"password":"«a b \\" c»","user":"ann"}',
    '"{\\"client_secret\\": \\"«two words»\\"}"',
    '"A=1\\nDB_PASS=«hunter»\\nB=2"',
    `{"auth": "«${BODY}»"}`,
    `token: «${BODY}»`,
    `    client-key-data: «${BODY}»`,
    'const apiKey = "«abcdef»";',
    'password: str = "«hunter»"',
    'password := "«hunter»"',
    "'password' => '«hunter»',",
    'os.environ["API_KEY"] = "«abcdef»"',
    "define('DB_PASSWORD', '«hunter»');",
    "- name: DB_PASSWORD\n  value: «hunter»",
    "**Password:** `«hunter»`",
    "Log in with password: «hunter2abc» and try again",
    "<password>«two words»</password>",
    "Server=db;User Id=sa;Password=«hunter»;Encrypt=true",
    "DefaultEndpointsProtocol=https;AccountKey=«Zq7+Zq7==»;EndpointSuffix=x",
    "https://example.com/a?access_token=«abcdef»&page=2",
    `https://example.com/a?sv=1&sig=«${BODY}»`,
    "postgres://app:«p@ss@word»@db:5432/main",
    "redis://:«pa/ss#1»@cache/0",
    "https://ann:«pw»@example.com/@scope/name",
    `https://«${BODY}»@example.com/repo.git`,
    "curl -u a:«pw» https://example.com",
    "curl -s \\\n  --user 'a:«two words»' https://example.com",
    "psql --password «pw» -h db",
    "tool --api-key '«two words»'",
    "tool --db-password=«pw» -v",
    "mysql -u root -p«hunter» app",
    "sshpass -p «hunter» ssh -p 22 host",
    "docker login -u ann -p «hunter» example.com",
    "redis-cli -h cache -a «hunter» ping",
    "ENV DB_PASSWORD «hunter»",
    "aws configure set aws_secret_access_key «abcdef»",
    "machine example.com login ann password «hunter»",
    "CREATE USER app WITH PASSWORD '«two words»';",
    "ALTER USER app IDENTIFIED BY '«hunter»';",
    "Cookie: «session=abc; theme=dark»\nHost: example.com",
    "curl -H 'Cookie: «sid=abc»' https://example.com",
    "< Set-Cookie: «sid=abc; HttpOnly»",
    "Authorization: Basic «YTpwdw==»",
    "Authorization: ApiKey «abcdef»",
    `Authorization: Custom-Scheme «${BODY}»`,
    `Authorization: «${BODY}»`,
    'Authorization: Digest «username="ann", response="abc"»',
    '{"Authorization": "Bot «abc.def»"}',
    "curl -H 'X-Api-Key: «abcdef»' https://example.com",
    `Use «lin_api_${BODY}».`,
    `«dckr_pat_${BODY.slice(0, 27)}»`,
    `(«tskey-auth-${BODY.slice(0, 12)}-${BODY}»)`,
  ])("%j is masked whole, and only once", (marked) => {
    const masked = marked.replace(/«.*»/, "[masked]");
    expect(maskCredentials(marked.replace(/[«»]/g, ""))).toBe(masked);
    expect(maskCredentials(masked)).toBe(masked);
  });

  test("a value that an earlier release masked in part is masked whole", () => {
    expect(maskCredentials('DB_PASSWORD="[masked] horse battery"')).toBe('DB_PASSWORD="[masked]"');
    expect(maskCredentials("postgres://app:[masked]@ss@db/main")).toBe("postgres://app:[masked]@db/main");
  });

  test.each([
    "task-management-for-large-teams-2027",
    "/code/sk-learn-experiments-2027-Q1",
    "const token = readToken(file);",
    "token = base64Encode(bytes)",
    "password: string",
    "  password?: string;",
    "function login(user: string, password: Secret) {",
    "token = getToken()",
    "const password = input;",
    "self.password = pw",
    "s.password = password",
    'env["API_KEY"] = api_key',
    'Printf("password=%s\\n", password)',
    "{ apiKey: apiKey!, user }",
    "password = user_input",
    "connect(user=user, password=password)",
    "{ password: req.body.password, apiKey: config.apiKey }",
    "apiKey: process.env.API_KEY,",
    'API_KEY = os.environ["API_KEY"]',
    "if (password === confirmation) return;",
    "    password: The password of the account.",
    "Invalid password: must be at least 8 characters",
    'input("Password: ") + suffix("x")',
    'credentials: "include"',
    'token: "identifier"',
    "token: CancellationToken",
    "DB_PASSWORD=${DB_PASSWORD}",
    "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
    'TOKEN="$(cat file)"',
    "DB_PASSWORD=\nDB_USER=app",
    "PASSWORD_FILE=/run/secrets/db",
    "PASSWORD_MIN_LENGTH=12",
    "--- PASS: TestParse2Files (0.00s)",
    "PWD=/home/dev2/code",
    "author: Ann2000abc",
    "Pass the --password flag, or --token <token>.",
    "docker run -u 1000:1000 -p 80:80 app",
    "curl -u $USER:$PASS https://example.com",
    "Authorization: Bearer $TOKEN",
    "Authorization: `Bearer ${token}`",
    "Authorization: not required here",
    "cookie = request.cookies.get(name)",
    "postgres://app:${PASSWORD}@db/main",
    "max_token: 12345678",
    "export API_KEY=$FROM_THE_SHELL",
    "https://example.com:8080/a@b",
    "commit 0342137f1a4605cd2332e5dc5f4cfdec622f6d72",
  ])("%j is left alone", (text) => expect(maskCredentials(text)).toBe(text));

  test("no cut and no escape sequence lets part of one through", async () => {
    const secret = fc.constantFrom(`ghp_${BODY}`, `ghp_\x1b[1m${BODY}`, PEM(BODY.repeat(2)));
    const padding = fc.oneof(fc.nat(2000), fc.constantFrom(12_170, 139_250, 400_000));
    const property = fc.property(
      secret,
      padding,
      padding,
      fc.constantFrom(" ", "\0"),
      (text, before, after, filler) => {
        const whole = `${filler.repeat(before)} ${text} ${filler.repeat(after)}`;
        for (const shown of [excerpt(whole, 2000), excerpt(whole, 200), compactToolResult(whole).text]) {
          expect(shown).not.toContain("Zq7");
        }
      },
    );
    await checkProperty(property, 150);
  });

  test.each([
    `- name: DB_PASSWORD\n  value: ${BODY}`,
    `machine ${"h".repeat(200)}\n  login ${"u".repeat(200)}\n  password ${BODY}`,
    `curl${" \\\n".repeat(140)} -u ann:${BODY}`,
    `PASSWORD="${`${BODY} `.repeat(100)}"`,
    PEM(`${BODY}\n`.repeat(100)),
  ])("a long result is masked at its ends wherever they cut credential %#", (secret) => {
    const rows = "a row\n".repeat(1000);
    for (let chars = 0; chars < 900; chars += 7) {
      const edge = rows.slice(0, chars);
      for (const whole of [`${edge}\n${secret}\n${rows}`, `${rows}${secret}\n${edge}`]) {
        expect(compactToolResult(whole).text).not.toContain("Zq7");
      }
    }
  });

  // Quadratic matching would take hours at this size, and run into the test's time limit.
  test.each([
    "sk-",
    "eyJ-",
    "a://",
    "://a:",
    "token=",
    "Bearer ",
    "password: a ",
    'secret="',
    "curl ",
    "mysql -",
    "cookie: a=",
    "key",
    "ab_",
    "a.A-",
    "-----BEGIN PRIVATE KEY-----",
    "\x1b]",
    "\x1b[0",
    " ",
    "error ",
  ])("a megabyte of %j is dealt with", (unit) => {
    const text = unit.repeat(1e6 / unit.length);
    expect(maskCredentials(text).length).toBeLessThan(3e6);
    expect(compactToolResult(text).text.length).toBeLessThanOrEqual(1600);
  });
});
