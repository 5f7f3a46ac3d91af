// One open workspace. `Engine` puts together the graph, the indexer that keeps it up to date, and the services that use
// it. Each part is given a narrow view of the engine, and none of them imports this file.
import { basename } from 'node:path';
import { buildId } from '../base/build';
import type { LoadedConfig } from '../config/config';
import { Graph } from '../graph/graph';
import type { Emit, WorkspaceEvent } from '../index/events';
import { IndexSaver } from '../index/index-saver';
import { Indexer } from '../index/indexer';
import type { JobResult } from '../index/jobs';
import type { LiveIndex } from '../index/live-index';
import { extractFacts, parseForIndex } from '../index/parse-text';
import { SavedIndex } from '../index/saved-index';
import { SharedTrust } from '../index/trust';
import { WorkerPool } from '../index/worker-pool';
import { Knowledge } from '../knowledge/knowledge';
import { manifestWarnings } from '../languages/manifest-warnings';
import { CodeSearch } from '../search/code-search';
import { releaseReplacedFiles } from '../storage/writing/displaced-saves';
import { undoInterruptedWrite, writeWarnings } from '../storage/writing/writing';
import type { FileFacts } from '../syntax/facts';
import { enclosingCheckout } from '../workspace/checkout';
import { readWorkspaceSource } from '../workspace/files';
import { RepositoryGuard } from '../workspace/repository-guard';
import { Intents } from './intents';
import { SearchHistory } from './search-history';
import { Triage } from './triage';
import { Workflows } from './workflows';

const WITHOUT_GIT =
  'Git is not run, as the workspace is not trusted. Findings are ranked without history, and a tracked file that .gitignore matches is left out.';

export interface EngineOptions {
  /** The workspace's absolute path, with all links resolved. */
  root: string;
  configFile?: string;
  /**
   * If true, nothing is watched until `indexer.keepCurrent` is called, and the disk is read only when an update is
   * asked for. No git is run either until a client that trusts the workspace has joined.
   */
  isOnDemand?: boolean;
}

export class Engine implements LiveIndex {
  readonly root: string;
  readonly trust: SharedTrust;
  readonly indexer: Indexer;
  readonly search: CodeSearch;
  readonly searchHistory: SearchHistory;
  readonly triage: Triage;
  readonly intents: Intents;
  readonly knowledge: Knowledge;
  readonly workflows: Workflows;
  /** The files with unsaved changes, by the editor that holds them. */
  readonly unsaved = new Map<object, string[]>();

  private readonly listeners = new Set<Emit>();
  private readonly saver: IndexSaver;
  /** The cache of `brokenManifests`, with the indexer's count of writes at which it was computed. */
  private manifests = { writes: -1, warnings: [] as string[] };

  /** Loads the saved index if there is an intact one. Unless `isOnDemand`, it then starts to catch up with the disk. */
  static async open(options: EngineOptions): Promise<Engine> {
    await undoInterruptedWrite(options.root);
    const pool = new WorkerPool();
    const savedIndex = new SavedIndex(options.root, options.configFile, buildId());
    const host = {
      read: (path: string) => readWorkspaceSource(options.root, path),
      extract: (path: string, text: string) => extractFacts(pool, path, text),
    };
    const graph = await savedIndex
      .read()
      .then((bytes) => Graph.open(host, bytes))
      .catch(() => Graph.open(host));
    return new Engine(options, graph, pool, savedIndex);
  }

  private constructor(
    options: EngineOptions,
    readonly graph: Graph,
    private readonly pool: WorkerPool,
    savedIndex: SavedIndex,
  ) {
    this.root = options.root;
    this.trust = new SharedTrust(!options.isOnDemand);
    this.indexer = new Indexer({ ...options, graph, pool, trust: this.trust, emit: (event) => this.emit(event) });
    this.saver = new IndexSaver(graph, this.indexer, savedIndex);
    this.search = new CodeSearch(this.root, graph);
    this.searchHistory = new SearchHistory(this.root, this.search, this.trust);
    this.triage = new Triage(this);
    this.intents = new Intents(this, () => this.emit({ type: 'intents' }));
    this.triage.pinWith(() => this.intents.all().map(({ runId }) => runId));
    this.knowledge = new Knowledge(this.root, graph, () => this.guard());
    this.workflows = new Workflows(this, (run) => this.emit({ type: 'workflow', run }));
    if (!options.isOnDemand) this.indexer.keepCurrent();
  }

  get config(): LoadedConfig {
    return this.indexer.config;
  }

  /**
   * Makes the guard that checks a path which the repository has chosen before it is read. It caches the ignore rules,
   * so use it for one call only.
   */
  guard(): RepositoryGuard {
    return new RepositoryGuard(this.root, this.indexer.rules);
  }

  get projectName(): string {
    return this.config.values.project_name ?? basename(this.root);
  }

  /** The files with unsaved changes in any editor. */
  get unsavedFiles(): Set<string> {
    return new Set([...this.unsaved.values()].flat());
  }

  /** Everything that is wrong or degraded at present. Every answer carries these warnings. */
  get warnings(): string[] {
    const { failure, watchFailure } = this.indexer;
    return [
      ...writeWarnings(this.root),
      ...this.config.problems,
      ...(!this.trust.mayRunGit && enclosingCheckout(this.root) ? [WITHOUT_GIT] : []),
      ...(failure ? [`The index is not up to date: ${failure}`] : []),
      ...(watchFailure ? [`Changes are not watched, so each call checks every file: ${watchFailure}`] : []),
      ...this.graph.warnings,
      ...this.brokenManifests(),
      ...this.triage.warnings,
      ...this.saver.warnings,
    ];
  }

  /** Returns the warnings about manifests that do not parse. They are cached until the graph changes. */
  private brokenManifests(): string[] {
    const { writes } = this.indexer;
    if (this.manifests.writes !== writes) this.manifests = { writes, warnings: manifestWarnings(this.graph.project()) };
    return this.manifests.warnings;
  }

  /** Returns the function that stops listening. */
  listen(listener: Emit): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  factsOf(path: string, text: string): Promise<FileFacts> {
    return extractFacts(this.pool, path, text);
  }

  parse(path: string, text: string): Promise<JobResult> {
    return parseForIndex(this.pool, path, text, this.config.limits);
  }

  /** Writes the graph to the cache folder if it has changed. A failure becomes one of the `warnings`. */
  save(): Promise<void> {
    return this.saver.save();
  }

  async close(): Promise<void> {
    await this.workflows.cancel();
    await this.indexer.close();
    releaseReplacedFiles(this.root);
    await this.save();
    await this.pool.close();
    this.graph.close();
  }

  private emit(event: WorkspaceEvent): void {
    if (event.type === 'changed') {
      this.saver.saveLater();
      // If this fails, the intent only expires sooner.
      this.intents.noteChanges(event.files).catch(() => undefined);
    }
    for (const listener of this.listeners) listener(event);
  }
}
