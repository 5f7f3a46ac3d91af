// Finds the handlers that a query asks for by a route, such as `DELETE /articles/:slug` or `/articles/7`.
import type { Graph } from '../graph/graph';
import { isCatchAll, methodNamed, parseRequest, routesServing } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';

export interface AskedRoute {
  /** As the query has it. */
  text: string;
  hasMethod: boolean;
  routes: Route[];
}

const REQUEST =
  /(?<![^\s`'"(])(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY)\s{1,9}(?:to\s)?`?)?((?:\/|https?:\/\/)[^\s`'"),;]*)/gi;
const MOST_REQUESTS = 5;
const PATH_ALONE = /^(\/|https?:\/\/)\S*$/;

/** Empty unless the whole query is a request or a path. Any file's path fits a catch-all route, so that needs a method. */
export function routesAskedFor(graph: Graph, query: string): Route[] {
  const request = parseRequest(query);
  if (request) return routesServing(graph, request.path, request.method);
  const path = query.trim();
  return PATH_ALONE.test(path) ? routesServing(graph, path, undefined).filter((route) => !isCatchAll(route)) : [];
}

/** The requests and paths within a longer text. */
export function routesAskedIn(graph: Graph, query: string): AskedRoute[] {
  return [...query.matchAll(REQUEST)].slice(0, MOST_REQUESTS).flatMap(([text, method, written = '']) => {
    const path = written.replace(/(?<=.)[.?!:]$/, '');
    if (path === '/' && !method && query !== path) return [];
    const routes = routesServing(graph, path, methodNamed(method)).filter((route) => method ?? !isCatchAll(route));
    return { text, hasMethod: method !== undefined, routes };
  });
}
