// Lists what a Nuxt application imports and registers by itself: the exports of its folders for composables and
// utilities, its components, its layouts and its middleware.
//
// See "Auto-imports" and "Directory Structure" in Nuxt's docs, and `importsModule` and `scanComponents` in Nuxt 4.1.
import { joinPath, pathWithin } from '../../paths';
import type { Project } from '../../semantics';
import { isKind, memberOf, textOf, type ConfigValue } from '../bundlers/config-values';
import { folderAt, stringsAt, valuesAt } from '../bundlers/settings';
import { isDependency, manifestIn, versionOf } from '../workspaces';
import { kebabNameOf, nuxtComponentNameOf, nuxtPagePartNameOf } from './file-names';
import { pathInLayer, type NuxtApplication, type NuxtLayer } from './nuxt-layers';
import { NUXT_APP_PRESETS, NUXT_SERVER_PRESETS, PINIA } from './presets';
import { addListedImports, filesMatching, itemsAt, itemsOf, scanImports, type ImportTable } from './scanning';
import type { PagePart } from './specifiers';

/** The server's code is built apart from the rest, and has other imports. */
export type NuxtSide = 'app' | 'server';

export interface NuxtComponents {
  /** A name has several files if they are for the client and for the server. */
  byName: Map<string, string[]>;
  /** For each file, whether it may be rendered by a name that is only known at run time. */
  isGlobal: Map<string, boolean>;
}

const COMPONENT_FILE = /(?<!\.d|[.-]mixin|Mixin|\.spec|\.test|\.stories)\.(vue|mjs|[jt]sx?)$/;
const IGNORED_FILE = /\.(spec|test|stories)\.\w+$|(^|\/)-[^/]*$/;
const GLOBAL_FILE = /\.(global|island)\.|(^|\/)(content|global|islands|OgImage)\//;
/** The modules that add no names, or only listed ones. */
const PLAIN_MODULE = /^(@pinia\/nuxt|@nuxt\/(eslint|devtools|fonts|test-utils\/module)|@nuxtjs\/tailwindcss)$/;

/** One table for each layer, and a last one for the libraries. */
export function nuxtImportsOf(project: Project, application: NuxtApplication, side: NuxtSide): ImportTable[] {
  const { root } = application.layers[0]!;
  const list = (): ImportTable[] => {
    if (isNuxt2(project, root)) return [];
    const hasPinia = isDependency(project, '@pinia/nuxt', root) || modulesOf(application).includes('@pinia/nuxt');
    const tables = application.layers.map((layer) => importsOfLayer(project, layer, side, hasPinia));
    const presets = side === 'server' ? NUXT_SERVER_PRESETS : [...NUXT_APP_PRESETS, ...(hasPinia ? [PINIA] : [])];
    return [...tables, { ...scanImports(project, []), presets }];
  };
  return project.memo(`nuxt imports ${side} ${root}`, list) ?? [];
}

/** With `autoImport: false`, the names have to be imported from `#imports`. */
export function importsImplicitly({ layers }: NuxtApplication, side: NuxtSide): boolean {
  const path = side === 'server' ? 'nitro.imports.autoImport' : 'imports.autoImport';
  return layers.flatMap(({ config }) => valuesAt(config, path))[0] !== false;
}

/** Whether nothing can add names unseen, as a module, a hook or a layer from outside can. */
export function isFullyKnown(project: Project, application: NuxtApplication): boolean {
  const { layers, isComplete } = application;
  const runsCode = ({ root, sources, config }: NuxtLayer): boolean =>
    valuesAt(config, 'hooks').length > 0 ||
    [root, sources].some((each) => project.hasFolder(joinPath(each, 'modules')));
  const tables = (['app', 'server'] as const).flatMap((side) => nuxtImportsOf(project, application, side));
  return (
    isComplete &&
    !layers.some(runsCode) &&
    modulesOf(application).every((each) => PLAIN_MODULE.test(each ?? '')) &&
    tables.length > 0 &&
    tables.every((table) => table.isComplete)
  );
}

export function nuxtComponentsOf(project: Project, { layers }: NuxtApplication): NuxtComponents {
  return project.memo(`nuxt components ${layers[0]!.root}`, () => {
    const components: NuxtComponents = { byName: new Map(), isGlobal: new Map() };
    const scanned = new Set<string>();
    for (const layer of layers) {
      for (const folder of componentFoldersOf(layer)) {
        const files = componentFilesIn(project, folder).filter((path) => !scanned.has(path));
        for (const path of files) addComponent(components, folder, path);
        for (const path of project.filesUnder(folder.path)) scanned.add(path);
      }
    }
    return components;
  })!;
}

/** The file of a layout or a named middleware. */
export function findPagePart(
  project: Project,
  { layers }: NuxtApplication,
  part: PagePart,
  name: string,
): string | undefined {
  const list = (): Map<string, string> => {
    const folders = layers.flatMap(({ config, sources }) => folderAt(config, `dir.${part}`, sources, part) ?? []);
    const entries = folders.flatMap((folder) => {
      const files = project.filesUnder(folder).filter((path) => COMPONENT_FILE.test(path));
      return files.map((path): [string, string] => [nuxtPagePartNameOf(pathWithin(folder, path)!), path]);
    });
    return new Map(entries.reverse());
  };
  return project.memo(`nuxt ${part} ${layers[0]!.root}`, list)?.get(kebabNameOf(name));
}

