// Finds the packages that are folders of this workspace, as in a monorepo of npm, Yarn, pnpm or Lerna.
import picomatch from 'picomatch';
import { globProblem } from '../../workspace/globs';
import { asStrings, asTable, readManifest, type ManifestTable } from '../manifests';
import { folderOf, joinPath, pathWithin } from '../paths';
import type { Project } from '../semantics';

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const MANIFEST_NAMES = ['package.json', 'lerna.json', 'pnpm-workspace.yaml'];

export function manifestIn(project: Project, folder: string): ManifestTable | undefined {
  return readManifest(project, joinPath(folder, 'package.json'));
}

/**
 * Finds the folder of the package `name`, searching upwards from the folder `from`. It may be an enclosing package, a
 * dependency that is linked by path (`file:../cart`), or a member of a monorepo.
 */
export function findPackage(project: Project, name: string, from: string): string | undefined {
  for (const folder of manifestFolders(project, from)) {
    const manifest = manifestIn(project, folder);
    if (manifest?.name === name) return folder;
    const linked = /^(?:file|link|portal):(.+)|^workspace:(\..+)/.exec(versionOf(manifest, name) ?? '');
    if (linked) return joinPath(folder, linked[1] ?? linked[2]!);
    const member = workspaceMembers(project, folder).get(name);
    if (member !== undefined) return member;
  }
  return undefined;
}

export function enclosingPackage(project: Project, folder: string): string | undefined {
  return manifestFolders(project, folder).find((each) => manifestIn(project, each));
}

export function isDependency(project: Project, name: string, from: string): boolean {
  return manifestFolders(project, from).some((folder) => versionOf(manifestIn(project, folder), name) !== undefined);
}

/** `@scope/name/rest` is the package `@scope/name` and the subpath `./rest`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const name = parts.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: ['.', ...parts].join('/') };
}

/** This folder and those above it, nearest first, that have a manifest. It is cached, since few of them have one. */
function manifestFolders(project: Project, folder: string): readonly string[] {
  const find = (): readonly string[] => {
    const above = folder === '' ? [] : manifestFolders(project, folderOf(folder));
    return MANIFEST_NAMES.some((name) => project.has(joinPath(folder, name))) ? [folder, ...above] : above;
  };
  return project.memo(`javascript manifests above ${folder}`, find) ?? [];
}

export function versionOf(manifest: ManifestTable | undefined, name: string): string | undefined {
  return DEPENDENCY_FIELDS.flatMap((field) => asStrings(asTable(manifest?.[field])[name]))[0];
}

/** The folders of the packages in the monorepo at `root`, by their names. Empty if `root` declares no workspaces. */
function workspaceMembers(project: Project, root: string): ReadonlyMap<string, string> {
  const find = (): Map<string, string> => {
    const patterns = workspacePatterns(project, root).map((each) => each.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
    const wanted = patterns.filter((each) => each !== '' && !each.startsWith('!'));
    if (wanted.length === 0) return new Map();
    const ignore = patterns.filter((each) => /^!./.test(each)).map((each) => each.slice(1));
    const isMember = picomatch(wanted, { ignore, dot: true });
    const folders = project.filesNamed('package.json').map(folderOf);
    const members = folders.filter((folder) => isMember(pathWithin(root, folder) ?? ''));
    return new Map(
      members.flatMap((folder) => asStrings(manifestIn(project, folder)?.name).map((name) => [name, folder])),
    );
  };
  return project.memo(`workspace members ${root}`, find) ?? new Map();
}

/** The globs that list a monorepo's packages, except any that could take too long to match. */
function workspacePatterns(project: Project, root: string): string[] {
  const { workspaces } = manifestIn(project, root) ?? {};

  return [
    ...asStrings(workspaces),
    ...asStrings(asTable(workspaces).packages),
    ...asStrings(readManifest(project, joinPath(root, 'lerna.json'))?.packages),
    ...asStrings(readManifest(project, joinPath(root, 'pnpm-workspace.yaml'))?.packages),
  ].filter((glob) => !globProblem(glob));
}
