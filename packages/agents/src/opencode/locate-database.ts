import { resolve } from "node:path";
import type { Environment } from "@shepherd/base/environment";
import type { ProcessTable } from "@shepherd/system/processes/table";
import * as z from "zod";
import { type FileCache, jsonFile, realFolder } from "../shared/locate/file-cache.ts";
import type { AgentProcess } from "../shared/locate/locator.ts";
import type { Product } from "./product.ts";

const OWN_SERVER = /^--(standalone|server)(=|$)/;
const serviceFile = jsonFile(z.object({ pid: z.number() }));

const databaseIn = ({ kind, databaseVariable }: Product, folder: string, env: Environment) =>
  resolve(folder, env[databaseVariable] || `${kind}.db`);

/**
 * Finds the database to which one process's sessions go. Version 1 holds it open. Version 2 leaves it to a server that
 * panes share, which has the variables of the pane that started it and not this one's.
 */
export class DatabaseFinder {
  readonly #product: Product;
  readonly #agent: AgentProcess;
  readonly #cache: FileCache;
  readonly #processes: ProcessTable;
  /** What the process's own variables say. */
  readonly #expected: string;
  #open: string | undefined;
  #nextLookAt = 0;
  #service: { pid: number; database: string | null } | undefined;

  constructor(product: Product, agent: AgentProcess, cache: FileCache, processes: ProcessTable) {
    this.#product = product;
    this.#agent = agent;
    this.#cache = cache;
    this.#processes = processes;
    this.#expected = databaseIn(product, agent.roots[0], agent.env);
  }

  get path(): string {
    const found = this.#open ?? this.#service?.database;
    // One file keeps one name, whatever links lead to it, since the name is part of every ref.
    return found && this.#cache.stat(found)?.ino !== this.#cache.stat(this.#expected)?.ino ? found : this.#expected;
  }

  async update(): Promise<void> {
    const { process } = this.#agent;
    if (!process || this.#open) return;
    await this.#lookAtOpenFiles();
    if (!process.argv.some((word) => OWN_SERVER.test(word))) await this.#lookAtService();
  }

  /** Its open files name the database whatever channel or variable chose it. */
  async #lookAtOpenFiles(): Promise<void> {
    const { now } = this.#cache;
    if (now < this.#nextLookAt) return;
    this.#nextLookAt = now + Math.max(1000, (now - this.#agent.since) / 4);
    const files = (await Promise.all(this.#agent.pids.map((pid) => this.#processes.openFiles(pid, now)))).flat();
    const expected = realFolder(this.#expected);
    const database = new RegExp(`/${this.#product.kind}[^/]*\\.db$`);
    this.#open = files.find((path) => path === expected || database.test(path));
  }

  async #lookAtService(): Promise<void> {
    const { XDG_STATE_HOME, HOME } = this.#agent.env;
    const state = XDG_STATE_HOME || `${HOME}/.local/state`;
    const pid = this.#cache.read(`${state}/${this.#product.kind}/service.json`, serviceFile)?.pid;
    // While the server is down, its sessions are still where it put them.
    if (!pid || pid === this.#service?.pid) return;
    const [server] = await this.#processes.inspect([pid]);
    const env = (server?.argv.includes("--service") && server.env) || {};
    const folder = this.#product.homes.rootOf(env);
    this.#service = { pid, database: folder && databaseIn(this.#product, folder, env) };
  }
}
