// The route modules of React Router's framework mode and of Remix, which `routes.ts` lists or which lie in `routes/`.
//
// See `routes.js` of `@react-router/dev` 7.18, `flatRoutes` of `@react-router/fs-routes` 7.18, and the README of
// `react-router-auto-routes` 0.8.
import { folderOf, joinPath, pathWithin } from '../../languages/paths';
import type { Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { asSegments } from '../wiring/paths';
import type { FileContext, FileRule } from '../wiring/rules';
import { hasApiPath, optionOf, textConstant, wholeText } from '../wiring/values';
import { applicationOf, basePathOf, configuredOption, exportedCode, packageFolderOf, scriptNames } from './file-routes';
import { aroundRoutesOf, definitionsIn, pagesIn, type PageDefinition } from './page-tree';
import { routerPathsOf } from './react-router-routes';

const enablers = ['@react-router/dev', '@remix-run/react'];
const HELPERS = '@react-router/dev/routes';
const FLAT_ROUTES = '@{react-router,remix-run}/fs-routes.flatRoutes';
const AUTO_ROUTES = 'react-router-auto-routes.autoRoutes';
/** What runs when a module is shown, or a route below it. */
const SHOWING_EXPORTS = ['default', 'Layout', 'loader', 'clientLoader', 'middleware', 'meta'];
const NO_ROUTE = /\.(server|client|test|spec|d)\.\w+$/;

export const ROUTE_MODULE_FILES: readonly FileRule[] = [
  { enablers, paths: /^(\w+\/)?routes\.[jt]s$/, read: readConfig },
  { enablers, paths: /^app\/routes\/.*\.[jt]sx?$/, read: readRouteFile },
];

function readConfig(context: FileContext): Fact[] {
  const [folder, router] = [folderOf(context.path), applicationOf(context)];
  if (scriptsAt(joinPath(folder, 'root'), context).length === 0) return [];
  const read = (value: Constant): PageDefinition | undefined => definitionOf(value, context);
  return [
    ...applicationFacts(folder, context),
    ...pagesIn(context.exported('default'), { router, ignoresCase: true, read }, context),
  ];
}

function definitionOf(value: Constant, context: FileContext): PageDefinition | undefined {
  const [first, second, ...rest] = value.kind === 'call' ? value.arguments.items : [];
  const last = [second, ...rest].at(-1);
  const children =
    last?.kind === 'record' || (rest.length === 0 && hasApiPath(value, `${HELPERS}.route`)) ? [] : [last];
  if (hasApiPath(value, `${HELPERS}.route`)) return moduleAt(first, second, children, context);
  if (hasApiPath(value, `${HELPERS}.index`)) return moduleAt(textConstant(), first, [], context);
  if (hasApiPath(value, `${HELPERS}.layout`)) return moduleAt(undefined, first, children, context);
  if (hasApiPath(value, `${HELPERS}.prefix`)) return { paths: routerPathsOf(first), code: { runs: [] }, children };
  if (conventionOf(value)) return { paths: undefined, code: { runs: [] } };
  const path = optionOf(value, 'path') ?? (optionOf(value, 'index') && textConstant());
  return moduleAt(path, optionOf(value, 'file'), [optionOf(value, 'children')], context);
}

function moduleAt(
  path: Constant | undefined,
  written: Constant | undefined,
  children: (Constant | undefined)[],
  context: FileContext,
): PageDefinition | undefined {
  const file = joinPath(folderOf(context.path), wholeText(written) ?? '');
  if (!context.project.has(file)) return undefined;
  return {
    paths: path && path.kind !== 'scalar' ? routerPathsOf(path) : undefined,
    code: { runs: shownCodeOf(file, context) },
    children,
    facts: (route) => routesOfModule(file, route, context),
  };
}

function readRouteFile(context: FileContext): Fact[] {
  const app = joinPath(packageFolderOf(context), 'app');
  const [config] = scriptsAt(joinPath(app, 'routes'), context);
  const convention = config
    ? definitionsIn(context.exported('default', config)).map(conventionOf).find(Boolean)
    : 'flat';
  const name = pathWithin(joinPath(app, 'routes'), context.path)?.replace(/\.\w+$/, '');
  const segments = convention && name !== undefined && !NO_ROUTE.test(context.path) && segmentsOf(name, convention);
  if (!segments || (segments.at(-1)!.startsWith('_') && segments.at(-1) !== '_index')) return [];
  const runs = [context.path, ...layoutsOf(segments, convention, app, context)].flatMap((file) =>
    shownCodeOf(file, context),
  );
  const isLayout = segments.at(-1) !== '_index';
  const route = { kind: 'route', router: applicationOf(context), methods: [], handler: undefined } as const;
  return [
    ...applicationFacts(app, context),
    ...routerPathsOf(textConstant(pathOfSegments(segments)))
      .flatMap((path) =>
        routesOfModule(context.path, { ...route, path: asSegments(path), runs, isLayout, ignoresCase: true }, context),
      )
      .map((fact) => ({ ...fact, at: fact.handler })),
  ];
}

/** The files are read only if they lie in the usual folder. */
function conventionOf(value: Constant): 'flat' | 'auto' | undefined {
  const options = value.kind === 'call' ? value.arguments.items[0] : undefined;
  const folder = optionOf(options, 'rootDirectory') ?? optionOf(options, 'routesDir');
  if (folder && wholeText(folder) !== 'routes') return undefined;
  return hasApiPath(value, FLAT_ROUTES) ? 'flat' : hasApiPath(value, AUTO_ROUTES) ? 'auto' : undefined;
}

/** Dots separate the segments of a name. With `flatRoutes`, a folder holds just one route, and other files beside it. */
function segmentsOf(name: string, convention: 'flat' | 'auto'): string[] | undefined {
  const id = convention === 'auto' ? name : /^([^/]+)(\/(route|index))?$/.exec(name)?.[1];
  const segments = id?.match(/(\[[^[\]]*\]|[^./[])+/g);
  if (!segments || convention === 'flat') return segments ?? undefined;
  if (segments.some((segment) => segment.startsWith('+'))) return undefined;
  const last = segments.pop()!;
  if (last === '_layout') return segments.length > 0 ? segments : undefined;
  return [...segments, last === 'index' ? '_index' : last];
}

/** `_auth` adds nothing to a path, `$id` is a parameter, `(en)` is optional, and brackets keep a character as it is. */
function pathOfSegments(segments: string[]): string {
  return segments
    .filter((segment) => !segment.startsWith('_'))
    .map((segment) =>
      segment
        .replace(/_$/, '')
        .replace(/^\((.*)\)$/, '$1?')
        .replace(/^\$$/, '*')
        .replace(/^\$/, ':')
        .replace(/[[\]]/g, ''),
    )
    .join('/');
}

function layoutsOf(segments: string[], convention: 'flat' | 'auto', app: string, context: FileContext): string[] {
  return segments.slice(1).flatMap((_, at) => {
    const above = segments.slice(0, at + 1);
    const [dotted, nested] = [above.join('.'), above.join('/')];
    const stems = convention === 'flat' ? [dotted, `${dotted}/route`] : [`${nested}/_layout`, `${dotted}._layout`];
    return stems.flatMap((stem) => scriptsAt(joinPath(app, `routes/${stem}`), context));
  });
}

/** A module without a component answers with its loader. Its action takes every other method. */
function routesOfModule(file: string, route: RouteFact, context: FileContext): RouteFact[] {
  const first = (...names: string[]): string | undefined =>
    names.map((name) => exportedCode(context, name, file)).find(Boolean);
  const [shown, action] = [first('default', 'loader', 'clientLoader'), first('action', 'clientAction')];
  const served = { ...route, page: 'served' } as const;
  const acting = { ...served, handler: action, isLayout: false };
  return [
    ...(shown ? [{ ...served, methods: ['GET'], handler: shown }] : []),
    ...(action ? [{ ...acting, methods: ['POST'] }] : []),
    ...(action ? [{ ...acting, methods: ['PUT', 'PATCH', 'DELETE'], isUnlisted: true }] : []),
  ];
}

/** The root module is the layout of all routes. */
function applicationFacts(app: string, context: FileContext): Fact[] {
  const router = applicationOf(context);
  const runs = scriptsAt(joinPath(app, 'root'), context).flatMap((file) => shownCodeOf(file, context));
  return [
    { kind: 'router', router, isApplication: true },
    ...basePathOf(context, configuredOption(context, 'react-router.config', 'basename')),
    aroundRoutesOf(router, runs),
  ];
}

function shownCodeOf(file: string, context: FileContext): string[] {
  return SHOWING_EXPORTS.flatMap((name) => exportedCode(context, name, file) ?? []);
}

function scriptsAt(stem: string, { project }: FileContext): string[] {
  return scriptNames(stem).filter((file) => project.has(file));
}
