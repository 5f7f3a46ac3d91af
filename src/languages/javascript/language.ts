// Describes TypeScript, JavaScript, Vue and Svelte to the rest of Plumbline. They can all import each other, so they
// share one extractor and one `Semantics`. The folder is laid out like Java's, which `../java/language.ts` explains.
import globals from 'globals';
import { OUTSIDE, make } from '../../syntax/expressions';
import type { Grammar } from '../../syntax/parser';
import type { Language, Syntax } from '../language';
import { type Platform } from '../platform';
import { DEFAULT_STRATEGIES, type Semantics } from '../semantics';
import { extractMarkup, findScripts, onlyScripts } from './components';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { extract } from './extract';
import { LIBRARY_DECLARATIONS, libraryPathOf } from './libraries/registry';
import { findModule } from './modules';
import { GLOBALS } from './namespaces';
import { PRELUDE } from './prelude';
import { REPAIRS } from './repair';
import { ROLES } from './roles';
import { SECURITY } from './security';

const ENVIRONMENTS = ['builtin', 'browser', 'node', 'worker', 'mocha', 'jest', 'vitest', 'vue', 'svelte'] as const;
const BUILTINS = new Set(['arguments', 'Bun', 'Deno', ...ENVIRONMENTS.flatMap((each) => Object.keys(globals[each]))]);

const SEMANTICS: Semantics = {
  prelude: { path: 'prelude.d.ts', text: PRELUDE + LIBRARY_DECLARATIONS },
  libraryPathOf,
  // A type that the workspace does not declare, even as a global, must come from a library's declarations.
  isBuiltin: (name, isType) => isType || BUILTINS.has(name),
  globals: GLOBALS,
  manifests: /^(package|lerna|[tj]sconfig(\..+)?)\.json$|^pnpm-workspace\.yaml$/,
  findModule,
  // `export * from 'x'` passes on neither the default export nor the value of `module.exports`.
  isHiddenFromStar: (name) => name === 'default' || name === 'export=',
  baseOrder: 'depth-first',
  tupleClass: 'Array',
  constructorName: 'constructor',
  iteration: { iterators: ['[Symbol.iterator]', '[Symbol.asyncIterator]'], nexts: [] },
  strategies: DEFAULT_STRATEGIES,
  mergesDeclarations: true,
};

const SHARED_SYNTAX = { bindsLate: true, merges: true, repairs: REPAIRS, roles: ROLES };

function grammar(name: string): Grammar {
  return { name, comments: ['comment', 'html_comment'] };
}

const COMPONENT_SYNTAX: Syntax = {
  ...SHARED_SYNTAX,
  prepare(_, text) {
    const scripts = findScripts(text);
    return { grammar: grammar(scripts.grammar), text: onlyScripts(text, scripts) };
  },
  extract(root, facts, path) {
    const { text } = root.tree;
    extract(root, facts, path, {
      isTypeScript: findScripts(text).grammar !== 'javascript',
      elidesImports: false,
    });
    extractMarkup(text, facts);
    // The default export is the component, which the compiler makes of the whole file.
    facts.module.of.push(make('open', OUTSIDE));
  },
};

const PLATFORM: Platform = {
  id: 'javascript',
  plainTextLanguages: ['astro', 'coffeescript'],
  scripts: /\b(node|deno|bun|tsx|ts-node|zx)\b/,
  needsImports: true,
  runsInPages: true,
};

const SHARED = {
  platform: PLATFORM,
  semantics: SEMANTICS,
  conventions: CONVENTIONS,
  security: SECURITY,
  editing: EDITING,
};

const COMPONENT = {
  ...SHARED,
  resolution: 'partial',
  notes: 'Script blocks resolve as TypeScript or JavaScript. Names in the markup are counted as unresolved mentions.',
  syntax: COMPONENT_SYNTAX,
} as const;

export const JAVASCRIPT_LANGUAGES: readonly Language[] = [
  {
    ...SHARED,
    id: 'typescript',
    title: 'TypeScript',
    extensions: ['.ts', '.tsx', '.mts', '.cts'],
    // A snippet is tried with both grammars, since `<T>x` is a cast in `.ts` and a JSX element in `.tsx`.
    snippets: { extensions: ['.ts', '.tsx'], rank: 3 },
    resolution: 'full',
    notes: 'Calls resolve through modules, generics, unions and callbacks. Conditional and mapped types are unknown.',
    syntax: {
      ...SHARED_SYNTAX,
      prepare: (path, text) => ({ grammar: grammar(/x$/i.test(path) ? 'tsx' : 'typescript'), text }),
      extract: (root, facts, path) => extract(root, facts, path, { isTypeScript: true, elidesImports: true }),
    },
  },
  {
    ...SHARED,
    id: 'javascript',
    title: 'JavaScript',
    extensions: ['.js', '.jsx', '.mjs', '.cjs'],
    snippets: { extensions: ['.js'], rank: 2 },
    resolution: 'full',
    notes: 'Calls resolve through ES modules, CommonJS, prototypes and JSDoc types. Untyped parameters are unknown.',
    syntax: {
      ...SHARED_SYNTAX,
      prepare: (_, text) => ({ grammar: grammar('javascript'), text }),
      extract: (root, facts, path) => extract(root, facts, path, { isTypeScript: false, elidesImports: false }),
    },
  },
  { ...COMPONENT, id: 'vue', title: 'Vue', extensions: ['.vue'] },
  { ...COMPONENT, id: 'svelte', title: 'Svelte', extensions: ['.svelte'] },
];
