// Computes the results of the functions with which configs build their paths and tables: those of `node:path` and
// `node:url`, and a few of the language's own.
import { posix } from 'node:path';
import {
  choiceOf,
  collectionOf,
  isKind,
  memberOf,
  optionsOf,
  pathOfUrl,
  setEntry,
  spreadInto,
  textOf,
  textsOf,
  type Collection,
  type ConfigValue,
} from './config-values';

/** Absolute paths: of the folder in which the tool is started, and of the file that holds the call. */
export interface CallPlace {
  cwd: string;
  file: string;
}

type Given = readonly ConfigValue[];
type TextFunction = (texts: string[], place: CallPlace) => ConfigValue;

const unchanged: TextFunction = ([path]) => path;
const resolver: TextFunction = ([base = '']) => {
  const folder = base.startsWith('file:') ? posix.dirname(pathOfUrl(base)) : base;
  const call = (given: Given): ConfigValue => callFunction('path.resolve', given, { cwd: folder, file: folder });
  return collectionOf([], [['resolve', { kind: 'closure', call }]]);
};

const TEXT_FUNCTIONS = new Map<string, TextFunction>([
  ['path.resolve', (texts, { cwd }) => posix.resolve(cwd, ...texts)],
  ['path.join', (texts) => posix.join(...texts)],
  ['path.dirname', ([path = '']) => posix.dirname(path)],
  ['path.normalize', unchanged],
  ['fs.realpathSync', unchanged],
  ['vite.normalizePath', unchanged],
  ['url.fileURLToPath', ([url = '']) => pathOfUrl(url)],
  ['process.cwd', (_, { cwd }) => cwd],
  ['URL', ([path = '', base]) => (base?.startsWith('file:') ? urlOf(path, pathOfUrl(base)) : undefined)],
  ['RegExp', ([source = '', flags = '']) => ({ kind: 'regex', source, flags })],
  ['module.createRequire', () => ({ kind: 'imported', name: 'require' })],
  // The name of a package stands for its path, which an alias reads in the same way.
  ['require.resolve', ([path = ''], { file }) => (path.startsWith('.') ? pathOfUrl(urlOf(path, file)) : path)],
  ['import.meta.resolve', ([path = ''], { file }) => (path.startsWith('.') ? urlOf(path, file) : path)],
  ['@nuxt/kit.createResolver', resolver],
  ['nuxt/kit.createResolver', resolver],
]);

const OBJECT_FUNCTIONS = new Map<string, (first: Collection, others: Given) => ConfigValue>([
  ['Object.freeze', (object) => object],
  ['Object.assign', (object, sources) => sources.reduce<Collection>(spreadInto, object)],
  ['Object.keys', (object) => withItems(object, [...object.entries.keys()])],
  [
    'Object.entries',
    (object) =>
      withItems(
        object,
        [...object.entries].map((pair) => collectionOf(pair)),
      ),
  ],
  ['Object.fromEntries', fromEntries],
]);

/** The result of a function that is not the workspace's own, by its API path. */
export function callFunction(path: string, given: Given, place: CallPlace): ConfigValue {
  const name = path.replace(/^(?:pathe|upath|path[./]posix)\./, 'path.').replace(/^url\.URL$/, 'URL');
  const [ofTexts, ofObjects, [first]] = [TEXT_FUNCTIONS.get(name), OBJECT_FUNCTIONS.get(name), given];
  if (ofTexts) {
    const texts = textsOf(given);
    return texts && ofTexts(texts, place);
  }
  if (ofObjects && isKind(first, 'collection')) return ofObjects(first, given.slice(1));
  // This copies the `paths` of `tsconfig.json`, which are tried before any alias.
  if (/^ts-jest\b.*\.pathsToModuleNameMapper$/.test(name)) return collectionOf();
  // `defineConfig(config)` and `merge(base, config)` keep what they are given, and a later argument takes precedence.
  const kept = given.flatMap(optionsOf).filter((each) => isKind(each, 'collection') || isKind(each, 'closure'));
  return { kind: 'choice', options: optionsOf(choiceOf([...kept.toReversed(), undefined])), callee: name };
}

/** The result of a method of an array, or of the maps and sets of webpack-chain. */
export function callMethod(object: Collection, name: string, given: Given): ConfigValue {
  const [first, second] = given;
  const call = (...values: Given): ConfigValue => (isKind(first, 'closure') ? first.call(values) : undefined);
  switch (name) {
    case 'set':
      setEntry(object, textOf(first), second);
      return object;
    case 'merge':
      return spreadInto(object, first);
    case 'push':
    case 'unshift':
    case 'add':
    case 'prepend':
      return spreadInto(object, collectionOf([...given]));
    case 'concat':
      return [object, ...given].map(asArray).reduce(spreadInto, collectionOf());
    // The test is not known, so every item is kept.
    case 'filter':
      return object;
    case 'map':
    case 'forEach':
      return withItems(
        object,
        object.items.map((item) => call(item)),
      );
    case 'reduce':
      return object.isComplete ? object.items.reduce((sum, item) => call(sum, item), second) : undefined;
    default:
      return undefined;
  }
}

function urlOf(path: string, baseFile: string): string {
  return `file://${posix.resolve(baseFile.replace(/[^/]+$/, ''), path)}${/(?:^|\/)\.{0,2}$/.test(path) ? '/' : ''}`;
}

function withItems({ isComplete }: Collection, items: ConfigValue[]): Collection {
  return { ...collectionOf(items), isComplete };
}

function fromEntries(pairs: Collection): Collection {
  const object = withItems(pairs, []);
  for (const pair of pairs.items) setEntry(object, textOf(memberOf(pair, '0')), memberOf(pair, '1'));
  return object;
}

function asArray(value: ConfigValue): Collection {
  return isKind(value, 'collection') && value.entries.size === 0 ? value : collectionOf([value]);
}
