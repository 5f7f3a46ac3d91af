// TanStack Router: the routes of its files and of `createRoute`, and its links.
//
// See `parseSegment` and the type `RouteOptions` of `@tanstack/router-core` 1.172.
import type { Framework } from '../framework';
import type { Call, Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { asSegments, pathsOf, type PathSyntax } from '../wiring/paths';
import type { CallContext, FileContext } from '../wiring/rules';
import { replaced } from '../wiring/texts';
import { alternativesOf, callbacksOf, hasApiPath, optionOf, symbolsOf, wholeText } from '../wiring/values';
import { functionOf } from './handler-chains';
import { linkTo, propOf } from './links';
import { pageCodeOf, type PageCode } from './page-components';
import { aroundRoutesOf, pageApplication, pagesOfPackage } from './page-tree';

const ROUTER = '@tanstack/{react,solid,vue}-router';
const NAVIGATE = `{${ROUTER}.{useNavigate(),{useRouter,createRouter}().navigate,redirect},${ROUTER}.**.useNavigate()}`;

export const TANSTACK_ROUTER: Framework = {
  name: 'TanStack Router',
  platform: 'javascript',
  wiring: {
    packages: /^@tanstack\/(react|solid|vue)-router$/,
    serves: true,
    calls: [
      { match: `${ROUTER}.create{,Lazy}FileRoute`, read: readFileRoute },
      { match: `${ROUTER}.createRootRoute{,WithContext}`, read: readRoot },
      { match: `${ROUTER}.createRoute`, read: readRoute },
      {
        match: `${ROUTER}.createRouter`,
        read: (call, context) => [pageApplication(applicationOf(context), propOf(call, 'basepath'))],
      },
      {
        match: `${ROUTER}.{Link,Navigate,linkOptions,createLink()} ${NAVIGATE}`,
        read: (call) => linkTo(propOf(call, 'to'), { reaches: 'page' }),
      },
    ],
  },
};

/** `$id`, `{$id}`, the optional `{-$id}`, and a bare `$` for the rest. */
const withDollars: PathSyntax = (text) =>
  replaced(text, /\{(-?)\$(\w*)\}|(?<![^/])\$(\w*)/g, ([, optional, braced, name = braced ?? '']) =>
    name === '' ? { name, accepts: 'rest' } : { name, ...(optional && { isOptional: true }) },
  );

/**
 * The id of a route has the ids of its layouts at its start, so each is a router that is mounted on the one before. A
 * route may be split over two files, of which the one with the component is listed.
 */
function readFileRoute(call: Call, context: CallContext): Fact[] {
  const id = wholeText(call.arguments.items[0]);
  if (id === undefined) return [];
  const application = applicationOf(context);
  const segments = id.split('/').slice(1);
  const routers = [application, ...segments.map((_, at) => `${application} ${segments.slice(0, at + 1).join('/')}`)];
  const shown = segments.filter((segment) => !isPathless(segment)).map((segment) => segment.replace(/_$/, ''));
  const path = asSegments(withDollars(shown.join('/').replace(/[[\]]/g, '')));
  const options = exportedOptions(context);
  const isLayout = !id.endsWith('/') || !optionOf(options, 'component');
  const route = { router: routers.at(-1)!, path, isLayout };
  return [
    pageApplication(application),
    ...routers.slice(1).map((child, at): Fact => ({ kind: 'mount', parent: routers[at]!, child })),
    ...factsOfRoute(route, options, context).filter(({ kind }) => kind !== 'route' || !isPathless(segments.at(-1)!)),
  ];
}

function readRoute(call: Call, context: CallContext): Fact[] {
  const [options] = call.arguments.items;
  const [parent] = callbacksOf(optionOf(options, 'getParentRoute'))
    .flatMap((each) => each.results())
    .flatMap(alternativesOf)
    .filter((each) => hasApiPath(each, `${ROUTER}.createRoute`));
  const path = optionOf(options, 'path');
  const prefix = asSegments(pathsOf(path, withDollars)[0]!);
  const own = factsOfRoute({ router: call.id, path: [], isLayout: prefix.length > 0 }, options, context);
  return [
    pageApplication(applicationOf(context)),
    { kind: 'mount', parent: parent?.kind === 'call' ? parent.id : applicationOf(context), child: call.id, prefix },
    ...own.filter(({ kind }) => kind !== 'route' || path),
  ];
}

function readRoot(call: Call, context: CallContext): Fact[] {
  const { runs } = codeOfRoute(call.arguments.items[0] ?? exportedOptions(context), context);
  return [aroundRoutesOf(applicationOf(context), runs)];
}

/** In TanStack Start a route may have handlers on the server too. */
function factsOfRoute(
  route: Pick<RouteFact, 'router' | 'path' | 'isLayout'>,
  options: Constant | undefined,
  context: FileContext,
): Fact[] {
  const { handler, runs } = codeOfRoute(options, context);
  const handlers = optionOf(optionOf(options, 'server'), 'handlers');
  const served = (handlers?.kind === 'record' ? [...handlers.entries] : []).map(([method, value]): Fact => {
    const methods = method === 'ANY' ? [] : [method];
    return { kind: 'route', ...route, isLayout: false, methods, handler: functionOf(value, context)?.id };
  });
  const isLayout = route.isLayout === true;
  const page: Fact = {
    kind: 'route',
    ...route,
    methods: ['GET'],
    handler,
    page: 'client',
    ignoresCase: true,
    isLayout,
  };
  return [aroundRoutesOf(route.router, runs), ...served, ...(served.length > 0 && !handler ? [] : [page])];
}

function codeOfRoute(options: Constant | undefined, context: FileContext): PageCode {
  const component = optionOf(options, 'component');
  const own = component?.kind === 'callback' ? functionOf(component, context)?.id : undefined;
  const { handler, runs } = pageCodeOf(component, context);
  const loaders = ['loader', 'beforeLoad'].flatMap((name) => {
    const value = optionOf(options, name);
    return value?.kind === 'callback' ? (functionOf(value, context) ?? []) : symbolsOf(value);
  });
  return { handler: handler ?? own, runs: [...runs, ...loaders.map(({ id }) => id)] };
}

/** The options are given to the function that `createFileRoute` returns, in a file that must export the result. */
function exportedOptions(context: FileContext): Constant | undefined {
  const [route] = alternativesOf(context.exported('Route'));
  return route?.kind === 'call' ? route.arguments.items[0] : undefined;
}

function isPathless(segment: string): boolean {
  return /^_|^\(.*\)$/.test(segment);
}

function applicationOf(context: FileContext): string {
  return pagesOfPackage('TanStack Router', context);
}
