// The routes of Next.js's `app` and `pages` folders, with the layouts and the middleware that run on the way to them.
//
// https://nextjs.org/docs/app/getting-started/project-structure
import type { Constant } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import { afterColons, type PathPattern } from '../wiring/paths';
import type { FileContext, Wiring } from '../wiring/rules';
import { itemsOf, optionOf, textConstant, wholeText } from '../wiring/values';
import {
  applicationOf,
  basePathOf,
  configuredOption,
  exportedCode,
  fileRoute,
  filesAround,
  pathOfSteps,
  routesOfExports,
  scriptNames,
  stepsOf,
  withoutIndex,
} from './file-routes';
import { linkTo, propOf } from './links';

const enablers = ['next'];
/** What Next.js calls in a page or a layout, besides its component. */
const PAGE_EXPORTS = ['default', 'generateMetadata', 'generateViewport', 'getServerSideProps', 'getStaticProps'];
/** The names under which files of metadata are served. */
const METADATA = new Map([
  ['sitemap', 'sitemap.xml'],
  ['robots', 'robots.txt'],
  ['manifest', 'manifest.webmanifest'],
]);
const IMAGE = /^((apple-)?icon|(opengraph|twitter)-image)\d?$/;

export const NEXT_WIRING: Wiring = {
  enabledBy: { enablers, paths: /^(app|pages)\// },
  serves: true,
  files: [
    { enablers, paths: /^app\/.*\.[jt]sx?$/, read: readAppFile },
    { enablers, paths: /^pages\/.*(?<!\.d)\.[jt]sx?$/, read: readPagesFile },
    { enablers, paths: /^(middleware|proxy)\.[jt]s$/, read: readMiddleware },
    { enablers, paths: /^next\.config\.[cm]?[jt]s$/, read: (context) => basePathOf(context, basePathIn(context)) },
  ],
  calls: [
    {
      match:
        'next/navigation.{redirect,permanentRedirect} next/{navigation,router}.useRouter().{push,replace} next/router{,.default}.{push,replace}',
      read: (call, context) => linkIn(context, call.arguments.items[0]),
    },
    {
      match: 'next/link{,.default}',
      read: (call, context) => linkIn(context, propOf(call, 'as') ?? propOf(call, 'href')),
    },
    { match: 'next/form{,.default}', read: (call, context) => linkIn(context, propOf(call, 'action')) },
  ],
};

/** `_private` folders are not routed, `(.)photo` shows a route of another folder, and `@slot` adds nothing to a path. */
function readAppFile(context: FileContext): Fact[] {
  const steps = stepsOf(context).slice(1);
  const name = steps.pop()!;
  if (steps.some((step) => /^(_|\(\.)/.test(step))) return [];
  const path = pathOfSteps(steps.filter((step) => !step.startsWith('@')).map((step) => step.replace(/^%5F/i, '_')));
  if (name === 'route') return routesOfExports(context, path);
  if (name === 'page')
    return pageRoute(context, path, filesAround(context, scriptNames('layout', 'template'), steps.length));
  const served = IMAGE.test(name) ? name : name === 'sitemap' || steps.length === 0 ? METADATA.get(name) : undefined;
  return served ? pageRoute(context, [...path, `/${served}`], []) : [];
}

/** An API route has one handler for all methods. */
function readPagesFile(context: FileContext): Fact[] {
  const steps = stepsOf(context).slice(1);
  if (/^_(app|document|error)$/.test(steps.join('/'))) return [];
  const path = pathOfSteps(withoutIndex(steps));
  if (steps[0] !== 'api')
    return pageRoute(context, path, filesAround(context, scriptNames('_app', '_document'), steps.length - 1));
  const handler = exportedCode(context, 'default');
  return handler ? fileRoute(context, { path, methods: [], handler }) : [];
}

function pageRoute(context: FileContext, path: PathPattern, layouts: string[]): Fact[] {
  const handler = exportedCode(context, 'default');
  const runs = [context.path, ...layouts].flatMap((file) =>
    PAGE_EXPORTS.flatMap((name) => exportedCode(context, name, file) ?? []),
  );
  return handler ? fileRoute(context, { path, methods: ['GET'], handler, runs, page: 'served' }) : [];
}

/** A matcher that is a regular expression, or cannot be read, is taken to select every route. */
function readMiddleware(context: FileContext): Fact[] {
  const runs = ['middleware', 'proxy', 'default'].flatMap((name) => exportedCode(context, name) ?? []);
  const matchers = itemsOf(optionOf(context.exported('config'), 'matcher')).map((each) =>
    wholeText(optionOf(each, 'source') ?? each),
  );
  const isPlain = matchers.length > 0 && matchers.every((each) => each !== undefined && !each.includes('('));
  const only = isPlain ? matchers.map((each) => ({ path: afterColons(each!), methods: [] })) : undefined;
  return [{ kind: 'middleware', router: applicationOf(context), runs, only }];
}

/** Next.js adds the base path to a link. What is no page is loaded from the server, so a link may reach any route. */
function linkIn(context: FileContext, target: Constant | undefined): Fact[] {
  const basePath = basePathIn(context);
  return linkTo(target, { base: basePath ? textConstant(basePath) : undefined });
}

function basePathIn(context: FileContext): string | undefined {
  return context.project.memo(`base path of ${applicationOf(context)}`, () =>
    configuredOption(context, 'next.config', 'basePath'),
  );
}
