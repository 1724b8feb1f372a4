import type { Discovery } from "../shared/discover/discovery.ts";

const CHAT = /\.jsonl?$/;

export const discovery: Discovery = {
  async logsIn(root, survey) {
    const chats = new Set<string>();
    for (const project of await survey.folders(`${root}/tmp`)) {
      // A subagent's log lies one level down, in a folder that is named for its parent.
      for (const path of await survey.files(`${project}/chats`, CHAT, 1)) chats.add(path);
    }
    // Resuming a chat of the older format copies it to a `.jsonl` of the same name, and leaves the `.json` behind.
    const current = [...chats].filter((path) => !chats.has(`${path}l`));
    return current.map((path) => ({ location: { kind: "gemini", path, sessionId: null } }));
  },
};
