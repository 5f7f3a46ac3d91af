// Finds the file that an import's specifier names, as TypeScript, Node and bundlers do, but without anything having
// been built or installed. It tries, in this order:
// - a relative path, also under the other `rootDirs` of `tsconfig.json`;
// - that file's `paths` and `baseUrl` (https://typescriptlang.org/tsconfig/baseUrl.html);
// - the aliases of bundlers and test runners;
// - the `imports` of `package.json`, for a specifier that starts with `#`;
// - Node's own modules, and then the packages of the workspace, through their `exports`.
//
// Node.js describes `imports`, `exports` and their conditions in "Modules: Packages". Throughout this folder, `home` is
// the folder of a package.
import { isBuiltin } from 'node:module';
import { resolve as resolveEntry, type Package } from 'resolve.exports';
import { asStrings, type ManifestTable } from '../manifests';
import { folderOf, joinPath, pathWithin } from '../paths';
import type { ModuleTarget, Project } from '../semantics';
import { aliasesFor, type Aliased } from './aliases';
import type { AliasTarget } from './bundlers/alias-rules';
import type { LocateImport } from './bundlers/config-reader';
import { hasPlatformFiles, PLATFORMS } from './platform-files';
import { configFor, mappedPaths, readConfig } from './tsconfig';
import { mayBeAlias } from './unread-aliases';
import { enclosingPackage, findPackage, isDependency, manifestIn, splitSpecifier } from './workspaces';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.vue', '.svelte', '.json'];
/** Matches the extension of a file that the compiler writes. TypeScript code imports `cart.ts` as `./cart.js`. */
const COMPILED_EXTENSION = /(?:\.d\.([cm]?)ts|\.([cm]?)jsx?)$/;
/** Matches the usual output folders, such as `dist/esm`, whose sources are looked for in `src`. */
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:esm|cjs|es|lib|types|src|commonjs|module))*(?=\/)/;
/** The conditions under which an `exports` or `imports` map is read. Those most likely to give a source come first. */
const CONDITION_SETS = [['source', 'development', 'import'], ['types'], ['import', 'node'], ['require', 'node']];
/** The aliases that Docusaurus gives every site. It also has packages in the scope `@docusaurus`. */
const DOCUSAURUS_ALIAS =
  /^@(site|theme|theme-original|theme-init|generated|docusaurus(?=\/(?:[A-Z]|use|router$)))\/(.*)/;

export function findModule(written: string, from: string, project: Project): ModuleTarget | undefined {
  // Bundlers allow a query, as in `./icon.svg?raw`, and webpack loaders, as in `raw-loader!./notes.txt`.
  const specifier = written.slice(written.lastIndexOf('!') + 1).replace(/(.)\?.*$/, '$1');
  const folder = folderOf(from);
  const config = configFor(project, from);
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const path = joinPath(folder, specifier);
    const places = [path, ...inOtherRoots(config.rootDirs ?? [], path)];
    return isFolder ? firstFile(places, (place) => findInFolder(project, place)) : findAmong(project, places, folder);
  }
  const mapped = mappedPaths(config, specifier);
  const places = [...(mapped ?? []), ...(config.baseUrl === undefined ? [] : [joinPath(config.baseUrl, specifier)])];
  const found = findAmong(project, places, folder);
  return found ?? findThroughAliases(project, specifier, from);
}

/**
 * Finds the folder that a specifier which ends in a slash names, as the start of a glob does. A relative one need not
 * exist yet.
 */
