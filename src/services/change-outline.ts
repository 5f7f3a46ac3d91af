// Outlines a change for the summary of a pull request: its files by kind, the routes that it changes, and the tests to run.
import { groupBy } from '../base/collections';
import type { ChangedRoute, ChangeOutline, OutlinedFile } from '../findings/run';
import type { ChangedFile } from '../git/changes';
import type { Graph } from '../graph/graph';
import { blastRadius } from '../graph/queries/blast-radius';
import { differingSymbols } from '../graph/queries/edited-symbols';
import { ancestorsOf } from '../graph/queries/nesting';
import type { AffectedNode } from '../graph/queries/ranking';
import { formatRoute, inlineRoutesRunning, routesOf, servedRoutes, shapeOf } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';
import { withGraphSnapshot } from '../index/graph-snapshot';
import type { LiveIndex } from '../index/live-index';
import { languageOf } from '../languages/registry';
import type { SymbolFact } from '../syntax/symbols';
import { isWithin } from '../workspace/paths';
import { sourceKindOf } from '../workspace/source-kind';
import { versionsIn, type CheckedChange } from './change-gaps';
import { editedSymbolsIn } from './working-change';

/** How many files may lie between a handler and the changed code that it is said to run. */
const ROUTE_DEPTH = 3;
/** What may break a client comes first. */
const ROUTE_ORDER: ChangedRoute['change'][] = ['removed', 'added', 'middleware', 'handler', 'file'];

interface OutlinedChange extends Pick<CheckedChange, 'before' | 'routesBefore'> {
  changed: ChangedFile[];
  /** Only the routes and the tests in this folder are listed. */
  folder: string;
}

export function outlineOf(index: LiveIndex, change: OutlinedChange, signal: AbortSignal): Promise<ChangeOutline> {
  return withGraphSnapshot(index, signal, ({ graph }) => Promise.resolve(outlineIn(index.root, graph, change)));
}

function outlineIn(root: string, graph: Graph, change: OutlinedChange): ChangeOutline {
  const { changed, before, folder } = change;
  const paths = changed.map(({ path }) => path);
  const differing = new Map(
    versionsIn(graph, paths, before).map((each) => [each.file, differingSymbols(each.before, each.after)]),
  );
  const radius = blastRadius(graph, editedSymbolsIn({ root, graph }, { files: paths, before }), ROUTE_DEPTH);
  const routes = changed.length > 0 ? changedRoutes(graph, change.routesBefore, differing) : [];
  const listed = new Set(routes.map(({ route }) => route));
  const reached = routesRunning(graph, radius.affected).filter(({ file }) => isWithin(folder, file));
  const files = changed.map((file) => outlinedFile(graph, file, differing.get(file.path) ?? []));
  return {
    // A long list is cut, so the files in which most declarations differ come first.
    files: files.sort((a, b) => (differing.get(b.file)?.length ?? 0) - (differing.get(a.file)?.length ?? 0)),
    routes: routes.filter(({ file }) => isWithin(folder, file)),
    reachedRoutes: [...new Set(reached.map(formatRoute))].filter((route) => !listed.has(route)),
    tests: radius.tests.flatMap(({ file, confidence }) => (isWithin(folder, file) ? { file, confidence } : [])),
  };
}

function outlinedFile(graph: Graph, { path: file, status }: ChangedFile, differing: SymbolFact[]): OutlinedFile {
  const kind = kindOf(graph, file);
  const names = kind === 'source' && status === 'modified' ? differing.map(({ qualifiedName }) => qualifiedName) : [];
  return { file, status, kind, symbols: [...new Set(names)] };
}

function kindOf(graph: Graph, file: string): OutlinedFile['kind'] {
  if (file.split('/').includes('.plumbline')) return 'record';
  const sourceKind = graph.file(file)?.sourceKind ?? sourceKindOf(file, '');
  if (sourceKind === 'test') return 'test';
  return sourceKind === 'production' && (graph.file(file) ?? languageOf(file)) ? 'source' : 'other';
}

/** `differing` holds the symbols that differ in each changed file. */
function changedRoutes(graph: Graph, before: Route[], differing: Map<string, SymbolFact[]>): ChangedRoute[] {
  const [old, present] = [groupBy(before, shapeOf), groupBy(servedRoutes(graph), shapeOf)];
  const edited = editedIds(graph, differing);
  function changeOf(route: Route): ChangedRoute['change'] | undefined {
    const alike = old.get(shapeOf(route));
    if (!alike) return 'added';
    if (route.handler === route.file) return differing.has(route.file) ? 'file' : undefined;
    const same = alike.filter(({ handler }) => handler === route.handler);
    if (same.length === 0 || edited.has(route.handler)) return 'handler';
    return same.some(({ runs }) => runs.join() === route.runs.join()) ? undefined : 'middleware';
  }
  const all = [
    ...before.flatMap((route) => (present.has(shapeOf(route)) ? [] : rowOf(route, 'removed'))),
    ...servedRoutes(graph).flatMap((route) => rowOf(route, changeOf(route))),
  ];
  return [...groupBy(all, ({ route, file }) => `${route} ${file}`).values()]
    .map(([first]) => first!)
    .sort((a, b) => ROUTE_ORDER.indexOf(a.change) - ROUTE_ORDER.indexOf(b.change));
}

function rowOf(route: Route, change: ChangedRoute['change'] | undefined): ChangedRoute[] {
  return change ? [{ route: formatRoute(route), change, file: route.handler.split('::')[0]! }] : [];
}

/** The ids of the symbols that differ and of those around them, since a handler may be a class. */
function editedIds(graph: Graph, differing: Map<string, SymbolFact[]>): Set<string> {
  const symbols = [...differing].flatMap(([file, own]) =>
    own.flatMap(({ key }) => graph.symbol(`${file}::${key}`) ?? []),
  );
  return new Set(symbols.flatMap((symbol) => [symbol, ...ancestorsOf(graph, symbol)]).map(({ id }) => id));
}

function routesRunning(graph: Graph, affected: AffectedNode[]): Route[] {
  return affected
    .filter(({ id, file, role, confidence }) => id !== file && role !== 'names' && confidence === 'resolved')
    .flatMap(({ id }) => [...routesOf(graph, id), ...inlineRoutesRunning(graph, id)]);
}
