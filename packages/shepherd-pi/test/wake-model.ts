import { vi } from "vitest";
import { outcomeSource } from "../src/outcomes.ts";
import { nextOwnerState } from "../src/ownership.ts";
import { wakeQueueOf } from "../src/wake/queue.ts";
import { FakePi } from "./fake-pi.ts";

const AGENT = { id: "a1", name: null, agent: "codex", paneId: "w1:p2" };
const PLACE = { herdrSessionName: "default", workspaceId: "w1", ownerPaneId: null };

export const idsOf = (message) => message.details.entries.map(({ text }) => Number(text));

/** The real queue, gate and ownership state, between a plain model of the daemon and one of Pi. */
export class WakeModel {
  inbox = [];
  lastId = 0;
  owner = true;
  connected = true;
  state = { connected: false };
  /** idle, prompting (taken but not started), running or compacting */
  phase = "idle";
  /** Our messages that the model can still see. */
  visible = [];
  answered = new Set();
  /** What was sent, and what was answered, in this ownership. */
  tried = new Set();
  told = new Set();
  /** What a compaction took away unseen, and so may wake Pi once more. */
  spared = new Set();
  faults = [];

  constructor() {
    delete globalThis[Symbol.for("shepherd:delivery/1")];
    this.load();
  }

  load() {
    this.pi = new FakePi();
    this.pi.onWake = (message) => this.woken(message);
    this.pi.conversation = () => this.visible;
    this.queue = wakeQueueOf(this.pi);
    this.pi.emit("session_start");
    const listed = () => this.state.pending?.outcomes;
    this.queue.add(
      outcomeSource({ listed, isCovered: this.queue.covers, acknowledge: (ids) => this.acknowledged(ids) }),
    );
    this.state = { connected: false, ownership: this.state.ownership };
    this.push();
  }

  hear(event) {
    this.state = nextOwnerState(this.state, event);
    this.queue.changed();
  }

  push() {
    if (!this.connected) return;
    this.hear({ type: "ownership", owner: this.owner, ...PLACE });
    const outcomes = this.inbox.map((id) => ({ id, outcome: "completed", text: String(id), agent: AGENT }));
    if (this.owner) this.hear({ type: "pending", outcomes, unread: outcomes.length });
  }

  acknowledged(ids) {
    for (const id of ids) if (!this.answered.has(id)) this.faults.push(`${id} was acknowledged unseen`);
    if (!this.connected || !this.owner) return;
    this.inbox = this.inbox.filter((id) => !ids.includes(id));
    this.push();
  }

  woken(message) {
    if (this.phase !== "idle") this.faults.push(`woken while ${this.phase}`);
    if (idsOf(message).every((id) => this.tried.has(id))) this.faults.push("woken with nothing new");
    this.begin([message]);
  }

  begin(messages) {
    this.phase = "running";
    this.pi.idle = false;
    const present = this.visible.flatMap(idsOf).filter((id) => this.tried.has(id) && this.inbox.includes(id));
    const added = messages.map((message) => ({ role: "custom", ...message }));
    this.visible = [...this.visible, ...added];
    this.carried = [...present, ...messages.flatMap(idsOf)];
    this.seen = [];
    this.pi.emit("agent_start");
    for (const message of added) {
      const ids = idsOf(message);
      if (!this.owner) this.faults.push("delivered to a Pi that is not the owner");
      if (this.inbox.some((id) => !this.answered.has(id) && !this.visible.flatMap(idsOf).includes(id)))
        this.faults.push("one was left behind");
      for (const id of ids) {
        if (this.told.has(id) || present.includes(id)) this.faults.push(`${id} was delivered twice`);
        this.tried.add(id);
      }
      this.pi.emit("message_end", { message });
    }
  }

  reply(stopReason) {
    if (this.phase !== "running") return;
    const message = { role: "assistant", stopReason, content: [] };
    this.pi.emit("context", { messages: this.visible });
    this.pi.emit("message_end", { message });
    if (stopReason === "toolUse" || stopReason === "stop") this.seen.push(...this.visible.flatMap(idsOf));
    if (stopReason === "toolUse") return;
    if (stopReason === "stop") for (const id of this.seen) this.answered.add(id);
    for (const id of stopReason === "stop" ? this.carried : []) {
      if (this.seen.includes(id)) {
        if (this.owner) this.told.add(id);
      } else if (!this.spared.has(id)) {
        this.spared.add(id);
        this.tried.delete(id);
      }
    }
    this.phase = "idle";
    this.pi.idle = true;
    this.pi.emit("agent_end", { messages: [message] });
  }

  steps = {
    outcome: () => {
      this.inbox.push(++this.lastId);
      this.push();
    },
    wait: () => vi.advanceTimersByTime(400),
    answer: () => this.reply("stop"),
    tool: () => this.reply("toolUse"),
    fail: () => this.reply("error"),
    abort: () => this.reply("aborted"),
    truncate: () => this.reply("length"),
    summarise: () => {
      this.visible = [];
    },
    slowPrompt: () => {
      if (this.phase !== "idle") return;
      this.phase = "prompting";
      this.pi.emit("input");
      vi.advanceTimersByTime(2000);
      this.begin(this.pi.emit("before_agent_start", { prompt: "hello" }).map(({ message }) => message));
    },
    compact: () => {
      if (this.phase !== "idle") return;
      this.phase = "compacting";
      this.pi.emit("session_before_compact", { signal: new AbortController().signal });
      vi.advanceTimersByTime(20_000);
      this.pi.emit("session_compact");
      this.phase = "idle";
    },
    reload: () => {
      const old = this.pi;
      old.emit("session_shutdown");
      old.stale = true;
      this.phase = "idle";
      this.load();
      vi.advanceTimersByTime(200);
      if (old.usedWhenStale) this.faults.push("a replaced session was used");
    },
    toggleDaemon: () => {
      this.connected = !this.connected;
      if (this.connected) this.push();
      else this.hear({ type: "disconnected" });
    },
    toggleOwner: () => {
      if (!this.connected) return;
      this.owner = !this.owner;
      // A new ownership starts afresh.
      if (!this.owner) {
        for (const ids of [this.tried, this.told, this.spared]) ids.clear();
        this.carried = [];
      }
      this.push();
      vi.advanceTimersByTime(200);
    },
  };
}
