// Reads the options of unplugin-auto-import and unplugin-vue-components from the config of a package's bundler.
//
// Each plugin's README describes its options, and `resolveOptions` in unplugin-vue-components 28 has their defaults.
import { folderOf, joinPath, pathWithin } from '../../paths';
import type { Project } from '../../semantics';
import { readConfigValue } from '../bundlers/config-reader';
import {
  isKind,
  memberOf,
  textOf,
  workspacePathOf,
  type Collection,
  type ConfigValue,
} from '../bundlers/config-values';
import { folderAt, sectionsOf, stringsAt, valuesAt } from '../bundlers/settings';
import { locateWithoutAliases } from '../modules';
import { isDependency } from '../workspaces';
import { pluginComponentNameOf } from './file-names';
import {
  addListedImports,
  filesMatching,
  folderOfGlob,
  itemsAt,
  itemsOf,
  scanImports,
  type ImportTable,
} from './scanning';

/** One use of a plugin. */
interface PluginCall {
  options: Collection[];
  configPath: string;
  /** The folder that its paths are relative to. */
  root: string;
}

const TOOLS = ['vite', 'vue', 'webpack', 'rspack', 'rsbuild', 'astro'];
const CONFIG = /\.config\.[cm]?[jt]s$/;
const PLUGIN_LISTS = 'plugins configureWebpack.plugins tools.rspack.plugins vite.plugins integrations';
/** A list of plugins may hold further lists. */
const MAX_NESTING = 3;

export function pluginImportsOf(project: Project, home: string): ImportTable[] {
  const tableOf = ({ options, configPath, root }: PluginCall): ImportTable => {
    const globs = itemsAt(options, 'dirs').map((item) => textOf(item) ?? textOf(memberOf(item, 'glob')));
    const table = scanImports(
      project,
      globs.map((each) => each && globIn(root, each)),
    );
    addListedImports(table, itemsAt(options, 'imports'), configPath, project);
    const isRead = options.length > 0 && options.every(({ isComplete }) => isComplete);
    return {
      ...table,
      isComplete: table.isComplete && isRead && itemsAt(options, 'resolvers packagePresets').length === 0,
    };
  };
  return (
    project.memo(`unplugin imports ${home}`, () => callsOf(project, home, 'unplugin-auto-import').map(tableOf)) ?? []
  );
}

/** The file of each component. Of two with one name, the first wins. */
export function pluginComponentsOf(project: Project, home: string): ReadonlyMap<string, string> {
  const list = (): Map<string, string> =>
    new Map(
      callsOf(project, home, 'unplugin-vue-components')
        .flatMap((call) => componentsOf(project, call))
        .reverse(),
    );
  return project.memo(`unplugin components ${home}`, list) ?? new Map();
}

function componentsOf(project: Project, { options, root }: PluginCall): [name: string, path: string][] {
  const listed = (name: string, fallback: string[]): string[] =>
    valuesAt(options, name).length > 0 ? stringsAt(options, name) : fallback;
  const isSet = (name: string): boolean => valuesAt(options, name)[0] === true;
  const folders = listed('dirs', ['src/components']).map((each) => globIn(root, each));
  const depth = valuesAt(options, 'deep')[0] === false ? '' : '**';
  const usual = folders.flatMap((folder) =>
    listed('extensions', ['vue']).map((each) => joinPath(folder, depth, `*.${each}`)),
  );
  const globs = [listed('globs', []).map((each) => globIn(root, each)), usual].find((each) => each.length > 0) ?? [];
  const excluded = listed('globsExclude', []).map((each) => `!${globIn(root, each)}`);
  const naming = {
    prefix: listed('prefix', [])[0] ?? '',
    directoryAsNamespace: isSet('directoryAsNamespace') && globs === usual,
    collapseSamePrefixes: isSet('collapseSamePrefixes'),
    globalNamespaces: listed('globalNamespaces', []),
  };
  const bases = naming.directoryAsNamespace ? folders.map((each) => folderOfGlob(project, each)) : [];
  return filesMatching(project, [...globs, ...excluded]).map((path) => {
    const inner = bases.map((base) => pathWithin(base, path)).find((each) => each !== undefined);
    return [pluginComponentNameOf(inner ?? path, naming), path];
  });
}

function globIn(root: string, written: string): string {
  return written.startsWith('!') ? `!${workspacePathOf(written.slice(1), root)}` : workspacePathOf(written, root);
}

function callsOf(project: Project, home: string, plugin: string): PluginCall[] {
  if (!isDependency(project, plugin, home)) return [];
  const named = TOOLS.flatMap((tool) => project.filesNamed(`${tool}.*`));
  return named
    .filter((path) => folderOf(path) === home && CONFIG.test(path))
    .flatMap((configPath) => {
      const config = sectionsOf(readConfigValue(project, configPath, home, locateWithoutAliases(project)));
      const root = folderAt(config, 'root', home, '.') ?? home;
      const calls = flattened(itemsAt(config, PLUGIN_LISTS), MAX_NESTING).filter(
        (each) => isKind(each, 'choice') && each.callee?.startsWith(`${plugin}/`),
      );
      return calls.map((call) => ({ options: sectionsOf(call), configPath, root }));
    });
}

function flattened(items: ConfigValue[], levels: number): ConfigValue[] {
  return levels === 0 ? items : flattened([...new Set(items.flatMap(itemsOf))], levels - 1);
}
