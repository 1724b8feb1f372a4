import { OpencodeFile } from "./opencode-file.ts";
import type { WriterContext } from "./writer.ts";

const SCHEMA = `
CREATE TABLE IF NOT EXISTS session (id text PRIMARY KEY, project_id text NOT NULL, workspace_id text, parent_id text,
  slug text NOT NULL, directory text NOT NULL, path text, title text NOT NULL, version text NOT NULL, metadata text,
  cost real DEFAULT 0 NOT NULL, tokens_input integer DEFAULT 0 NOT NULL, tokens_output integer DEFAULT 0 NOT NULL,
  tokens_reasoning integer DEFAULT 0 NOT NULL, tokens_cache_read integer DEFAULT 0 NOT NULL,
  tokens_cache_write integer DEFAULT 0 NOT NULL, revert text, permission text, agent text, model text,
  time_created integer NOT NULL, time_updated integer NOT NULL, time_compacting integer, time_archived integer);
CREATE TABLE IF NOT EXISTS message (id text PRIMARY KEY, session_id text NOT NULL,
  time_created integer NOT NULL, time_updated integer NOT NULL, data text NOT NULL);
CREATE TABLE IF NOT EXISTS part (id text PRIMARY KEY, message_id text NOT NULL, session_id text NOT NULL,
  time_created integer NOT NULL, time_updated integer NOT NULL, data text NOT NULL);
CREATE TABLE IF NOT EXISTS event (id text PRIMARY KEY, aggregate_id text NOT NULL, seq integer NOT NULL,
  type text NOT NULL, data text NOT NULL);
CREATE TABLE IF NOT EXISTS event_sequence (aggregate_id text PRIMARY KEY, seq integer NOT NULL, owner_id text);
CREATE UNIQUE INDEX IF NOT EXISTS event_aggregate_seq_idx ON event (aggregate_id, seq);
CREATE INDEX IF NOT EXISTS event_aggregate_type_seq_idx ON event (aggregate_id, type, seq);
CREATE INDEX IF NOT EXISTS message_session_time_created_id_idx ON message (session_id, time_created, id);
CREATE INDEX IF NOT EXISTS part_message_id_id_idx ON part (message_id, id);
CREATE INDEX IF NOT EXISTS part_session_idx ON part (session_id);
CREATE INDEX IF NOT EXISTS session_project_idx ON session (project_id);
CREATE INDEX IF NOT EXISTS session_parent_idx ON session (parent_id);`;

const UPSERT = "ON CONFLICT (id) DO UPDATE SET time_updated = excluded.time_updated, data = excluded.data";

interface Row {
  id: string;
  created: number;
  data: string;
}

/** One session's rows in OpenCode 1's tables. As in OpenCode, every change is also stored as an event. */
export class OpencodeDatabase extends OpencodeFile {
  #sequence = -1;

  constructor(context: WriterContext) {
    super(context, SCHEMA);
  }

  putMessage(id: string, created: number, data: object): void {
    this.#ensureSession();
    const values = [id, this.sessionId, created, this.context.now(), JSON.stringify(data)];
    this.prepare(`INSERT INTO message VALUES (?, ?, ?, ?, ?) ${UPSERT}`).run(values);
    this.#event("message.updated.1", { info: { id, sessionID: this.sessionId, ...data } });
  }

  putPart(messageId: string, data: object, id = this.newId("prt")): string {
    const time = this.context.now();
    this.prepare(`INSERT INTO part VALUES (?, ?, ?, ?, ?, ?) ${UPSERT}`).run(
      id,
      messageId,
      this.sessionId,
      time,
      time,
      JSON.stringify(data),
    );
    this.#event("message.part.updated.1", {
      part: { id, sessionID: this.sessionId, messageID: messageId, ...data },
      time,
    });
    return id;
  }

  addTokens(input: number, output: number, cached: number): void {
    const sums =
      "tokens_input = tokens_input + ?, tokens_output = tokens_output + ?, tokens_cache_read = tokens_cache_read + ?";
    this.prepare(`UPDATE session SET ${sums}, time_updated = ? WHERE id = ?`).run(
      input,
      output,
      cached,
      this.context.now(),
      this.sessionId,
    );
  }

  setTitle(title: string): void {
    this.#ensureSession();
    this.prepare("UPDATE session SET title = ?, time_updated = ? WHERE id = ?").run(
      title,
      this.context.now(),
      this.sessionId,
    );
    this.#event("session.updated.1", { info: { id: this.sessionId, title } });
  }

  /** Copies another session's messages under new ids, with their old times. */
  copyFrom(sessionId: string): void {
    const select = "SELECT id, time_created AS created, data FROM";
    const newIds = new Map<string, string>();
    for (const message of this.prepare(`${select} message WHERE session_id = ? ORDER BY time_created, id`).all(
      sessionId,
    ) as Row[]) {
      const id = this.newId("msg");
      newIds.set(message.id, id);
      const data = JSON.parse(message.data);
      this.putMessage(id, message.created, { ...data, parentID: newIds.get(data.parentID) });
      for (const part of this.prepare(`${select} part WHERE message_id = ? ORDER BY id`).all(message.id) as Row[]) {
        this.putPart(id, JSON.parse(part.data));
      }
    }
  }

  #ensureSession(): void {
    if (this.#sequence >= 0) return;
    const { cwd, now } = this.context;
    const title = `New session - ${new Date(now()).toISOString()}`;
    this.prepare(
      `INSERT INTO session (id, project_id, slug, directory, path, title, version, agent, time_created, time_updated)
       VALUES (?, 'global', 'scripted', ?, ?, ?, '1.19.5', 'build', ?, ?)`,
    ).run(this.sessionId, cwd, cwd.slice(1), title, now(), now());
    this.#event("session.created.1", { info: { id: this.sessionId, directory: cwd, title } });
  }

  #event(type: string, fields: object): void {
    const data = JSON.stringify({ sessionID: this.sessionId, ...fields });
    this.prepare("INSERT INTO event VALUES (?, ?, ?, ?, ?)").run(
      this.newId("evt"),
      this.sessionId,
      ++this.#sequence,
      type,
      data,
    );
    this.prepare("INSERT OR REPLACE INTO event_sequence VALUES (?, ?, NULL)").run(this.sessionId, this.#sequence);
  }
}
