// Brings the edges that frameworks make up to date, after a round of resolution.
//
// First the facts are read of each file that has none, or whose facts were computed from something that has changed.
// Then the facts of all files are joined again, which is quick, and only the files whose edges differ are written.
import { compareText } from '../../base/compare-text';
import { countLeading } from '../../base/sorted';
import { isUse } from '../edge-types';
import type { Evaluator } from '../resolution/evaluator';
import type { StoredFile } from '../store/file-table';
import type { Store } from '../store/store';
import { isCallable } from '../symbol-kinds';
import { WiredEdgeWriter } from './edge-writer';
import { edgesOfUnrouted, FactJoiner, registrationsOf } from './join';
import { readFacts } from './read-facts';
import { RouteTable } from './route-table';
import { composeFallbacks, composeRoutes, withoutFalseAssumptions } from './routes';
import { WiringRulebook } from './rulebook';
import type { StoredFact } from './stored-facts';
import { linksInTemplates, templateEdges, withTemplatesOfRoutes } from './templates/update';

/** The facts of all files, and the routes that they compose. */
export interface WorkspaceWiring {
  facts: readonly StoredFact[];
  table: RouteTable;
}

/** The rules that apply to the workspace. If they are not those that the stored facts were read with, those are dropped. */
export function currentRulebook(store: Store, evaluator: Evaluator): WiringRulebook {
  const rulebook = new WiringRulebook(
    store.edges.importedPackages(),
    [...store.files.byPath.keys()],
    evaluator.project,
  );
  store.wiring.useRules(rulebook.signature);
  store.wiring.expire();
  return rulebook;
}

export function filesToRead(store: Store, rulebook: WiringRulebook): StoredFile[] {
  if (rulebook.signature === '') return [];
  return [...store.files.byId.values()].filter(
    ({ id, record }) => !store.wiring.isCurrent(id) && rulebook.rulesFor(record),
  );
}

export function readWiring(store: Store, evaluator: Evaluator, rulebook: WiringRulebook, file: StoredFile): void {
  const ownSites = new Set([
    ...store.edges.resolvedOffsetsIn(file),
    ...store.unknowns.in(file).map(({ offset }) => offset),
  ]);
  const { code, isKept } = store.codes.lend(file, (own) => {
    const { result, dependencies } = evaluator.memo.track(() =>
      readFacts(evaluator, own, { rules: rulebook.rulesFor(own)!, followsCalls: rulebook.serves, ownSites }),
    );
    store.wiring.put(file.id, withArguments(store, file, result), dependencies);
  });
  if (!isKept) evaluator.forget(code);
}

export function wiringOf(store: Store): WorkspaceWiring {
  const files = store.wiring.filesWithFacts().map((id) => store.files.byId.get(id)!);
  files.sort((a, b) => compareText(a.record.path, b.record.path));
  const facts = withoutFalseAssumptions(files.flatMap(({ id }) => store.wiring.factsOf(id)));
  const routes = composeRoutes(withTemplatesOfRoutes(store, facts), (path) => isTest(store, path));
  const last = lastJoinOf(store);
  last.table = new RouteTable(routes, last.table);
  return { facts: [...facts, ...linksInTemplates(store, facts, routes)], table: last.table };
}

export function joinWiring(store: Store, evaluator: Evaluator, { facts, table }: WorkspaceWiring): void {
  const last = lastJoinOf(store);
  last.fallbacks = new RouteTable(
    composeFallbacks(facts, (path) => isTest(store, path)),
    last.fallbacks,
  );
  const edges = [
    ...last.joiner.join(facts, table),
    ...edgesOfUnrouted(facts, table, last.fallbacks),
    ...templateEdges(store, evaluator, facts, table.routes),
  ];
  last.writer.write(edges, registrationsOf(facts));
  store.wiring.isJoined = true;
}

function isTest(store: Store, path: string): boolean {
  return ['test', 'fixture'].includes(store.files.byPath.get(path)!.record.sourceKind);
}

/** What is kept in memory of a store's last join, to make the next one quick. */
interface LastJoin {
  joiner: FactJoiner;
  writer: WiredEdgeWriter;
  table?: RouteTable;
  fallbacks?: RouteTable;
}

const lastJoins = new WeakMap<Store, LastJoin>();

function lastJoinOf(store: Store): LastJoin {
  return (
    lastJoins.get(store) ??
    lastJoins.set(store, { joiner: new FactJoiner(), writer: new WiredEdgeWriter(store) }).get(store)!
  );
}

/** Adds to each fact the symbols that the arguments of its call name or declare, if it says that they run. */
function withArguments(store: Store, file: StoredFile, facts: StoredFact[]): StoredFact[] {
  if (facts.every(({ end }) => end === undefined)) return facts;
  const declared = store.symbols.of(file).list.filter(isCallable);
  const uses = [
    ...store.edges.resolvedIn(file).filter(({ type }) => isUse(type)),
    ...declared.map(({ id, start }) => ({ target: id, offset: start })),
  ].sort((a, b) => a.offset - b.offset);
  const countBefore = (offset: number): number => countLeading(uses.length, (at) => uses[at]!.offset < offset);
  return facts.map((fact) => {
    const named = fact.end === undefined ? [] : uses.slice(countBefore(fact.offset + 1), countBefore(fact.end));
    return named.length === 0
      ? fact
      : { ...fact, runs: [...new Set([...(fact.runs ?? []), ...named.map(({ target }) => target)])] };
  });
}
