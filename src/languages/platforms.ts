// Which languages can call each other by name, and how their templates and their reflection spell a name.
import { posix } from 'node:path';
import { languageOf } from './registry';
import { interpreterOf, isToolScript } from './text-formats';

export interface Platform {
  /** The ids of its languages, with or without a grammar. */
  languages: readonly string[];
  /** Matches the first line of its scripts, and the extensions of its programs that no language lists. */
  scripts?: RegExp;
  /** A file sees a declaration of another only if it names that one's module. */
  needsImports?: boolean;
  /** It runs in browsers, so a page's scripts and event handlers can call it. */
  runsInPages?: boolean;
  /** A folder is a module, whatever its files are called. */
  hasPackages?: boolean;
  /** Its templates name a member only after a dot. Elsewhere, a bare name is looked up on the current object. */
  needsReceiverInTemplates?: boolean;
  /** The other name by which templates and wiring know a member: `total` for `getTotal`. */
  propertyName?(member: string): string | undefined;
}

const PLATFORMS: readonly Platform[] = [
  {
    languages: ['python', 'cython'],
    scripts: /python|pypy|\buv run\b|^\.(ipynb|wsgi|tac)$/,
    needsImports: true,
    needsReceiverInTemplates: true,
  },
  {
    languages: ['javascript', 'typescript', 'vue', 'svelte', 'astro', 'coffeescript'],
    scripts: /\b(node|deno|bun|tsx|ts-node|zx)\b/,
    needsImports: true,
    runsInPages: true,
  },
  {
    languages: ['java', 'kotlin', 'scala', 'groovy', 'clojure'],
    scripts: /\b(java|jbang|groovy|kotlin)\b/,
    propertyName: (member) => /^(?:get|set|is)(\p{Lu}.*)/u.exec(member)?.[1]?.replace(/^./u, (it) => it.toLowerCase()),
  },
  { languages: ['csharp', 'fsharp', 'visual-basic', 'razor', 'xaml'] },
  { languages: ['c', 'cpp', 'objective-c', 'cuda', 'yacc', 'swift', 'zig', 'fortran', 'assembly'] },
  { languages: ['go'], hasPackages: true, needsReceiverInTemplates: true },
  { languages: ['rust'] },
];

/** The functions that take the name of a declaration as a string, by the last part of their own name. */
export const REFLECTION =
  /^((get|set|has|del)attr|attrgetter|methodcaller|object|get_model|ForeignKey|OneToOneField|ManyToManyField|relationship|usefixtures|getfixturevalue|spyOn|spy|stub|method|hasOwn|hasOwnProperty|defineProperty|getOwnPropertyDescriptor|replaceProperty|get(Declared)?(Method|Field)|(Method|Field)ByName|Get(Method|Property|Field)|Invoke|SendMessage|dlsym)$/;

/** Undefined for a language that shares its names with none of those that are parsed, such as a shell's. */
export function platformOf(path: string, text = ''): Platform | undefined {
  const language = languageOf(path);
  if (isToolScript(path)) return undefined;
  if (language) return PLATFORMS.find(({ languages }) => languages.includes(language.id));
  const sign = interpreterOf(text) ?? posix.extname(path).toLowerCase();
  return PLATFORMS.find(({ scripts }) => scripts?.test(sign));
}
