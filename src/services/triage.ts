// Computes and caches the findings of a workspace, for its present state and for a base to compare that with. The
// findings of one state are a run. A run whose id is given to a client is saved, so that it can be read again.
import { messageOf, PlumblineError } from '../base/errors';
import { SerialQueue } from '../base/serial-queue';
import { enabledFamilies, findingsOf } from '../findings/analysis';
import { BASELINE_PATH, parseBaseline, type Baseline } from '../findings/baseline';
import { cloneFindings } from '../findings/clones/clones';
import { FindingContext, storedProfile } from '../findings/context';
import { skippedFiles } from '../findings/coverage';
import type { DetectedFinding, Finding } from '../findings/finding';
import { markInherited, type FileVersions } from '../findings/inherited';
import { matchFindings } from '../findings/matching';
import type { Profile } from '../findings/profile/profile';
import { healthWithin, type FindingsComparison, type FindingsRun } from '../findings/run';
import { cloneSiblings, type CloneSibling } from '../findings/siblings';
import { waiverErrorsOf } from '../findings/waiver-errors';
import { churnOf } from '../git/churn';
import type { GraphNode } from '../graph/queries/nodes';
import { withBaseGraph, type BaseTexts } from '../index/base-graph';
import { snapshotOf, withGraphSnapshot, type GraphSnapshot } from '../index/graph-snapshot';
import type { LiveIndex } from '../index/live-index';
import type { SharedTrust } from '../index/trust';
import { loadRun, MOST_RUNS, saveRun } from '../storage/saved-runs';
import { headCommit } from '../workspace/checkout';
import { entryAt, hashOf } from '../workspace/files';
import type { RepositoryGuard } from '../workspace/repository-guard';
import { RunIds } from './run-id';

type StateFindings = Pick<FindingsRun, 'files' | 'skipped' | 'families' | 'findings' | 'waiverErrors'>;
/** The profile of each file is kept with a base, to tell how much of a finding a change has written. */
type BaseFindings = StateFindings & { profiles: Map<string, Profile> };

interface TriagedWorkspace extends LiveIndex {
  readonly trust: Pick<SharedTrust, 'mayRunGit'>;
  guard(): RepositoryGuard;
}

export class Triage {
  private readonly ids: RunIds;
  /** The functions given to `pinWith`. */
  private readonly pins: (() => Iterable<string>)[] = [];
  private latest?: FindingsRun;
  private saveFailure?: string;
  private lastKept?: FindingsRun;
  private lastClones?: { revision: number; settings: object; findings: DetectedFinding[] };
  private lastBase?: { key: string; analysis: BaseFindings };
  /** How often each file has changed lately, which ranks the findings. It is cached until `HEAD` moves. */
  private churn?: { commit: string | undefined; counts: Promise<Map<string, number>> };
  /** Analyses run one at a time. Callers that wait mostly want the same run, and then find it cached. */
  private readonly queue = new SerialQueue();

  constructor(private readonly workspace: TriagedWorkspace) {
    this.ids = new RunIds(workspace.root);
  }

  get warnings(): string[] {
    const baseline = this.latest?.baseline.state === 'damaged' ? this.baseline() : undefined;
    return [
      ...(baseline?.state === 'damaged'
        ? [`${baseline.problem} It is left as it is, and every finding counts as new.`]
        : []),
      ...(this.saveFailure ? [`Runs cannot be saved, so only the latest can be read: ${this.saveFailure}`] : []),
    ];
  }

  /** Returns the run of the present state. Calling this inside `indexer.betweenUpdates` would deadlock. */
  present(signal?: AbortSignal): Promise<FindingsRun> {
    return this.queue.run(() => withGraphSnapshot(this.workspace, signal, (snapshot) => this.analyzePresent(snapshot)));
  }

  /** Returns the id that a run of the present state has, without analysing anything. */
  state(): Promise<string> {
    const { graph, config, trust } = this.workspace;
    return this.ids.of(graph, config, trust.mayRunGit);
  }

  /**
   * Saves the run so that `saved` finds it, and returns its id. If the cache folder cannot be written, the run stays
   * readable only until the next one is kept.
   */
  async keep(run: FindingsRun): Promise<string> {
    if (run === this.lastKept && !this.saveFailure) return run.id;
    this.lastKept = run;
    this.saveFailure = await saveRun(
      this.workspace.root,
      run.id,
      run,
      new Set(this.pins.flatMap((ids) => [...ids()])),
    ).then(() => undefined, messageOf);
    return run.id;
  }

  saved(id: string): FindingsRun {
    const run = [this.lastKept, this.latest].find((each) => each?.id === id) ?? loadRun(this.workspace.root, id);
    if (run) return run as FindingsRun;
    throw new PlumblineError(
      'RUN_NOT_FOUND',
      `There is no run ${JSON.stringify(id.slice(0, 100))}; only the last ${MOST_RUNS} are kept. Leave the id out for the present state.`,
    );
  }

  /** Protects runs from removal. `ids` is called at each save, and returns the ids of the runs that must stay. */
  pinWith(ids: () => Iterable<string>): void {
    this.pins.push(ids);
  }

