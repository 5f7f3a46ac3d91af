// Reads the URL of a request: whether its host is ours, and which path or which route's name it has.
import type { Constant } from '../../frameworks/wiring/constant';
import type { RequestFact } from '../../frameworks/wiring/facts';
import { textsOf, type TextParts } from '../../frameworks/wiring/texts';
import type { StoredRequest, UrlParts } from './stored-facts';

/** Stands for a piece that is only known at run time, while a URL is handled as one string. */
export const HOLE = '\0';

/** The hosts under which a developer or a test reaches the application. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|test)(:|\0|$)/i;

/** A router in the browser may keep its path in the fragment, as in `/#/cart`. */
const BEFORE_HASH_PATH = /^((?:\w+:\/\/[^/#]*)?)\/?#!?(?=\/)/;

/** Gives the names of the route that a value is the URL of, if it is the result of a function such as `reverse`. */
export type RouteNames = (value: Constant) => string[];

/** One request for each URL that the value may be. A URL on another host gives none. */
export function requestsOf(request: RequestFact, routeNamesOf: RouteNames): StoredRequest[] {
  const { method, url, at, site, isLink, mayHaveBase, followsRedirects, isPossible, isTestClient = false } = request;
  const { reaches = isLink ? 'either' : 'server' } = request;
  const targets = textsOf(url).flatMap((parts): Omit<StoredRequest, 'kind'>[] => {
    const names = routeNamesIn(parts, routeNamesOf);
    if (names.length > 0) return names.map((routeName) => ({ routeName }));
    const written = parts.map((part) => (typeof part === 'string' ? part : HOLE)).join('');
    const target = targetOf(reaches === 'server' ? written : written.replace(BEFORE_HASH_PATH, '$1'), isTestClient);
    if (request.routeName) return [{ routeName: request.routeName, ...target }];
    // A function that is given its whole URL is a wrapper, and its callers make the requests.
    return !target || (!target.url && parts.some(isParameter)) ? [] : [target];
  });
  const distinct = new Map(targets.map((target) => [JSON.stringify(target), target]));
  // `${base ?? ''}/users` is `/users`, unless no route fits that. It need not be a second request.
  const repeats = ({ url }: Omit<StoredRequest, 'kind'>): boolean =>
    url?.[0] === null && distinct.has(JSON.stringify({ url: url.slice(1) }));
  const telling = [...distinct.values()].filter((target) => !repeats(target));
  return telling.map((target) => ({
    kind: 'request',
    method,
    at,
    site,
    isLink,
    reaches,
    mayHaveBase: telling.length < distinct.size || mayHaveBase,
    followsRedirects,
    isPossible,
    ...target,
  }));
}

/** Reads a URL in which `HOLE` stands for each computed piece. Undefined if it is not ours. */
export function targetOf(
  written: string,
  isTestClient: boolean,
): Pick<StoredRequest, 'url' | 'isPossible'> | undefined {
  const [address = ''] = written.trim().split(/[?#]/, 1);
  const [, host, path = address] = /^(?:(?:https?|wss?|\0):)?\/\/([^/]*)(.*)$/is.exec(address) ?? [];
  if (host === undefined && /^[a-z][\w+.-]*:/i.test(address)) return undefined;
  const isComputed = host !== undefined && /^[\0:\d]*\0[\0:\d]*$/.test(host);
  if (host !== undefined && !isComputed && !isTestClient && !LOCAL_HOST.test(host)) return undefined;
  // A relative path goes on from a base that is not known.
  const isRooted = path.startsWith('/') || path.startsWith(HOLE) || host !== undefined;
  const whole = isRooted ? path : `${isTestClient ? '' : HOLE}/${path}`;
  if (/^[\0/]*\0[\0/]*$/.test(whole) || (address === '' && !isTestClient)) return {};
  const isPossible = !isTestClient && (isComputed || whole.startsWith(HOLE));
  return { url: partsOf(whole.replace(/\/{2,}/g, '/')), ...(isPossible && { isPossible }) };
}

function partsOf(path: string): UrlParts {
  return path.split(/(\0+)/).flatMap((part) => (part === '' ? [] : [part.startsWith(HOLE) ? null : part]));
}

/** A route's URL may have a host before it and a query after it. */
function routeNamesIn(parts: TextParts, routeNamesOf: RouteNames): string[] {
  for (const part of parts) {
    const names = typeof part === 'string' ? [] : routeNamesOf(part);
    if (names.length > 0) return names;
    if (typeof part === 'string' && /\?|[^/:]\/\w/.test(part.replace(/^\w+:\/\/[^/]*/, ''))) break;
    if (typeof part === 'string' && /^\/[^/]/.test(part)) break;
  }
  return [];
}

function isParameter(part: string | Constant): boolean {
  return typeof part !== 'string' && part.kind === 'reference' && (part.isParameter || isParameter(part.receiver));
}
