// Angular's router: its pages, with those that it loads lazily, and its links.
//
// See the types `Route` and `RouterLink` of `@angular/router` 21.2.
import { IN_BROWSER } from '../../languages/javascript/security';
import type { Framework } from '../framework';
import { codeOf } from '../wiring/builders';
import type { Call, Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { UNKNOWN_PART, afterColons, formatPath, pathsOf } from '../wiring/paths';
import type { CallContext, FileContext } from '../wiring/rules';
import { textsOf } from '../wiring/texts';
import { alternativesOf, callbacksOf, hasApiPath, itemsOf, optionOf, textConstant, wholeText } from '../wiring/values';
import { linkTo, propOf } from './links';
import { loadedBy, pageCodeOf } from './page-components';
import { pageApplication, pagesIn, pagesOfPackage, type PageDefinition } from './page-tree';

const MODULE = '@angular/router.RouterModule';
const ROUTER = '@angular/router.Router';
const GUARDS = ['canActivate', 'canActivateChild', 'canDeactivate', 'canMatch', 'canLoad'];
/** How many modules may lie between one that is loaded lazily and the one that has its routes. */
const MAX_MODULES_BETWEEN = 2;

export const ANGULAR_ROUTER: Framework = {
  name: "Angular's router",
  platform: 'javascript',
  wiring: {
    packages: /^@angular\/router$/,
    serves: true,
    calls: [
      { match: `@angular/router.provideRouter ${MODULE}.forRoot`, read: readRoot },
      { match: `${MODULE}.forChild`, read: readChild },
      {
        match: `{${ROUTER}(),@angular/core.inject()}.{navigate,navigateByUrl,createUrlTree,parseUrl}`,
        read: readNavigation,
      },
    ],
    elements: [(element) => linkTo(urlOf(propOf(element, 'routerLink')), { reaches: 'page' })],
  },
  security: {
    hint: /\bActivatedRoute\b/i,
    sources: [
      { match: '@angular/router.ActivatedRoute**.{params,paramMap,queryParams,queryParamMap,fragment}', ...IN_BROWSER },
    ],
  },
};

function readRoot(call: Call, context: CallContext): Fact[] {
  return [pageApplication(call.id), ...pagesOn(call, context)];
}

/** The routes of a module that nothing loads lazily lie at the root. */
function readChild(call: Call, context: CallContext): Fact[] {
  const parent = pagesOfPackage('Angular', context);
  return [
    pageApplication(parent),
    { kind: 'mount', parent, child: call.id, isDefault: true },
    ...pagesOn(call, context),
  ];
}

function pagesOn(call: Call, context: FileContext): Fact[] {
  // The prefix of a module that is loaded lazily is not known here, so the paths of its redirects stay relative.
  const start = call.name === 'forChild' ? [] : [''];
  const read = (value: Constant): PageDefinition | undefined => definitionOf(value, start, context);
  return pagesIn(call.arguments.items[0], { router: call.id, ignoresCase: false, read }, context);
}

function definitionOf(route: Constant, start: string[], context: FileContext): PageDefinition | undefined {
  if (route.kind !== 'record') return undefined;
  const option = (name: string): Constant | undefined => optionOf(route, name);
  // A named outlet has a notation of its own in the URL.
  if (option('outlet') && wholeText(option('outlet')) !== 'primary') return { paths: undefined, code: { runs: [] } };
  const shown = pageCodeOf(option('component') ?? option('loadComponent'), context);
  const resolvers = alternativesOf(option('resolve')).flatMap((it) =>
    'entries' in it ? [...it.entries.values()] : [],
  );
  const guards = [...GUARDS.flatMap((name) => itemsOf(option(name))), ...resolvers];
  const lazy = lazyChildrenOf(option('loadChildren'), context);
  const mounts = routersOfModule(lazy, context, 0);
  const children = [option('children'), mounts.length > 0 ? undefined : lazy];
  const isPage = shown.runs.length > 0 || option('redirectTo') || (!option('children') && !lazy);
  return {
    paths: option('matcher')
      ? [[UNKNOWN_PART]]
      : pathsOf(option('path'), (text) => afterColons(text.replace('**', '*'))),
    code: { handler: shown.handler, runs: [...shown.runs, ...guards.flatMap((guard) => codeOf(guard, context))] },
    children,
    mounts,
    facts: (page) =>
      isPage ? [{ ...page, isLayout: page.isLayout || mounts.length > 0 }, ...redirectOf(route, start, page)] : [],
  };
}

/** A list of routes or the class of a module. What cannot be followed stays as it is. */
function lazyChildrenOf(load: Constant | undefined, context: FileContext): Constant | undefined {
  const [loaded = callbacksOf(load).flatMap((each) => each.results())[0] ?? load] = loadedBy(load, context);
  const file = loaded && context.fileOf(loaded);
  return file === undefined ? loaded : (context.exported('default', file) ?? loaded);
}

/** The ids of the calls of `forChild` among the imports of a module. */
function routersOfModule(module: Constant | undefined, context: FileContext, depth: number): string[] {
  if (module?.kind === 'call') return hasApiPath(module, `${MODULE}.forChild`) ? [module.id] : [];
  const [type] = depth > MAX_MODULES_BETWEEN ? [] : context.classesOf(module);
  return (type ? context.decoratorsOf(type) : [])
    .filter((decorator) => hasApiPath(decorator, '@angular/core.NgModule'))
    .flatMap((decorator) => itemsOf(optionOf(decorator.arguments.items[0], 'imports')))
    .flatMap((each) => routersOfModule(each, context, depth + 1));
}

/** A relative redirect takes the place of the route's own segments. */
function redirectOf(route: Constant, start: string[], { path, site }: RouteFact): Fact[] {
  const target = wholeText(optionOf(route, 'redirectTo'));
  if (target === undefined) return [];
  const own = wholeText(optionOf(route, 'path'))?.split('/').filter(Boolean).length ?? 0;
  const segments = formatPath(path).split('/').filter(Boolean);
  const relative = [...start, ...segments.slice(0, segments.length - own), target].join('/');
  const url = textConstant(target.startsWith('/') ? target : relative);
  return linkTo(url, { reaches: 'page' }).map((link) => ({ ...link, site }));
}

/** The router's own methods start at the root, unless they are given a route to start from. */
function readNavigation(call: Call): Fact[] {
  const { receiver } = call;
  const [commands, extras] = call.arguments.items;
  const type = receiver.kind === 'call' && receiver.name === 'inject' ? receiver.arguments.items[0] : undefined;
  if (!hasApiPath(call, `${ROUTER}().*`) && !hasApiPath(type, ROUTER)) return [];
  const values = textsOf(urlOf(commands)).map(([start = '', ...rest]) => {
    const isFromRoot = typeof start === 'string' && /^[\w-]/.test(start) && !optionOf(extras, 'relativeTo');
    return textConstant(isFromRoot ? `/${start}` : start, ...rest);
  });
  return linkTo({ kind: 'unknown', values }, { reaches: 'page' });
}

/** `["/profile", id]` is `/profile/{id}`. An object among the commands holds parameters that are no segment. */
function urlOf(commands: Constant | undefined): Constant | undefined {
  const values = alternativesOf(commands).map((each) => {
    if (each.kind !== 'list') return each;
    const segments = each.items.filter(({ kind }) => kind !== 'record');
    const [first, second] = segments;
    const parts = segments.flatMap((segment, at) => (at === 0 ? [segment] : ['/', segment]));
    return textConstant(...(wholeText(first) === '/' && second ? parts.slice(1) : parts));
  });
  return commands && { kind: 'unknown', values };
}
