// The pages and the endpoints in Astro's `pages` folder, and its middleware.
//
// See the guides "Routing" and "Endpoints" in the docs of Astro.
import { joinPath, pathWithin } from '../../languages/paths';
import type { Fact } from '../wiring/facts';
import type { FileContext, Wiring } from '../wiring/rules';
import {
  applicationOf,
  basePathOf,
  configuredOption,
  exportedCode,
  fileRoute,
  packageFolderOf,
  pathOfSteps,
  routesOfExports,
  stepsOf,
  withoutIndex,
} from './file-routes';
import { linkTo } from './links';
import { componentOfFile } from './page-components';

const enablers = ['astro'];

export const ASTRO_WIRING: Wiring = {
  enabledBy: { enablers, paths: /^pages\// },
  serves: true,
  files: [
    { enablers, paths: /^pages\/.*(?<!\.d)\.(astro|mdx|[jt]s)$/, read: readFile },
    { enablers, paths: /^middleware(\/index)?\.[jt]s$/, read: readMiddleware },
    {
      enablers,
      paths: /^astro\.config\.\w+$/,
      read: readConfig,
    },
  ],
  calls: [{ match: '{,?}Astro.{redirect,rewrite}', read: (call) => linkTo(call.arguments.items[0]) }],
};

/** A file or a folder whose name begins with `_` is not routed. */
function readFile(context: FileContext): Fact[] {
  const steps = stepsOf(context).slice(1);
  if (steps.some(isPrivate)) return [];
  const path = pathOfSteps(withoutIndex(steps));
  if (!/\.[jt]s$/.test(context.path)) {
    const { handler } = componentOfFile(context.path, context);
    return fileRoute(context, { path, methods: ['GET'], handler, page: 'served' });
  }
  const handler = exportedCode(context, 'ALL');
  return [...routesOfExports(context, path), ...(handler ? fileRoute(context, { path, methods: [], handler }) : [])];
}

/** A page of Markdown or HTML may have no code, and is then not indexed. So the config states those. */
function readConfig(context: FileContext): Fact[] {
  const folder = joinPath(packageFolderOf(context), 'src/pages');
  const pages = ['*.md', '*.html']
    .flatMap((name) => context.project.filesNamed(name))
    .flatMap((file): Fact[] => {
      const steps = pathWithin(folder, file)
        ?.replace(/\.\w+$/, '')
        .split('/');
      if (!steps || steps.some(isPrivate)) return [];
      const route = {
        path: pathOfSteps(withoutIndex(steps)),
        methods: ['GET'],
        handler: file,
        page: 'served',
      } as const;
      return fileRoute(context, { ...route, site: { file, offset: 0, line: 1 } });
    });
  return [...basePathOf(context, configuredOption(context, 'astro.config', 'base')), ...pages];
}

function isPrivate(step: string): boolean {
  return step.startsWith('_');
}

function readMiddleware(context: FileContext): Fact[] {
  const runs = [exportedCode(context, 'onRequest') ?? context.path];
  return [{ kind: 'middleware', router: applicationOf(context), runs }];
}
