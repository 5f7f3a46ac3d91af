// Works out what only the graph knows of a component: the routes that it serves or guards, its models, and who uses what.
import { groupBy, sumOf } from '../base/collections';
import { compareText } from '../base/compare-text';
import { isModelDeclaration } from '../frameworks/model-declarations';
import { isDependency, isImport } from '../graph/edge-types';
import type { Graph } from '../graph/graph';
import type { GraphSymbol, Link } from '../graph/model';
import type { Module } from '../graph/queries/modules';
import { ancestorsOf, ownerOf } from '../graph/queries/nesting';
import { routeGroups } from '../graph/queries/route-groups';
import { servedRoutes } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';
import type { Component } from './workflows/records';

const MOST_NAMES = 4;

export type ComponentLinks = Pick<Component, 'routes' | 'middleware' | 'models' | 'used_by' | 'requested_by'>;

/** Returns a function that describes one of `modules`. */
export function linksFinder(graph: Graph, modules: Module[]): (module: Module) => ComponentLinks {
  const moduleOf = new Map(modules.flatMap(({ path, files }) => files.map((file) => [file.path, path])));
  const routes = servedRoutes(graph);
  const routesByModule = groupBy(routes, ({ handler }) => moduleOf.get(handler.split('::')[0]!) ?? '');
  const middlewareAmong = middlewareFinder(graph, routes);
  return (module) => {
    const symbols = module.files.flatMap(({ path }) => graph.symbolsIn(path));
    const incoming = module.files
      .flatMap(({ path }) => graph.links(path, 'incoming'))
      .filter(({ sourceFile, confidence }) => confidence === 'resolved' && moduleOf.has(sourceFile));
    const byUser = (links: Link[]): [string, Link[]][] =>
      mostFirst(groupBy(links, ({ sourceFile }) => moduleOf.get(sourceFile)!)).filter(([path]) => path !== module.path);
    const uses = incoming.filter(({ type }) => isDependency(type));
    // In Go, a type implements an interface that it has never heard of, so that alone is no use.
    const users = byUser(uses).filter(([, links]) =>
      links.some(({ type }) => type !== 'implements' && type !== 'overrides'),
    );
    return {
      routes: routeCounts(routesByModule.get(module.path) ?? []),
      middleware: middlewareAmong(symbols),
      models: modelsAmong(symbols, uses, graph),
      used_by: users.map(([path, links]) => ({
        path,
        references: sumOf(links.map(({ count }) => count)),
        names: mostUsedNames(links, graph),
      })),
      requested_by: byUser(incoming.filter(({ type }) => type === 'requests')).map(([path]) => path),
    };
  };
}

/** Returns a function that picks the middleware among some symbols, with the number of routes of each, most first. */
function middlewareFinder(graph: Graph, routes: Route[]): (symbols: GraphSymbol[]) => Component['middleware'] {
  const uses = groupBy(
    routes.flatMap((route) => middlewareOf(route, graph).map((id) => ({ id, route }))),
    ({ id }) => id,
  );
  const registering = new Set(routes.map(({ file }) => file));
  function isMiddleware(symbol: GraphSymbol): boolean {
    const { id, file, kind } = symbol;
    if (!uses.has(id) || kind === 'field') return false;
    // A function that runs only with the handlers of its own file, such as a page's loader, is a part of those.
    if (!ownerOf(graph, symbol) && uses.get(id)!.every(({ route }) => route.handler.startsWith(`${file}::`)))
      return false;
    // A variable may hold middleware. One that other code uses too is more likely a setting that middleware reads.
    return kind !== 'variable' || graph.referencesTo(id).every((use) => use.file === file || registering.has(use.file));
  }
  return (symbols) =>
    symbols
      .filter(isMiddleware)
      .map(({ id, qualifiedName }) => ({ name: qualifiedName, count: uses.get(id)!.length }))
      .sort((a, b) => b.count - a.count);
}

/** What a handler without a name runs cannot be told from its middleware, and a handler's own class is none. */
function middlewareOf({ handler, runs }: Route, graph: Graph): string[] {
  const symbol = graph.symbol(handler);
  return symbol ? runs.filter((id) => id !== ownerOf(graph, symbol)?.id) : [];
}

/** The last group may be that of all the routes left over, whose prefix would only mislead. It gets no name. */
function routeCounts(routes: Route[]): Component['routes'] {
  const groups = routeGroups(routes);
  const isLeftOver = (name: string): boolean =>
    name.endsWith('/*') && groups.some((other) => other.name !== name && other.name.includes(name.slice(0, -1)));
  return groups.map(({ name, routes: own }, at) => ({
    name: at === groups.length - 1 && isLeftOver(name) ? '' : name,
    count: own.length,
  }));
}

/** Each with the number of other files that use it or its members, the most used first. */
function modelsAmong(symbols: GraphSymbol[], uses: Link[], graph: Graph): Component['models'] {
  const view = graph.view();
  const importsOf = (file: string): string[] =>
    graph.links(file, 'outgoing').flatMap(({ type, target }) => (type === 'depends_on' ? target : []));
  const isModel = (symbol: GraphSymbol): boolean =>
    symbol.kind === 'class' && isModelDeclaration(symbol, view.outsideBasesOf(symbol), () => importsOf(symbol.file));
  const byOwner = groupBy(uses, (link) => outermostTarget(link, graph)?.id ?? '');
  const usersOf = ({ id, file }: GraphSymbol): Set<string> =>
    new Set(byOwner.get(id)?.flatMap(({ sourceFile }) => (sourceFile === file ? [] : sourceFile)));
  return symbols
    .filter(isModel)
    .map((model) => ({ name: model.qualifiedName, count: usersOf(model).size }))
    .sort((a, b) => b.count - a.count);
}

/** A field or a constructor stands for its class, since a list of fields says little. A method is named itself. */
function mostUsedNames(links: Link[], graph: Graph): string[] {
  function nameOf(link: Link): string {
    const symbol = graph.symbol(link.target);
    const isPart = symbol?.kind === 'field' || symbol?.kind === 'constructor';
    return (isPart ? outermostTarget(link, graph) : symbol)?.qualifiedName ?? '';
  }
  const named = groupBy(
    links.filter(({ type }) => !isImport(type)),
    nameOf,
  );
  return mostFirst(named)
    .flatMap(([name]) => (name === '' || name === 'default' ? [] : name))
    .slice(0, MOST_NAMES);
}

function outermostTarget({ target }: Link, graph: Graph): GraphSymbol | undefined {
  const symbol = graph.symbol(target);
  return symbol && [symbol, ...ancestorsOf(graph, symbol)].findLast(({ kind }) => kind !== 'namespace');
}

function mostFirst(groups: Map<string, Link[]>): [string, Link[]][] {
  return [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b));
}
