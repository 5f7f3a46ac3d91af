// Composes the table of routes from the facts of all files.
//
// A route belongs to a router, which may be mounted on others. Each way up from the route to a router that is mounted
// nowhere gives one whole path, one whole name, and the middleware of the routers on that way.
import { groupBy } from '../../base/collections';
import { SUBTREE, UNKNOWN_PART, formatPath, type PathPattern } from '../../frameworks/wiring/paths';
import { RouterSettings, type PassingRoute } from './router-settings';
import { factsOfKind, type FactOfKind, type StoredFact } from './stored-facts';

/** The method of a route that names none. */
export const ANY_METHOD = 'ANY';

export interface Route {
  method: string;
  /** The whole path, as answers show it. */
  path: string;
  pattern: PathPattern;
  /** The id of a symbol, or of the file if the handler has no name. */
  handler: string;
  /** Where the route is registered. */
  file: string;
  line: number;
  framework: string;
  name: string | undefined;
  /** The ids of the symbols that run on the way to the handler, and for a handler without a name, of those it uses. */
  runs: string[];
  /** Whether it was followed up to an application. If not, its path may lack a prefix. */
  isMounted: boolean;
  /** A number that it shares with the other routes of its application, if it is mounted on one. */
  application: number | undefined;
  /** The test file that sets it up, if it exists only in tests. */
  testFile: string | undefined;
  /** See `RouteFact.isUnlisted`. */
  isUnlisted: boolean;
  ignoresCase: boolean;
  /** See `RouteFact.page`. */
  page: FactOfKind<'route'>['page'];
  /** For a page, the prefix of its application, which that application's own links leave out. */
  base: string;
  /** See `RouteFact.isLayout`. */
  isLayout: boolean;
}

/** A route's way through its routers, so far. */
interface Way extends PassingRoute {
  name: string | undefined;
  runs: string[];
  testFile: string | undefined;
}

/** Routers can be mounted on each other in exponentially many ways. A route keeps only so many. */
const MAX_WAYS = 32;

/** The routes are in the order of the facts. */
export function composeRoutes(facts: readonly StoredFact[], isTest: (file: string) => boolean): Route[] {
  const composer = new RouteComposer(facts, isTest);
  const routes = withoutCoveredLayouts(factsOfKind(facts, 'route').flatMap((fact) => composer.routesOf(fact)));
  const same = groupBy(routes, (it) =>
    [it.method, it.path, it.handler, it.file, it.line, it.name, it.testFile].join('\n'),
  );
  return [...same.values()].map((each) => ({ ...each[0]!, runs: [...new Set(each.flatMap(({ runs }) => runs))] }));
}

/**
 * Middleware also gets the requests that no route takes, and may answer them, as a GraphQL server or a page for "not
 * found" does. So each place where middleware is added has a route without a handler, for all paths below it.
 */
export function composeFallbacks(facts: readonly StoredFact[], isTest: (file: string) => boolean): Route[] {
  const composer = new RouteComposer(facts, isTest);
  const places = groupBy(
    factsOfKind(facts, 'middleware').filter(({ only, runs = [] }) => !only && runs.length > 0),
    ({ router, prefix = [] }) => `${router} ${formatPath(prefix)}`,
  );
  return [...places.values()].flatMap((added) => {
    const last = added.at(-1)!;
    const path = [...(last.prefix ?? []), '/', SUBTREE];
    return composer.routesOf({ ...last, kind: 'route', methods: [], path, handler: undefined });
  });
}

/** Drops the facts about untyped parameters to which no router of their framework is passed. */
export function withoutFalseAssumptions(facts: readonly StoredFact[]): StoredFact[] {
  const keyOf = (framework: string, router: string | undefined): string => `${framework} ${router}`;
  const mounts = groupBy(factsOfKind(facts, 'mount'), ({ framework, assumes }) =>
    assumes ? keyOf(framework, assumes) : '',
  );
  const confirmed = new Set(['']);
  // The set grows while it is iterated.
  for (const key of confirmed)
    for (const { framework, child } of mounts.get(key) ?? []) confirmed.add(keyOf(framework, child));
  return facts.filter(({ framework, assumes }) => !assumes || confirmed.has(keyOf(framework, assumes)));
}

class RouteComposer {
  private readonly mounts: Map<string, FactOfKind<'mount'>[]>;
  private readonly routers: Map<string, FactOfKind<'router'>[]>;
  private readonly settings: RouterSettings;
  /** The frameworks of which the workspace makes an application, outside its tests. */
  private readonly served: Set<string>;
  private readonly applications = new Map<string, number>();

  constructor(
    facts: readonly StoredFact[],
    private readonly isTest: (file: string) => boolean,
  ) {
    const routers = factsOfKind(facts, 'router');
    this.mounts = groupBy(factsOfKind(facts, 'mount'), ({ child }) => child);
    this.routers = groupBy(routers, ({ router }) => router);
    this.settings = new RouterSettings(facts);
    this.served = new Set(routers.flatMap((each) => (each.isApplication && !isTest(each.file) ? each.framework : [])));
  }

