// Ranks the scored units. Priors, which are fixed factors on a score (weights.ts), favour definitions and production
// code, and spread the results over files.
import { compareText } from '../base/compare-text';
import type { FileRecord } from '../graph/model';
import type { SymbolKind } from '../syntax/symbols';
import type { SourceKind } from '../workspace/source-kind';
import type { SearchQuery } from './query';
import type { Scores, Scoring } from './scoring';
import { Column, UNIT_KINDS, type UnitKind } from './segment';
import type { IndexedFile, UnitRef } from './term-index';
import { PRIORS, SIGNALS } from './weights';

/** The prior for size starts at files of this many words. */
const SMALL_FILE = 100;
/** The prior for a unit's lines starts at the first of these, and grows no more after the second. */
const [SHORT_UNIT, LONG_UNIT] = [20, 200];
/** This many of a file's matches after the best one speak for it. */
const MOST_FURTHER_MATCHES = 5;

export interface SearchFilter {
  acceptsFile?: ((file: FileRecord) => boolean) | undefined;
  kind?: SymbolKind | undefined;
}

export interface RankedUnit extends UnitRef {
  /** The sum of `scores`. */
  score: number;
  scores: Scores;
}

/** Returns the best `limit` units of the given files. */
export function rank(
  scoring: Scoring,
  files: Iterable<IndexedFile>,
  query: SearchQuery,
  limit: number,
  filter: SearchFilter,
): RankedUnit[] {
  const { acceptsFile, kind } = filter;
  const ranker = new Ranker(scoring, query, kind);
  const accepted = [...files].filter(({ record }) => acceptsFile?.(record) ?? true);
  // Only the `limit` files with the highest best scores can contribute a result, so only their units are listed.
  const bestScores = Float64Array.from(accepted, (file) => ranker.bestScoreIn(file));
  const cutoffScore = bestScores.toSorted().at(-limit) ?? 0;
  return accepted
    .flatMap((file, at) =>
      bestScores[at]! > 0 && bestScores[at]! >= cutoffScore ? ranker.bestUnitsIn(file, limit) : [],
    )
    .sort(byScore)
    .slice(0, limit);
}

/** Sorts the best first. Ties go by path, so that the order in which files were indexed has no effect. */
export function byScore(a: UnitRef & { score: number }, b: UnitRef & { score: number }): number {
  return b.score - a.score || compareText(a.file.record.path, b.file.record.path) || a.unit - b.unit;
}

export function scaled(
  { file, unit, scores: { textual, semantic, functional } }: RankedUnit,
  factor: number,
): RankedUnit {
  const scores = { textual: factor * textual, semantic: factor * semantic, functional: factor * functional };
  return { file, unit, score: scores.textual + scores.semantic + scores.functional, scores };
}

export function sourcePrior(sourceKind: SourceKind, { tests, wantsExamples }: SearchQuery): number {
  const isTest = sourceKind === 'test' || sourceKind === 'fixture';
  const isMain = sourceKind === 'production' || (wantsExamples && sourceKind === 'example');
  return (isTest ? tests !== 'unmentioned' : isMain && tests !== 'wanted') ? 1 : PRIORS.otherSource;
}

type MatchVisitor = (unit: number, textual: number, semantic: number, functional: number) => void;

class Ranker {
  private readonly kindPriors: number[];

  constructor(
    private readonly scoring: Scoring,
    private readonly query: SearchQuery,
    private readonly kind: SymbolKind | undefined,
  ) {
    this.kindPriors = UNIT_KINDS.map((each) => kindPrior(each, query));
  }

  /** Allocates nothing for each unit, because a common word matches most units of a workspace. */
  bestScoreIn(file: IndexedFile): number {
    let best = 0;
    this.visitMatches(file, (_unit, textual, semantic, functional) => {
      best = Math.max(best, textual + semantic + functional);
    });
    return best;
  }

  /** Returns a file's best units. Each is discounted once for every better unit of the same file. */
  bestUnitsIn(file: IndexedFile, limit: number): RankedUnit[] {
    const all: RankedUnit[] = [];
    this.visitMatches(file, (unit, textual, semantic, functional) => {
      const score = textual + semantic + functional;
      if (score > 0) all.push({ file, unit, score, scores: { textual, semantic, functional } });
    });
    // All passages of a file have the file's id, so only the best of them is a result.
    const isPassage = ({ unit }: RankedUnit): boolean => file.segment.kind(unit) === 'passage';
    const bestPassage = all.sort(byScore).find(isPassage);
    const factor = 1 + SIGNALS.furtherMatches * furtherMatchesOf(all);
    return all
      .filter((each) => each === bestPassage || !isPassage(each))
      .slice(0, limit)
      .map((each, betterCount) => scaled(each, factor * PRIORS.sameFile ** betterCount));
  }

  private visitMatches(file: IndexedFile, visit: MatchVisitor): void {
    const { scoring, kind, query } = this;
    const { segment } = file;
    const shared = scoring.fileScoresOf(file);
    const sizeFactor = 1 + PRIORS.size * Math.log2(Math.max(1, file.length / SMALL_FILE));
    const [fileFactor, testFactor] = [
      sizeFactor * sourcePrior(file.record.sourceKind, query),
      sizeFactor * sourcePrior('test', query),
    ];
    const score = (unit: number): void => {
      const exported = segment.get(unit, Column.IsExported) ? 1 : PRIORS.unexported;
      const prior = this.kindPriors[segment.get(unit, Column.Kind)]! * exported;
      const factor =
        (query.isAction ? 1 : linesPrior(file, unit)) *
        (segment.get(unit, Column.IsInlineTest) ? testFactor : fileFactor);
      const textual = prior * scoring.textual(file, unit) + shared.textual;
      const semantic = prior * scoring.semantic(file, unit) + shared.semantic;
      visit(unit, factor * textual, factor * semantic, factor * (prior * scoring.functional(file, unit)));
    };
    let firstUnit: number | undefined;
    let hasMatch = false;
    for (let unit = 0; unit < file.resultCount; unit++) {
      if (kind && segment.kind(unit) !== kind) continue;
      firstUnit ??= unit;
      if (!scoring.matches(file, unit)) continue;
      hasMatch = true;
      score(unit);
    }
    // A file that is named for the query is a result even if nothing in it matches.
    if (!hasMatch && firstUnit !== undefined && shared.textual > 0) score(firstUnit);
  }
}

function kindPrior(kind: UnitKind, { isAction }: SearchQuery): number {
  if (kind === 'call' || kind === 'path') return 0;
  if (!isAction) return PRIORS[kind] * (kind === 'method' ? PRIORS.methodForTopic : 1);
  return PRIORS[kind] * (kind === 'function' || kind === 'method' ? 1 : PRIORS.noAction);
}

function linesPrior({ segment }: IndexedFile, unit: number): number {
  const lines = segment.get(unit, Column.End) - segment.get(unit, Column.Start) + 1;
  return lines <= SHORT_UNIT ? 1 : 1 + PRIORS.lines * Math.log2(Math.min(lines, LONG_UNIT) / SHORT_UNIT);
}

/** How near a file's next matches come to its best, from 0 to 1. `matches` has the best first. */
function furtherMatchesOf(matches: readonly RankedUnit[]): number {
  const further = matches.slice(1, 1 + MOST_FURTHER_MATCHES);
  return further.reduce((sum, { score }) => sum + (score / matches[0]!.score) ** 2, 0) / MOST_FURTHER_MATCHES;
}
