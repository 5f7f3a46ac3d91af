// The routes of Nuxt's `pages` and `server` folders, and its middleware.
//
// https://nuxt.com/docs/directory-structure/app/pages
// The server's routes follow `scanServerRoutes` of Nitro 2.14.
import { registrySpecifier } from '../../languages/auto-imports';
import type { Call } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { FileContext, Wiring } from '../wiring/rules';
import { optionOf, stringsOf } from '../wiring/values';
import { applicationOf, exportedCode, fileRoute, pathOfSteps, stepsOf, withoutIndex } from './file-routes';
import { componentOfFile } from './page-components';
import { vueLinkTo } from './vue-router';

const enablers = ['nuxt'];
/** The end of a name such as `users.post` or `seed.get.dev`. */
const SUFFIXES = /(?:\.(connect|delete|get|head|options|patch|post|put|trace))?(?:\.(?:dev|prod|prerender))?$/;

export const NUXT_WIRING: Wiring = {
  enabledBy: { enablers, paths: /^((app\/)?pages|server)\// },
  serves: true,
  files: [
    { enablers, paths: /^(app\/)?pages\/.*(?<!\.d)\.(vue|mjs|[jt]sx?)$/, read: readPage },
    { enablers, paths: /^server\/(api|routes)\/.*(?<!\.d)\.[cm]?[jt]s$/, read: readServerRoute },
    {
      enablers,
      paths: /^server\/middleware\/.*\.[cm]?[jt]s$/,
      read: (context) => middlewareOf(context, applicationOf(context)),
    },
    {
      enablers,
      paths: /^(app\/)?middleware\/[^/]*\.global\.[jt]s$/,
      read: (context) => middlewareOf(context, pagesOf(context)),
    },
  ],
  calls: [
    {
      match: '{,#imports.,#app.,nuxt/app.,?}{navigateTo,useRouter().{push,replace}}',
      read: (call) => vueLinkTo(call.arguments.items[0], 'either'),
    },
    { match: '{,#imports.,nuxt/app.}definePageMeta', read: namedMiddlewareOf },
  ],
};

/** The middleware of the `app` folder runs only for pages, so those have a router of their own. */
function readPage(context: FileContext): Fact[] {
  const steps = stepsOf(context);
  const names = steps.slice(steps.indexOf('pages') + 1).map((step) => step.replace(/\.(client|server)$/, ''));
  const [parent, router] = [applicationOf(context), pagesOf(context)];
  return [
    { kind: 'router', router: parent, isApplication: true },
    { kind: 'mount', parent, child: context.path },
    { kind: 'mount', parent: context.path, child: router, isSameRouter: true },
    {
      kind: 'route',
      router: context.path,
      methods: ['GET'],
      path: pathOfSteps(withoutIndex(names)),
      handler: componentOfFile(context.path, context).handler,
      name: routeNameOf(names),
      page: 'served',
      isLayout: context.project.hasFolder(context.path.replace(/\.\w+$/, '')),
    },
  ];
}

/** `users/[id]/index` is named `users-id`. */
function routeNameOf(steps: string[]): string {
  const named = withoutIndex(steps).filter((step) => !step.startsWith('('));
  return named.join('-').replace(/\[+(\.\.\.)?|\]/g, '') || 'index';
}

function readServerRoute(context: FileContext): Fact[] {
  const [, folder = '', ...steps] = stepsOf(context);
  const last = steps.pop()!;
  const { 1: method, index } = SUFFIXES.exec(last)!;
  const path = pathOfSteps([...(folder === 'api' ? [folder] : []), ...withoutIndex([...steps, last.slice(0, index)])]);
  const handler = exportedCode(context, 'default');
  return handler ? fileRoute(context, { path, methods: method ? [method.toUpperCase()] : [], handler }) : [];
}

function middlewareOf(context: FileContext, router: string): Fact[] {
  return [{ kind: 'middleware', router, runs: [exportedCode(context, 'default') ?? context.path] }];
}

function namedMiddlewareOf(call: Call, context: FileContext): Fact[] {
  const names = stringsOf(optionOf(call.arguments.items[0], 'middleware'));
  const files = names.flatMap((name) => context.moduleFile(registrySpecifier('middleware', name)) ?? []);
  const runs = files.map((path) => exportedCode(context, 'default', path) ?? path);
  return runs.length > 0 ? [{ kind: 'middleware', router: context.path, runs }] : [];
}

function pagesOf(context: FileContext): string {
  return `pages of ${applicationOf(context)}`;
}
