import { join } from "node:path";
import { mergeJsonFile, writeText } from "../../files.ts";
import { DUMMY_KEY, type Profile } from "../profile.ts";

export const profile: Profile = {
  releases: {
    omp: {
      package: "@oh-my-pi/pi-coding-agent",
      version: "18.2.3",
      runtime: { package: `@oven/bun-linux-${process.arch === "arm64" ? "aarch64" : "x64"}`, version: "1.5.0" },
      ignoreScripts: true,
    },
  },
  isOptional: true,
  configure({ home, url }) {
    const model = { id: "scripted", reasoning: true, contextWindow: 200_000 };
    const settings = {
      modelRoles: { default: "mock/scripted" },
      startup: { checkUpdate: false, setupWizard: false, quiet: true },
      marketplace: { autoUpdate: "off" },
      // It would answer again for as long as its plan is unfinished.
      todo: { reminders: false },
      dev: { autoqa: false },
      // It would look for these on their usual ports, or for their credentials at a cloud's metadata address.
      disabledProviders: ["ollama", "llama.cpp", "lm-studio", "google-vertex", "amazon-bedrock"],
      retry: { maxRetries: 2, baseDelayMs: 100 },
      compaction: { keepRecentTokens: 10 },
    };
    // JSON is YAML too.
    writeText(join(home, ".omp/agent/config.yml"), JSON.stringify(settings));
    mergeJsonFile(join(home, ".omp/agent/models.yml"), {
      providers: { mock: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: DUMMY_KEY, models: [model] } },
    });
    return { AWS_EC2_METADATA_DISABLED: "true" };
  },
  args: ({ approvals }) => (approvals ? ["--approval-mode", "write"] : []),
  headless: (prompt) => ({ args: ["-p", prompt] }),
  resume: () => ["--continue"],
  screen: { ready: /scripted > /, working: /[⠁-⣿] .*scripted > /, blocked: /Allow tool:/ },
  work: {
    write: (path, content) => ({ name: "write", input: { i: "Write", path, content } }),
    edit(_path, _from, to, written) {
      const input = `${/\[.+#\w{4}\]/.exec(written)?.[0]}\nPUT 2.=2:\n${to.replace(/^/gm, "+")}`;
      return { name: "edit", input: { i: "Edit", input } };
    },
    plan: (items) => ({ name: "todo", input: { i: "Plan", op: "init", list: [{ phase: "Notes", items }] } }),
    keepsCutOffText: false,
  },
  compaction: { command: "/compact", done: /ompacted/ },
  quit: "/quit",
  logs: { files: ".omp/agent/sessions/*/*.jsonl", sessionId: /"id":"(.+?)"/ },
};
