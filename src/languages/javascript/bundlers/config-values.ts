// The values that the expressions of a tool's config are folded to.
import { posix } from 'node:path';
import { joinPath, pathWithin } from '../../paths';

/** `null` stands for `null` and `undefined` alike, and `undefined` for a value that is not known. */
export type ConfigValue = string | boolean | null | undefined | Collection | Closure | Imported | Choice | RegexValue;

/** An object or an array. */
export interface Collection {
  kind: 'collection';
  entries: Map<string, ConfigValue>;
  items: ConfigValue[];
  /** It is false if a key is computed, or if something unknown was spread into the collection. */
  isComplete: boolean;
  /** The tool passes this object to a callback of the config, so it has every member that the callback reads. */
  isToolsOwn?: boolean;
}

export interface Closure {
  kind: 'closure';
  call(given: readonly ConfigValue[]): ConfigValue;
}

/** Something from a package or from Node itself, by its API path, such as `path.resolve`. */
export interface Imported {
  kind: 'imported';
  name: string;
}

/** One of several values. What a package's function `callee` returns is taken to be one of the objects that it was given. */
export interface Choice {
  kind: 'choice';
  options: ConfigValue[];
  callee?: string;
}

export interface RegexValue {
  kind: 'regex';
  source: string;
  flags: string;
}

/** Absolute paths are made up. The folders above the workspace keep a path that leaves it from looking like `/src`. */
const ABOVE_WORKSPACE = '/\0';
const WORKSPACE = `${ABOVE_WORKSPACE.repeat(8)}/workspace`;
/** These keep a value that is built from copies of itself small. */
const MAX_OPTIONS = 16;
const MAX_PARTS = 500;
const MAX_TEXT_LENGTH = 1000;

export function collectionOf(items: ConfigValue[] = [], entries: Iterable<[string, ConfigValue]> = []): Collection {
  return { kind: 'collection', entries: new Map(entries), items, isComplete: true };
}

export function toolsOwnObject(): Collection {
  return { ...collectionOf(), isToolsOwn: true };
}

export function choiceOf(values: readonly ConfigValue[]): ConfigValue {
  if (values.length === 1) return values[0];
  const options = [...new Set(values.flatMap(optionsOf))];
  if (options.length > MAX_OPTIONS) options.splice(MAX_OPTIONS - 1, Infinity, undefined);
  return options.length > 1 ? { kind: 'choice', options } : options[0];
}

export function optionsOf(value: ConfigValue): ConfigValue[] {
  return isKind(value, 'choice') ? value.options : [value];
}

export function isKind<Kind extends Extract<ConfigValue, object>['kind']>(
  value: ConfigValue,
  kind: Kind,
): value is Extract<ConfigValue, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind;
}

/** The one string that a value may be. So `process.env.ROOT || 'src'` counts as its default. */
export function textOf(value: ConfigValue): string | undefined {
  const texts = optionsOf(value).filter((each) => typeof each === 'string');
  return texts.length === 1 && texts[0]!.length <= MAX_TEXT_LENGTH ? texts[0] : undefined;
}

/** The texts of all the values, or undefined if one of them is not known. */
export function textsOf(values: readonly ConfigValue[]): string[] | undefined {
  const texts = values.map(textOf);
  return texts.every((each) => each !== undefined) ? texts : undefined;
}

export function memberOf(object: ConfigValue, name: string): ConfigValue {
  if (typeof object === 'string') return name === 'pathname' ? pathOfUrl(object) : name === 'href' ? object : undefined;
  if (isKind(object, 'imported')) return name === 'default' ? object : { ...object, name: `${object.name}.${name}` };
  if (isKind(object, 'choice')) return choiceOf(object.options.map((each) => memberOf(each, name)));
  if (!isKind(object, 'collection')) return object === null ? null : undefined;
  if (object.isToolsOwn && !object.entries.has(name)) object.entries.set(name, toolsOwnObject());
  if (object.entries.has(name)) return object.entries.get(name);
  return /^\d+$/.test(name) ? object.items[Number(name)] : object.isComplete ? null : undefined;
}

/** Adds an entry. Without a name, it only notes that the object has a key that is not known. */
export function setEntry(object: ConfigValue, name: string | undefined, value: ConfigValue): void {
  for (const each of optionsOf(object)) {
    if (!isKind(each, 'collection')) continue;
    if (name === undefined || each.entries.size >= MAX_PARTS) each.isComplete = false;
    else each.entries.set(name, value);
  }
}

/** Adds the entries and items of a value to a collection, as a spread does. */
export function spreadInto(target: Collection, value: ConfigValue): Collection {
  for (const each of optionsOf(value)) {
    if (!isKind(each, 'collection')) {
      target.isComplete &&= each === null || each === false;
      continue;
    }
    for (const [name, entry] of [...each.entries]) setEntry(target, name, entry);
    target.items.push(...each.items.slice(0, Math.max(0, MAX_PARTS - target.items.length)));
    target.isComplete &&= each.isComplete && target.items.length < MAX_PARTS;
  }
  return target;
}

/** Converts parsed JSON. */
export function valueOfJson(json: unknown): ConfigValue {
  if (typeof json === 'string' || typeof json === 'boolean' || json === null) return json;
  if (typeof json !== 'object') return undefined;
  const entries = Object.entries(json).map(([name, each]): [string, ConfigValue] => [name, valueOfJson(each)]);
  const whole = Array.isArray(json) ? collectionOf(entries.map(([, item]) => item)) : collectionOf([], entries);
  // A spread keeps to the limit on a collection's size.
  return spreadInto(collectionOf(), whole);
}

export function absolutePathOf(workspacePath: string): string {
  return posix.join(WORKSPACE, workspacePath);
}

export function pathOfUrl(url: string): string {
  return url.replace(/^file:\/\//, '');
}

/** Whether a config has computed this path, as from `__dirname`. */
export function isComputedPath(path: string): boolean {
  return path.startsWith(ABOVE_WORKSPACE);
}

/** Converts a config's path, which is computed or else relative to `folder`. One outside the workspace begins with `..`. */
export function workspacePathOf(path: string, folder: string): string {
  return isComputedPath(path) ? (pathWithin(WORKSPACE, posix.normalize(path)) ?? '..') : joinPath(folder, path);
}
