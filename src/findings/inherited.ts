// Tells which of a review's new findings the change has only tipped over a limit, so that they fail no gate.
//
// Code is compared in chunks, whose hashes ignore local names and literals (profile/tokens.ts). The change has written as
// many of a chunk as the changed files now have more than before. So code that was moved or renamed is not new, and a
// pasted copy is.
import { sumOf } from '../base/collections';
import { sourceKindOf, type SourceKind } from '../workspace/source-kind';
import type { CodeLocation, Finding } from './finding';
import { chunkLine, chunkSize, type Profile, type RoutineProfile } from './profile/profile';

/** A change answers for a finding if it has made this share of a copy, a function, a file or a cycle. */
const REAL_SHARE = 1 / 3;
/** A function that is at least this much like an earlier one in its file is taken for a later version of that one. */
const LEAST_LIKENESS = 0.5;

/** The profiles of a changed file. One is absent if the file was added or deleted. */
export interface FileVersions {
  before?: Profile;
  after?: Profile;
}

/** For each chunk's hash, a number of tokens. */
type TokenCounts = Map<number, number>;

/** `earlier` are the findings of the base. */
export function markInherited(
  added: readonly Finding[],
  earlier: readonly Finding[],
  changed: ReadonlyMap<string, FileVersions>,
): Finding[] {
  const change = new ChangedCode(changed);
  return added.map((finding) =>
    isOfChange(finding, earlier, change)
      ? finding
      : { ...finding, isInherited: true, reason: `${finding.reason} Most of it was there before this change.` },
  );
}

function isOfChange(finding: Finding, earlier: readonly Finding[], change: ChangedCode): boolean {
  switch (finding.family) {
    case 'clone':
      return [finding, ...finding.related].some((copy) => change.shareOf(copy) >= REAL_SHARE);
    case 'complexity':
      return Math.max(change.shareOf(finding), change.shareOfComplexity(finding)) >= REAL_SHARE;
    case 'coupling':
      return change.shareOf({ file: finding.file, line_start: 1, line_end: Infinity }) >= REAL_SHARE;
    case 'cycle':
      return shareOfCycle(finding, earlier) >= REAL_SHARE;
    default:
      return true;
  }
}

/** The share of a cycle's files that were in no cycle before. One of low severity counts only towards its like. */
function shareOfCycle({ subjects, severity }: Finding, earlier: readonly Finding[]): number {
  const cycles = earlier.filter((each) => each.family === 'cycle' && (each.severity !== 'low' || severity === 'low'));
  const tangled = new Set(cycles.flatMap((each) => each.subjects.map(({ file }) => file)));
  return subjects.filter(({ file }) => !tangled.has(file)).length / subjects.length;
}

class ChangedCode {
  /** How many more tokens each chunk has than before: in each file, and in all files of one kind together. */
  private readonly gainedIn = new Map<string, TokenCounts>();
  private readonly gained = new Map<SourceKind, TokenCounts>();

  constructor(private readonly changed: ReadonlyMap<string, FileVersions>) {
    for (const [file, { before, after }] of changed) {
      const gained = tokensIn(after);
      for (const [hash, tokens] of tokensIn(before)) add(gained, hash, -tokens);
      for (const [hash, tokens] of gained) add(this.gainedAround(file), hash, tokens);
      this.gainedIn.set(file, gained);
    }
  }

  /** A copy in production code is new even if the change deletes one in a test. */
  private gainedAround(file: string): TokenCounts {
    const kind = sourceKindOf(file, '');
    return this.gained.get(kind) ?? this.gained.set(kind, new Map()).get(kind)!;
  }

  /** The share of the tokens in these lines that the change has written. */
  shareOf({ file, line_start, line_end }: CodeLocation): number {
    const profile = this.changed.get(file)?.after;
    if (!profile) return 0;
    const chunks = [...profile.chunkHashes.keys()].filter(
      (chunk) => chunkLine(profile, chunk) >= line_start && chunkLine(profile, chunk) <= line_end,
    );
    const own = tokensIn(profile, chunks);
    const written = commonTokens(own, this.gainedIn.get(file)!, this.gainedAround(file));
    return written / Math.max(1, sumOf(own.values()));
  }

  /** The share of a function's cognitive complexity that it has gained. A few tokens can add much, by nesting the rest. */
  shareOfComplexity({ file, line_start, line_end }: CodeLocation): number {
    const { before, after } = this.changed.get(file) ?? {};
    const routine = after?.routines.find(({ lineStart, lineEnd }) => lineStart === line_start && lineEnd === line_end);
    if (!before || !after || !routine) return 0;
    const own = tokensOfRoutine(after, routine);
    const [closest] = before.routines
      .map((old) => ({
        old,
        likeness: (2 * commonTokens(own, tokensOfRoutine(before, old))) / (old.tokens + routine.tokens),
      }))
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness);
    return closest ? 1 - closest.old.cognitive / Math.max(1, routine.cognitive) : 0;
  }
}

function tokensOfRoutine(profile: Profile, { firstChunk, endChunk }: RoutineProfile): TokenCounts {
  return tokensIn(
    profile,
    Array.from({ length: endChunk - firstChunk }, (_, index) => firstChunk + index),
  );
}

function tokensIn(
  profile: Profile | undefined,
  chunks: Iterable<number> = profile?.chunkHashes.keys() ?? [],
): TokenCounts {
  const counts: TokenCounts = new Map();
  if (profile) for (const chunk of chunks) add(counts, profile.chunkHashes[chunk]!, chunkSize(profile, chunk));
  return counts;
}

function commonTokens(own: TokenCounts, ...others: TokenCounts[]): number {
  return sumOf(
    [...own].map(([hash, tokens]) => Math.max(0, Math.min(tokens, ...others.map((each) => each.get(hash) ?? 0)))),
  );
}

function add(counts: TokenCounts, hash: number, tokens: number): void {
  counts.set(hash, (counts.get(hash) ?? 0) + tokens);
}
