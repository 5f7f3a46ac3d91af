// Finds the requests that a change has left without their route.
//
// Each present request is matched with the old table of routes and with the new one. So a client that has followed its
// route is in order without being paired with its earlier version, and one that reached nothing before is not reported.
// A route that may still be there, though it can no longer be read, makes its requests only doubtful.
import { groupBy } from '../../base/collections';
import { nearestNames } from '../../base/nearest-names';
import type { Graph } from '../../graph/graph';
import { isProduction } from '../../graph/queries/file-selection';
import { linksAt } from '../../graph/queries/nodes';
import {
  computedRoutesIn,
  formatRoute,
  isCatchAll,
  isPartlyKnown,
  requestsIn,
  shapeOf,
  type Request,
} from '../../graph/queries/routes';
import type { RouteMatch } from '../../graph/wiring/route-table';
import type { Route } from '../../graph/wiring/routes';
import type { Breakage } from './broken-references';
import { trimmedLines } from './counterparts';
import type { ReferenceFault } from './file-change';

/** A test may ask for a route in order to assert that it is gone. */
const EXPECTS_NO_ROUTE = /\b(40[45]|410)\b|_40[45]_|not_?found|not_?allowed|NoReverseMatch/i;
/** How many lines after a request are searched for such an assertion. */
const ASSERTION_LINES = 2;
/** Ends the namespace of a route's name. */
const NAMESPACE = /^.*[:.]/;

export function brokenRequests(before: Graph, after: Graph): Breakage {
  const comparison = new RouteComparison(before, after);
  const faults = requestsIn(after).flatMap((request) => {
    const fault = comparison.faultOf(request);
    return fault && !expectsNoRoute(after, request) ? { file: request.file, line: request.line, ...fault } : [];
  });
  const breakage: Breakage = { broken: [], doubtful: [] };
  for (const alike of groupBy(faults, ({ file, line }) => `${line} ${file}`).values()) {
    const { isSure, ...reference } = alike.find((each) => each.isSure) ?? alike[0]!;
    breakage[isSure ? 'broken' : 'doubtful'].push(reference);
  }
  return breakage;
}

class RouteComparison {
  private readonly oldRequests: Map<string, Request[]>;
  private readonly newRequests: Map<string, Request[]>;
  private readonly oldTargets: Set<string>;
  private readonly oldShapes: Set<string>;
  private readonly oldApplications: Map<string, number | undefined>;
  private readonly newPlaces: Set<string>;
  private readonly routesByHandler: Map<string, Route[]>;

  constructor(
    private readonly before: Graph,
    private readonly after: Graph,
  ) {
    this.oldRequests = groupBy(requestsIn(before), ({ source }) => source);
    this.newRequests = groupBy(requestsIn(after), ({ source }) => source);
    this.oldTargets = new Set(requestsIn(before).map(formatRequest));
    this.oldShapes = new Set(before.wiring().table.routes.map(shapeOf));
    this.oldApplications = new Map(before.wiring().table.routes.map((route) => [placeOf(route), route.application]));
    this.newPlaces = new Set(after.wiring().table.routes.map(placeOf));
    this.routesByHandler = groupBy(after.wiring().table.routes, ({ handler }) => handler);
  }

  faultOf(request: Request): ReferenceFault | undefined {
    const [was, is] = [matchesOf(this.before, request), matchesOf(this.after, request)];
    const [old] = was;
    if (!old) return is.length === 0 ? this.faultOfNewRequest(request) : undefined;
    if (is.some((match) => was.some((each) => this.takesOver(match, each, request)))) return undefined;
    const lost = request.routeName ? `The route named ${request.routeName}` : formatRoute(old.route);
    if (this.mayBeUnread(old.route))
      return { reason: `${lost} can no longer be read, so this request may have lost it.`, isSure: false };
    // A computed piece of the URL could equal a segment of some other route, but that is not what the client meant.
    const fallbacks = is.filter(({ route, isPossible }) => !isPossible || !this.oldShapes.has(shapeOf(route)));
    const [fallback] = fallbacks;
    // A route that has come with the change, or is no mere fallback, may be meant to serve the request.
    const isMeant = fallbacks.some(({ route }) => !isCatchAll(route) || !this.oldShapes.has(shapeOf(route)));
    const server = fallback && this.wasOnOtherServer(fallback.route, old.route) ? ` in ${fallback.route.file}` : '';
    const outcome = fallback ? `only ${formatRoute(fallback.route)}${server} takes` : 'no route takes';
    return {
      reason: `${lost} is gone, and ${outcome} this request.${this.hintAbout(old.route, request)}`,
      isSure: !isMeant && was.some(({ isPossible }) => !isPossible),
    };
  }

  /** Whether a present match serves the request as the old one did, or a route was added in front of the old one. */
  private takesOver({ route, isPossible }: RouteMatch, old: RouteMatch, { routeName }: Request): boolean {
    if (routeName || this.newPlaces.has(placeOf(old.route))) return true;
    if (this.wasOnOtherServer(route, old.route)) return false;
    if (shapeOf(route) === shapeOf(old.route)) return true;
    if (isPossible && !old.isPossible) return false;
    const isSameHandler = route.handler === old.route.handler && route.handler !== route.file;
    return isSameHandler || (route.path === old.route.path && !isCatchAll(route));
  }

