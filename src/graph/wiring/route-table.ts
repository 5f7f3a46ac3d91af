// Finds the routes that a request reaches. As in the frameworks, the most specific route that takes its method wins.
import { groupBy } from '../../base/collections';
import type { PathPattern } from '../../frameworks/wiring/paths';
import { folderOf, isWithin } from '../../workspace/paths';
import { PathIndex } from './path-index';
import {
  compareFits,
  compareSpecificity,
  fitOf,
  isLiteral,
  segmentsOfPath,
  segmentsOfUrl,
  type Fit,
  type Segments,
} from './path-matching';
import { canReach, reachOf } from './reach';
import { ANY_METHOD, type Route } from './routes';
import type { StoredRequest, UrlParts } from './stored-facts';
import { HOLE } from './urls';

export interface RouteMatch {
  route: Route;
  isPossible: boolean;
}

interface Entry extends Segments<PathPattern> {
  route: Route;
  order: number;
}

interface Candidate extends Entry {
  fit: Fit;
  /** 1 if the URL and the path differ in a slash at the end. */
  slashes: number;
}

/** A URL with so many computed pieces that it fits more routes than this says nothing. */
const MAX_POSSIBLE_ROUTES = 12;

/** A longer memory of matches is dropped, so that it cannot grow for ever as requests are edited. */
const MAX_REMEMBERED = 50_000;

export class RouteTable {
  /** The same for two tables whose routes differ only in their lines. */
  readonly signature: string;
  private readonly matcher: RouteMatcher;
  /** The matches that have been asked for. Each has the index of its route, so that they hold for a moved route too. */
  private readonly matches: Map<string, { index: number; isPossible: boolean }[]>;

  /** `previous` is the table before an update. Its matches are kept if they still hold. */
  constructor(
    readonly routes: readonly Route[],
    previous?: RouteTable,
  ) {
    this.signature = JSON.stringify(
      routes.map((it) => [
        it.method,
        it.pattern,
        it.handler,
        it.file,
        it.name,
        it.testFile,
        it.ignoresCase,
        it.application,
        it.page,
        it.base,
      ]),
    );
    const kept =
      previous?.signature === this.signature && previous.matches.size < MAX_REMEMBERED ? previous : undefined;
    this.matcher = kept?.matcher ?? new RouteMatcher(routes);
    this.matches = kept?.matches ?? new Map<string, { index: number; isPossible: boolean }[]>();
  }

  /** `file` is where the request is made. */
  match(request: Omit<StoredRequest, 'kind'>, file = ''): RouteMatch[] {
    const key = [
      file,
      request.method,
      request.isPossible,
      request.mayHaveBase,
      request.routeName,
      request.isLink,
      reachOf(request),
      request.url?.map((part) => part ?? HOLE).join(''),
    ].join('\n');
    let matches = this.matches.get(key);
    if (!matches) {
      matches = this.matcher
        .match(request, file)
        .map(({ route, isPossible }) => ({ index: this.matcher.indexes.get(route)!, isPossible }));
      this.matches.set(key, matches);
    }
    return matches.map(({ index, isPossible }) => ({ route: this.routes[index]!, isPossible }));
  }
}

class RouteMatcher {
  readonly indexes: Map<Route, number>;
  private readonly entries: Entry[];
  private readonly index: PathIndex<Entry>;
  private readonly byName: Map<string, Route[]>;
  private readonly bases: string[];
  private readonly candidates = new Map<string, Candidate[]>();

  constructor(private readonly routes: readonly Route[]) {
    this.indexes = new Map(routes.map((route, index) => [route, index]));
    this.entries = routes.map((route, order) => ({ route, order, ...segmentsOfPath(comparedPattern(route)) }));
    this.index = new PathIndex(this.entries);
    this.bases = [...new Set(routes.flatMap(({ page, base }) => (page ? base : [])))];
    this.byName = groupBy(routes, ({ name }) => name ?? '');
  }

