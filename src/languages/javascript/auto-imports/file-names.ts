// The names that tools give to a file's default export, by the file's path.
import { posix } from 'node:path';

/** A word ends at a separator, before a capital, and before the last capital of several that lower case follows. */
const WORD_BOUNDARY = /[-_./]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Ll}\d{1,9})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;
const NUXT_SUFFIXES = /(\.(client|server))?(\.(global|island)){0,2}$/;

/** `use-cart.ts` and `use-cart/index.ts` give `useCart`, as in `scanExports` of unimport. */
export function importNameOf(path: string): string {
  const name = stemOrFolderOf(path);
  return /[-_.]/.test(name) ? joinWords(wordsOf(name)).replace(/^./, (letter) => letter.toLowerCase()) : name;
}

/**
 * `base/form/FormInput.vue` gives `BaseFormInput`: the words of the folders come first, up to where the file's name
 * repeats them. `path` is within the folder of components. See "Component Names" in Nuxt's docs.
 */
export function nuxtComponentNameOf(path: string, prefix: string, hasPathPrefix: boolean): string {
  const { dir, name } = posix.parse(path);
  const stem = name.replace(NUXT_SUFFIXES, '');
  const own = wordsOf(!/^index$/i.test(stem) ? stem : hasPathPrefix ? '' : posix.basename(dir));
  const folders = [...wordsOf(prefix), ...wordsOf(hasPathPrefix ? dir : '')];
  const spelt = (words: string[]): string => `${words.join('/').toLowerCase()}/`;
  const repeated = folders.findIndex((_, first) => spelt(own).startsWith(spelt(folders.slice(first))));
  return joinWords([...(repeated < 0 ? folders : folders.slice(0, repeated)), ...own]);
}

/** The name of a layout or a middleware, which is made like a component's and written in kebab case. */
export function nuxtPagePartNameOf(path: string): string {
  return kebabNameOf(nuxtComponentNameOf(path, '', true));
}

export function kebabNameOf(name: string): string {
  return wordsOf(name).join('-').toLowerCase();
}

/** The options are those of unplugin-vue-components. `path` is within the folder of components. */
export function pluginComponentNameOf(
  path: string,
  options: { prefix: string; directoryAsNamespace: boolean; collapseSamePrefixes: boolean; globalNamespaces: string[] },
): string {
  const { dir, name } = posix.parse(path);
  if (!options.directoryAsNamespace) return joinWords([options.prefix, ...stemOrFolderOf(path).split('-')]);
  const folders = dir.split('/').filter((each) => !options.globalNamespaces.includes(each));
  const parts: string[] = [];
  for (const part of [...folders, /^index$/i.test(name) ? '' : name].map((each) => joinWords(each.split('-')))) {
    const endings = options.collapseSamePrefixes ? parts.map((_, first) => parts.slice(first).join('')) : [];
    parts.push(part.slice(endings.findLast((each) => each !== '' && part.startsWith(each))?.length ?? 0));
  }
  return joinWords([options.prefix, ...parts]);
}

function stemOrFolderOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return name === 'index' && dir ? posix.basename(dir) : name;
}

function wordsOf(name: string): string[] {
  return name.split(WORD_BOUNDARY).filter(Boolean);
}

function joinWords(words: readonly string[]): string {
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}
