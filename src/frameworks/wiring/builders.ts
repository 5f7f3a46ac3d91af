// Builds the facts that the rules of most frameworks state.
import { UNKNOWN_CONSTANT, type Constant } from './constant';
import type { Fact, RequestFact, RouteFact } from './facts';
import type { PathPattern } from './paths';
import type { FileContext, FrameworkObject } from './rules';
import { resolvedUrl, textsOf } from './texts';
import { alternativesOf, itemsOf, symbolsOf, wholeText } from './values';

/** The names of the methods by which most routers and clients take a request's method. */
export const VERBS = 'get post put patch delete head options';

const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT)$/;

/** One route for each path. */
export function routesAt(paths: PathPattern[], route: Omit<RouteFact, 'kind' | 'path'>): Fact[] {
  return paths.map((path) => ({ kind: 'route', path, ...route }));
}

/** The HTTP methods that a value names: `"post"`, `RequestMethod.POST`, `http.MethodPost`, or a list of such. */
export function methodsOf(value: Constant | undefined): string[] {
  return itemsOf(value)
    .flatMap(alternativesOf)
    .map((each) =>
      (wholeText(each) ?? (each.kind === 'reference' && !each.isParameter ? each.name : ''))
        .toUpperCase()
        .replace(/^METHOD/, ''),
    )
    .filter((name) => HTTP_METHOD.test(name));
}

/**
 * The requests of one call. `method` is a name or a value, and `base` is the client's base URL. A method that is not
 * known may be any.
 */
export function requestsTo(
  method: string | Constant,
  url: Constant = UNKNOWN_CONSTANT,
  {
    base,
    ...options
  }: { base?: Constant | undefined } & Pick<
    RequestFact,
    'isTestClient' | 'isLink' | 'mayHaveBase' | 'followsRedirects' | 'isPossible' | 'reaches'
  > = {},
): Fact[] {
  const methods = typeof method === 'string' ? [method.toUpperCase()].filter(Boolean) : methodsOf(method);
  return (methods.length > 0 ? methods : [undefined]).map((each) => ({
    kind: 'request',
    method: each,
    url: resolvedUrl(url, base),
    ...options,
  }));
}

/** The link of a redirect to a written path. One to a route's name is stated by the function that looks that up. */
export function redirectTo(url: Constant | undefined): Fact[] {
  const isPath = textsOf(url).some(([start]) => typeof start === 'string' && /^\/[^/]/.test(start));
  return isPath ? requestsTo('GET', url, { isLink: true }) : [];
}

/** Reads a setting from the call that made an object, or else from those that made the objects it derives from. */
export function settingOf(
  object: FrameworkObject | undefined,
  read: (creation: NonNullable<FrameworkObject['creation']>) => Constant | undefined,
): Constant | undefined {
  return object && ((object.creation && read(object.creation)) ?? settingOf(object.parent, read));
}

/** The ids of all that a framework may run when it is given a value: a function, or a class with its methods. */
export function codeOf(value: Constant | undefined, context: FileContext): string[] {
  const members = context.classesOf(value).flatMap((type) => [type, ...context.membersOf(type)]);
  return [...new Set([...symbolsOf(value), ...members].map(({ id }) => id))];
}
