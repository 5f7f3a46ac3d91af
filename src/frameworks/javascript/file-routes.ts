// What the frameworks have in common that take their routes from the paths of files.
import { nearestManifest } from '../../languages/manifests';
import { folderOf, foldersUpFrom, joinPath, pathWithin } from '../../languages/paths';
import type { Constant } from '../wiring/constant';
import type { Fact, RouteFact } from '../wiring/facts';
import { asSegments, type PathPattern } from '../wiring/paths';
import type { FileContext } from '../wiring/rules';
import { replaced } from '../wiring/texts';
import { alternativesOf, handlerOf, optionOf, wholeText } from '../wiring/values';
import { HTTP_METHODS } from './routing';

/** `(shop)` groups routes without adding to their paths. */
const ROUTE_GROUP = /^\([^.()][^()]*\)$/;

/** The folder of the file's package. Each package is one application. */
export function packageFolderOf({ path, project }: FileContext): string {
  return folderOf(nearestManifest(folderOf(path), ['package.json'], project) ?? '');
}

export function applicationOf(context: FileContext): string {
  return `file routes in ${packageFolderOf(context)}`;
}

/** The names of the folders below the package or its `src/`, and then the file's name without its extension. */
export function stepsOf(context: FileContext): string[] {
  return pathWithin(packageFolderOf(context), context.path)!
    .replace(/^src\//, '')
    .replace(/\.\w+$/, '')
    .split('/');
}

/** Reads `[id]`, `[[optional]]`, `[...rest]`, `[[...rest]]` and `[id=matcher]`. Groups are left out. */
export function pathOfSteps(steps: string[]): PathPattern {
  return steps
    .filter((step) => !ROUTE_GROUP.test(step))
    .flatMap((step) => [
      '/',
      ...replaced(step, /\[(\[)?(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g, ([, optional, dots, name = '']) =>
        dots ? { name, accepts: 'rest' as const } : { name, ...(optional && { isOptional: true }) },
      ),
    ]);
}

export function withoutIndex(steps: string[]): string[] {
  return steps.at(-1) === 'index' ? steps.slice(0, -1) : steps;
}

/** A route of the file's application. It is stated at its handler, if that is in the file. */
export function fileRoute(
  context: FileContext,
  route: Pick<RouteFact, 'path' | 'methods' | 'handler' | 'runs' | 'page' | 'name' | 'site'>,
): Fact[] {
  const router = applicationOf(context);
  return [
    { kind: 'router', router, isApplication: true },
    { kind: 'route', router, at: route.handler, ...route },
  ];
}

/** A route for each export that is named after a method. */
export function routesOfExports(context: FileContext, path: PathPattern): Fact[] {
  return HTTP_METHODS.split(' ').flatMap((method) =>
    context.exported(method)
      ? fileRoute(context, { path, methods: [method], handler: exportedCode(context, method) })
      : [],
  );
}

/** The id of the symbol that a file exports under a name, or that of the file if the export has none. */
export function exportedCode(context: FileContext, name: string, file = context.path): string | undefined {
  const value = context.exported(name, file);
  return value && (handlerOf(value)?.id ?? file);
}

/** An option of a framework's config file. Plugins wrap the configuration, as in `withMDX(config)`. */
export function configuredOption(context: FileContext, stem: string, name: string): string | undefined {
  const optionIn = (config: Constant | undefined): string | undefined =>
    alternativesOf(config)
      .map((each) => (each.kind === 'call' ? optionIn(each.arguments.items[0]) : wholeText(optionOf(each, name))))
      .find(Boolean);
  const file = ['js', 'mjs', 'ts', 'cjs', 'mts']
    .map((extension) => joinPath(packageFolderOf(context), `${stem}.${extension}`))
    .find((each) => context.project.has(each));
  return file && optionIn(context.exported('default', file));
}

/** Gives the file's application a prefix. One that comes from the environment is usually empty. */
export function basePathOf(context: FileContext, basePath: string | undefined): Fact[] {
  return basePath ? [{ kind: 'router', router: applicationOf(context), prefix: asSegments([basePath]) }] : [];
}

/** The names of script files with these stems. */
export function scriptNames(...stems: string[]): string[] {
  return stems.flatMap((stem) => ['tsx', 'ts', 'jsx', 'js'].map((extension) => `${stem}.${extension}`));
}

/** The files with one of these names in the file's own folder, and in so many folders above it. */
export function filesAround({ path, project }: FileContext, names: string[], foldersAbove: number): string[] {
  return foldersUpFrom(folderOf(path))
    .slice(0, foldersAbove + 1)
    .flatMap((folder) => names.map((name) => joinPath(folder, name)))
    .filter((each) => project.has(each));
}
