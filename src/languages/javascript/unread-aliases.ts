// Guesses whether a bare specifier such as `components/Button` may be a bundler's alias for a file of the workspace.
// This is for the aliases that `aliases.ts` cannot read. If it may be one, the import is reported as unresolved rather
// than as an outside package.
import { sourceKindOf } from '../../workspace/source-kind';
import { asTable } from '../manifests';
import { folderOf, foldersUpFrom, joinPath } from '../paths';
import type { Project } from '../semantics';
import { isDependency, manifestIn, splitSpecifier } from './workspaces';

const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[a-z\d][\w.-]*$/i;
const SOURCE_EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cjs'];
/** The configuration files that can declare an alias. They are searched as text, since an alias may stand where it is not read. */
const ALIAS_FILES = [
  ...'vite vitest webpack rspack rollup babel jest svelte next nuxt astro vue craco metro'
    .split(' ')
    .flatMap((tool) => ['js', 'ts', 'mjs', 'mts', 'cjs'].map((extension) => `${tool}.config.${extension}`)),
  ...['.babelrc', 'babel.config.json', 'jest.config.json', 'deno.json', 'import_map.json', 'index.html'],
];
const SETS_ALIASES = /alias|moduleNameMapper|"imports"/i;
/** The fields of `package.json` in which Parcel, module-alias, bundlers and Jest find their aliases. */
const ALIAS_FIELDS = ['alias', '_moduleAliases', 'browser', 'jest'];
/** Matches the name of an alias: the key in `{ '@ui': … }`, or the string in `{ find: '@ui' }`. */
const ALIAS_KEY = /(?<![\w@$./-])["']?\^?([@\w$][\w@$./-]*)[^\s"':]{0,20}["']?\s*:|\bfind:\s*["']([^"']+)/g;

/**
 * A specifier may be an alias if it is no valid package name. Otherwise it has to be no declared dependency, and match
 * a folder, a file, a package or a configured alias of the workspace. `home` is the importer's package folder.
 */
export function mayBeAlias(specifier: string, from: string, home: string, project: Project): boolean {
  const { name, subpath } = splitSpecifier(specifier);
  if (!PACKAGE_NAME.test(name)) return true;
  if (isDependency(project, name, folderOf(from))) return false;
  const hasFolder = ['', 'src'].some((base) => project.hasFolder(joinPath(home, base, name)));
  // An alias may be the whole of a name like `@app/ui`, or only its scope `@app`.
  const heads = [name, name.split('/')[0]!];
  return (
    (hasFolder && subpath !== '.') ||
    matchesSourceFile(specifier, from, project) ||
    localPackageNames(project).has(name) ||
    foldersUpFrom(home).some((folder) => heads.some((head) => aliasesIn(folder, project).has(head)))
  );
}

/** Whether the specifier's last part is the name of a source file, or of a folder with an index. */
function matchesSourceFile(specifier: string, from: string, project: Project): boolean {
  const last = specifier.slice(specifier.lastIndexOf('/') + 1);
  const files = [last, ...SOURCE_EXTENSIONS.map((each) => last + each)].flatMap((each) => project.filesNamed(each));
  const isSource = (file: string): boolean =>
    file !== from && sourceKindOf(file, '') !== 'fixture' && SOURCE_EXTENSIONS.some((each) => file.endsWith(each));
  return files.some(isSource) || indexedFolders(project).has(last);
}

function indexedFolders(project: Project): Set<string | undefined> {
  return project.memo('folders with an index', () => {
    const indexes = SOURCE_EXTENSIONS.flatMap((each) => project.filesNamed(`index${each}`));
    return new Set(indexes.map((each) => each.split('/').at(-2)));
  })!;
}

/** The names of all packages in the workspace. One may be linked even if no `workspaces` field lists it. */
function localPackageNames(project: Project): Set<unknown> {
  return project.memo('local packages', () => {
    return new Set(project.filesNamed('package.json').map((each) => manifestIn(project, folderOf(each))?.name));
  })!;
}

/** The names that a folder's configuration may declare as aliases. Any key counts in a file that mentions aliases. */
function aliasesIn(folder: string, project: Project): Set<string> {
  return project.memo(`aliases ${folder}`, () => {
    const manifest = manifestIn(project, folder) ?? {};
    const texts = [
      ...ALIAS_FILES.map((each) => project.read(joinPath(folder, each)) ?? '').filter((text) =>
        SETS_ALIASES.test(text),
      ),
      ...ALIAS_FIELDS.map((field) => JSON.stringify(asTable(manifest[field]))),
    ];
    const keys = texts.flatMap((text) => [...text.matchAll(ALIAS_KEY)].map(([, key, found]) => (key ?? found)!));
    return new Set(keys.map((key) => key.replace(/[/$]+$/, '')));
  })!;
}
