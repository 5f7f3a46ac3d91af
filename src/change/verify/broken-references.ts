// Finds the references that a change has broken.
//
// Each file that the change can affect is resolved twice: in the workspace before the change, and after it. The sites
// of the two versions are paired, and `faults.ts` judges each site by comparing it with what it was. Object literals
// are compared with their types in the same way, by `keys.ts`. What was wrong before is not reported, since resolution
// cannot see everything and the code is assumed to have worked.
import { pacer } from '../../base/pace';
import { checkingFor } from '../../frameworks/registry';
import type { SiteOutcome, WorkspaceView } from '../../graph/resolution/workspace-view';
import type { SymbolFact } from '../../syntax/symbols';
import { counterparts, trimmedLines, type Counterpart, type SitePosition } from './counterparts';
import { faultOf, isFaulty } from './faults';
import type { FileChange, ReferenceFault, WorkspaceChange } from './file-change';
import { faultOfLiteral, problemsOf } from './keys';

export interface BrokenReference {
  file: string;
  line: number;
  reason: string;
}

export interface Breakage {
  broken: BrokenReference[];
  /** The references that may be broken, unless something that cannot be seen declares their targets. */
  doubtful: BrokenReference[];
}

/** The workspace before a change and after it. */
export interface WorkspaceVersions {
  before: WorkspaceView;
  after: WorkspaceView;
  /** The two texts of each file that differs. A file that does not exist has none. */
  texts: ReadonlyMap<string, { before: string | undefined; after: string | undefined }>;
  /** The changed files, and all files whose sites may resolve differently. Sorted. */
  affected: readonly string[];
  /** The affected files, and all whose literals may have to fit another type. Sorted. */
  withImporters: () => readonly string[];
}

type LocatedFault = ReferenceFault & Pick<SitePosition, 'line' | 'name'>;

/** How many lines above a fault are searched for a sign that it is made on purpose, as in a test that expects it. */
const EXPECTED_ERROR_LINES = 2;

export async function brokenReferences(versions: WorkspaceVersions, signal?: AbortSignal): Promise<Breakage> {
  const { before, texts } = versions;
  const oldSites = new Map([...texts.keys()].map((file) => [file, before.outcomesIn(file)]));
  const change = changeOf(versions, [...oldSites.values()].flat());
  const oldProblems = new Set(
    [...texts.keys()].flatMap((file) => before.literalsIn(file).flatMap(problemsOf)).map(({ id }) => id),
  );
  const affected = new Set(versions.affected);
  const breakage: Breakage = { broken: [], doubtful: [] };
  const pace = pacer(signal);
  for (const file of versions.withImporters()) {
    await pace();
    const ofSites = affected.has(file)
      ? faultsOfSites(versions, change, file, oldSites.get(file) ?? before.outcomesIn(file))
      : [];
    for (const { line, reason, isSure } of faultsToReport(versions, file, [
      ...ofSites,
      ...faultsOfLiterals(versions, file, oldProblems),
    ]))
      breakage[isSure ? 'broken' : 'doubtful'].push({ file, line, reason });
  }
  return breakage;
}

function changeOf({ before, after, texts }: WorkspaceVersions, oldSites: SiteOutcome[]): WorkspaceChange {
  const symbolsIn = (view: WorkspaceView): SymbolFact[] => [...texts.keys()].flatMap((file) => view.symbolsIn(file));
  const [old, fresh] = [symbolsIn(before), symbolsIn(after)];
  const keptNames = new Set(fresh.map(({ name }) => name));
  const oldKeys = new Set(old.map(({ key }) => key));
  return {
    before,
    after,
    newTexts: [...texts.values()].flatMap((text) => text.after ?? []),
    removedNames: new Set(old.map(({ name }) => name).filter((name) => !keptNames.has(name))),
    addedNames: new Set(fresh.filter(({ key }) => !oldKeys.has(key)).map(({ name }) => name)),
    importedNames: new Set(oldSites.filter(({ way }) => way === 'import').map(({ name }) => name)),
    oldFaults: new Set(oldSites.filter(isFaulty).map(({ kind, name }) => `${kind} ${name}`)),
  };
}