export function findFolder(specifier: string, from: string, project: Project): string | undefined {
  const folder = folderOf(from);
  if (/^\.\.?\//.test(specifier)) return joinPath(folder, specifier);
  const [config, { targets, places }] = [configFor(project, from), aliasesOf(project, specifier, from)];
  const [home, { name, subpath }] = [enclosingPackage(project, folder) ?? '', splitSpecifier(specifier)];
  const root = name === '$lib' ? joinPath(home, 'src/lib') : name === '' ? home : findPackage(project, name, folder);
  return [
    ...(mappedPaths(config, specifier) ?? []),
    ...(config.baseUrl === undefined || name === '' ? [] : [joinPath(config.baseUrl, specifier)]),
    ...targets.flat().map(placeOf),
    ...places,
    ...(root === undefined ? [] : [joinPath(root, subpath), joinPath(root, 'src', subpath)]),
  ].find((each) => project.hasFolder(each));
}

function findThroughAliases(project: Project, specifier: string, from: string): ModuleTarget | undefined {
  const folder = folderOf(from);
  if (isBuiltin(specifier) && !mayShadowBuiltin(specifier)) return findBareSpecifier(project, specifier, from);
  const aliased = aliasesOf(project, specifier, from);
  const own = findAliased(project, aliased, from);
  if (own) return own;
  if (specifier.startsWith('#')) return findSubpathImport(project, specifier, from);
  const [{ name }, renamed] = [splitSpecifier(specifier), packageBehind(project, aliased, folder)];
  if (renamed && !isBuiltin(specifier) && !isDependency(project, name, folder))
    return outside(renamed, splitSpecifier(renamed).name);
  const bare = findBareSpecifier(project, specifier, from);
  const isUndeclared = bare?.kind === 'outside' && bare.package === name && !isDependency(project, name, folder);
  // An alias that has found no file, or that could not be read, may still lead into the workspace.
  const mayBeOwn = aliased.targets.length > 0 || (aliased.hasUnreadAliases && !name.includes(':'));
  return isUndeclared && mayBeOwn ? undefined : bare;
}

/** Applications do give their own folders these names. An alias for any other of Node's modules names a polyfill. */
function mayShadowBuiltin(specifier: string): boolean {
  return /^(constants|domain|util)$/.test(specifier);
}

function aliasesOf(project: Project, specifier: string, from: string): Aliased {
  return aliasesFor(specifier, from, project, locateWithoutAliases(project));
}

/** Finds the files that a config imports. */
export function locateWithoutAliases(project: Project): LocateImport {
  return (imported, config) =>
    imported.startsWith('.')
      ? findFileOrFolder(project, joinPath(folderOf(config), imported))
      : findInWorkspacePackage(project, imported, folderOf(config));
}

/** The file that the first fitting alias leads to. A file that stands in for a package may import the real one. */
function findAliased(project: Project, { targets, places }: Aliased, from: string): ModuleTarget | undefined {
  const folder = folderOf(from);
  const filesOf = (target: AliasTarget): (string | undefined)[] => {
    const found = findAmong(project, [placeOf(target)], folder);
    if (found?.kind === 'file') return [found.path, ...(found.variants ?? [])];
    return 'specifier' in target ? [findInWorkspacePackage(project, target.specifier, folder)] : [];
  };
  for (const alternatives of targets) {
    const found = fileWithVariants(alternatives.flatMap(filesOf).filter((path) => path !== from));
    if (found) return found;
  }
  return places.length > 0 ? findAmong(project, places, folder) : undefined;
}

function placeOf(target: AliasTarget): string {
  return 'path' in target ? target.path : joinPath(target.base, target.specifier);
}

/** The specifier of the dependency that an alias is only another name for. */
function packageBehind(project: Project, { targets }: Aliased, folder: string): string | undefined {
  const specifiers = (targets[0] ?? []).flatMap((target) => ('specifier' in target ? target.specifier : []));
  return specifiers.find((each) => isDependency(project, splitSpecifier(each).name, folder));
}

function findInWorkspacePackage(project: Project, specifier: string, folder: string): string | undefined {
  const { name, subpath } = splitSpecifier(specifier);
  const home = findPackage(project, name, folder);
  return home === undefined ? undefined : findInPackage(project, home, subpath);
}

/** Resolves a specifier that is no path, such as `node:fs`, `react` or `@shop/cart/total`. */
function findBareSpecifier(project: Project, specifier: string, from: string): ModuleTarget | undefined {
  const folder = folderOf(from);
  const { name, subpath } = splitSpecifier(specifier);
  if (isBuiltin(specifier)) return { kind: 'outside', name: specifier.replace(/^node:/, '') };
  if (/^[a-z]+:/.test(specifier)) return outside(specifier, /^https?:/.test(specifier) ? specifier : name);
  const home = findPackage(project, name, folder);
  if (home !== undefined)
    return fileWithVariants([findInPackage(project, home, subpath), ...variantsOf(project, home, subpath)]);
  const own = enclosingPackage(project, folder) ?? '';
  // SvelteKit declares its alias `$lib` in a generated file, which the workspace may not have. The subpath is resolved
  // as if a file `_` in `src/lib` imported it.
  if (name === '$lib') return findModule(subpath, joinPath(own, 'src/lib/_'), project);
  if (/^\$(app|env)$/.test(name)) return outside(specifier, '@sveltejs/kit');
  if (DOCUSAURUS_ALIAS.test(specifier) && isDependency(project, '@docusaurus/core', folder))
    return findInDocusaurus(project, specifier, own);
  // If a bundler's configuration may have made it an alias, it is unresolved rather than outside.
  return mayBeAlias(specifier, from, own, project) ? undefined : outside(specifier, name);
}

/** `@site` is the site's folder. A component of `@theme` is the site's own if it has one, and else that of the theme. */
function findInDocusaurus(project: Project, specifier: string, home: string): ModuleTarget | undefined {
  const [, alias = '', path = ''] = DOCUSAURUS_ALIAS.exec(specifier)!;
  if (alias === 'site') return findAmong(project, [joinPath(home, path)], home);
  const own = alias === 'theme' ? findAmong(project, [joinPath(home, 'src/theme', path)], home) : undefined;
  return own ?? outside(specifier, '@docusaurus/core');
}

function outside(name: string, packageName: string): ModuleTarget {
  return { kind: 'outside', name, package: packageName };
}

function firstFile(places: string[], find: (place: string) => string | undefined): ModuleTarget | undefined {
  return fileWithVariants([firstDefined(places, find)]);
}

/**
 * Makes a target of the first path that is defined. The others become its variants: files that the import may mean
 * under another condition or on another platform.
 */
function fileWithVariants(paths: (string | undefined)[]): ModuleTarget | undefined {
  const [path, ...variants] = new Set(paths.filter((each) => each !== undefined));
  return path === undefined ? undefined : { kind: 'file', path, ...(variants.length > 0 && { variants }) };
}

/** Resolves the first of the places that is a file or a folder. Under React Native, adds each platform's version. */
function findAmong(project: Project, places: string[], folder: string): ModuleTarget | undefined {
  const usual = firstDefined(places, (place) => findFileOrFolder(project, place));
  const stems = hasPlatformFiles(project, folder) ? places.flatMap((place) => [place, joinPath(place, 'index')]) : [];
  const versions = stems.flatMap((stem) => PLATFORMS.map((platform) => findFile(project, `${stem}.${platform}`)));
  return fileWithVariants([usual, ...versions]);
}

/** The sources that a package's `exports` or `imports` map gives for a subpath, under any of its conditions. */
function variantsOf(project: Project, home: string, subpath: string): string[] {
  const find = (): string[] => {
    const manifest = manifestIn(project, home) ?? {};
    const named = new Set(conditionsIn(subpath.startsWith('#') ? manifest.imports : manifest.exports));
    const sets = [...named].flatMap((each) => [[each], [each, 'import'], [each, 'require']]);
    const sources = mapTargetsOf(manifest, subpath, sets).flatMap((entry) => findSource(project, home, entry) ?? []);
    return sources.filter((path) => !/\.d\.[cm]?ts$/.test(path));
  };
  return project.memo(`javascript variants ${home}\0${subpath}`, find) ?? [];
}

/** The names of all conditions in an `exports` or `imports` map, at any depth. */
function conditionsIn(map: unknown): string[] {
  if (typeof map !== 'object' || map === null) return [];
  return Object.entries(map).flatMap(([key, value]) => [...(/^[a-z]/i.test(key) ? [key] : []), ...conditionsIn(value)]);
}

/** The same relative path under each of the `rootDirs`, which TypeScript treats as one merged folder. */
function inOtherRoots(roots: string[], path: string): string[] {
  const rest = roots.map((root) => pathWithin(root, path)).find((each) => each !== undefined);
  return rest === undefined ? [] : roots.map((root) => joinPath(root, rest));
}

/** The answer is cached, because many files import the same one and each search tries about a dozen paths. */
function findFileOrFolder(project: Project, path: string): string | undefined {
  return project.memo(`javascript file ${path}`, () => findFile(project, path) ?? findInFolder(project, path));
}

/**
 * Finds a file by a path whose extension may be missing, or be that of the compiled file (TypeScript's "Modules -
 * Reference", "File extension substitution").
 */
function findFile(project: Project, path: string): string | undefined {
  const compiled = COMPILED_EXTENSION.exec(path);
  // `flavour` is the `c` or `m` of an extension such as `.mjs`, or else empty.
  const [stem, flavour] = [path.slice(0, compiled?.index), compiled?.[1] ?? compiled?.[2]];
  const sources = compiled
    ? [`${stem}.${flavour}ts`, `${stem}.tsx`, `${stem}.ts`, `${stem}.${flavour}js`, `${stem}.jsx`]
    : [];
  const declarations = compiled ? [`${stem}.d.${flavour}ts`] : [];
  return [...sources, path, ...EXTENSIONS.map((each) => path + each), ...declarations].find((each) =>
    project.has(each),
  );
}

/** Finds the file that importing a folder gives: the entry in its `package.json`, or else its index. */
function findInFolder(project: Project, folder: string): string | undefined {
  const manifest = manifestIn(project, folder);
  const entries = ['source', 'main', 'module', 'types', 'typings'].flatMap((field) => asStrings(manifest?.[field]));
  const candidates = [...entries, 'index', ...(manifest ? ['src/index'] : [])];
  return firstDefined(candidates, (entry) =>
    manifest ? findSource(project, folder, entry) : findFile(project, joinPath(folder, entry)),
  );
}

/** Finds the source for a subpath of a workspace's package, such as `.` or `./total`. `exports` is tried first. */
export function findInPackage(project: Project, home: string, subpath: string): string | undefined {
  const manifest = manifestIn(project, home) ?? {};
  const exported = firstDefined(mapTargetsOf(manifest, subpath), (entry) => findSource(project, home, entry));
  if (exported !== undefined || subpath === '.') return exported ?? findInFolder(project, home);
  return findSource(project, home, subpath) ?? findSource(project, home, joinPath('src', subpath));
}

/** Resolves `#name` through the `imports` of the enclosing package, which may lead to a file or to another package. */
function findSubpathImport(project: Project, specifier: string, from: string): ModuleTarget | undefined {
  const home = enclosingPackage(project, folderOf(from));
  if (home === undefined) return undefined;
  const entries = mapTargetsOf(manifestIn(project, home) ?? {}, specifier);
  const bare = entries.find((entry) => !/^[.#]/.test(entry));
  const usual = firstDefined(entries, (entry) => findSource(project, home, entry));
  return (
    fileWithVariants([usual, ...variantsOf(project, home, specifier)]) ??
    (bare ? findBareSpecifier(project, bare, from) : undefined)
  );
}

/** What the `exports` or `imports` map gives under each set of conditions. */
function mapTargetsOf({ exports, imports }: ManifestTable, subpath: string, sets = CONDITION_SETS): string[] {
  return sets.flatMap((conditions) => {
    try {
      return asStrings(resolveEntry({ name: '.', exports, imports } as Package, subpath, { conditions, unsafe: true }));
    } catch {
      // The library throws when the map has no entry for the subpath or the conditions.
      return [];
    }
  });
}

/**
 * Finds the source for a path in a `package.json`, which often names built output: `src/a.ts` for `dist/a.js`. It goes
 * by `outDir` and `rootDir`, then by the usual names of folders, and only then takes the path as it is.
 */
export function findSource(project: Project, home: string, entry: string): string | undefined {
  const path = joinPath(home, entry);
  const configs = ['tsconfig.build.json', 'tsconfig.json'].map((name) => readConfig(project, joinPath(home, name)));
  const byConfig = configs.flatMap(({ outDir, rootDir }) => {
    const rest = outDir === undefined ? undefined : pathWithin(outDir, path);
    const roots = rootDir === undefined ? [joinPath(home, 'src'), home] : [rootDir];
    return rest === undefined ? [] : roots.map((root) => joinPath(root, rest));
  });
  const relative = joinPath(entry);
  const byConvention = BUILD_FOLDER.test(relative) ? [joinPath(home, relative.replace(BUILD_FOLDER, 'src'))] : [];
  const stems = byConvention.map((each) => joinPath(each.replace(COMPILED_EXTENSION, ''), 'index'));
  return firstDefined([...byConfig, ...byConvention, path, joinPath(path, 'index'), ...stems], (each) =>
    findFile(project, each),
  );
}

function firstDefined(places: string[], find: (place: string) => string | undefined): string | undefined {
  for (const place of places) {
    const path = find(place);
    if (path !== undefined) return path;
  }
  return undefined;
}