/** Whether a plugin may add a middleware that has no file. */
export function addsMiddleware(project: Project, { layers }: NuxtApplication): boolean {
  const plugins = layers.flatMap(({ sources }) => project.filesUnder(joinPath(sources, 'plugins')));
  return plugins.some((path) => project.read(path)?.includes('addRouteMiddleware'));
}

function isNuxt2(project: Project, root: string): boolean {
  return /^\D{0,2}[12]\./.test(versionOf(manifestIn(project, root), 'nuxt') ?? '');
}

/** A module is written as its name, or as an array of its name and its options. */
function modulesOf({ layers }: NuxtApplication): (string | undefined)[] {
  const items = layers.flatMap(({ config }) => itemsAt(config, 'modules buildModules'));
  return items.map((item) => textOf(item) ?? textOf(memberOf(item, '0')));
}

function importsOfLayer(project: Project, layer: NuxtLayer, side: NuxtSide, hasPinia: boolean): ImportTable {
  const { config, root, sources, server, configPath } = layer;
  const section = side === 'server' ? 'nitro.imports' : 'imports';
  const foldersAt = (path: string, base: string): (string | undefined)[] =>
    itemsAt(config, path).map((item) =>
      textOf(item) === undefined ? undefined : pathInLayer(layer, textOf(item)!, base),
    );
  const shared = folderAt(config, 'dir.shared', root, 'shared') ?? root;
  const stores =
    valuesAt(config, 'pinia.storesDirs').length > 0
      ? foldersAt('pinia.storesDirs', sources)
      : [joinPath(sources, 'stores')];
  const usual =
    side === 'server' ? [joinPath(server, 'utils/**')] : [joinPath(sources, 'composables'), joinPath(sources, 'utils')];
  const globs = [
    ...usual,
    ...['utils', 'types'].map((each) => joinPath(shared, each)),
    ...foldersAt(`${section}.dirs`, side === 'server' ? server : sources),
    // Versions of @pinia/nuxt differ in the folder that `storesDirs` is relative to.
    ...(side === 'app' && hasPinia ? [...foldersAt('pinia.storesDirs', root), ...stores] : []),
  ];
  const isScanned = valuesAt(config, `${section}.scan`)[0] !== false;
  const table = scanImports(project, isScanned ? globs : [], (path) => !IGNORED_FILE.test(path));
  addListedImports(table, itemsAt(config, `${section}.imports ${section}.presets`), configPath, project);
  return table;
}

interface ComponentFolder {
  path: string;
  /** The object that describes the folder in the config. */
  options: ConfigValue;
  isGlobal: boolean;
}

/** A deeper folder comes first, and takes its files out of the folders above it. */
function componentFoldersOf(layer: NuxtLayer): ComponentFolder[] {
  const settings = valuesAt(layer.config, 'components');
  const isGlobal = valuesAt(layer.config, 'components.global')[0] === true;
  const written = settings
    .flatMap(itemsOf)
    .flatMap((item) =>
      isKind(item, 'collection') && !item.entries.has('path') ? itemsOf(item.entries.get('dirs') ?? true) : [item],
    );
  const items = (settings.length > 0 ? written : [true]).flatMap((item): ConfigValue[] =>
    item === true || item === undefined ? ['components/islands', 'components/global', 'components'] : [item],
  );
  const folders = items.flatMap((item): ComponentFolder[] => {
    const [path, options] = typeof item === 'string' ? [item, null] : [textOf(memberOf(item, 'path')), item];
    const isOwnGlobal = ['global', 'island'].some(
      (name) => memberOf(options, name) !== null && memberOf(options, name) !== false,
    );
    return path === undefined
      ? []
      : [{ path: pathInLayer(layer, path), options, isGlobal: isGlobal || isOwnGlobal || written.includes(undefined) }];
  });
  return folders.sort((a, b) => b.path.split('/').length - a.path.split('/').length);
}

function componentFilesIn(project: Project, { path, options }: ComponentFolder): string[] {
  const listed = (name: string): string[] => (isKind(options, 'collection') ? stringsAt([options], name) : []);
  const byExtension = listed('extensions').map((each) => `**/*.${each.replace(/^\./, '')}`);
  const patterns = [listed('pattern'), byExtension, ['**']].find((each) => each.length > 0)!;
  const globs = [
    ...patterns.map((each) => joinPath(path, each)),
    ...listed('ignore').map((each) => `!${joinPath(path, each)}`),
  ];
  return filesMatching(project, globs).filter((file) => COMPONENT_FILE.test(file) && !IGNORED_FILE.test(file));
}

function addComponent({ byName, isGlobal }: NuxtComponents, folder: ComponentFolder, path: string): void {
  const [prefix, pathPrefix] = [memberOf(folder.options, 'prefix'), memberOf(folder.options, 'pathPrefix')];
  const name = nuxtComponentNameOf(pathWithin(folder.path, path)!, textOf(prefix) ?? '', pathPrefix !== false);
  const [first] = byName.get(name) ?? [];
  const withoutSide = (file: string): string => file.replace(/\.(client|server)(?=\.)/, '');
  if (first === undefined) byName.set(name, [path]);
  else if (withoutSide(first) === withoutSide(path)) byName.get(name)!.push(path);
  const isKnown = prefix !== undefined && pathPrefix !== undefined;
  isGlobal.set(path, !isKnown || folder.isGlobal || GLOBAL_FILE.test(path));
}
