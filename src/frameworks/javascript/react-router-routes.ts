// The pages that React Router shows in the browser, from objects and from `<Route>` elements, and its links.
//
// See `flattenRoutes` and `createRoutesFromChildren` of React Router 7.18.
import type { Call, Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { SUBTREE, afterColons, hasWildcard, type PathPattern } from '../wiring/paths';
import type { CallContext, CallRule, ElementRule, FileContext } from '../wiring/rules';
import { callbacksOf, hasApiPath, isElement, isTrue, itemsOf, optionOf, symbolsOf } from '../wiring/values';
import { linkTo, propOf } from './links';
import { loadedBy, pageCodeOf, type PageCode } from './page-components';
import {
  definitionsIn,
  isAbsent,
  pageApplication,
  pagePathsOf,
  pagesIn,
  pagesOfPackage,
  type PageDefinition,
} from './page-tree';

const ROUTER = '{react-router{,-dom,-dom-v5-compat,-native},@remix-run/{react,node,cloudflare,server-runtime}}';
const FROM_ELEMENTS = `${ROUTER}.createRoutesFrom{Elements,Children}`;
const HISTORY = `{${ROUTER}.useHistory(),history.create{Browser,Hash}History(),?history,**.props.history,?props.history}`;
/** How many components may lie between a route such as `/shop/*` and the `<Routes>` that go on from it. */
const MAX_COMPONENTS_BETWEEN = 3;

export const REACT_ROUTER_CALLS: readonly CallRule[] = [
  { match: `${ROUTER}.create{Browser,Hash,Memory}Router`, read: readRouter },
  { match: `${ROUTER}.useRoutes`, read: (call, context) => readRoutes(call.arguments.items.slice(0, 1), context) },
  { match: `${ROUTER}.Routes`, read: (call, context) => readRoutes(call.arguments.items.slice(1), context) },
  { match: `${ROUTER}.Switch`, read: (call, context) => readOldRoutes(call.arguments.items.slice(1), context) },
  { match: `${ROUTER}.Route`, read: (call, context) => (isOldRoute(call) ? readOldRoutes([call], context) : []) },
  {
    match: `${ROUTER}.{Browser,Hash,}Router`,
    read: (call, context) => [pageApplication(applicationOf(context), propOf(call, 'basename'))],
  },
  { match: `${ROUTER}.{Link,NavLink,Navigate,Redirect}`, read: readLink },
  {
    match: `${ROUTER}.{Form,useFetcher().Form}`,
    read: (call) => linkTo(propOf(call, 'action'), { reaches: 'page', method: propOf(call, 'method') }),
  },
  {
    match: `${ROUTER}.{useNavigate(),useFetcher().load,create{Browser,Hash}Router().navigate} ${HISTORY}.{push,replace}`,
    read: (call) => linkTo(call.arguments.items[0], { reaches: 'page' }),
  },
  { match: `${ROUTER}.{redirect,replace}`, read: (call) => linkTo(call.arguments.items[0], { reaches: 'page' }) },
  { match: `${ROUTER}.redirectDocument`, read: (call) => linkTo(call.arguments.items[0]) },
];

/** Monitoring libraries and applications wrap `<Routes>` in components of their own. */
export const readWrappedRoutes: ElementRule = (element, context) => {
  const children = element.name.endsWith('Routes>') ? element.arguments.items.slice(1) : [];
  return children.some((child) => hasApiPath(child, `${ROUTER}.Route`)) ? readRoutes(children, context) : [];
};

/** `/:lang?/about` and `/en?/about` each have an optional segment. */
export function routerPathsOf(value: Constant | undefined): PathPattern[] {
  return pagePathsOf(value, afterColons).flatMap((path) => {
    const written = (replacement: string): PathPattern =>
      path.map((part) => (typeof part === 'string' ? part.replace(/(?<![^/])([^/?]+)\?/g, replacement) : part));
    return path.some((part) => typeof part === 'string' && part.includes('?')) ? [written('$1'), written('')] : [path];
  });
}

function readRouter(call: Call, context: CallContext): Fact[] {
  const [routes, options] = call.arguments.items;
  return [pageApplication(call.id, optionOf(options, 'basename')), ...pagesOn(call.id, routes, context)];
}

/** The routes of a component lie below the route that shows it, or else at the root. */
function readRoutes(routes: Constant[], context: CallContext): Fact[] {
  const [parent, child] = [applicationOf(context), context.source?.id ?? context.path];
  return [
    pageApplication(parent),
    { kind: 'mount', parent, child, isDefault: true },
    ...routes.flatMap((each) => pagesOn(child, each, context)),
  ];
}

function pagesOn(router: string, routes: Constant | undefined, context: FileContext): Fact[] {
  return pagesIn(routes, { router, ignoresCase: true, read: (value) => definitionOf(value, context) }, context);
}

function definitionOf(value: Constant, context: FileContext): PageDefinition | undefined {
  if (value.kind === 'call' && hasApiPath(value, FROM_ELEMENTS))
    return { paths: undefined, code: { runs: [] }, children: value.arguments.items.slice(0, 1) };
  const [props, ...nested] = value.kind === 'call' && isElement(value) ? value.arguments.items : [value];
  if (props?.kind !== 'record' || props.spreads.length > 0) return undefined;
  const own = (name: string): Constant | undefined => givenOption(props, name);
  const lazy = lazyOptions(own('lazy'), context);
  const shown = own('element') ?? own('Component') ?? lazy('element') ?? lazy('Component') ?? lazy('default');
  // A table that is mapped to routes may also have rows without a component, such as the headings of a menu.
  if (shown?.kind === 'call' && isAbsent(shown.callee)) return { paths: undefined, code: { runs: [] } };
  const { handler, runs } = pageCodeOf(shown, context);
  const idsOf = (name: string): string[] => itemsOf(own(name) ?? lazy(name)).flatMap(symbolIdsOf);
  const [loaders, [action]] = [[...idsOf('loader'), ...idsOf('middleware')], idsOf('action')];
  const paths = own('path') ? routerPathsOf(own('path')) : isTrue(own('index')) ? [[]] : undefined;
  const children = [own('children'), ...nested];
  const isSplat = paths?.some(hasWildcard) && children.every((each) => definitionsIn(each).length === 0);
  return {
    paths,
    code: { handler: handler ?? (shown ? undefined : loaders[0]), runs: [...runs, ...loaders] },
    children,
    mounts: isSplat ? componentsBelow(runs, context) : [],
    // A form is sent to the route's action, though no server takes it.
    facts: (route) => [route, ...(action ? [{ ...route, methods: ['POST'], handler: action, isUnlisted: true }] : [])],
  };
}

/** `lazy` gives more of a route's options, as the exports of a module or as an object. */
function lazyOptions(lazy: Constant | undefined, context: FileContext): (name: string) => Constant | undefined {
  const sources = [...loadedBy(lazy, context), ...callbacksOf(lazy).flatMap((each) => each.results()), lazy ?? []];
  return (name) =>
    sources
      .flat()
      .map((each) => {
        const file = context.fileOf(each);
        return file === undefined ? optionOf(each, name) : context.exported(name, file);
      })
      .find(Boolean);
}

/** The components that a route shows, and those that they show in turn. Any of them may hold further routes. */
function componentsBelow(shown: string[], context: FileContext): string[] {
  const found = new Set(shown);
  let level = shown;
  for (let depth = 0; depth < MAX_COMPONENTS_BETWEEN; depth++) {
    const rendered = level.flatMap((id) => callbacksOf(context.valueWithId(id))).flatMap((each) => each.results());
    level = rendered.flatMap((each) => pageCodeOf(each, context).runs).filter((id) => !found.has(id) && found.add(id));
  }
  return [...found];
}

/** Until version 5 every path is whole, and `<Switch>` reads the `path` of any child, such as a `<PrivateRoute>`. */
function readOldRoutes(routes: Constant[], context: CallContext): Fact[] {
  const router = applicationOf(context);
  const read = (value: Constant): PageDefinition | undefined => oldDefinitionOf(value, context);
  const pages = routes.flatMap((each) => pagesIn(each, { router, ignoresCase: true, read }, context));
  return [pageApplication(router), ...pages];
}

function oldDefinitionOf(value: Constant, context: FileContext): PageDefinition | undefined {
  if (value.kind !== 'call' || !isElement(value)) return undefined;
  const [props, ...children] = value.arguments.items;
  const path = givenOption(props, 'path') ?? givenOption(props, 'from');
  const shown = givenOption(props, 'component') ?? givenOption(props, 'render');
  const code: PageCode = pageCodeOf(shown ?? { kind: 'unknown', values: children }, context);
  const isFallback = !path && hasApiPath(value, `${ROUTER}.Route`);
  const paths = path
    ? itemsOf(path).flatMap(routerPathsOf)
    : isFallback
      ? [[{ ...SUBTREE, isImplied: false }]]
      : undefined;
  const below = (route: RouteFact): Fact => ({ ...route, path: [...route.path, '/', SUBTREE], isUnlisted: true });
  const isExact = isTrue(givenOption(props, 'exact')) || isFallback;
  return { paths, code, facts: (route) => (isExact ? [route] : [route, below(route)]) };
}

/** Version 6 has `element` in place of these props, and no `<Route>` outside `<Routes>`. */
function isOldRoute(route: Call): boolean {
  return !propOf(route, 'element') && ['component', 'render', 'exact'].some((name) => propOf(route, name));
}

function readLink(link: Call): Fact[] {
  return linkTo(propOf(link, 'to'), propOf(link, 'reloadDocument') ? {} : { reaches: 'page' });
}

function givenOption(options: Constant | undefined, name: string): Constant | undefined {
  const value = optionOf(options, name);
  return value && !isAbsent(value) ? value : undefined;
}

function symbolIdsOf(value: Constant): string[] {
  return symbolsOf(value).map(({ id }) => id);
}

function applicationOf(context: FileContext): string {
  return pagesOfPackage('React Router', context);
}
