// The routes of SvelteKit's `routes` folder, with the layouts and the hooks that run on the way to them.
//
// See `src/utils/routing.js` and `src/utils/exports.js` of SvelteKit 2.70.
import { isLoaded } from '../loading';
import { UNKNOWN_CONSTANT, type Call } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { PathPattern } from '../wiring/paths';
import type { FileContext, Wiring } from '../wiring/rules';
import { textsOf } from '../wiring/texts';
import { alternativesOf, textConstant } from '../wiring/values';
import {
  applicationOf,
  exportedCode,
  fileRoute,
  filesAround,
  pathOfSteps,
  routesOfExports,
  stepsOf,
} from './file-routes';
import { functionOf } from './handler-chains';
import { linkTo, propOf } from './links';

const enablers = ['@sveltejs/kit'];
const PAGE = /^routes\/(.*\/)?\+page((@[^/]*)?\.svelte|(\.server)?\.[jt]s)$/;
/** The files of a page or a layout, in the order in which they run. */
const ENDINGS = ['.server.ts', '.server.js', '.ts', '.js', '.svelte'];

export const SVELTEKIT_WIRING: Wiring = {
  enabledBy: { enablers, paths: /^routes\// },
  serves: true,
  files: [
    { enablers, paths: /^routes\/(.*\/)?\+server\.[jt]s$/, read: readEndpoint },
    { enablers, paths: PAGE, read: readPage },
    { enablers, paths: /^routes\/(.*\/)?\+page\.server\.[jt]s$/, read: readActions },
    { enablers, paths: /^hooks\.server(\/index)?\.[jt]s$/, read: readHooks },
  ],
  elements: [readForm],
  calls: [
    { match: '$app/navigation.goto', read: (call) => linkTo(call.arguments.items[0]) },
    { match: '@sveltejs/kit.redirect', read: (call) => linkTo(call.arguments.items[1]) },
  ],
};

function readEndpoint(context: FileContext): Fact[] {
  const [path, fallback] = [pathOf(context), exportedCode(context, 'fallback')];
  return [
    ...routesOfExports(context, path),
    ...(fallback ? fileRoute(context, { path, methods: [], handler: fallback }) : []),
  ];
}

/** A page has up to three files. The last states its route, whose handler is the first `load` function or the component. */
function readPage(context: FileContext): Fact[] {
  const named = filesAround(
    context,
    ENDINGS.map((ending) => `+page${ending}`),
    0,
  );
  // The name of a component that breaks out of its layouts has an `@`.
  const files = named.includes(context.path) ? named : [...named, context.path];
  if (files.at(-1) !== context.path) return [];
  const layouts = filesAround(
    context,
    ENDINGS.map((ending) => `+layout${ending}`),
    stepsOf(context).length - 2,
  );
  const codeIn = (file: string): string[] =>
    [exportedCode(context, file.endsWith('.svelte') ? 'default' : 'load', file) ?? []].flat();
  const [handler, ...others] = files.flatMap(codeIn);
  const runs = [...others, ...layouts.flatMap(codeIn)];
  return handler ? fileRoute(context, { path: pathOf(context), methods: ['GET'], handler, runs, page: 'served' }) : [];
}

/** The actions of a page share its path, and are told apart by the query. */
function readActions(context: FileContext): Fact[] {
  return alternativesOf(context.exported('actions'))
    .flatMap((actions) => [...(actions.kind === 'record' ? actions.entries : new Map([['default', actions]]))])
    .flatMap(([key, action]) => {
      const [handler, name] = [functionOf(action, context)?.id, key === 'default' ? undefined : `?/${key}`];
      return fileRoute(context, { path: pathOf(context), methods: ['POST'], handler, name });
    });
}

/** A form names its action in the query. Without a path it is sent to the page that shows it. */
function readForm(form: Call, context: FileContext): Fact[] {
  if (form.name !== '<form>' || !context.path.endsWith('.svelte')) return [];
  const [action = textConstant(''), method] = [propOf(form, 'action'), propOf(form, 'method')];
  const isPage = isLoaded({ enablers, paths: PAGE }, context.path, context.project);
  const own = isPage ? pathOf(context).map((part) => (typeof part === 'string' ? part : UNKNOWN_CONSTANT)) : undefined;
  const page = own?.length === 0 ? ['/'] : own;
  return textsOf(action).flatMap((parts): Fact[] => {
    const routeName = parts.map((part) => typeof part === 'string' && /\?\/\w+/.exec(part)?.[0]).find(Boolean);
    const [start = '?'] = parts;
    const url = typeof start === 'string' && start.startsWith('?') ? page : parts;
    if (!routeName) return url && method ? linkTo(textConstant(...url), { method }) : [];
    const link = { kind: 'request', method: 'POST', isLink: true, routeName } as const;
    return [{ ...link, url: url ? textConstant(...url) : UNKNOWN_CONSTANT, isPossible: !url }];
  });
}

function readHooks(context: FileContext): Fact[] {
  const runs = ['handle', 'handleFetch', 'handleError'].flatMap((name) => exportedCode(context, name) ?? []);
  return [{ kind: 'middleware', router: applicationOf(context), runs }];
}

/** `[x+2e]` and `[u+002e]` stand for the character with that code. */
function pathOf(context: FileContext): PathPattern {
  const decoded = (step: string): string =>
    step.replace(/\[[xu]\+([\da-f]{2,4})\]/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return pathOfSteps(stepsOf(context).slice(1, -1).map(decoded));
}