  /** Returns the findings that were added and resolved since a base, and the health of `folder` before and after. */
  async compare(
    base: BaseTexts,
    signal?: AbortSignal,
    folder = '',
  ): Promise<FindingsComparison & { run: FindingsRun }> {
    const run = await this.present(signal);
    const earlier =
      base.size === 0 ? { ...run, profiles: new Map<string, Profile>() } : await this.analyzeBase(base, signal);
    // A file has changed meanwhile, so both sides are analysed again.
    if (!earlier) return this.compare(base, signal, folder);
    const { graph } = this.workspace;
    const { added, resolved } = matchFindings(earlier.findings, run.findings, graph);
    const versionsOf = (path: string): [string, FileVersions] => {
      const record = graph.file(path);
      return [path, { before: earlier.profiles.get(path), after: record && storedProfile(graph, record) }];
    };
    const judged = markInherited(added, earlier.findings, new Map([...base.keys()].map(versionsOf)));
    return {
      run,
      added: judged.map((finding) => ({ ...finding, novelty: 'new' })),
      resolved: resolved.map((finding) => ({ ...finding, novelty: 'known' })),
      before: healthWithin(earlier, folder),
      after: healthWithin(run, folder),
    };
  }

  /** Finds the clones of the changed symbols, which is much cheaper than a run. Returns none while indexing goes on. */
  async cloneSiblings(changed: readonly GraphNode[], signal?: AbortSignal): Promise<CloneSibling[]> {
    const { values } = this.workspace.config;
    const settings = values.findings;
    if (!this.isIndexed || changed.length === 0 || !enabledFamilies(settings).includes('clone')) return [];
    return withGraphSnapshot(this.workspace, signal, async ({ graph, revision, pace, confirm }) => {
      if (this.lastClones?.revision !== revision || this.lastClones.settings !== settings) {
        const findings = await cloneFindings(await FindingContext.of(graph, values, pace));
        confirm();
        this.lastClones = { revision, settings, findings };
      }
      return cloneSiblings(graph, this.lastClones.findings, changed);
    });
  }

  /** False while the index is incomplete, when clones and dead code cannot be judged. */
  get isIndexed(): boolean {
    return this.workspace.indexer.progress.status.state === 'ready';
  }

  baseline(): Baseline {
    if (!entryAt(`${this.workspace.root}/${BASELINE_PATH}`)) return { state: 'absent', findings: [] };
    try {
      return parseBaseline(this.workspace.guard().readText(BASELINE_PATH));
    } catch {
      return { state: 'damaged', findings: [], problem: `${BASELINE_PATH} cannot be read.` };
    }
  }

  private async analyzePresent(snapshot: GraphSnapshot): Promise<FindingsRun> {
    const { graph } = snapshot;
    const { root, config } = this.workspace;
    const { mayRunGit } = this.workspace.trust;
    const state = await this.ids.of(graph, config, mayRunGit);
    const known = this.latest?.id === state ? this.latest : (loadRun(root, state) as FindingsRun | undefined);
    if (known) return (this.latest = known);
    const { findings: accepted, ...baseline } = this.baseline();
    const analysis = await this.analyze(snapshot, mayRunGit);
    const added = new Set(matchFindings(accepted, analysis.findings, graph).added);
    const findings = analysis.findings.map((each): Finding => (added.has(each) ? each : { ...each, novelty: 'known' }));
    return (this.latest = { ...analysis, id: state, state, findings, baseline });
  }

  /**
   * Analyses a base. The last result is cached, because the base stays the same while someone edits. Returns undefined
   * if a file changed before the graph could be copied, since the base would then be mixed with that change.
   */
  private async analyzeBase(base: BaseTexts, signal?: AbortSignal): Promise<BaseFindings | undefined> {
    const { graph, config } = this.workspace;
    const { revision } = graph;
    const { mayRunGit } = this.workspace.trust;
    const files = new Map<string, string | undefined>([
      ...graph.otherFiles().map(({ path, stamp }) => [path, stamp] as const),
      ...graph.files().map(({ path, hash }) => [path, hash] as const),
    ]);
    for (const [path, text] of base) files.set(path, text === undefined ? text : hashOf(text));
    const key = hashOf(JSON.stringify([config.values, mayRunGit, [...files].filter(([, hash]) => hash).sort()]));
    if (this.lastBase?.key === key) return this.lastBase.analysis;
    const analysis = await withBaseGraph(
      this.workspace,
      base,
      async (copy, copiedAt) => {
        if (copiedAt !== revision) return undefined;
        const findings = await this.analyze(snapshotOf(copy, copiedAt, signal), mayRunGit);
        return { ...findings, profiles: new Map(copy.files().map((file) => [file.path, storedProfile(copy, file)])) };
      },
      signal,
    );
    if (analysis) this.lastBase = { key, analysis };
    return analysis;
  }

  private async analyze({ graph, pace, confirm }: GraphSnapshot, mayRunGit: boolean): Promise<StateFindings> {
    const [context, churn] = await Promise.all([
      FindingContext.of(graph, this.workspace.config.values, pace),
      mayRunGit ? this.recentChurn() : new Map<string, number>(),
    ]);
    const findings = await findingsOf(context, churn);
    confirm();
    const files = [...context.files.values()].map(
      ({ path, hash, language, sourceKind, lines, syntaxErrors, isAnalysed }) => {
        return { path, hash, language, sourceKind, lines, syntaxErrors, isLeftOut: !isAnalysed };
      },
    );
    return {
      files,
      skipped: skippedFiles(graph, this.workspace.root, context.settings),
      families: enabledFamilies(context.settings),
      findings,
      waiverErrors: waiverErrorsOf(context),
    };
  }

  private recentChurn(): Promise<Map<string, number>> {
    const commit = headCommit(this.workspace.root);
    if (!this.churn || this.churn.commit !== commit) this.churn = { commit, counts: churnOf(this.workspace.root) };
    return this.churn.counts;
  }
}