  routesOf(fact: FactOfKind<'route'>): Route[] {
    const { file, line, framework, handler = file, methods, runs = [], isUnlisted = false, ignoresCase = false } = fact;
    if (fact.needsMount && !this.mounts.has(fact.router)) return [];
    const start = {
      pattern: fact.path,
      name: fact.name,
      runs: [...runs],
      testFile: this.testFileOf(fact),
      routers: [fact.router],
      addedAt: fact,
    };
    const ways = (methods.length > 0 ? methods : [undefined]).flatMap((method) => this.waysFrom({ ...start, method }));
    // A base path that only the configuration knows is often an alternative to none. It would list each route twice.
    const hasWholeWay = ways.some(({ pattern, testFile }) => !testFile && !hasUnknownPart(pattern));
    return ways.map(({ routers, method = ANY_METHOD, name, testFile, ...way }) => {
      const isMounted = this.settings.isApplication(routers.at(-1)!);
      // If there is an application, then the router is mounted on it in a way that was not understood, or not at all.
      const pattern = isMounted || !this.served.has(framework) ? way.pattern : ['/', UNKNOWN_PART, '/', ...way.pattern];
      const route = { method, pattern, path: formatPath(pattern), handler, file, line, framework, name, testFile };
      const isRepeated = hasWholeWay && hasUnknownPart(way.pattern);
      return {
        ...route,
        isMounted,
        application: isMounted ? this.numberOf(routers.at(-1)!) : undefined,
        isUnlisted: isUnlisted || isRepeated,
        ignoresCase,
        page: fact.page,
        base: fact.page ? this.baseOf(routers.at(-1)!) : '',
        isLayout: fact.isLayout ?? false,
        runs: way.runs.filter((id) => id !== handler),
      };
    });
  }

  private baseOf(application: string): string {
    const prefix = this.routers.get(application)?.find((each) => each.prefix)?.prefix ?? [];
    return formatPath(prefix).replace(/\/$/, '');
  }

  private mountsOf(router: string): FactOfKind<'mount'>[] {
    const all = this.mounts.get(router) ?? [];
    const isChosen = all.some(({ isDefault, parent, file }) => !isDefault && parent !== router && !this.isTest(file));
    return isChosen ? all.filter(({ isDefault }) => !isDefault) : all;
  }

  /** The id of a router changes with any edit above it, and its number does not. */
  private numberOf(application: string): number {
    if (!this.applications.has(application)) this.applications.set(application, this.applications.size);
    return this.applications.get(application)!;
  }

  private waysFrom(start: Way): Way[] {
    const finished: Way[] = [];
    const pending = [start];
    for (let way = pending.pop(); way && finished.length < MAX_WAYS; way = pending.pop()) {
      const { routers } = way;
      const mounts = this.mountsOf(routers.at(-1)!).filter(({ parent }) => !routers.includes(parent));
      if (mounts.every((mount) => this.isTest(mount.file) && !way.testFile))
        finished.push(this.through(way, undefined));
      for (const mount of mounts.toReversed()) pending.push(this.through(way, mount));
    }
    return finished;
  }

  /** Takes a way through its outermost router, and on to the router that this is mounted on. */
  private through(way: Way, mount: FactOfKind<'mount'> | undefined): Way {
    const router = way.routers.at(-1)!;
    const own = this.routers.get(router) ?? [];
    const prefix = mount?.replacesPrefix ? [] : this.settings.prefixFor(way);
    const namespace = mount?.namespace ?? own.find((each) => each.namespace)?.namespace ?? '';
    const middleware = this.settings.middlewareFor(way);
    return {
      method: way.method,
      addedAt: mount ?? way.addedAt,
      pattern: [...(mount?.prefix ?? []), ...prefix, ...way.pattern],
      name: way.name === undefined ? undefined : namespace + way.name,
      runs: [...[...middleware, ...(mount ? [mount] : [])].flatMap(({ runs = [] }) => runs), ...way.runs],
      testFile: way.testFile ?? (mount && this.testFileOf(mount)),
      routers: mount ? [...way.routers, mount.parent] : way.routers,
    };
  }

  private testFileOf({ file, statedIn = file }: StoredFact): string | undefined {
    return this.isTest(statedIn) ? statedIn : undefined;
  }
}

function withoutCoveredLayouts(routes: Route[]): Route[] {
  const keyOf = ({ application, method, path, testFile }: Route): string =>
    `${application} ${testFile} ${method} ${path.replace(/\/$/, '')}`;
  const taken = new Set(
    routes.flatMap((route) => (route.page && !route.isLayout && !route.isUnlisted ? keyOf(route) : [])),
  );
  return routes.filter((route) => !route.isLayout || !taken.has(keyOf(route)));
}

function hasUnknownPart(pattern: PathPattern): boolean {
  return pattern.some((part) => typeof part !== 'string' && part.accepts === 'unknown');
}
