// Reads the settings that several tools write alike, from the folded value of a config.
import { cheapRegex, type AliasRule, type ModuleSettings } from './alias-rules';
import {
  isKind,
  memberOf,
  optionsOf,
  pathOfUrl,
  textOf,
  toolsOwnObject,
  workspacePathOf,
  type Collection,
  type ConfigValue,
} from './config-values';

export const NO_SETTINGS: ModuleSettings = { aliases: [], moduleFolders: [], isComplete: true };

/** How often a function may return another, or an array hold another, before the settings are reached. */
const MAX_WRAPPERS = 3;
/** The most objects that one config may stand for, and the most aliases in one of its tables. */
const MAX_OBJECTS = 32;
const MAX_ALIASES = 1000;

/**
 * The objects that a config, or a section of one, stands for. An array holds several configs. A function either returns
 * the config, or changes the one that the tool passes it.
 */
export function sectionsOf(value: ConfigValue, wrappers = MAX_WRAPPERS): Collection[] {
  const sections = optionsOf(value).flatMap((each) => {
    if (isKind(each, 'collection') && each.items.length === 0) return each;
    if (wrappers === 0) return [];
    if (isKind(each, 'collection'))
      return each.items.slice(0, MAX_OBJECTS).flatMap((item) => sectionsOf(item, wrappers - 1));
    if (!isKind(each, 'closure')) return [];
    const given = toolsOwnObject();
    return [...sectionsOf(each.call([given, undefined]), wrappers - 1), given];
  });
  return [...new Set(sections)].slice(0, MAX_OBJECTS);
}

/** The values that are set under dotted paths, which spaces separate. */
export function valuesAt(sections: readonly Collection[], paths: string): ConfigValue[] {
  return paths.split(' ').flatMap((path) => {
    const [first = '', ...rest] = path.split('.');
    const values = sections.flatMap(({ entries }) => (entries.has(first) ? [entries.get(first)] : []));
    return rest.length === 0 ? values : valuesAt(allSectionsOf(values), rest.join('.'));
  });
}

export function sectionsAt(sections: readonly Collection[], paths: string): Collection[] {
  return allSectionsOf(valuesAt(sections, paths));
}

/** The strings under the paths, whether they stand alone or in an array. */
export function stringsAt(sections: readonly Collection[], paths: string): string[] {
  return valuesAt(sections, paths).flatMap(stringsIn);
}

/** The folder that a setting names, relative to `base`. It is `fallback` if the setting is absent, and undefined if unknown. */
export function folderAt(
  sections: readonly Collection[],
  path: string,
  base: string,
  fallback: string,
): string | undefined {
  const values = valuesAt(sections, path);
  const [folder] = values.length > 0 ? values.flatMap(stringsIn) : [fallback];
  return folder === undefined ? undefined : workspacePathOf(folder, base);
}

/** The folders that a setting such as webpack's `resolve.modules` lists. */
export function moduleFoldersOf(folders: readonly string[], base: string): ModuleSettings {
  const own = folders.filter((each) => !each.includes('node_modules'));
  return { ...NO_SETTINGS, moduleFolders: own.map((each) => workspacePathOf(each, base)) };
}

/** Says how a tool reads the key of an alias. Undefined for a key that cannot be used. */
export type KeySyntax = (key: string) => Pick<AliasRule, 'find' | 'isExact' | 'replacesAll'> | undefined;

/** `~/` and `$ui/*` match what `~` and `$ui` do. In webpack, `vue$` matches only the whole specifier. */
export const plainKey: KeySyntax = (key) =>
  /.\$$/.test(key) ? { find: key.slice(0, -1), isExact: true } : { find: key.replace(/(?<=.)\/\*?$/, '') };

/** Reads tables of aliases: objects, or arrays of `{ find, replacement }` as in Vite or of `{ name, alias }` as in webpack. */
export function aliasTablesOf(tables: readonly ConfigValue[], base: string, readKey = plainKey): ModuleSettings {
  const options = tables.flatMap(optionsOf).filter((each) => each !== null && each !== false);
  const collections = options.filter((each) => isKind(each, 'collection'));
  const rules = collections.flatMap(pairsOf).map(([key, target]) => {
    const matcher = matcherOf(key, readKey);
    const replacements = stringsIn(target).map((each) => each.replace(/\/\*$/, ''));
    return matcher && { ...matcher, replacements, base };
  });
  const aliases = rules.filter((each) => each !== undefined).slice(0, MAX_ALIASES);
  const isRead = collections.length === options.length && collections.every(({ isComplete }) => isComplete);
  return { ...NO_SETTINGS, aliases, isComplete: isRead && aliases.length === rules.length };
}

/** Joins settings, of which an earlier one takes precedence. */
export function joinSettings(all: readonly ModuleSettings[]): ModuleSettings {
  return {
    aliases: all.flatMap(({ aliases }) => aliases),
    moduleFolders: all.flatMap(({ moduleFolders }) => moduleFolders),
    root: all.find(({ root }) => root !== undefined)?.root,
    isComplete: all.every(({ isComplete }) => isComplete),
  };
}

function allSectionsOf(values: readonly ConfigValue[]): Collection[] {
  return values.flatMap((each) => sectionsOf(each)).slice(0, MAX_OBJECTS);
}

function stringsIn(value: ConfigValue): string[] {
  const items = optionsOf(value).flatMap((each) => (isKind(each, 'collection') ? each.items : [each]));
  return items.flatMap((each) => textOf(each) ?? []).map(pathOfUrl);
}

function pairsOf({ entries, items }: Collection): [key: ConfigValue, target: ConfigValue][] {
  const listed = items.flatMap(optionsOf).filter((item) => item !== null && item !== false);
  return [
    ...entries,
    ...listed.map((item): [ConfigValue, ConfigValue] => [
      memberOf(item, 'find') ?? memberOf(item, 'name'),
      memberOf(item, 'replacement') ?? memberOf(item, 'alias'),
    ]),
  ];
}

function matcherOf(key: ConfigValue, readKey: KeySyntax): ReturnType<KeySyntax> {
  const [text, find] = [textOf(key), isKind(key, 'regex') ? cheapRegex(key.source, key.flags) : undefined];
  return text === undefined ? find && { find } : readKey(text);
}
