// Describes TypeScript, JavaScript, Vue and Svelte to the rest of Plumbline. They can all import each other, so they
// share one extractor and one `Semantics`. The folder is laid out like Java's, which `../java/language.ts` explains.
import globals from 'globals';
import type { Language } from '../language';
import { type Platform } from '../platform';
import { DEFAULT_STRATEGIES, type Semantics } from '../semantics';
import { AUTO_IMPORTS, findAutoImportModule } from './auto-imports/look-up';
import { prepareConfigs } from './bundlers/configs';
import { prepareAstroFile } from './astro/file';
import { regionsInDecorators } from './angular/metadata';
import { lowerComponent } from './component-flow';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { extract } from './extract';
import { LIBRARY_DECLARATIONS, libraryPathOf } from './libraries/registry';
import { grammarNamed } from './grammar';
import { prepareHtmlFile } from './html/file';
import { WRITTEN_HTML } from './html/generated';
import { findModuleOrUrl } from './html/urls';
import { MARKDOWN_PAGES } from './markdown/dialects';
import { prepareMarkdownPage, prepareMdxFile } from './markdown/file';
import { isPattern } from './module-patterns';
import { GLOBALS } from './namespaces';
import { findFiles } from './pattern-files';
import { PRELUDE } from './prelude';
import { REPAIRS } from './repair';
import { ROLES } from './roles';
import { SECURITY } from './security';
import { prepareSvelteFile } from './svelte/file';
import { prepareVueFile } from './vue/file';

const ENVIRONMENTS = ['builtin', 'browser', 'node', 'worker', 'mocha', 'jest', 'vitest', 'vue', 'svelte'] as const;
const BUILTINS = new Set([
  'arguments',
  'Astro',
  'Bun',
  'Deno',
  ...ENVIRONMENTS.flatMap((each) => Object.keys(globals[each])),
]);

const SEMANTICS: Semantics = {
  prelude: { path: 'prelude.d.ts', text: PRELUDE + LIBRARY_DECLARATIONS },
  libraryPathOf,
  ownObjects: /(Request\.(user|session)|(Response|Application)\.locals)$/,
  // A type that the workspace does not declare, even as a global, must come from a library's declarations.
  isBuiltin: (name, isType) => isType || BUILTINS.has(name),
  globals: GLOBALS,
  manifests: /^(package|lerna|[tj]sconfig(\..+)?)\.json$|^pnpm-workspace\.yaml$/,
  prepare: prepareConfigs,
  findModule: (name, from, project) =>
    findAutoImportModule(name, from, project, () =>
      (isPattern(name) ? findFiles : findModuleOrUrl)(name, from, project),
    ),
  autoImports: AUTO_IMPORTS,
  // `export * from 'x'` passes on neither the default export nor the value of `module.exports`.
  isHiddenFromStar: (name) => name === 'default' || name === 'export=',
  baseOrder: 'depth-first',
  tupleClass: 'Array',
  constructorName: 'constructor',
  iteration: { iterators: ['[Symbol.iterator]', '[Symbol.asyncIterator]'], nexts: [] },
  strategies: DEFAULT_STRATEGIES,
  mergesDeclarations: true,
};

const SHARED_SYNTAX = {
  bindsLate: true,
  merges: true,
  repairs: REPAIRS,
  roles: ROLES,
  embeddedIn: regionsInDecorators,
};

const PLATFORM: Platform = {
  id: 'javascript',
  plainTextLanguages: ['coffeescript'],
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

const COMPONENT = { ...SHARED, security: { ...SECURITY, lower: lowerComponent } };

export const JAVASCRIPT_LANGUAGES: readonly Language[] = [
  {
    ...SHARED,
    id: 'typescript',
    title: 'TypeScript',
    extensions: ['.ts', '.tsx', '.mts', '.cts'],
    interpreters: ['deno', 'bun', 'tsx', 'ts-node', 'ts-node-script', 'ts-node-esm', 'vite-node', 'jiti'],
    // A snippet is tried with both grammars, since `<T>x` is a cast in `.ts` and a JSX element in `.tsx`.
    snippets: { extensions: ['.ts', '.tsx'], rank: 3 },
    resolution: 'full',
    notes: 'Calls resolve through modules, generics, unions and callbacks. Conditional and mapped types are unknown.',
    syntax: {
      ...SHARED_SYNTAX,
      prepare: (path, text) => ({ grammar: grammarNamed(/\.tsx$/i.test(path) ? 'tsx' : 'typescript'), text }),
      extract: (root, facts, path) => extract(root, facts, path, { isTypeScript: true, elidesImports: true }),
    },
  },
  {
    ...SHARED,
    id: 'javascript',
    title: 'JavaScript',
    extensions: ['.js', '.jsx', '.mjs', '.cjs'],
    interpreters: ['node', 'nodejs', 'zx', 'babel-node'],
    snippets: { extensions: ['.js'], rank: 2 },
    resolution: 'full',
    notes: 'Calls resolve through ES modules, CommonJS, prototypes and JSDoc types. Untyped parameters are unknown.',
    syntax: {
      ...SHARED_SYNTAX,
      prepare: (_, text) => ({ grammar: grammarNamed('javascript'), text }),
      extract: (root, facts, path) => extract(root, facts, path, { isTypeScript: false, elidesImports: false }),
    },
  },
  {
    ...COMPONENT,
    id: 'vue',
    title: 'Vue',
    extensions: ['.vue'],
    resolution: 'full',
    notes: 'Scripts, templates and v-bind() in styles resolve, with props and slots. A Pug template is only searched.',
    syntax: { ...SHARED_SYNTAX, prepare: prepareVueFile },
  },
  {
    ...COMPONENT,
    id: 'svelte',
    title: 'Svelte',
    extensions: ['.svelte'],
    resolution: 'full',
    notes: 'Scripts and markup resolve, with props, blocks, snippets and stores. Props without a type are unknown.',
    syntax: { ...SHARED_SYNTAX, prepare: prepareSvelteFile },
  },
  {
    ...COMPONENT,
    id: 'astro',
    title: 'Astro',
    extensions: ['.astro'],
    resolution: 'full',
    notes: 'Frontmatter, markup and client scripts resolve, with props. Props without a type are unknown.',
    syntax: { ...SHARED_SYNTAX, prepare: prepareAstroFile },
  },
  {
    ...SHARED,
    id: 'mdx',
    title: 'MDX',
    extensions: ['.mdx'],
    isProse: true,
    resolution: 'full',
    notes: 'Imports, exports, tags and expressions resolve. A component that a provider supplies is unknown.',
    syntax: { ...SHARED_SYNTAX, prepare: prepareMdxFile },
  },
  {
    ...SHARED,
    id: 'markdown',
    title: 'Markdown page',
    extensions: ['.md'],
    claims: MARKDOWN_PAGES,
    isProse: true,
    resolution: 'full',
    notes: "Only a page with imports, a Vue script or Astro's layout is code. Any other Markdown file is a document.",
    syntax: { ...SHARED_SYNTAX, prepare: prepareMarkdownPage },
  },
  {
    ...SHARED,
    id: 'html',
    title: 'HTML',
    extensions: ['.html', '.htm'],
    claims: WRITTEN_HTML,
    isProse: true,
    resolution: 'full',
    notes:
      'Scripts and handlers resolve, with the globals that they share. The tags of a server template are mentions.',
    syntax: { ...SHARED_SYNTAX, prepare: prepareHtmlFile },
  },
];
