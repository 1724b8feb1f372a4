import { isDeepStrictEqual } from "node:util";
import { descriptorOf, HOME_VARIABLES } from "@shepherd/agents/kinds";
import {
  FileCache,
  type ProcessFacts,
  type ProcessTable,
  type SessionFinder,
} from "@shepherd/agents/shared/locate/index";
import { attempt } from "@shepherd/base/attempt";
import type { Environment } from "@shepherd/base/environment";
import { messageOf } from "@shepherd/base/errors";
import { processTable } from "@shepherd/system/processes";
import type { FolderEvidence } from "./evidence.ts";
import { FolderActivity } from "./folder-activity.ts";
import { type AgentInstance, instanceOf } from "./instance.ts";
import { InstanceCache } from "./instance-cache.ts";
import { locatorOf } from "./locators.ts";
import type { PaneBinding, PaneFacts } from "./pane.ts";
import { isPaneAgent } from "./pane-agent.ts";
import { type InspectedPane, inspectPane } from "./pane-evidence.ts";
import { argumentsFor, type ListedProcess, type ProcessSearch, withDescendants } from "./pane-process.ts";
import { PaneScreen, type ReadScreen } from "./pane-screen.ts";
import { bindingOf, unbound, withLateLog } from "./reasons.ts";
import { resolveBindings } from "./resolve.ts";

export type { PaneBinding, PaneFacts } from "./pane.ts";

export interface BinderOptions {
  /** The daemon's environment. */
  env: Environment;
  /** Further folders of each agent, by kind, such as those of other accounts. */
  roots: Partial<Record<string, string[]>>;
  readScreen: ReadScreen;
  /** Hears of each folder in which a pane's agent keeps its logs. */
  onLogFolder?(kind: string, path: string): void;
  processes?: ProcessTable;
  now?: () => number;
}

const KEPT_REPORTS = 2000;
const UNSUPPORTED = "Shepherd does not read the logs of this kind of agent, so only its status is shown.";

/** Goes through the machine's processes at most once for each program. */
function searchOnce(processes: ProcessTable): ProcessSearch {
  const searches = new Map<RegExp, Promise<ProcessFacts[]>>();
  return (program) => {
    const found = searches.get(program) ?? processes.search((argv) => argumentsFor(program, argv) !== null);
    searches.set(program, found);
    return found;
  };
}

/** Gives each pane its own log or none. It gathers the evidence, and `resolveBindings` decides. */
export class Binder {
  readonly #options: Required<BinderOptions>;
  readonly #cache = new FileCache();
  readonly #instances: InstanceCache;
  readonly #reportedSince = new Map<string, { pid: number; startedAt: number }>();
  /** These outlast the agents' processes, whose environments said where to look. */
  #finders = new Map<string, SessionFinder>();
  #folders = new Map<string, FolderActivity>();

