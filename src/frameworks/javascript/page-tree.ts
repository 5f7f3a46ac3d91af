// Turns a router's tree of route definitions into facts. Each router says how to read one definition.
import type { Call, Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { SUBTREE, asSegments, pathsOf, type PathPattern, type PathSyntax } from '../wiring/paths';
import type { FileContext } from '../wiring/rules';
import { textsOf } from '../wiring/texts';
import { alternativesOf, callbacksOf, isElement, lacksOption, textConstant, wholeText } from '../wiring/values';
import { packageFolderOf } from './file-routes';
import type { PageCode } from './page-components';

export interface PageDefinition {
  /** Relative to the parent's, unless one begins with a slash. Undefined if it only groups its children. */
  paths: PathPattern[] | undefined;
  code: PageCode;
  name?: string | undefined;
  children?: readonly (Constant | undefined)[];
  /** Further routers whose routes lie below it. */
  mounts?: readonly string[];
  /** States the facts of the page, if it is more than one route for GET. */
  facts?: (route: RouteFact) => Fact[];
}

export interface PageTree {
  router: string;
  /** Undefined for a value that cannot be read as a definition. */
  read(value: Constant): PageDefinition | undefined;
  ignoresCase: boolean;
}

/** A tree may be built from itself, so it is read only to this depth and this size. */
const MAX_DEPTH = 16;
const MAX_DEFINITIONS = 3000;
const MAX_PATHS = 16;
/** The methods of a list whose result holds some of its items. */
const SELECTING_METHOD = /^(filter|slice|sort|toSorted|reverse|flat)$/;

export function pagesIn(definitions: Constant | undefined, tree: PageTree, context: FileContext): Fact[] {
  const { router, ignoresCase } = tree;
  let count = 0;
  const visit = (value: Constant, parents: PathPattern[], outer: string[], depth: number): Fact[] => {
    const site = context.placeOf(value);
    const isRead = depth < MAX_DEPTH && count++ < MAX_DEFINITIONS;
    if (isRead) context.beginRow(value);
    const page = isRead ? tree.read(value) : undefined;
    if (!page) return [{ kind: 'router', router, isIncomplete: true, site }];
    const { name, mounts = [], facts = (route) => [route] } = page;
    const paths = page.paths ? joinedPaths(parents, page.paths) : parents;
    const runs = [...new Set([...outer, ...page.code.runs])];
    const children = (page.children ?? []).flatMap((each) => definitionsIn(each));
    const { handler } = page.code;
    const isLayout = children.length > 0;
    const route = { router, methods: ['GET'], handler, runs, name, site, ignoresCase, isLayout };
    const isPage =
      page.paths !== undefined &&
      (children.length + mounts.length === 0 || page.code.runs.length > 0 || name !== undefined);
    return [
      ...(isPage ? paths.flatMap((path) => facts({ kind: 'route', path, page: 'client', ...route })) : []),
      ...mounts.flatMap((child) =>
        paths.map((path): Fact => ({ kind: 'mount', parent: router, child, prefix: withoutRest(path), runs })),
      ),
      ...children.flatMap((child) => visit(child, paths, runs, depth + 1)),
    ];
  };
  return definitionsIn(definitions).flatMap((each) => visit(each, [[]], [], 0));
}

/** The items of a list, through spreads, choices, the workspace's functions and `map`. What is unknown stays an item. */
export function definitionsIn(value: Constant | undefined, depth = 0): Constant[] {
  if (!value || value.kind === 'scalar' || isAbsent(value)) return [];
  const parts = depth < MAX_DEPTH ? partsOf(value, depth) : undefined;
  return parts ? parts.flatMap((each) => definitionsIn(each, depth + 1)) : [value];
}

/** A function that builds paths often has a short one for no arguments, so a partly known one is the likelier. */
export function pagePathsOf(value: Constant | undefined, syntax: PathSyntax): PathPattern[] {
  const partial = textsOf(value).filter((parts) => parts.some((part) => typeof part !== 'string'));
  const values = partial.map((parts) => textConstant(...parts));
  return pathsOf(values.length > 0 ? { kind: 'unknown', values } : value, syntax);
}

/** The one application of a package, for the routers whose parts do not name each other. */
export function pagesOfPackage(framework: string, context: FileContext): string {
  return `${framework} in ${packageFolderOf(context)}`;
}

/** An application of pages. A base that comes from the environment is usually empty. */
export function pageApplication(router: string, base?: Constant): Fact {
  const written = alternativesOf(base).map(wholeText).find(Boolean);
  return { kind: 'router', router, isApplication: true, prefix: written ? asSegments([written]) : undefined };
}

/** A layout runs for the routes of a router. Unlike middleware, it does not run for a request that none of them takes. */
export function aroundRoutesOf(router: string, runs: string[]): Fact {
  return { kind: 'middleware', router, runs, only: [{ path: [SUBTREE], methods: [] }] };
}

function partsOf(value: Constant, depth: number): readonly Constant[] | undefined {
  if (value.kind === 'list') return [...value.items, ...value.spreads];
  if (value.kind === 'call' && !isElement(value)) return resultsOf(value, depth);
  return 'values' in value && value.values.length > 0 ? value.values : undefined;
}

function resultsOf(call: Call, depth: number): readonly Constant[] | undefined {
  const { name, receiver } = call;
  if (call.values.length > 0) return call.values;
  if (SELECTING_METHOD.test(name)) return [receiver];
  if (name === 'concat') return [receiver, ...call.arguments.items];
  const [callback] = /^(map|flatMap)$/.test(name) ? callbacksOf(call.arguments.items[0]) : [];
  if (!callback || callback.results().length === 0) return undefined;
  const items = definitionsIn(receiver, depth + 1);
  if (items.some(({ kind }) => kind !== 'record' && kind !== 'text')) return undefined;
  return items.flatMap((item) => callback.results({ receiver, arguments: { ...call.arguments, items: [item] } }));
}

/** Whether the value is an entry that its record does not have, as the `children` of a route may be. */
export function isAbsent(value: Constant): boolean {
  return value.kind === 'reference' && value.receiver.kind === 'record' && lacksOption(value.receiver, value.name);
}

function joinedPaths(parents: PathPattern[], own: PathPattern[]): PathPattern[] {
  const joined = own.flatMap((path) => {
    const isAbsolute = typeof path[0] === 'string' && path[0].startsWith('/');
    return (isAbsolute ? [[]] : parents).map((parent) => [...withoutRest(parent), ...asSegments(path)]);
  });
  return joined.slice(0, MAX_PATHS);
}

/** The routes below `/shop/*` go on from `/shop`. */
function withoutRest(path: PathPattern): PathPattern {
  const last = path.at(-1);
  return typeof last === 'object' && last.accepts === 'rest' ? path.slice(0, -1) : path;
}
