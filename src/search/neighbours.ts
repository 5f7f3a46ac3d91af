// What a symbol's neighbours in the graph say of it. The edges are followed at the query, so that a save never has to
// change another file's evidence.
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { byScore } from './ranking';
import type { Scoring } from './scoring';
import { Column } from './segment';
import type { Place, TermIndex } from './term-index';
import { SIGNALS } from './weights';

/** Each costs a look-up in the graph, and a weaker match would hardly change the ranking. */
const MOST_CALLS = 30;
/** A method with more overriders than this is a general hook, and its docs say little of any one of them. */
const MOST_OVERRIDERS = 20;

type Call = Place & { score: number };

/** Passes the match of each call on to the symbol that it resolves to. A symbol gains from its best call only. */
export function scoreCallers(graph: Graph, index: TermIndex, scoring: Scoring): void {
  const spokenFor = new Set<string>();
  for (const call of bestCalls(scoring)) {
    const callee = graph.calleeAt(call.file.record.path, call.file.segment.get(call.unit, Column.Start));
    if (!callee || spokenFor.has(callee.id)) continue;
    spokenFor.add(callee.id);
    scoring.add(placeOf(graph, index, callee), 'semantic', call.score, call);
  }
}

function bestCalls(scoring: Scoring): Call[] {
  const calls: Call[] = [];
  let least = 0;
  for (const file of scoring.files) {
    for (let unit = file.results; unit < file.segment.unitCount - 1; unit++) {
      const score = scoring.matches(file, unit) ? SIGNALS.callers * scoring.semantic(file, unit) : 0;
      if (score === 0 || score < least || calls.push({ file, unit, score }) < 2 * MOST_CALLS) continue;
      calls.sort(byScore).length = MOST_CALLS;
      least = calls.at(-1)!.score;
    }
  }
  return calls.sort(byScore).slice(0, MOST_CALLS);
}

/** Lets a method without docs be found by those of the method that it overrides. Gives those that gained. */
export function scoreOverriders(graph: Graph, index: TermIndex, scoring: Scoring, bases: readonly Place[]): Place[] {
  const gained = new Map<string, Place>();
  for (const { file, unit } of bases) {
    const base = file.segment.kind(unit) === 'method' ? graph.symbolsIn(file.record.path)[unit] : undefined;
    const overriders = base?.doc ? graph.overridersOf(base.id) : [];
    for (const id of overriders.length <= MOST_OVERRIDERS ? overriders : []) {
      const overrider = graph.symbol(id);
      if (!overrider || overrider.doc || gained.has(id)) continue;
      const place = placeOf(graph, index, overrider);
      // It has the same name, and has had its due for that.
      const gain = SIGNALS.inherited * (scoring.textual(file, unit) - scoring.textual(place.file, place.unit));
      if (gain <= 0) continue;
      gained.set(id, place);
      scoring.add(place, 'semantic', gain, `it overrides ${base!.qualifiedName}, whose docs match`);
    }
  }
  return [...gained.values()];
}

function placeOf(graph: Graph, index: TermIndex, symbol: GraphSymbol): Place {
  return {
    file: index.byPath.get(symbol.file)!,
    unit: graph.symbolsIn(symbol.file).findIndex(({ id }) => id === symbol.id),
  };
}