  match(request: Omit<StoredRequest, 'kind'>, file: string): RouteMatch[] {
    const { url, mayHaveBase } = request;
    const reaches = reachOf(request);
    if (!reaches) return this.matchEachKind(request, file);
    if (reaches === 'page' && url?.[0]) return this.matchBelowBases(request, url, file);
    // With a computed start, a link fits the end of any route, and most likely means a page.
    const pages = request.isLink && url?.[0] === null ? this.matchAsWritten(request, file, ({ page }) => !!page) : [];
    const found = pages.length > 0 ? pages : this.matchAsWritten(request, file);
    if (reaches === 'page' && url && found.length === 0) return this.matchBelowOwnPages(request, url, file);
    // A route such as `/*` or `/{page}` fits any such URL, which is no sign that the client has no base.
    if (!mayHaveBase || !url?.[0] || !found.every(({ route }) => hasOnlyParameters(route))) return found;
    const based = this.matchAsWritten({ ...request, url: [null, ...url], isPossible: true }, file);
    return based.length > 0 ? [...based, ...found.map(({ route }) => ({ route, isPossible: true }))] : found;
  }

  /** A page in the browser and a server's route do not compete for a path, so neither hides the other. */
  private matchEachKind(request: Omit<StoredRequest, 'kind'>, file: string): RouteMatch[] {
    const served = this.match({ ...request, reaches: 'server' }, file);
    const pages = this.matchAsWritten(request, file, ({ page }) => page === 'client');
    return [...served, ...pages.filter(({ route }) => served.length === 0 || !hasOnlyParameters(route))];
  }

  private matchBelowBases(request: Omit<StoredRequest, 'kind'>, url: UrlParts, file: string): RouteMatch[] {
    const found = this.bases.flatMap((base) =>
      this.matchAsWritten({ ...request, url: [base, ...url] }, file, (route) => route.base === base),
    );
    const near = nearest(
      found.map(({ route }) => route),
      file,
    );
    return this.bases.length > 1 ? found.filter(({ route }) => near.includes(route)) : found;
  }

  /** A relative link most likely goes on from the path of a page that its own file shows. */
  private matchBelowOwnPages(request: Omit<StoredRequest, 'kind'>, url: UrlParts, file: string): RouteMatch[] {
    return this.routes
      .filter(({ page, handler }) => page && handler.startsWith(`${file}::`))
      .flatMap(({ pattern }) => {
        const start = pattern.map((part) => (typeof part === 'string' ? part : null));
        return this.matchAsWritten({ ...request, url: ['/', ...start, ...url.slice(1)] }, file);
      });
  }

  private matchAsWritten(
    request: Omit<StoredRequest, 'kind'>,
    file: string,
    isWanted: (route: Route) => boolean = () => true,
  ): RouteMatch[] {
    const { url, routeName, method, isPossible = false } = request;
    const accepts = (route: Route): boolean =>
      takesMethod(route, method) && isVisible(route, file) && canReach(request, route) && isWanted(route);
    if (routeName && !url)
      return nearest(this.named(routeName, file).filter(accepts), file).map((route) => ({ route, isPossible }));
    const written = url?.map((part) => part ?? HOLE).join('') ?? HOLE;
    const candidates = this.acceptedFor(written, (route) => accepts(route) && (!routeName || route.name === routeName));
    const isWhole = !url?.includes(null);
    const best = bestOf(candidates, isWhole);
    const fitting = best.map(({ route }) => route);
    // A base that is computed outside a test is as likely to be the address of another of the workspace's servers.
    const chosen = isPossible && url?.[0] === null ? fitting : nearest(fitting, file);
    const rivals = bestOf(ofNearerApplications(candidates, chosen, file), isWhole);
    const routes = [...chosen, ...rivals.map(({ route }) => route)];
    const handlers = new Set(routes.map(({ handler }) => handler));
    if (handlers.size > MAX_POSSIBLE_ROUTES) return [];
    // A link that ends in a slash and a computed piece has one more segment, and no query.
    const mostGuesses = request.isLink ? 0 : 0.5;
    const isInDoubt =
      isPossible || handlers.size > 1 || best.some(({ fit }) => fit.guesses > mostGuesses || fit.isPartial);
    return routes.map((route) => ({
      route,
      isPossible: isInDoubt || (method === undefined && route.method !== ANY_METHOD),
    }));
  }

  /** A name that begins with a dot is relative to the router whose routes lie in the file's own folder. */
  private named(name: string, file: string): Route[] {
    if (!name.startsWith('.')) return this.byName.get(name) ?? [];
    const routes = this.routes.filter((route) => `.${route.name}`.endsWith(name));
    const beside = routes.filter((route) => folderOf(route.file) === folderOf(file));
    return beside.length > 0 ? beside : routes;
  }

  /** A guess needs a comparison with every route, so it is made only if no route fits without one. */
  private acceptedFor(url: string, accepts: (route: Route) => boolean): Candidate[] {
    const sure = this.candidatesFor(url, false).filter(({ route, fit }) => fit.guesses < 1 && accepts(route));
    if (sure.length > 0 || !url.includes(HOLE)) return sure;
    return this.candidatesFor(url, true).filter(({ route }) => accepts(route));
  }

