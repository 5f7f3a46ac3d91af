// Says where each bundler, compiler and test runner keeps its config, and which of its settings decide what an import
// leads to. Each tool's reference of its configuration describes these under the same names.
import { joinPath } from '../../paths';
import type { Project } from '../../semantics';
import { cheapRegex, type ModuleSettings } from './alias-rules';
import {
  absolutePathOf,
  isKind,
  memberOf,
  optionsOf,
  textOf,
  type Collection,
  type ConfigValue,
} from './config-values';
import {
  NO_SETTINGS,
  aliasTablesOf,
  folderAt,
  joinSettings,
  moduleFoldersOf,
  plainKey,
  sectionsAt,
  sectionsOf,
  stringsAt,
  valuesAt,
  type KeySyntax,
} from './settings';

export interface Tool {
  /** The base names of its configs, as `Project.filesNamed` takes them. */
  names: string[];
  /** Matches the paths of those files that are configs. */
  paths: RegExp;
  /** Folders in which every script may be a config. */
  folders?: string[];
  /** The field of `package.json` that may hold the config. */
  field?: string;
  /** A dependency with which the tool has aliases even without a config. */
  dependency?: string;
  /** Its aliases hold only while tests run. */
  isTestRunner?: boolean;
  read(config: Collection[], place: ConfigPlace): ModuleSettings[];
}

export interface ConfigPlace {
  project: Project;
  /** The folder of the config's file. */
  folder: string;
  /** The folder in which the tool is started. */
  cwd: string;
}

const SCRIPT = String.raw`\.[cm]?[jt]s$`;

/** The configs that are called like `vite.config.ts` or `vite.client.config.ts`. */
function configsOf(...tools: string[]): Pick<Tool, 'names' | 'paths'> {
  return { names: tools.map((tool) => `${tool}.*`), paths: new RegExp(String.raw`\.config(\.[\w-]+)?${SCRIPT}`) };
}

/** An earlier tool takes precedence over a later one in the same folder. */
export const TOOLS: readonly Tool[] = [
  { ...configsOf('svelte'), read: readSvelteKit },
  { ...configsOf('nuxt'), dependency: 'nuxt', read: readNuxt },
  { ...configsOf('vite'), read: readVite },
  { ...configsOf('astro'), read: (config, place) => readVite(sectionsAt(config, 'vite'), place) },
  {
    ...configsOf('electron'),
    read: (config, place) => readWebpack(sectionsAt(config, 'renderer main preload'), place),
  },
  { ...configsOf('vue'), dependency: '@vue/cli-service', read: readVueCli },
  { ...configsOf('next'), read: readNext },
  {
    ...configsOf('craco'),
    read: (config, place) => [
      aliasTablesOf(valuesAt(config, 'webpack.alias'), place.cwd),
      ...readWebpack(sectionsAt(config, 'webpack.configure'), place),
    ],
  },
  {
    names: ['webpack.*', 'rspack.*', 'rsbuild.*'],
    paths: new RegExp(SCRIPT),
    folders: ['webpack', 'config/webpack'],
    read: readWebpack,
  },
  { ...configsOf('rollup'), read: readRollup },
  {
    names: ['babel.*', '.babelrc', '.babelrc.*'],
    paths: /(\.config|rc)(\.(json|[cm]?js))?$/,
    field: 'babel',
    read: readBabel,
  },
  { ...configsOf('vitest'), isTestRunner: true, read: readVite },
  {
    names: ['jest.*', 'jest-e2e.json'],
    paths: new RegExp(String.raw`\.conf(ig)?(\.[\w-]+)?${SCRIPT}|\.json$`),
    field: 'jest',
    isTestRunner: true,
    read: (config, place) => [config, sectionsAt(config, 'projects')].flatMap((each) => readJest(each, place)),
  },
];

function readVite(config: Collection[], { cwd }: ConfigPlace): ModuleSettings[] {
  const root = folderAt(config, 'root', cwd, '.');
  const aliases = aliasTablesOf(valuesAt(config, 'resolve.alias test.alias'), root ?? cwd);
  return [{ ...aliases, root: config.length > 0 ? root : undefined }];
}

/** Rsbuild has also had its aliases under `source`. */
function readWebpack(config: Collection[], { cwd }: ConfigPlace): ModuleSettings[] {
  return [
    aliasTablesOf(valuesAt(config, 'resolve.alias source.alias'), cwd),
    moduleFoldersOf(stringsAt(config, 'resolve.modules resolve.root'), cwd),
  ];
}

function readVueCli(config: Collection[], place: ConfigPlace): ModuleSettings[] {
  const own = readWebpack(sectionsAt(config, 'configureWebpack chainWebpack'), place);
  return [...own, folderAliases({ '@': joinPath(place.cwd, 'src') })];
}

