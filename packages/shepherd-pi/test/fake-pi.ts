import { createEventBus } from "@mariozechner/pi-coding-agent";

/** The part of Pi's extension API that the wake queue uses, with Pi's own side left to the test. */
export class FakePi {
  handlers = [];
  events = createEventBus();
  idle = true;
  stale = false;
  usedWhenStale = false;
  onWake = (_message) => {};
  conversation = () => [];
  ctx = {
    cwd: "/nonexistent",
    isIdle: () => {
      this.usedWhenStale ||= this.stale;
      return this.idle;
    },
    hasPendingMessages: () => false,
    sessionManager: {
      getEntries: () =>
        this.conversation().map((message, id) => ({
          type: "message",
          id: `${id}`,
          parentId: id ? `${id - 1}` : null,
          message,
        })),
      getLeafId: () => undefined,
    },
  };

  on(name, handler) {
    this.handlers.push({ name, handler });
  }

  registerMessageRenderer() {}

  sendMessage(message) {
    this.usedWhenStale ||= this.stale;
    this.onWake(message);
  }

  /** Returns what the handlers returned. */
  emit(name, event = {}) {
    return this.handlers.filter((one) => one.name === name).flatMap(({ handler }) => handler(event, this.ctx) ?? []);
  }
}