  private candidatesFor(url: string, mayGuess: boolean): Candidate[] {
    const key = `${mayGuess} ${url}`;
    const known = this.candidates.get(key);
    if (known) return known;
    const { segments, endsWithSlash } = segmentsOfUrl(url);
    const lowered = segments.map((each) => each.toLowerCase());
    const entries = mayGuess ? this.entries : this.index.pathsFor(segments);
    const found = (url === HOLE ? [] : entries).flatMap((entry) => {
      const fit = fitOf(entry.route.ignoresCase ? lowered : segments, entry.segments);
      return fit && isTelling(fit, url)
        ? { ...entry, fit, slashes: Number(entry.endsWithSlash !== endsWithSlash) }
        : [];
    });
    this.candidates.set(
      key,
      found.sort((a, b) => compareCandidates(a, b) || a.order - b.order),
    );
    return found;
  }
}

function hasOnlyParameters({ pattern }: Route): boolean {
  const { segments } = segmentsOfPath(pattern);
  return segments.length > 0 && !segments.some(isLiteral);
}

function comparedPattern({ pattern, ignoresCase }: Route): PathPattern {
  return ignoresCase ? pattern.map((part) => (typeof part === 'string' ? part.toLowerCase() : part)) : pattern;
}

/** With an unknown base, an unknown prefix or a guess, anything could fit. So a literal segment must agree too. */
function isTelling({ guesses, isPartial, specificity }: Fit, url: string): boolean {
  const literals = specificity.replace(/[^34]/g, '').length;
  return (guesses < 1 && !isPartial && !url.startsWith(HOLE)) || literals > Math.floor(guesses);
}

function compareCandidates(a: Candidate, b: Candidate): number {
  return compareFits(a.fit, b.fit) || a.slashes - b.slashes || compareSpecificity(a.fit, b.fit);
}

/** Where a URL surely fits several routes of one file equally well, the first that is registered takes it. */
function bestOf(sorted: Candidate[], isWhole: boolean): Candidate[] {
  const best = sorted.filter((each) => compareCandidates(each, sorted[0]!) === 0);
  const keyOf = ({ route }: Candidate): string => `${route.file} ${route.method}`;
  const isShadowed = (each: Candidate): boolean =>
    best.some(
      (other) => keyOf(other) === keyOf(each) && other.order < each.order && other.route.path !== each.route.path,
    );
  return isWhole && best.length <= MAX_POSSIBLE_ROUTES ? best.filter((each) => !isShadowed(each)) : best;
}

function takesMethod({ method: taken }: Route, method: string | undefined): boolean {
  return method === undefined || taken === ANY_METHOD || taken === method || (method === 'HEAD' && taken === 'GET');
}

/** A route that a test sets up is reached only from that test's folder, and such a page only from the test itself. */
function isVisible({ testFile, page }: Route, file: string): boolean {
  if (testFile !== undefined && page === 'client') return testFile === file;
  return testFile === undefined || (file !== '' && isWithin(folderOf(testFile), file));
}

/** Of several applications with the same route, a file means its own, and else the one whose folder is nearest. */
function nearest(routes: Route[], file: string): Route[] {
  if (routes.length < 2) return routes;
  const most = routes.reduce((found, route) => Math.max(found, nearness(route, file)), 0);
  return routes.filter((route) => nearness(route, file) === most);
}

/** Routes compete only within one application. So a less specific one may be meant if its application is nearer. */
function ofNearerApplications(candidates: Candidate[], chosen: Route[], file: string): Candidate[] {
  const applications = new Set(chosen.map(({ application }) => application));
  if (applications.has(undefined)) return [];
  const most = chosen.reduce((found, route) => Math.max(found, nearness(route, file)), 0);
  return candidates.filter(
    ({ route, fit }) =>
      compareFits(fit, candidates[0]!.fit) === 0 &&
      !applications.has(route.application) &&
      nearness(route, file) > most,
  );
}

function nearness(route: Route, file: string): number {
  if ((route.testFile ?? route.file) === file) return Infinity;
  // Only the top folders tell applications apart. Deeper ones tell apart the features of one.
  const [own, folders] = [route.file.split('/', 2), file.split('/', 2)];
  const shared = own.findIndex((folder, at) => folder !== folders[at]);
  return shared < 0 ? own.length : shared;
}
