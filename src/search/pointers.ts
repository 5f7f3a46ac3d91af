// Scores the code that a query points at directly: by a whole name, by quoting a message, by a file and a line, or
// by a route.
import type { Graph } from '../graph/graph';
import { formatRoute } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';
import { Field } from './fields';
import { fileAt } from './printed-paths';
import type { SearchQuery } from './query';
import type { Scoring } from './scoring';
import { Column, fieldOf, unitOf } from './segment';
import type { IndexedFile, UnitRef, TermIndex } from './term-index';
import { FIT, SIGNALS } from './weights';
import { MARK, nameTerm } from './words';

/** At most this many names, and this many stack frames, of a long query are used. */
const MOST_POINTERS = 32;
/** At most this many of a query's pairs of adjacent words are looked up in strings. */
const MOST_PAIRS = 500;
/** A match with a file's name counts for this share of a match with a symbol's. */
const FILE_NAME_SHARE = 1 / 3;

export function scorePointers(query: SearchQuery, index: TermIndex, scoring: Scoring): void {
  scoreNames(query, index, scoring);
  scoreMessages(query, index, scoring);
  scorePlaces(query, index, scoring);
}

export function scoreHandlers(graph: Graph, routes: readonly Route[], index: TermIndex, scoring: Scoring): void {
  const seen = new Set<number>();
  for (const route of routes.slice(0, MOST_POINTERS)) {
    const ref = handlerUnitOf(route, graph, index);
    if (!ref || seen.has(ref.file.firstUnit + ref.unit)) continue;
    seen.add(ref.file.firstUnit + ref.unit);
    const matchWeight = SIGNALS.route * Math.max(1, scoring.fullWeight);
    scoring.add(ref, 'functional', matchWeight, `it handles ${formatRoute(route)}`);
  }
}

/** A handler without a name is found as the code around its registration. */
export function handlerUnitOf(route: Route, graph: Graph, index: TermIndex): UnitRef | undefined {
  const handler = graph.symbol(route.handler);
  const file = index.byPath.get(handler?.file ?? route.handler);
  if (!file) return undefined;
  const unit = handler ? graph.symbolsIn(handler.file).indexOf(handler) : (innermostAt(file, route.line) ?? 0);
  return unit < file.resultCount ? { file, unit } : undefined;
}

function scoreNames(query: SearchQuery, index: TermIndex, scoring: Scoring): void {
  const weight = query.isName ? SIGNALS.exactName : SIGNALS.quotedName;
  for (const name of query.names.slice(0, MOST_POINTERS)) {
    const fits = new Map([[nameTerm(inOtherCase(name)), FIT.otherCase]]).set(nameTerm(name), 1);
    for (const [term, fit] of fits) {
      const matchWeight = weight * index.rarity(term).unit;
      index.visit(term, (file, slot) => {
        for (const posting of file.segment.postingsOf(slot)) {
          const share = fieldOf(posting) === Field.FileName ? FILE_NAME_SHARE : fit;
          scoring.add({ file, unit: unitOf(posting) }, 'textual', matchWeight * share, 'the query has its whole name');
        }
      });
    }
  }
}

function scoreMessages(query: SearchQuery, index: TermIndex, scoring: Scoring): void {
  const found = new Map<number, UnitRef & { pairs: number; matchWeight: number }>();
  for (const pair of query.pairs.slice(0, MOST_PAIRS)) {
    const term = MARK.pair + pair.term;
    const { unit: rarity } = index.rarity(term);
    index.visit(term, (file, slot) => {
      for (const posting of file.segment.postingsOf(slot)) {
        if (fieldOf(posting) !== Field.String) continue;
        const unit = unitOf(posting);
        const { pairs = 0, matchWeight = 0 } = found.get(file.firstUnit + unit) ?? {};
        found.set(file.firstUnit + unit, { file, unit, pairs: pairs + 1, matchWeight: matchWeight + rarity });
      }
    });
  }
  for (const { file, unit, pairs, matchWeight } of found.values()) {
    // A single pair of adjacent words is often a coincidence, so a quotation needs two.
    if (pairs > 1)
      scoring.add({ file, unit }, 'functional', SIGNALS.message * matchWeight, 'the query quotes one of its messages');
  }
}

function scorePlaces(query: SearchQuery, index: TermIndex, scoring: Scoring): void {
  const seen = new Set<number>();
  for (const { path, line } of query.places.slice(0, MOST_POINTERS)) {
    const file = fileAt(index, path);
    const unit = file && innermostAt(file, line);
    if (!file || unit === undefined || seen.has(file.firstUnit + unit)) continue;
    seen.add(file.firstUnit + unit);
    // The frames nearest to the error come first, and count most.
    const matchWeight = (SIGNALS.place * scoring.fullWeight) / Math.sqrt(seen.size);
    scoring.add({ file, unit }, 'textual', matchWeight, `the query points at its line ${line}`);
  }
}

function inOtherCase(name: string): string {
  return name.replace(/\p{L}/u, (first) => (first === first.toLowerCase() ? first.toUpperCase() : first.toLowerCase()));
}

export function innermostAt({ segment, resultCount }: IndexedFile, line: number): number | undefined {
  let [innermost, fewestLines]: [number | undefined, number] = [undefined, Infinity];
  for (let unit = 0; unit < resultCount; unit++) {
    const [start, end] = [segment.get(unit, Column.Start), segment.get(unit, Column.End)];
    if (start <= line && line <= end && end - start < fewestLines) [innermost, fewestLines] = [unit, end - start];
  }
  return innermost;
}
