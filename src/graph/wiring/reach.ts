// Tells which kinds of route a request can reach, since a page in the browser and a server's route may share a path.
import type { Reach } from '../../frameworks/wiring/facts';
import { hasWildcard } from '../../frameworks/wiring/paths';
import type { Route } from './routes';
import type { StoredRequest } from './stored-facts';

type Asked = Omit<StoredRequest, 'kind'>;

const STATIC_FILE =
  /\.(a?png|avif|css|csv|docx?|gif|gz|html?|ico|jpe?g|json|m?js|mp[34]|pdf|svg|txt|wasm|web(m|p|manifest)|woff2?|xlsx?|xml|zip)$/i;

export function reachOf({ reaches, isLink }: Asked): Reach | undefined {
  return reaches ?? (isLink ? 'either' : undefined);
}

export function canReach(request: Asked, route: Route): boolean {
  const reach = reachOf(request);
  if (!route.page) return reach !== 'page';
  // A server looks up the names of its own routes, and a router those of its pages.
  if (request.routeName) return reach === 'page';
  if (reach === 'server') return route.page === 'served';
  // A static file is served before any page is tried.
  const extension = STATIC_FILE.exec(request.url?.at(-1) ?? '')?.[0];
  if (extension && !route.path.endsWith(extension)) return false;
  if (!request.isLink || !isForAnyPath(route)) return true;
  // Such a page mostly says "not found". A link with a computed piece means another page, and a plain link another server.
  return reach === 'page' ? !request.url?.includes(null) : route.page === 'served';
}

function isForAnyPath({ path, pattern, base }: Route): boolean {
  return hasWildcard(pattern) && /^\/?(\{\w*\}\/?)?$/.test(path.slice(base.length));
}