  /** Two servers may have the same route, and one does not stand in for the other. */
  private wasOnOtherServer(route: Route, { application }: Route): boolean {
    const own = this.oldApplications.get(placeOf(route));
    return own !== undefined && application !== undefined && own !== application;
  }

  /** Whether the route may still be registered, in a way that the rules of its framework do not follow. */
  private mayBeUnread(route: Route): boolean {
    const { before, after } = this;
    const remaining = this.routesByHandler.get(route.handler) ?? [];
    if (remaining.some((each) => isPartlyKnown(each) && !this.oldShapes.has(shapeOf(each)))) return true;
    const countComputed = (graph: Graph): number =>
      computedRoutesIn(graph).filter(({ framework }) => framework === route.framework).length;
    if (countComputed(after) > countComputed(before)) return true;
    if (after.otherFile(route.file) || hasNewSyntaxErrors(before, after, route.file)) return true;
    if (remaining.length > 0) return false;
    const registration = linesOf(before, route.file)[route.line - 1] ?? '';
    if (route.handler === route.file) return route.line > 1 && linesOf(after, route.file).includes(registration);
    const handler = after.symbol(route.handler);
    if (!handler) return false;
    const decorators = before.symbol(route.handler)?.decorators ?? [];
    const isDecoratedAnew = handler.decorators?.some((name) => !decorators.includes(name)) === true;
    const ownLines = linesOf(after, handler.file).slice(handler.lineStart - 1, handler.lineEnd);
    const isPassedOn = linksAt(after, handler, 'incoming').some(
      ({ type, sourceFile }) => type === 'uses' && isProduction(after, sourceFile),
    );
    return isDecoratedAnew || isPassedOn || ownLines.includes(registration);
  }

  private hintAbout({ handler, file, method }: Route, { routeName }: Request): string {
    const remaining = handler === file ? [] : (this.routesByHandler.get(handler) ?? []);
    const added = remaining.filter((route) => routeName ?? !this.oldShapes.has(shapeOf(route)));
    const moved = added.find((route) => route.method === method) ?? added[0];
    if (!moved) return '';
    if (!routeName) return ` Its handler now serves ${formatRoute(moved)}.`;
    return moved.name === undefined ? '' : ` Its handler has the name ${moved.name}.`;
  }

  /** A library may bring routes of its own, so a new request that reaches none of ours is only doubtful. */
  private faultOfNewRequest(request: Request): ReferenceFault | undefined {
    if (this.oldTargets.has(formatRequest(request))) return undefined;
    if (request.routeName) return this.faultOfNewName(request.routeName);
    const kept = new Set(this.newRequests.get(request.source)?.map(formatRequest));
    const replaced = this.oldRequests
      .get(request.source)
      ?.filter((each) => !kept.has(formatRequest(each)))
      .flatMap((each) => matchesOf(this.before, each))[0];
    const reason = `No known route takes ${formatRequest(request)}.`;
    return replaced && { reason: `${reason} This code asked for ${formatRoute(replaced.route)}.`, isSure: false };
  }

  private faultOfNewName(name: string): ReferenceFault | undefined {
    const names = this.after.wiring().table.routes.flatMap((route) => route.name ?? []);
    const [nearest] = nearestNames(name, names);
    const namespace = NAMESPACE.exec(name.replace(/^\./, ''))?.[0] ?? '';
    // A namespace that no route of ours has is a library's, as that of an admin site is.
    if (names.includes(name) || (!nearest && !names.some((each) => each.startsWith(namespace)))) return undefined;
    return { reason: `No known route is named ${name}.${nearest ? ` The nearest is ${nearest}.` : ''}`, isSure: false };
  }
}

function placeOf(route: Route): string {
  return `${shapeOf(route)} ${route.file}`;
}

function matchesOf(graph: Graph, request: Request): RouteMatch[] {
  return graph.wiring().table.match(request, request.file);
}

function formatRequest({ method, url = [], routeName }: Request): string {
  return routeName ?? [method, url.map((part) => part ?? '{}').join('')].filter(Boolean).join(' ');
}

function expectsNoRoute(graph: Graph, { file, line }: Request): boolean {
  if (graph.file(file)?.sourceKind !== 'test') return false;
  return linesOf(graph, file)
    .slice(line - 1, line + ASSERTION_LINES)
    .some((text) => EXPECTS_NO_ROUTE.test(text));
}

function hasNewSyntaxErrors(before: Graph, after: Graph, file: string): boolean {
  return (after.file(file)?.syntaxErrors ?? 0) > (before.file(file)?.syntaxErrors ?? 0);
}

function linesOf(graph: Graph, file: string): string[] {
  return trimmedLines(graph.textOf(file) ?? '');
}
