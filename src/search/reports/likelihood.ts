// Turns signals into a ranking. A unit's likelihood is that of its file among the suspects, times its own within the file.
import type { SymbolKind } from '../../syntax/symbols';
import { byScore, type RankedUnit } from '../ranking';
import type { Scores } from '../scoring';
import type { IndexedFile, UnitRef } from '../term-index';
import { unitsOf, type Evidence, type Signals, type Suspects } from './suspects';
import { SIGNAL_WEIGHTS, type Signal, type SignalWeights } from './weights';

export interface LikelyUnit extends RankedUnit {
  reasons: string[];
}

/** A score is this root of the likelihood. That itself soon falls below the three decimals that an answer has. */
const ROOT = 4;
/** A factor for each likelier unit of the same file, so that the results are not all from one file. */
const SAME_FILE = 0.85;

const WEIGHTS = Object.entries(SIGNAL_WEIGHTS) as [Signal, SignalWeights][];

export function likeliestUnits(
  suspects: Suspects,
  topScore: number,
  limit: number,
  kind: SymbolKind | undefined,
): LikelyUnit[] {
  const ranked = [...suspects.files]
    .flatMap((file) => likeliestIn(file, suspects, kind))
    .sort(byScore)
    .slice(0, limit);
  return ranked.map(({ file, unit, score: logOdds }) => {
    const score = topScore * Math.exp((logOdds - ranked[0]!.score) / ROOT);
    const evidence = [suspects.ofUnit({ file, unit }), suspects.ofFile(file)];
    const reasons = new Set(evidence.flatMap((each) => Object.values(each.reasons)));
    return { file, unit, score, scores: divided(score, evidence), reasons: [...reasons] };
  });
}

/** The greatest value of each signal in a file. */
export function signalsOfFile(file: IndexedFile, suspects: Suspects): Signals {
  const { signals, units } = suspects.ofFile(file);
  const greatest = ([signal]: [Signal, SignalWeights]): [Signal, number] => [
    signal,
    units.reduce((most, each) => Math.max(most, each.signals[signal] ?? 0), signals[signal] ?? 0),
  ];
  return Object.fromEntries(WEIGHTS.map(greatest));
}

/** The scores are logarithms of likelihoods, up to a constant. */
function likeliestIn(
  file: IndexedFile,
  suspects: Suspects,
  kind: SymbolKind | undefined,
): (UnitRef & { score: number })[] {
  const units = unitsOf(file)
    .map((ref) => ({ ...ref, score: logOddsOf(suspects.ofUnit(ref).signals, 'unit') }))
    .sort(byScore);
  const best = units[0]!.score;
  const total = best + Math.log(units.reduce((sum, { score }) => sum + Math.exp(score - best), 0));
  // Half of the way to `total`, as a file's first result also stands for the file.
  const offset = logOddsOf(signalsOfFile(file, suspects), 'file') - (best + total) / 2;
  // All passages of a file have the file's id, so only the best of them is a result.
  const bestPassage = units.find(({ unit }) => file.segment.kind(unit) === 'passage');
  return units
    .filter((each) =>
      kind ? file.segment.kind(each.unit) === kind : file.segment.kind(each.unit) !== 'passage' || each === bestPassage,
    )
    .map((each, rank) => ({ ...each, score: each.score + offset + rank * Math.log(SAME_FILE) }));
}

function logOddsOf(signals: Signals, level: 'file' | 'unit'): number {
  return WEIGHTS.reduce((sum, [signal, weights]) => sum + weights[level] * (signals[signal] ?? 0), 0);
}

/** Divides a score among the kinds of evidence, in proportion to what their signals added. */
function divided(score: number, evidence: readonly Evidence[]): Scores {
  const parts = { textual: 0, semantic: Number.EPSILON, functional: 0 };
  for (const [signal, { file, unit, kind }] of WEIGHTS)
    if (kind) for (const { signals } of evidence) parts[kind] += (file + unit) * (signals[signal] ?? 0);
  const factor = score / (parts.textual + parts.semantic + parts.functional);
  return { textual: factor * parts.textual, semantic: factor * parts.semantic, functional: factor * parts.functional };
}