function faultsOfSites(
  versions: WorkspaceVersions,
  change: WorkspaceChange,
  file: string,
  oldSites: SiteOutcome[],
): LocatedFault[] {
  const sites = versions.after.outcomesIn(file);
  const pairs = pairsOf(versions, file, oldSites, sites);
  let text = versions.texts.get(file)?.after;
  const fileChange: FileChange = {
    ...change,
    file,
    language: versions.after.parsedFile(file)?.language ?? '',
    oldSites,
    sites,
    pairs,
    text: () => (text ??= versions.after.project.read(file) ?? ''),
    newTypeOnlyImports: newTypeOnlyImports(versions, file),
    wasLocal: localVariableTest(versions, file, oldSites),
  };
  return sites.toSorted((a, b) => a.offset - b.offset).flatMap((site) => locatedAt(site, faultOf(site, fileChange)));
}

function faultsOfLiterals(versions: WorkspaceVersions, file: string, oldProblems: ReadonlySet<string>): LocatedFault[] {
  const literals = versions.after.literalsIn(file);
  if (!literals.some(({ expectedKeys }) => expectedKeys)) return [];
  const pairs = pairsOf(versions, file, versions.before.literalsIn(file), literals);
  const isEnforced = (): boolean =>
    checkingFor(versions.after.parsedFile(file))?.enforcesTypes?.(file, versions.after.project) ?? true;
  return literals.flatMap((literal) =>
    locatedAt(literal, faultOfLiteral(literal, pairs.get(literal)?.was, oldProblems, isEnforced)),
  );
}

/** Pairs each site or literal with its earlier version. An unchanged file has the same ones in the same order. */
function pairsOf<T extends SitePosition>(
  { texts }: WorkspaceVersions,
  file: string,
  was: T[],
  is: T[],
): Map<T, Counterpart<T>> {
  const text = texts.get(file);
  if (!text) return new Map(is.map((each, i) => [each, { was: was[i]!, isUntouched: true }]));
  return counterparts({ outcomes: was, text: text.before ?? '' }, { outcomes: is, text: text.after ?? '' });
}

function newTypeOnlyImports({ after, texts }: WorkspaceVersions, file: string): Set<string> {
  const namesIn = (text = ''): string[] => checkingFor(after.parsedFile(file))?.typeOnlyImports?.(text) ?? [];
  const old = new Set(namesIn(texts.get(file)?.before));
  return new Set(namesIn(texts.get(file)?.after).filter((name) => !old.has(name)));
}

function localVariableTest(
  { texts }: WorkspaceVersions,
  file: string,
  oldSites: SiteOutcome[],
): FileChange['wasLocal'] {
  const [oldLines, newLines] = [
    trimmedLines(texts.get(file)?.before ?? ''),
    trimmedLines(texts.get(file)?.after ?? ''),
  ];
  const keptLines = new Set(oldLines);
  const oldSiteKeys = new Set(texts.has(file) ? oldSites.map(({ name, line }) => `${name} ${oldLines[line - 1]}`) : []);
  return ({ name, line, kind }) => {
    const text = newLines[line - 1];
    return kind === 'use' && text !== undefined && keptLines.has(text) && !oldSiteKeys.has(`${name} ${text}`);
  };
}

function locatedAt({ line, name }: SitePosition, fault: ReferenceFault | undefined): LocatedFault[] {
  return fault ? [{ ...fault, line, name }] : [];
}

/** The faults by line, one for each name on a line, without those that the code says it makes on purpose. */
function faultsToReport({ after, texts }: WorkspaceVersions, file: string, faults: LocatedFault[]): LocatedFault[] {
  if (faults.length === 0) return [];
  const lines = trimmedLines(texts.get(file)?.after ?? after.project.read(file) ?? '');
  const isExpected = (line: number): boolean =>
    checkingFor(after.parsedFile(file))?.expectsError?.test(
      lines.slice(Math.max(0, line - 1 - EXPECTED_ERROR_LINES), line).join('\n'),
    ) ?? false;
  const seen = new Set<string>();
  return faults
    .toSorted((a, b) => a.line - b.line)
    .filter(({ line, name }) => !seen.has(`${line} ${name}`) && seen.add(`${line} ${name}`) && !isExpected(line));
}
