// What every family of findings is given: one state of the graph, the settings, and each file's profile, which holds
// the measurements and hashes that were taken when the file was parsed (profile/profile.ts).
import type { FamilyName } from '../base/finding-terms';
import type { Config } from '../config/config-schema';
import { isDependency } from '../graph/edge-types';
import type { Graph } from '../graph/graph';
import type { FileRecord, GraphSymbol } from '../graph/model';
import { sourceKindAt } from '../graph/queries/file-selection';
import { isTemplate } from '../languages/registry';
import { globMatcher } from '../workspace/globs';
import { sourceKindOf } from '../workspace/source-kind';
import type { FindingTarget } from './finding';
import { isIgnored, isIgnoredInText } from './profile/ignores';
import { PROFILE, unpackProfile, type Profile, type RoutineProfile } from './profile/profile';
import { isCompiledInPlace, isMigration, scaffoldMatcher } from './unmaintained';

/** Matches the paths of other projects' code, and of build output that is checked in. */
const VENDORED = /(^|\/)(_?vendor(ed)?|third[-_]?party|dist)\//i;

export interface ProfiledFile extends FileRecord {
  profile: Profile;
  /** Whether findings are looked for in the file. Nobody edits generated code, and fixtures are odd on purpose. */
  isAnalysed: boolean;
  /** Whether its design is judged too. A migration or a scaffolded component is only checked for security. */
  isMaintained: boolean;
}

/** A cache of unpacked profiles. It cannot go stale, since a file gets a new record whenever its content changes. */
const profiles = new WeakMap<FileRecord, Profile>();

export class FindingContext {
  readonly files = new Map<string, ProfiledFile>();
  private dependentCounts?: Promise<Map<string, number>>;

  private constructor(
    readonly graph: Graph,
    readonly settings: Config['findings'],
    readonly security: Config['security'],
    /** Await this in each round of a long loop, so that the engine can do other work meanwhile. */
    readonly pace: () => Promise<void> | undefined,
  ) {}

  static async of(
    graph: Graph,
    { findings: settings, security }: Config,
    pace: FindingContext['pace'],
  ): Promise<FindingContext> {
    const context = new FindingContext(graph, settings, security, pace);
    const isLeftOut = globMatcher(settings.ignore_patterns);
    const isScaffolded = scaffoldMatcher(graph.project());
    for (const record of graph.files()) {
      const { path, sourceKind } = record;
      const profile = storedProfile(graph, record);
      const isWritten = sourceKind !== 'generated' && sourceKind !== 'fixture' && !isCompiledInPlace(graph, path);
      const isAnalysed = isWritten && !isTemplate(path) && !VENDORED.test(path) && !isLeftOut(path);
      const isMaintained = isAnalysed && !isMigration(path) && !isScaffolded(path);
      context.files.set(path, { ...record, profile, isAnalysed, isMaintained });
      await pace();
    }
    return context;
  }

  get analysedFiles(): ProfiledFile[] {
    return [...this.files.values()].filter(({ isAnalysed }) => isAnalysed);
  }

  get maintainedFiles(): ProfiledFile[] {
    return [...this.files.values()].filter(({ isMaintained }) => isMaintained);
  }

  get production(): ProfiledFile[] {
    return this.analysedFiles.filter(({ sourceKind }) => sourceKind === 'production');
  }

  /** For each file, how many other production files refer to it. */
  dependents(): Promise<Map<string, number>> {
    return (this.dependentCounts ??= countDependents(this));
  }

  /** Whether the family's findings on this line are suppressed, by a comment or because the file is not analysed. */
  isWaived(family: FamilyName, file: string, line: number): boolean {
    if (!this.files.has(file) || isTemplate(file)) return this.isWaivedInDocument(family, file, line);
    const { isAnalysed, isMaintained } = this.files.get(file)!;
    return !(family === 'security' ? isAnalysed : isMaintained) || this.hasWaiver(family, file, line);
  }

  hasWaiver(family: FamilyName, file: string, line: number): boolean {
    const profile = this.files.get(file)?.profile;
    return profile !== undefined && isIgnored(profile.ignores, family, line);
  }

  fileTarget(file: string, line = 1): FindingTarget {
    const sourceKind = this.files.get(file)?.sourceKind ?? sourceKindOf(file, '');
    return { file, key: '', symbol: null, line_start: line, line_end: line, sourceKind };
  }

  symbolTarget(symbol: GraphSymbol, shape?: number): FindingTarget {
    const { file, key, qualifiedName, lineStart, lineEnd } = symbol;
    const sourceKind = sourceKindAt(this.graph, symbol)!;
    const location = { file, key, symbol: qualifiedName, line_start: lineStart, line_end: lineEnd, sourceKind };
    return shape === undefined ? location : { ...location, shape: hex(shape) };
  }

  /**
   * Returns the target for a function or a callback. A callback has no name, so its key ends with the hash of its shape
   * in brackets, where an overload's key has its parameters.
   */
  routineTarget(file: string, { symbol, isNamed, lineStart, lineEnd, shape }: RoutineProfile): FindingTarget {
    const enclosing = this.graph.symbolsIn(file)[symbol];
    const target = enclosing ? this.symbolTarget(enclosing, shape) : { ...this.fileTarget(file), shape: hex(shape) };
    const key = isNamed ? target.key : `callback::${target.symbol ?? ''}[${hex(shape)}]`;
    return { ...target, key, line_start: lineStart, line_end: lineEnd };
  }

  /** A config file or a template has no profile. */
  private isWaivedInDocument(family: FamilyName, file: string, line: number): boolean {
    if (VENDORED.test(file) || globMatcher(this.settings.ignore_patterns)(file)) return true;
    return isIgnoredInText(this.graph.textOf(file) ?? '', family, line);
  }
}

export function storedProfile(graph: Graph, record: FileRecord): Profile {
  const profile = profiles.get(record) ?? unpackProfile(graph.attachment(record.path, PROFILE));
  profiles.set(record, profile);
  return profile;
}

/** The words for a target in a finding's title. */
export function labelOf({ key, symbol }: FindingTarget): string {
  if (!key.startsWith('callback::')) return symbol ?? 'Top-level code';
  return symbol === null ? 'A callback' : `A callback in ${symbol}`;
}

export function lengthOf({ line_start, line_end }: FindingTarget): number {
  return line_end - line_start + 1;
}

async function countDependents({ graph, files, pace }: FindingContext): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { path, sourceKind } of files.values()) {
    if (sourceKind !== 'production') continue;
    const links = graph.links(path, 'outgoing').filter(({ type }) => isDependency(type));
    for (const used of new Set(links.map(({ targetFile }) => targetFile))) {
      if (used !== path) counts.set(used, (counts.get(used) ?? 0) + 1);
    }
    await pace();
  }
  return counts;
}

function hex(hash: number): string {
  return (hash >>> 0).toString(16).padStart(8, '0');
}
