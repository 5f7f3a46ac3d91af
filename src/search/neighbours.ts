// Scores symbols by their neighbours in the graph: their callers, and the methods that they override. The edges are
// followed at query time, so that saving a file never changes another file's segment.
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { byScore } from './ranking';
import type { Scoring } from './scoring';
import { Column } from './segment';
import type { UnitRef, TermIndex } from './term-index';
import { SIGNALS } from './weights';
import { nameTerm } from './words';

/** Only the best calls are followed. Each costs a look-up in the graph, and weaker ones hardly change the ranking. */
const MOST_CALLS = 30;
/** A method with more overriders than this is a general hook, and its docs say little of any one of them. */
const MOST_OVERRIDERS = 20;
/** A method that has no more namesakes than this gains in full from its callers. */
const FEW_NAMESAKES = 3;

type ScoredCall = UnitRef & { score: number };

/** Passes the match of each call on to the symbol that it resolves to. A symbol gains from its best call only. */
export function scoreCallers(graph: Graph, index: TermIndex, scoring: Scoring): void {
  const scoredCallees = new Set<string>();
  for (const call of bestCalls(scoring)) {
    const callee = graph.calleeAt(call.file.record.path, call.file.segment.get(call.unit, Column.Start));
    if (!callee || scoredCallees.has(callee.id)) continue;
    scoredCallees.add(callee.id);
    scoring.add(unitRefOf(graph, index, callee), 'semantic', call.score * certaintyOf(callee, index), call);
  }
}

/**
 * A file's calls are pooled by the callee's name, and followed from the first. The words around calls of a `save` that
 * many classes have are then mostly about the others.
 */
function certaintyOf({ kind, name }: GraphSymbol, index: TermIndex): number {
  if (kind !== 'method') return 1;
  let namesakes = 0;
  index.visit(nameTerm(name), ({ segment }, slot) => (namesakes += segment.postingsOf(slot).length));
  return Math.min(1, Math.sqrt(FEW_NAMESAKES / namesakes));
}

/** Returns the best-scoring `call` units, which lie between the results and the last unit of each file. */
function bestCalls(scoring: Scoring): ScoredCall[] {
  const calls: ScoredCall[] = [];
  let cutoffScore = 0;
  for (const file of scoring.files) {
    for (let unit = file.resultCount; unit < file.segment.unitCount - 1; unit++) {
      const score = scoring.matches(file, unit) ? SIGNALS.callers * scoring.semantic(file, unit) : 0;
      if (score === 0 || score < cutoffScore || calls.push({ file, unit, score }) < 2 * MOST_CALLS) continue;
      // The list has grown to twice the limit, so it is cut back. A later call must reach the worst score that is kept.
      calls.sort(byScore).length = MOST_CALLS;
      cutoffScore = calls.at(-1)!.score;
    }
  }
  return calls.sort(byScore).slice(0, MOST_CALLS);
}

/** Lets a method without docs be found by the docs of the method that it overrides. Returns the units that gained. */
export function scoreOverriders(
  graph: Graph,
  index: TermIndex,
  scoring: Scoring,
  bases: readonly UnitRef[],
): UnitRef[] {
  const gained = new Map<string, UnitRef>();
  for (const { file, unit } of bases) {
    const base = file.segment.kind(unit) === 'method' ? graph.symbolsIn(file.record.path)[unit] : undefined;
    const overriders = base?.doc ? graph.overridersOf(base.id) : [];
    for (const id of overriders.length <= MOST_OVERRIDERS ? overriders : []) {
      const overrider = graph.symbol(id);
      if (!overrider || overrider.doc || gained.has(id)) continue;
      const unitRef = unitRefOf(graph, index, overrider);
      // The overrider has already scored for the name that the two share, so it gains only the difference.
      const gain = SIGNALS.inherited * (scoring.textual(file, unit) - scoring.textual(unitRef.file, unitRef.unit));
      if (gain <= 0) continue;
      gained.set(id, unitRef);
      scoring.add(unitRef, 'semantic', gain, `it overrides ${base!.qualifiedName}, whose docs match`);
    }
  }
  return [...gained.values()];
}

function unitRefOf(graph: Graph, index: TermIndex, symbol: GraphSymbol): UnitRef {
  return {
    file: index.byPath.get(symbol.file)!,
    unit: graph.symbolsIn(symbol.file).findIndex(({ id }) => id === symbol.id),
  };
}
