// The routes of SvelteKit's `routes` folder, with the layouts and the hooks that run on the way to them.
//
// See `src/utils/routing.js` and `src/utils/exports.js` of SvelteKit 2.70.
import type { Fact } from '../wiring/facts';
import type { PathPattern } from '../wiring/paths';
import type { FileContext, Wiring } from '../wiring/rules';
import { alternativesOf } from '../wiring/values';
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
import { linkTo } from './links';

const enablers = ['@sveltejs/kit'];
/** The files of a page or a layout, in the order in which they run. */
const ENDINGS = ['.server.ts', '.server.js', '.ts', '.js', '.svelte'];

export const SVELTEKIT_WIRING: Wiring = {
  enabledBy: { enablers, paths: /^routes\// },
  serves: true,
  files: [
    { enablers, paths: /^routes\/(.*\/)?\+server\.[jt]s$/, read: readEndpoint },
    { enablers, paths: /^routes\/(.*\/)?\+page((@[^/]*)?\.svelte|(\.server)?\.[jt]s)$/, read: readPage },
    { enablers, paths: /^routes\/(.*\/)?\+page\.server\.[jt]s$/, read: readActions },
    { enablers, paths: /^hooks\.server(\/index)?\.[jt]s$/, read: readHooks },
  ],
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
    [(file.endsWith('.svelte') ? file : exportedCode(context, 'load', file)) ?? []].flat();
  const [handler, ...others] = files.flatMap(codeIn);
  const runs = [...others, ...layouts.flatMap(codeIn)];
  return handler ? fileRoute(context, { path: pathOf(context), methods: ['GET'], handler, runs, page: 'served' }) : [];
}

/** The actions of a page share its path, and are told apart by the query. */
function readActions(context: FileContext): Fact[] {
  return alternativesOf(context.exported('actions'))
    .flatMap((actions) => (actions.kind === 'record' ? [...actions.entries.values()] : [actions]))
    .flatMap((action) =>
      fileRoute(context, { path: pathOf(context), methods: ['POST'], handler: functionOf(action, context)?.id }),
    );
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