  constructor(options: BinderOptions) {
    this.#options = {
      processes: processTable(["HOME", ...HOME_VARIABLES]),
      now: Date.now,
      onLogFolder() {},
      ...options,
    };
    this.#instances = new InstanceCache(this.#options.processes);
  }

  /** Called when a log has changed in a folder where a pane may have moved to another session. */
  get hasNews(): boolean {
    return this.#cache.hasChanges;
  }

  /**
   * One round of binding. It takes every live agent at once, because one pane's claim rules out another's, and calls
   * must not overlap. An answer that has not changed is `previous` itself. For `absent` agents, which Herdr no longer
   * shows, it answers only if the log of the session that each already had has since appeared.
   */
  async bind(panes: PaneFacts[], absent: PaneFacts[] = []): Promise<Map<string, PaneBinding>> {
    const now = this.#options.now();
    this.#cache.beginRound(now);
    const answers = new Map<string, PaneBinding>();
    const fail = ({ agentId, previous }: PaneFacts, error: unknown) => {
      const why = `Its log could not be looked for: ${messageOf(error)}`;
      answers.set(agentId, previous ?? unbound("lookup_failed", why));
      return null;
    };
    const supported = panes.filter(({ kind }) => descriptorOf(kind));
    for (const { previous } of supported) this.#noteReport(previous);
    const search = searchOnce(this.#options.processes);
    await this.#instances.update(supported, now, (pane, listed, before) =>
      this.#instanceOf(pane, listed, before, search).catch((error) => fail(pane, error)),
    );

    const inspected: InspectedPane[] = [];
    for (const facts of supported) {
      const instance = this.#instances.get(facts.agentId);
      const pane = instance && (await this.#inspect(facts, instance).catch((error) => fail(facts, error)));
      if (pane) inspected.push(pane);
    }
    const resolutions = resolveBindings(await this.#evidenceByFolder(inspected, now, search), now);
    for (const pane of inspected) {
      const resolution = resolutions.get(pane.facts.agentId);
      if (resolution) answers.set(pane.facts.agentId, bindingOf(pane, resolution));
    }
    for (const { agentId, previous } of panes) {
      const answer = answers.get(agentId) ?? unbound("unsupported_agent", UNSUPPORTED);
      answers.set(agentId, previous && isDeepStrictEqual(answer, previous) ? previous : answer);
    }

    const finders = this.#finders;
    this.#finders = new Map(inspected.map(({ facts, instance }) => [facts.agentId, instance.finder]));
    for (const { agentId, previous } of absent) {
      const finder = finders.get(agentId);
      if (finder) this.#finders.set(agentId, finder);
      const late = finder && previous && attempt(() => withLateLog(previous, finder));
      if (late) answers.set(agentId, late);
    }
    return answers;
  }

  /** False when the evidence shows that this process, of the pane's kind, is not the pane's own agent. */
  async isPaneAgent(pid: number, pane: PaneFacts): Promise<boolean> {
    const descriptor = descriptorOf(pane.kind);
    return descriptor !== undefined && isPaneAgent(pid, descriptor.program, pane, this.#options.processes);
  }

  close(): void {
    this.#cache.close();
  }

  /** Notes which instance each report was made for, to recognise one that a later instance in that terminal inherits. */
  #noteReport(previous: PaneBinding | null): void {
    const report = previous?.memory?.report;
    if (!report || !previous.process) return;
    this.#reportedSince.set(report, previous.process);
    const [oldest = ""] = this.#reportedSince.keys();
    if (this.#reportedSince.size > KEPT_REPORTS) this.#reportedSince.delete(oldest);
  }

  async #instanceOf(
    pane: PaneFacts,
    listed: ListedProcess[],
    before: AgentInstance | undefined,
    search: ProcessSearch,
  ) {
    const descriptor = descriptorOf(pane.kind);
    if (!descriptor) return null;
    const { env, roots, processes } = this.#options;
    const locator = await locatorOf(descriptor);
    const instance = instanceOf(pane, locator, await withDescendants(locator, listed, search), before, {
      env,
      roots: roots[pane.kind] ?? [],
      cache: this.#cache,
      processes,
      reportedSince: this.#reportedSince,
    });
    const {
      env: own,
      roots: [root],
    } = instance.agentProcess;
    if (instance !== before) this.#options.onLogFolder(pane.kind, locator.logFolderOf?.(own) ?? root);
    return instance;
  }

  #inspect(facts: PaneFacts, instance: AgentInstance): Promise<InspectedPane> {
    const { agentId } = facts;
    const read = () => this.#options.readScreen(agentId);
    const screen = this.#cache.shared(`screen ${agentId}`, () => new PaneScreen(read, this.#cache));
    return inspectPane(facts, instance, screen, this.#cache);
  }

  #evidenceByFolder(all: InspectedPane[], now: number, search: ProcessSearch): Promise<FolderEvidence[]> {
    const before = this.#folders;
    this.#folders = new Map();
    const groups = Map.groupBy(all, ({ facts, evidence }) => `${facts.kind} ${evidence.folder}`);
    return Promise.all(
      Array.from(groups, async ([key, panes]) => {
        const activity = before.get(key) ?? new FolderActivity();
        this.#folders.set(key, activity);
        const candidates = await activity.candidates(panes, now, search).catch(() => []);
        // The screens are read after the logs, so that each shows at least what its own log held.
        const withScreen = async ({ evidence, facts, instance, screen }: InspectedPane) => ({
          ...evidence,
          screen: await screen.evidenceFor(evidence, facts, instance, candidates),
        });
        return { panes: await Promise.all(panes.map(withScreen)), candidates };
      }),
    );
  }
}
