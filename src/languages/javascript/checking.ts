// Tells the check for broken references where a JavaScript or TypeScript name can come from when nothing declares or
// imports it.
import globals from 'globals';
import { kebabCaseOf } from '../../base/name-case';
import { patternForName, type Checking, type FreeName, type NameOrigin, type ProjectFiles } from '../checking';
import { folderOf, foldersUpFrom, joinPath } from '../paths';
import { wordSet } from '../word-lists';
import { isSurelyTemplate } from './angular/template-signs';
import { areAutoImportsKnown } from './auto-imports/look-up';

const PLATFORMS = [
  ...(['builtin', 'browser', 'node', 'worker', 'serviceworker', 'audioWorklet', 'webextensions'] as const),
  ...(['mocha', 'jest', 'jasmine', 'vitest', 'vue', 'svelte', 'astro', 'webpack', 'react-native'] as const),
];
const GLOBAL_VALUES = new Set(PLATFORMS.flatMap((platform) => Object.keys(globals[platform])));
/** The globals that `PLATFORMS` does not cover. */
const OTHER_GLOBALS = wordSet('arguments Bun Deno Cypress cy');

/** The types of TypeScript's libraries that have no value of the same name, except those that `WEB_TYPE` matches. */
const GLOBAL_TYPES = wordSet(`
Partial Required Readonly Record Pick Omit Exclude Extract NonNullable Parameters ConstructorParameters ReturnType
InstanceType ThisParameterType OmitThisParameter ThisType Awaited NoInfer Uppercase Lowercase Capitalize Uncapitalize
PropertyKey IArguments TemplateStringsArray ImportMeta ImportMetaEnv CallableFunction NewableFunction Disposable
AsyncDisposable Transferable WeakKey WindowProxy Keyframe ParentNode ChildNode JsonWebKey CryptoKeyPair Algorithm
BufferEncoding NodeModule NodeRequire NodeJS JSX React Express Chai Mocha Console Body bigint const intrinsic`);
/** Matches names that look like the platform's types, which are too many to list: `RequestInit`, `ScrollBehavior`. */
const WEB_TYPE = new RegExp(
  [
    /^(Readonly|Readable|Writable|Array|Async|Iter|Generator|Promise|Proxy|RegExp|Property|Typed|Class\w*Decorator)/,
    /^(HTML|SVG|DOM|CSS|IDB|RTC|GPU|GL|WebGL|Canvas|Media|Audio|Video|Scroll|Request|Response|Aes|Rsa|Ec[A-Z]|Hmac|Key)/,
    /(Init|Options|Map|Constructor|Callback|Listener|Handlers?|Like|Source|Decorator|Iterator|Params|Of|Part|Value)$/,
    /(State|Type|Name|Mode|Policy|Identifier|Descriptor|Strategy|Stamp|Object|Function)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const IS_MODULE = /^\s*(import[\s{*'"]|export\s)|\brequire\(\s*['"]|\bmodule\.exports\b|^\s*exports\.\w/m;
/** Matches signs that a name is a global: a `global` comment for ESLint, a `typeof` test, or `window.NAME`. */
const DECLARED_AS_GLOBAL =
  /\/\*\s*globals?\s[^*]*NAME|\btypeof\s+NAME\s*[!=]=+\s*['"]undefined|\b(window|globalThis|global|self)\b[^.\n]{0,12}\.NAME/;
/** Bundlers replace names like `__DEV__`, and Svelte reads a store as `$name`. */
const REPLACED_NAME = /^__\w+__$|^\$/;
/** A provider may supply any component to a page in Markdown, and its compiler declares these variables. */
const GIVEN_TO_PAGES = /^([A-Z]|(props|front[mM]atter|metadata|toc|contentTitle|assets)$)/;
/** `with` and `eval` can bring any name into scope, and `@ts-nocheck` turns checking off. */
const OPENS_SCOPE = /^\s*with\s*\(|\beval\(|@ts-nocheck/m;
/** Matches a dependency that adds imports to the code when it is built. */
const AUTO_IMPORTS = /"(nuxt\d?|nitro(pack)?|wxt|unimport|unplugin-auto-import)"\s*:/;
const ROUTER_TAG = /^Router(Link|View)$/;
/** Matches the packages that register no other components or directives. */
const REGISTERS_NOTHING = /^(vue|vue-router|vuex|pinia|vite|typescript|vue-tsc|@vitejs\/.*)$/;
/** The files in which a project may declare its globals. */
const SETUP_FILES = [
  '*.html',
  ...['', '.js', '.cjs', '.json', '.yml', '.yaml'].map((extension) => `.eslintrc${extension}`),
  ...['eslint', 'vite', 'vitest', 'webpack', 'rollup', 'tsup', 'jest'].flatMap((tool) =>
    ['js', 'mjs', 'cjs', 'ts', 'mts'].map((extension) => `${tool}.config.${extension}`),
  ),
];

export const CHECKING: Checking = {
  originOf,
  hasGlobals: true,
  enforcesTypes,
  universalMembers:
    /^(__\w+__|prototype|constructor|name|length|call|apply|bind|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf)$/,
  aliasOf: (specifier) => (specifier.startsWith('.') ? undefined : /^[^/]*\/?/.exec(specifier)![0]),
  typeOnlyImports: (text) =>
    [...text.matchAll(/^import type ([^'";]{1,2000}?) from\b/gm)].flatMap(
      ([, list]) => list!.match(/[\w$]+\b(?! as\b)/g) ?? [],
    ),
  expectsError: /@ts-(expect-error|ignore)\b.*\n.*$|\bno-undef\b.*(\n.*)?$/,
};

function originOf(free: FreeName): NameOrigin {
  const { name, isType, path, text } = free;
  if (GLOBAL_VALUES.has(name) || OTHER_GLOBALS.has(name) || (isType && GLOBAL_TYPES.has(name))) return 'builtin';
  // In JavaScript a type can only stand in a JSDoc comment, where a wrong one breaks nothing.
  if (isType && /\.([cm]?jsx?|html?|mdx)$/i.test(path)) return 'builtin';
  if (/\.mdx?$/i.test(path) && GIVEN_TO_PAGES.test(name)) return 'unseen';
  // An `infer T` within a function type is in scope beyond that type, which extraction does not follow.
  if (isType && patternForName(/\binfer\s+NAME|<NAME>\(/, name).test(text)) return 'builtin';
  if (patternForName(DECLARED_AS_GLOBAL, name).test(text)) return 'builtin';
  if (REPLACED_NAME.test(name) || OPENS_SCOPE.test(text)) return 'unseen';
  // Even where all that is imported automatically is known, a later version of the tool may add names.
  if (manifestsOf(free).some((each) => AUTO_IMPORTS.test(each)))
    return areAutoImportsKnown(path, free.project) ? 'generated' : 'unseen';
  // Svelte declares a variable by `$: name = …`, and both declare type parameters in an attribute of the script.
  if (/\.(vue|svelte)$/i.test(path) && patternForName(/\$:\s*NAME|\bgenerics?=["'][^"']*NAME/, name).test(text))
    return 'builtin';
  if (path.endsWith('.vue') && ROUTER_TAG.test(name)) return 'unseen';
  if (path.endsWith('.vue') && mayBeFromPlugin(free)) return 'generated';
  // A file that is no module shares its global scope with the other scripts of a page.
  if (/\.html?$/i.test(path) || (!IS_MODULE.test(text) && /\.js$|\.d\.ts$/i.test(path))) return 'scripts';
  if (isType) return WEB_TYPE.test(name) ? 'installed' : 'generated';
  return isInSetupFile(free) || hasTypesPackage(free) ? 'installed' : 'nowhere';
}

/** A type error stops the build of a TypeScript file or component, unless Next.js is set to `ignoreBuildErrors`. */
function enforcesTypes(path: string, project: ProjectFiles): boolean {
  if (path.endsWith('.html')) return isSurelyTemplate(path, project.read(path) ?? '');
  const configs = foldersUpFrom(folderOf(path)).flatMap((folder) =>
    ['js', 'mjs', 'ts'].flatMap((extension) => project.read(joinPath(folder, `next.config.${extension}`)) ?? []),
  );
  if (/\.(vue|svelte)$/i.test(path)) return /<script[^<>]{0,200}\slang=["']?ts/.test(project.read(path) ?? '');
  return /\.[cm]?tsx?$/i.test(path) && !configs.some((text) => /\bignoreBuildErrors\s*:\s*true/.test(text));
}

/** A plugin from a package may register a tag or a directive for the whole application. */
function mayBeFromPlugin(free: FreeName): boolean {
  const { name, text } = free;
  const written = /^v\p{Lu}/u.test(name) ? [` ${kebabCaseOf(name)}`] : [`<${name}`, `<${kebabCaseOf(name)}`];
  const lists = manifestsOf(free).flatMap((each) => each.match(/(?<=ependencies"\s{0,9}:\s{0,9}\{)[^{}]*/g) ?? []);
  const packages = lists.flatMap((list) => list.match(/(?<=")[^"]+(?="\s*:)/g) ?? []);
  return written.some((each) => text.includes(each)) && packages.some((each) => !REGISTERS_NOTHING.test(each));
}

function manifestsOf({ path, project }: FreeName): string[] {
  return foldersUpFrom(folderOf(path)).flatMap((folder) => project.read(joinPath(folder, 'package.json')) ?? []);
}

/** A package of types may declare a global that is named after it, as `@types/google.maps` does. */
function hasTypesPackage(free: FreeName): boolean {
  return manifestsOf(free).some((text) => text.includes(`"@types/${free.name.toLowerCase()}`));
}

/** Whether a page or a tool's configuration declares the name, or a page loads a script that is named after it. */
function isInSetupFile({ name, project }: FreeName): boolean {
  const setting = patternForName(/NAME['"]?\s*:|\b(var|let|const|function)\s+NAME|\.NAME\s*=/, name);
  const script = new RegExp(patternForName(/<script[^>]*\bsrc=[^>]*NAME/, name), 'i');
  const texts = SETUP_FILES.flatMap((each) => project.filesNamed(each)).map((path) => project.read(path) ?? '');
  return texts.some((text) => setting.test(text) || script.test(text));
}