function readNext(config: Collection[], place: ConfigPlace): ModuleSettings[] {
  const turbopack = valuesAt(config, 'turbopack.resolveAlias experimental.turbo.resolveAlias');
  return [...readWebpack(sectionsAt(config, 'webpack'), place), aliasTablesOf(turbopack, place.cwd)];
}

function readSvelteKit(config: Collection[], { cwd }: ConfigPlace): ModuleSettings[] {
  const lib = valuesAt(config, 'kit').length > 0 ? { $lib: folderAt(config, 'kit.files.lib', cwd, 'src/lib') } : {};
  return [aliasTablesOf(valuesAt(config, 'kit.alias'), cwd), folderAliases(lib)];
}

/** Nuxt 4 has its sources in `app`. Nuxt 3 kept a few optional files there, so the folder alone does not tell. */
export function nuxtSourcesOf(config: Collection[], cwd: string, project: Project): string | undefined {
  const hasSourcesInApp =
    project.has(joinPath(cwd, 'app/app.vue')) ||
    ['pages', 'components', 'layouts', 'composables', 'assets', 'utils'].some((each) =>
      project.hasFolder(joinPath(cwd, 'app', each)),
    );
  return folderAt(config, 'srcDir', cwd, hasSourcesInApp ? 'app' : '.');
}

function readNuxt(config: Collection[], place: ConfigPlace): ModuleSettings[] {
  const { project, cwd } = place;
  const sources = nuxtSourcesOf(config, cwd, project);
  const [shared, server] = [joinPath(cwd, 'shared'), joinPath(cwd, 'server')];
  return [
    aliasTablesOf(valuesAt(config, 'alias vite.resolve.alias nitro.alias'), cwd),
    ...readWebpack(sectionsAt(config, 'build.extend'), place),
    folderAliases({ '~': sources, '@': sources, '~~': cwd, '@@': cwd, '#shared': shared, '#server': server }),
  ];
}

function readRollup(config: Collection[], { cwd }: ConfigPlace): ModuleSettings[] {
  const plugins = itemsAt(config, 'plugins').filter(
    (each) => isKind(each, 'choice') && each.callee === '@rollup/plugin-alias',
  );
  return plugins.map((plugin) => aliasTablesOf(valuesAt(sectionsOf(plugin), 'entries'), cwd));
}

/** babel-plugin-module-resolver reads a key that begins with `^` as a regular expression. */
function readBabel(config: Collection[], { cwd }: ConfigPlace): ModuleSettings[] {
  const options = itemsAt(config, 'plugins')
    .filter((plugin) => /^(babel-plugin-)?module-resolver$/.test(textOf(memberOf(plugin, '0')) ?? ''))
    .flatMap((plugin) => sectionsOf(memberOf(plugin, '1')));
  const readKey: KeySyntax = (key) => (key.startsWith('^') ? regexKey(key) : plainKey(key));
  return [aliasTablesOf(valuesAt(options, 'alias'), cwd, readKey), moduleFoldersOf(stringsAt(options, 'root'), cwd)];
}

function readJest(config: Collection[], { folder }: ConfigPlace): ModuleSettings[] {
  const root = folderAt(config, 'rootDir', folder, '.') ?? '..';
  const expand = (path: string): string => path.replace(/^<rootDir>\/?/, () => `${absolutePathOf(root)}/`);
  const mapper = aliasTablesOf(valuesAt(config, 'moduleNameMapper'), root, regexKey);
  // A pattern that matches only an extension, such as `\.css$`, replaces files by a stub and names none.
  const aliases = mapper.aliases
    .filter(({ find }) => !/^\^?(\.[*+])?\\\./.test((find as RegExp).source))
    .map((rule) => ({ ...rule, replacements: rule.replacements.map(expand) }));
  const folders = stringsAt(config, 'modulePaths moduleDirectories').map(expand);
  return [joinSettings([{ ...mapper, aliases }, moduleFoldersOf(folders, root)])];
}

function regexKey(key: string): ReturnType<KeySyntax> {
  const find = cheapRegex(key);
  return find && { find, replacesAll: true };
}

/** The aliases that a tool has of itself. A folder is undefined if the setting that names it could not be read. */
function folderAliases(folders: Record<string, string | undefined>): ModuleSettings {
  const aliases = Object.entries(folders).map(([find, folder]) => {
    return { find, replacements: folder === undefined ? [] : ['.'], base: folder ?? '' };
  });
  return { ...NO_SETTINGS, aliases };
}

function itemsAt(config: Collection[], path: string): ConfigValue[] {
  return valuesAt(config, path)
    .flatMap(optionsOf)
    .flatMap((each) => (isKind(each, 'collection') ? each.items : []));
}
