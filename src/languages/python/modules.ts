// Finds the file that a Python import names (Language Reference, "The import system").
//
// The real `sys.path` depends on how a program is started, so it is guessed. A relative import starts at the importer's
// folder. An absolute one tries, in this order: the standard library, the folders above the importer and their `src`,
// the packages that the workspace's projects install, and a folder that code adds to the path (`added-paths.ts`).
// Whatever is still not found is taken to be an installed package.
import { posix } from 'node:path';
import { folderOf, foldersUpFrom, joinPath } from '../paths';
import type { ModuleTarget, Project } from '../semantics';
import { guessAddedFolder } from './added-paths';
import { STANDARD_MODULES } from './standard-library';

export const PROJECT_FILES = ['setup.py', 'pyproject.toml', 'setup.cfg'];
/** Matches the folders whose packages a project does not install for others to import. */
const NOT_INSTALLED = /^(tests?|testing|examples?|docs?|fixtures?|vendor|build)$/i;

const NOTEBOOK_LOADER = /\b(import_ipynb|nbimporter|importnb)\b/;
/** The specifier of a file that a notebook runs by its path. */
const COMMAND = /^(%run|!python) (.+)/;

/** The key of the namespace for a folder. Dots separate the parts of a key, so a dot in a name becomes a slash. */
export function folderKey(folder: string): string {
  return ['python', ...(folder ? folder.split('/') : []).map((name) => name.replaceAll('.', '/'))].join('.');
}

export function findModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const [, command, path] = COMMAND.exec(specifier) ?? [];
  if (path !== undefined) return fileRunBy(command!, path, from, project);
  const level = /^\.*/.exec(specifier)![0].length;
  const names = specifier.slice(level).split('.').filter(Boolean);
  const folder = folderOf(from);
  if (level > 0) {
    const base = foldersUpFrom(folder)[level - 1];
    return base === undefined ? undefined : moduleAt(joinPath(base, ...names), project);
  }
  const [top = ''] = names;
  if (STANDARD_MODULES.has(top) && !shadowsStandard(top, from, project)) return standardModule(names, from, project);
  // The folder of a notebook or a script is on the path even if it is a package.
  const own = /\.pyi?$/.test(from) ? [] : [folder];
  const roots = [...own, ...searchPath(folder, project), ...(installablePackages(project).get(top) ?? [])];
  const root = roots.find((each) => fileAt(joinPath(each, top), project));
  if (root !== undefined) return moduleAt(joinPath(root, ...names), project);
  // A namespace package, which has no `__init__.py`, can be spread over several roots and beyond the workspace (PEP
  // 420).
  const portions = roots.map((each) => moduleAt(joinPath(each, ...names), project));
  const portion = portions.find((each) => each?.kind === 'file') ?? portions.find(Boolean);
  if (portion) return portion;
  const notebook = importedNotebook(specifier, from, project);
  if (notebook) return { kind: 'file', path: notebook };
  const added = guessAddedFolder(names, from, project);
  if (!added) return { kind: 'outside', name: specifier, package: top };
  return added.isNamed ? moduleAt(joinPath(added.folder, ...names), project) : undefined;
}

/** Finds the submodule or subpackage `name` in the folder that a namespace's key stands for. */
export function findInFolder(key: string, name: string, project: Project): ModuleTarget | undefined {
  const [, ...folders] = key.split('.').map((each) => each.replaceAll('/', '.'));
  return /^\p{ID_Continue}+$/u.test(name) ? moduleAt(joinPath(...folders, name), project) : undefined;
}

/** The path is also tried from the folders above, since a notebook often changes into its project's root. */
function fileRunBy(command: string, path: string, from: string, project: Project): ModuleTarget | undefined {
  const file = foldersUpFrom(folderOf(from))
    .flatMap((folder) => ['', '.py', '.ipynb'].map((extension) => joinPath(folder, path + extension)))
    .find((each) => project.has(each));
  if (file !== undefined) return { kind: 'file', path: file };
  // A shell command often runs a file that an earlier one has downloaded.
  return command === '%run' ? undefined : { kind: 'outside', name: path };
}

/** A notebook is imported through `ipynb.fs` (https://github.com/ipython/ipynb), or after a loader is installed. */
function importedNotebook(specifier: string, from: string, project: Project): string | undefined {
  const name = specifier.replace(/^ipynb\.fs\.(full|defs)\./, '');
  const path = `${joinPath(folderOf(from), ...name.split('.'))}.ipynb`;
  if (path === from || !project.has(path)) return undefined;
  return name !== specifier || NOTEBOOK_LOADER.test(project.read(from) ?? '') ? path : undefined;
}

function moduleAt(path: string, project: Project): ModuleTarget | undefined {
  const file = fileAt(path, project);
  if (file) return { kind: 'file', path: file };
  return project.hasNamespace(folderKey(path)) ? { kind: 'namespace', key: folderKey(path) } : undefined;
}

/** The file for a module's path. A package wins over a module of the same name, and source over a stub. */
function fileAt(path: string, project: Project): string | undefined {
  const inner = joinPath(path, '__init__');
  return [`${inner}.py`, `${path}.py`, `${inner}.pyi`, `${path}.pyi`, `${path}.pyx`].find((each) => project.has(each));
}

function isPackage(folder: string, project: Project): boolean {
  return project.has(joinPath(folder, '__init__.py'));
}

/** The folders that are likely to be on `sys.path` for a file in this folder, nearest first. */
function searchPath(folder: string, project: Project): string[] {
  return project.memo(`python path ${folder}`, () => {
    const outside = foldersUpFrom(folder).filter((each) => each === '' || !isPackage(each, project));
    return outside.flatMap((each) => [each, joinPath(each, 'src')]).filter((each) => !each || project.hasFolder(each));
  })!;
}

/**
 * Resolves a name from the standard library, unless a folder that is added to the search path hides it. A package is
 * not taken for such a folder: it often has a module like `types.py`, and is seldom put on the path.
 */
function standardModule(names: string[], from: string, project: Project): ModuleTarget | undefined {
  const added = guessAddedFolder(names, from, project);
  const hides = added?.isNamed && !isPackage(added.folder, project);
  return hides ? moduleAt(joinPath(added.folder, ...names), project) : { kind: 'outside', name: names.join('.') };
}

/** Whether a module beside a script hides a standard one, since the script's folder is first on `sys.path`. */
function shadowsStandard(name: string, from: string, project: Project): boolean {
  const folder = folderOf(from);
  const file = fileAt(joinPath(folder, name), project);
  return file !== undefined && file !== from && !foldersUpFrom(folder).some((each) => isPackage(each, project));
}

/**
 * The top-level packages of the workspace's projects, each with the folder that holds it. The list is empty for a name
 * that several projects have, since an import could mean any of them.
 */
export function installablePackages(project: Project): Map<string, string[]> {
  return project.memo('python packages', () => {
    const isProject = (folder: string): boolean => PROJECT_FILES.some((name) => project.has(joinPath(folder, name)));
    const holders = new Map<string, string[]>();
    for (const folder of project.filesNamed('__init__.py').map(folderOf)) {
      const [holder, name] = [folderOf(folder), posix.basename(folder)];
      if (folder === '' || isPackage(holder, project)) continue;
      if (holder.split('/').some((each) => NOT_INSTALLED.test(each)) || NOT_INSTALLED.test(name)) continue;
      if (isProject(holder) || isProject(folderOf(holder))) holders.set(name, holders.has(name) ? [] : [holder]);
    }
    return holders;
  })!;
}
