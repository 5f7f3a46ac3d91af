// Lists the routes of a workspace, and finds those that a path means.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import { afterColons, formatPath, hasWildcard, inAngleBrackets, inBraces } from '../../frameworks/wiring/paths';
import type { Graph } from '../graph';
import type { UnknownSite } from '../model';
import { perRevision } from '../per-revision';
import { ANY_METHOD, type Route } from '../wiring/routes';
import { factsOfKind, type FactOfKind } from '../wiring/stored-facts';
import { HOLE, targetOf } from '../wiring/urls';

export type Request = FactOfKind<'request'>;

/** The workspace's own routes that exist outside tests, by path and then by method. */
export const servedRoutes = perRevision((graph): Route[] =>
  graph
    .wiring()
    .table.routes.filter(({ testFile, isUnlisted }) => testFile === undefined && !isUnlisted)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method)),
);

/** All requests and links, including those whose URL could not be read. */
export const requestsIn = perRevision((graph): Request[] => factsOfKind(graph.wiring().facts, 'request'));

/** The places outside tests at which a router is given routes that could not be read. */
export const computedRoutesIn = perRevision((graph): FactOfKind<'router'>[] =>
  factsOfKind(graph.wiring().facts, 'router').filter(
    ({ isIncomplete, file, statedIn = file }) => isIncomplete && graph.file(statedIn)?.sourceKind === 'production',
  ),
);

const routesByHandler = perRevision((graph) => groupBy(servedRoutes(graph), ({ handler }) => handler));

/** The routes of a handler. Given a file's id, these are the routes of its handlers that have no name. */
export function routesOf(graph: Graph, handler: string): Route[] {
  return routesByHandler(graph).get(handler) ?? [];
}

const requestSites = perRevision((graph) => new Set(requestsIn(graph).map(({ file, offset }) => `${offset} ${file}`)));

/** Drops the calls that send requests, if the symbol is a handler: a client's `get` is no call of a view's `get`. */
export function withoutRequestCalls(graph: Graph, id: string, sites: UnknownSite[]): UnknownSite[] {
  if (sites.length === 0 || routesOf(graph, id).length === 0) return sites;
  return sites.filter(({ file, offset }) => !requestSites(graph).has(`${offset} ${file}`));
}

const inlineRoutesByCode = perRevision((graph) =>
  groupBy(
    servedRoutes(graph).flatMap((route) =>
      route.handler === route.file ? route.runs.map((id) => ({ id, route })) : [],
    ),
    ({ id }) => id,
  ),
);

/** The routes that run a symbol and whose handlers have no name. No handler's symbol leads from it to these. */
export function inlineRoutesRunning(graph: Graph, id: string): Route[] {
  return (inlineRoutesByCode(graph).get(id) ?? []).map(({ route }) => route);
}

export function formatRoute({ method, path }: Route): string {
  return `${method} ${path}`;
}

/** Two routes with the same shape take the same requests, whatever they call their parameters. */
export function shapeOf({ method, pattern }: Route): string {
  const parts = pattern.map((part) => (typeof part === 'string' ? part : { name: part.accepts ?? '' }));
  return `${method} ${formatPath(parts)}`;
}

/** Whether a prefix or a part of the route's path could not be read. */
export function isPartlyKnown({ isMounted, pattern }: Route): boolean {
  return !isMounted || pattern.some((part) => typeof part !== 'string' && part.accepts === 'unknown');
}

/** Whether the route takes every path below some prefix. */
export function isCatchAll({ pattern }: Route): boolean {
  return hasWildcard(pattern);
}

/**
 * The routes that serve a path. It may be concrete, as `/users/7` is, or have parameters in any framework's notation.
 * Without a method, each method has its own best route.
 */
export function routesServing(graph: Graph, path: string, method: string | undefined): Route[] {
  const all = servedRoutes(graph);
  const written = all.filter((route) => withHoles(route.path) === withHoles(path) && takes(route, method));
  if (written.length > 0) return written;
  const target = targetOf(withHoles(path), true);
  const methods = method ? [method] : new Set(all.map((route) => route.method));
  const matches = [...methods].flatMap((each) => graph.wiring().table.match({ ...target, method: each }));
  const found = new Set(matches.map(({ route }) => route));
  return all.filter((route) => found.has(route));
}

/** The routes whose paths hold a text. The names of parameters do not count, unless the text is one. */
export function routesContaining(graph: Graph, text: string, method: string | undefined): Route[] {
  const holds = (whole: string, part: string): boolean => whole.toLowerCase().includes(part.toLowerCase());
  return servedRoutes(graph).filter(
    (route) => takes(route, method) && (holds(route.path, text) || holds(withHoles(route.path), withHoles(text))),
  );
}

/** Splits a text such as `POST /orders/7`. Undefined for any other text. */
export function parseRequest(text: string): { method: string | undefined; path: string } | undefined {
  const [, method, path] =
    /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY)\s+((?:\/|https?:)\S*)$/i.exec(text.trim()) ?? [];
  return path === undefined ? undefined : { method: methodNamed(method), path };
}

/** Undefined stands for every method. */
export function methodNamed(name: string | undefined): string | undefined {
  const method = name?.trim().toUpperCase();
  return method === ANY_METHOD || method === '' ? undefined : method;
}

export function takes(route: Route, method: string | undefined): boolean {
  return method === undefined || route.method === method || route.method === ANY_METHOD;
}

function withHoles(path: string): string {
  const syntax = path.includes('{') ? inBraces : path.includes('<') ? inAngleBrackets : afterColons;
  const shown = formatPath(syntax(path.replace(/^\w+:\/\/[^/]*/, '')));
  return (/^\/|^\w+:\/\//.test(path) ? shown : shown.slice(1)).replace(/\{\w*\}|\[[\w.]+\]/g, HOLE);
}
