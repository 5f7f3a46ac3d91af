// Finds the files in the folders that a tool scans, and reads the settings that Nuxt and unplugin-auto-import share.
// Both leave that work to unimport, whose `scanDirExports` this follows.
import picomatch from 'picomatch';
import { globProblem } from '../../../workspace/globs';
import type { AutoImportSource } from '../../auto-imports';
import { pathWithin } from '../../paths';
import type { Project } from '../../semantics';
import { isKind, memberOf, optionsOf, textOf, type Collection, type ConfigValue } from '../bundlers/config-values';
import { valuesAt } from '../bundlers/settings';
import { findModule } from '../modules';
import { importNameOf } from './file-names';
import { NAMED_PRESETS, type Preset } from './presets';

/** What a tool imports, from its own settings and from one set of folders. An earlier field takes precedence. */
export interface ImportTable {
  /** The names that the config lists, and the default exports of the scanned files. */
  named: Map<string, AutoImportSource>;
  /** The files whose named exports are imported. An earlier one takes precedence. */
  files: string[];
  /** Two tables with the same key have the same files. */
  key: string;
  presets: Preset[];
  /** It is false if a setting could not be read. */
  isComplete: boolean;
}

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/;
const WILDCARD = /[*?{[(]/;

/** `globs` are paths in the workspace. One without an extension also stands for the scripts directly within it. */
export function scanImports(
  project: Project,
  globs: readonly (string | undefined)[],
  isWanted?: (path: string) => boolean,
): ImportTable {
  const known = globs.filter((each) => each !== undefined);
  const widened = known.flatMap((glob) => (/\.\w+$/.test(glob) ? glob : [glob, `${glob}/*`]));
  // Of two exports with one name, the later wins.
  const scanned = filesMatching(project, widened).filter((path) => SCRIPT.test(path) && (isWanted?.(path) ?? true));
  const named = new Map(scanned.map((path) => [importNameOf(path), { files: [path], name: 'default' }]));
  return {
    named,
    files: scanned.toReversed(),
    key: `${isWanted !== undefined} ${known.join('\n')}`,
    presets: [],
    isComplete: known.length === globs.length,
  };
}

/** The files that match, in the order of the globs. One that begins with `!` excludes files. */
export function filesMatching(project: Project, globs: readonly string[]): string[] {
  const matching = (glob: string): readonly string[] => {
    const folder = folderOfGlob(project, glob);
    if (folder === glob) return project.has(glob) ? [glob] : [];
    const rest = pathWithin(folder, glob)!;
    const isMatch = globProblem(rest) ? undefined : picomatch(rest);
    return project.filesUnder(folder).filter((path) => isMatch?.(pathWithin(folder, path)!));
  };
  const excluded = new Set(globs.flatMap((glob) => (glob.startsWith('!') ? matching(glob.slice(1)) : [])));
  const files = globs.flatMap((glob) => (glob.startsWith('!') ? [] : matching(glob)));
  return [...new Set(files)].filter((path) => !excluded.has(path));
}

/** The part before the first wildcard. A folder that exists, such as `(shop)`, is no wildcard. */
export function folderOfGlob(project: Project, glob: string): string {
  const steps = glob.split('/');
  const wild = steps.findIndex(
    (step, at) => WILDCARD.test(step) && !project.hasFolder(steps.slice(0, at + 1).join('/')),
  );
  return wild < 0 ? glob : steps.slice(0, wild).join('/');
}

/** The items of the arrays under a dotted path, or the value itself if it is no array. An unknown one is undefined. */
export function itemsAt(config: readonly Collection[], path: string): ConfigValue[] {
  return valuesAt(config, path).flatMap(itemsOf);
}

export function itemsOf(value: ConfigValue): ConfigValue[] {
  const options = isKind(value, 'choice') && value.callee ? [value] : optionsOf(value);
  const items = options.flatMap((each) => {
    if (!isKind(each, 'collection') || each.entries.size > 0) return [each];
    return each.isComplete ? each.items : [...each.items, undefined];
  });
  return items.filter((each) => each !== null && each !== false);
}

/**
 * Adds the imports that a config lists: `'vue'`, `{ axios: [['default', 'axios']] }`, `{ from, imports }` or
 * `{ from, name, as }`. A specifier is resolved as if the config imported it.
 */
export function addListedImports(
  table: ImportTable,
  items: readonly ConfigValue[],
  config: string,
  project: Project,
): void {
  const add = (from: string | undefined, entry: ConfigValue): void => {
    const name = textOf(entry) ?? textOf(memberOf(entry, '0')) ?? textOf(memberOf(entry, 'name'));
    const alias = textOf(memberOf(entry, '1')) ?? textOf(memberOf(entry, 'as')) ?? name;
    const target = from === undefined ? undefined : findModule(from, config, project);
    if (name === undefined || !target) table.isComplete = false;
    else if (target.kind === 'file') table.named.set(alias!, { files: [target.path], name });
    else table.named.set(alias!, { specifier: from!, name });
  };
  for (const item of items) {
    const [preset, from] = [
      NAMED_PRESETS.get(isKind(item, 'imported') ? item.name : (textOf(item) ?? '')),
      textOf(memberOf(item, 'from')),
    ];
    if (preset) table.presets.push(preset);
    else if (!isKind(item, 'collection')) table.isComplete = false;
    else if (from === undefined)
      for (const [key, names] of item.entries) for (const each of itemsOf(names)) add(key, each);
    else
      for (const each of item.entries.has('imports') ? itemsOf(item.entries.get('imports')) : [item]) add(from, each);
  }
}

export function sourcesIn({ named, files, key, presets }: ImportTable, name: string): AutoImportSource[] {
  const listed = named.get(name);
  return [...(listed ? [listed] : []), { scanned: files, key, name }, ...sourcesAmong(presets, name)];
}

export function sourcesAmong(presets: readonly Preset[], name: string): AutoImportSource[] {
  return presets.flatMap(({ specifier, names }) => (names.has(name) ? { specifier, name } : []));
}
