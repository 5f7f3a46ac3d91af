// Finds the files that a load by a pattern takes. `module-patterns.ts` lists the kinds of pattern.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { globProblem } from '../../workspace/globs';
import { sourceKindOf } from '../../workspace/source-kind';
import { folderOf, joinPath, pathWithin } from '../paths';
import type { ModuleTarget, Project } from '../semantics';
import { cheapRegex } from './bundlers/alias-rules';
import { patternOf, type ModulePattern } from './module-patterns';
import { findFolder, findModule } from './modules';
import { enclosingPackage } from './workspaces';

/** Undefined if the files cannot be told. */
type Finder = (parts: string[], from: string, project: Project) => string[] | ModuleTarget | undefined;

const FINDERS: Record<ModulePattern['kind'], Finder> = {
  glob: findGlobbed,
  context: findInContext,
  template: findTemplated,
  path: ([specifier = ''], from, project) => {
    const target = findModule(specifier, from, project);
    return target?.kind === 'file' ? filesOf(target) : target;
  },
  mock: findManualMocks,
};

/** Where a `module` expression leads whose name is a pattern. */
export function findFiles(name: string, from: string, project: Project): ModuleTarget | undefined {
  const pattern = patternOf(name);
  const found = pattern && FINDERS[pattern.kind](pattern.parts, from, project);
  return Array.isArray(found) ? { kind: 'files', paths: [...new Set(found)].filter((path) => path !== from) } : found;
}

/** A negated glob holds wherever it stands in the list (Vite's "Features", "Glob Import"). */
function findGlobbed(globs: string[], from: string, project: Project): string[] | undefined {
  if (globs.some(globProblem)) return undefined;
  const matching = (glob: string): string[] | undefined => {
    const steps = (glob.startsWith('**') ? `/${glob}` : glob).split('/');
    const firstWild = steps.findIndex((step, at) => at === steps.length - 1 || /[*?[{(]/.test(step));
    const [folder, rest] = [`${steps.slice(0, firstWild).join('/')}/`, steps.slice(firstWild).join('/')];
    return rest === '' ? [] : filesIn(folder, from, project, picomatch(rest));
  };
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(matching);
  const excluded = new Set(globs.flatMap((glob) => (glob.startsWith('!') ? (matching(glob.slice(1)) ?? []) : [])));
  return wanted.every((paths) => paths !== undefined) ? wanted.flat().filter((path) => !excluded.has(path)) : undefined;
}

/** webpack tests a path that begins with `./`. A test that cannot be read is taken to pass every file. */
function findInContext(parts: string[], from: string, project: Project): ReturnType<Finder> {
  const [folder = '', depth, source = '', flags] = parts;
  const test = cheapRegex(source, flags);
  const isWanted = (path: string): boolean =>
    (depth === 'deep' || !path.includes('/')) && (test?.test(`./${path}`) ?? true);
  return filesIn(`${folder}/`, from, project, isWanted) ?? packageOf(folder, from, project);
}

/**
 * A computed part may hold slashes, as in webpack. After a bare `./` or `../` it does not, since that would take in most
 * of a project. Production code is not taken to load tests.
 */
function findTemplated([first = '', ...others]: string[], from: string, project: Project): ReturnType<Finder> {
  const folder = first.slice(0, first.lastIndexOf('/') + 1);
  const pieces = [first.slice(folder.length), ...others];
  const mostSlashes = /^[./]+$/.test(first) ? others.join('').split('/').length - 1 : Infinity;
  const fits = (spelling: string): boolean =>
    spelling.split('/').length - 1 <= mostSlashes && hasPieces(spelling, pieces);
  const paths = filesIn(folder, from, project, (path) => !path.endsWith('.d.ts') && spellingsOf(path).some(fits));
  const isTest = (path: string): boolean => sourceKindOf(path, '') === 'test';
  return paths?.filter((path) => isTest(from) || !isTest(path)) ?? packageOf(folder, from, project);
}

/** The mock of a file lies beside it, and that of a package beside `node_modules` (Jest's "Manual Mocks"). */
function findManualMocks([specifier = '']: string[], from: string, project: Project): string[] {
  const target = findModule(specifier, from, project);
  const home = enclosingPackage(project, folderOf(from)) ?? '';
  const places =
    target?.kind === 'outside'
      ? ['', 'src'].map((root) => joinPath(home, root, '__mocks__', target.name))
      : filesOf(target).map((path) => joinPath(folderOf(path), '__mocks__', posix.parse(path).name));
  return places.flatMap((place) => filesOf(findModule(`./${place}`, '', project)));
}

/** `isWanted` is given the path within the folder. Undefined if the folder's specifier leads nowhere in the workspace. */
function filesIn(
  specifier: string,
  from: string,
  project: Project,
  isWanted: (path: string) => boolean,
): string[] | undefined {
  const folder = findFolder(specifier, from, project);
  if (folder === undefined) return undefined;
  const all = project.memo(`javascript files under ${folder}`, () => project.filesUnder(folder)) ?? [];
  return all.filter((path) => isWanted(pathWithin(folder, path)!));
}

function packageOf(folder: string, from: string, project: Project): ModuleTarget | undefined {
  const target = findModule(folder.replace(/\/$/, ''), from, project);
  return target?.kind === 'outside' ? target : undefined;
}

function filesOf(target: ModuleTarget | undefined): string[] {
  return target?.kind === 'file' ? [target.path, ...(target.variants ?? [])] : [];
}

/** The ways in which an import may spell a file: as it is, as compiled, without its extension, or by its folder. */
function spellingsOf(path: string): string[] {
  const stem = path.slice(0, path.length - posix.extname(path).length);
  return [path, path.replace(/\.([cm]?)tsx?$/, '.$1js'), stem, stem.replace(/\/index$/, '')];
}

/** Whether a text begins with the first piece, ends with the last, and has the others in between. */
function hasPieces(text: string, [first = '', ...others]: readonly string[]): boolean {
  const last = others.at(-1) ?? '';
  let end = first.length;
  for (const piece of others.slice(0, -1)) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}
