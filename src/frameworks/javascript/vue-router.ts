// Vue Router: its pages with their names, aliases and redirects, and its links.
//
// See `createRouterMatcher` of Vue Router 4.6.
import { IN_BROWSER } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { UNKNOWN_CONSTANT, type Call, type Constant } from '../wiring/constant';
import type { Fact, Reach } from '../wiring/facts';
import { afterColons, pathsOf } from '../wiring/paths';
import type { CallContext, FileContext } from '../wiring/rules';
import { callbacksOf, itemsOf, optionOf, stringsOf, symbolsOf } from '../wiring/values';
import { linkTo, propOf } from './links';
import { pageCodeOf } from './page-components';
import { pageApplication, pagesIn, pagesOfPackage, type PageDefinition } from './page-tree';

/** Version 3 exports a class. */
const CREATE = '{vue-router{,.default,.createRouter},@ionic/vue-router.createRouter}';
const ROUTER = `{${CREATE}(),vue-router{,/composables}.{useRouter,Router}(),**.$router,?$router,{,?}useRouter()}`;
const LINK_TAG = /^<(router-?link|nuxt-?link)>$/i;

export const VUE_ROUTER: Framework = {
  name: 'Vue Router',
  platform: 'javascript',
  wiring: {
    packages: /^(@ionic\/)?vue-router$/,
    enabledBy: { enablers: ['nuxt'], paths: /^(app\/)?pages\// },
    serves: true,
    calls: [
      { match: CREATE, read: readRouter },
      { match: `${ROUTER}.addRoute{,s}`, read: readAddedRoutes },
      { match: `${ROUTER}.{push,replace} ${ROUTER}.beforeEach(2)`, read: (call) => vueLinkTo(call.arguments.items[0]) },
      { match: `${ROUTER}.beforeEach`, read: (call) => linksReturnedBy(call.arguments.items[0]) },
    ],
    elements: [readLink],
  },
  security: {
    hint: /\buseRoute|\$route\b/i,
    sources: [
      {
        match: '{{,vue-router.,#imports.,#app.}useRoute(),**.$route,**.currentRoute.value}.{query,params,hash}',
        ...IN_BROWSER,
      },
    ],
  },
};

/** A location is a path, or an object with a path or with a route's name. */
export function vueLinkTo(location: Constant | undefined, reaches: Reach = 'page'): Fact[] {
  const names = stringsOf(optionOf(location, 'name'));
  const link = { kind: 'request', method: 'GET', url: UNKNOWN_CONSTANT, isLink: true, reaches: 'page' } as const;
  return [...names.map((routeName) => ({ ...link, routeName })), ...linkTo(location, { reaches })];
}

/** These components are registered for all templates. Nuxt's may also lead out of the application. */
function readLink(element: Call): Fact[] {
  if (!LINK_TAG.test(element.name)) return [];
  return vueLinkTo(propOf(element, 'to') ?? propOf(element, 'href'), propOf(element, 'external') ? 'either' : 'page');
}

function readRouter(call: Call, context: CallContext): Fact[] {
  const [options] = call.arguments.items;
  const history = optionOf(options, 'history');
  const base = history?.kind === 'call' ? history.arguments.items[0] : optionOf(options, 'base');
  const router = applicationOf(context);
  return [pageApplication(router, base), ...pagesOn(router, optionOf(options, 'routes'), context)];
}

/** A route that is added below a parent's name has a path that is not known, unless it is absolute. */
function readAddedRoutes({ arguments: { items } }: Call, context: CallContext): Fact[] {
  const isRelative = items.length > 1 && !stringsOf(optionOf(items[1], 'path')).some((path) => path.startsWith('/'));
  return pagesOn(applicationOf(context), isRelative ? UNKNOWN_CONSTANT : items.at(-1), context);
}

function pagesOn(router: string, routes: Constant | undefined, context: FileContext): Fact[] {
  return pagesIn(routes, { router, ignoresCase: true, read: (value) => definitionOf(value, context) }, context);
}

function definitionOf(record: Constant, context: FileContext): PageDefinition | undefined {
  const [path, views, redirect] = ['path', 'components', 'redirect'].map((name) => optionOf(record, name));
  if (!path) return undefined;
  const { handler, runs } = pageCodeOf(optionOf(record, 'component') ?? optionOf(views, 'default'), context);
  const beside = views?.kind === 'record' ? [...views.entries.values()] : [];
  const guards = itemsOf(optionOf(record, 'beforeEnter'));
  const links = [...vueLinkTo(redirect), ...[redirect, ...guards].flatMap(linksReturnedBy)];
  return {
    paths: [path, ...itemsOf(optionOf(record, 'alias'))].flatMap((each) => pathsOf(each, afterColons)),
    name: stringsOf(optionOf(record, 'name'))[0],
    code: {
      handler: redirect ? undefined : handler,
      runs: [
        ...runs,
        ...beside.flatMap((view) => pageCodeOf(view, context).runs),
        ...guards.flatMap(symbolsOf).map(({ id }) => id),
      ],
    },
    children: [optionOf(record, 'children')],
    facts: (route) => [route, ...links.map((link) => ({ ...link, site: route.site }))],
  };
}

/** A guard redirects by returning a location. */
function linksReturnedBy(guard: Constant | undefined): Fact[] {
  return callbacksOf(guard)
    .flatMap((each) => each.results())
    .flatMap((location) => vueLinkTo(location));
}

function applicationOf(context: FileContext): string {
  return pagesOfPackage('Vue Router', context);
}
