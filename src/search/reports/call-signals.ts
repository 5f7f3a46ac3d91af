// The signals from the graph. A report names what its author called, and the fault often lies a call or two below that.
import { compareText } from '../../base/compare-text';
import { isUse } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { linksWithOverrides } from '../../graph/queries/dispatch';
import { linksAt, symbolAt, targetOf } from '../../graph/queries/nodes';
import type { IndexedFile } from '../term-index';
import { raise, type Suspects } from './suspects';

const DEPTH = 2;
const MOST_LEADS = 20;
/** A symbol that uses more than this, such as a dispatcher, points at nothing in particular. */
const MOST_CALLEES = 150;
/** A callee makes its file a suspect if it weighs this much. */
const LEAST_WEIGHT = 0.35;

/** The symbols whose calls are worth following, each with a weight. */
export class Leads {
  private readonly weights = new Map<GraphSymbol, number>();

  add(symbol: GraphSymbol | undefined, weight: number): void {
    if (symbol) this.weights.set(symbol, Math.max(weight, this.weights.get(symbol) ?? 0));
  }

  best(): [GraphSymbol, number][] {
    return [...this.weights].sort(([a, x], [b, y]) => y - x || compareText(a.id, b.id)).slice(0, MOST_LEADS);
  }
}

export function addCallees(start: Leads, suspects: Suspects): void {
  const totals = new Map<GraphSymbol, { weight: number; caller: GraphSymbol }>();
  for (let [depth, leads] = [0, start]; depth < DEPTH; depth++) {
    const reached = spreadFrom(leads, suspects.graph);
    leads = new Leads();
    for (const [symbol, { weight, caller }] of reached) {
      const known = totals.get(symbol);
      totals.set(symbol, { weight: (known?.weight ?? 0) + Math.min(1, weight), caller: known?.caller ?? caller });
      leads.add(symbol, weight);
    }
  }
  for (const [symbol, { weight, caller }] of totals) {
    const ref = suspects.unitOf(symbol);
    if (!ref) continue;
    const isNotable = weight > LEAST_WEIGHT;
    raise(
      suspects.ofUnit(ref),
      'calledBySuspect',
      weight,
      isNotable ? `it is used by ${caller.qualifiedName}` : undefined,
    );
    if (isNotable) suspects.files.add(ref.file);
  }
}

/** Tests are written in the words of users, as reports are, and so lead from a report to the code. The best come first. */
export function addTestedFiles(tests: readonly IndexedFile[], suspects: Suspects): void {
  const { graph } = suspects;
  const weights = new Map<string, number>();
  tests.forEach(({ record }, rank) => {
    const called = graph
      .fileLinks(record.path, 'outgoing')
      .filter(({ type }) => type === 'calls' || type === 'requests');
    for (const file of new Set(called.map((link) => link.file)))
      weights.set(file, (weights.get(file) ?? 0) + 1 / (1 + rank));
  });
  for (const file of suspects.files) {
    const weight = weights.get(file.record.path);
    if (!weight) continue;
    const users = new Set(graph.fileLinks(file.record.path, 'incoming').map((link) => link.file));
    raise(suspects.ofFile(file), 'calledByTests', weight / Math.sqrt(users.size));
  }
}

/** How many symbols and files of production code use a symbol. */
export function callerCountOf(symbol: GraphSymbol, graph: Graph): number {
  const uses = linksAt(graph, symbol, 'incoming').filter(({ type }) => isUse(type));
  return new Set(uses.filter(({ sourceFile }) => isInProduction(sourceFile, graph)).map(({ source }) => source)).size;
}

/** A callee gets less the more callers it has, since a fault in it would then have shown elsewhere too. */
function spreadFrom(leads: Leads, graph: Graph): Map<GraphSymbol, { weight: number; caller: GraphSymbol }> {
  const reached = new Map<GraphSymbol, { weight: number; caller: GraphSymbol }>();
  for (const [lead, weight] of leads.best()) {
    const uses = linksWithOverrides(graph, lead, 'outgoing').filter(({ type }) => isUse(type));
    const callees = new Set(uses.flatMap((link) => symbolAt(graph, targetOf(link)) ?? []));
    for (const callee of callees.size <= MOST_CALLEES ? callees : []) {
      if (callee.id === lead.id || !isInProduction(callee.file, graph)) continue;
      const { weight: before = 0, caller = lead } = reached.get(callee) ?? {};
      reached.set(callee, { weight: before + weight / Math.sqrt(callerCountOf(callee, graph) || 1), caller });
    }
  }
  return reached;
}

function isInProduction(file: string, graph: Graph): boolean {
  return graph.file(file)?.sourceKind === 'production';
}
