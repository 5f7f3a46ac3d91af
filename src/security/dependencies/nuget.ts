// Reads NuGet's packages.lock.json and packages.config, and the `PackageReference` items of MSBuild's files.
import path from 'node:path';
import { foldersUpFrom } from '../../languages/paths';
import { Lines } from '../../syntax/lines';
import { folderOf } from '../../workspace/paths';
import { parseJsonObject } from './data-tree';
import {
  notPinned,
  possiblyPrivateOrigins,
  truncate,
  UnreadableFileError,
  type DependencyEntry,
  type DirectDependency,
  type LockedPackage,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { evaluateProject, filesByFolder, MSBUILD_PROJECT, SHARED_FILES, type MsBuildItem } from './msbuild';
import { privateByNuGetSettings } from './nuget-sources';
import { isPublicRegistry } from './registries';
import { elementsAt, parseXmlRoot } from './xml';

const VERSION = /^(\d+(?:\.\d+){0,3})(-[\w.-]+)?(?:\+[\w.-]+)?$/;

export function readNuGetLock(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const top = parseJsonObject(read(file));
  if (!top.has('dependencies')) throw new UnreadableFileError('has no dependencies, so it is not a lock file of NuGet');
  const folder = folderOf(file);
  const [entries, direct, ownPackages]: [DependencyEntry[], DirectDependency[], string[]] = [[], [], []];
  const needs: [LockedPackage, LockedPackage][] = [];
  // There is a table for each target framework, and one more for each of its runtimes.
  for (const [name, value] of top
    .at('dependencies')
    .values()
    .flatMap(({ members }) => [...members])) {
    const type = value.at('type').text;
    if (type === 'Project') {
      ownPackages.push(name);
      continue;
    }
    entries.push(entryOf(name, value.at('resolved').text, { file, line: value.line }));
    if (type === 'Direct') direct.push({ folder, name });
    for (const [needed] of value.entriesOf('dependencies')) needs.push([{ name }, { name: needed }]);
  }
  const shared = foldersUpFrom(folder).flatMap((each) => SHARED_FILES.map((name) => path.posix.join(each, name)));
  const lock = { manifests: [...projectsIn(folder, read, files), ...shared], ownPackages, needs };
  return { ...manifestOf(file, entries, read, files), direct, lock };
}

/** This older format lists the indirect dependencies too. */
export function readPackagesConfig(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const text = read(file);
  const lines = new Lines(text);
  const entries = elementsAt(parseXmlRoot(text, 'packages'), 'package').map(({ attributes, start }) =>
    entryOf(attributes.id ?? '', attributes.version ?? '', { file, line: lines.at(start) }),
  );
  const direct = entries.map(({ name }) => ({ folder: folderOf(file), name: name! }));
  const lock = { manifests: projectsIn(folderOf(file), read, files), ownPackages: [] };
  return { ...manifestOf(file, entries, read, files), direct, lock };
}

/** A package is reported where its version is written, which may be a file that the project imports. */
export function readMsBuildFile(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const { items, property } = evaluateProject(file, read, files);
  const isProject = MSBUILD_PROJECT.test(file);
  const isCentral = ({ kind }: MsBuildItem): boolean => kind === 'PackageVersion';
  const versions = new Map<string, MsBuildItem[]>();
  for (const item of items.filter((each) => isCentral(each) || each.isUpdate)) {
    const key = item.name.toLowerCase();
    // Several items of one name are each for some target frameworks, but an update without a condition replaces them.
    if (item.version && (!versions.has(key) || (item.isUpdate && !item.isConditional))) versions.set(key, []);
    if (item.version) versions.get(key)!.push(item);
  }
  const used = items.filter((item) => !item.isUpdate && (isProject ? !isCentral(item) : item.file === file));
  const entries = used.flatMap((item) => {
    const others = versions.get(item.name.toLowerCase()) ?? [];
    const sources = item.version ? others.filter((each) => each.isUpdate && !isCentral(each)) : others;
    const isReplaced = sources.some((each) => !item.version || !each.isConditional);
    return (isReplaced ? sources : [item, ...sources]).map(({ version, file, line }) =>
      entryOf(item.name, version, { file, line }),
    );
  });
  const name = property('PackageId') ?? property('AssemblyName') ?? path.posix.parse(file).name;
  return {
    ...manifestOf(file, entries, read, files),
    project: isProject ? name : undefined,
    needsLock: isProject && entries.length > 0,
  };
}

function manifestOf(
  file: string,
  entries: DependencyEntry[],
  read: ReadFile,
  files: readonly string[],
): ParsedManifest {
  const projects = /\.(json|config)$/i.test(file) ? projectsIn(folderOf(file), read, files) : [file];
  const added = projects.flatMap((each) => evaluateProject(each, read, files).restoreSources);
  const isPrivate = added.every(isPublicRegistry) ? privateByNuGetSettings(folderOf(file), read, files) : () => true;
  return { ecosystem: 'NuGet', entries, origins: possiblyPrivateOrigins(entries, isPrivate) };
}

function projectsIn(folder: string, read: ReadFile, files: readonly string[]): string[] {
  return (filesByFolder('', read, files).get(folder) ?? []).filter((each) => MSBUILD_PROJECT.test(each));
}

/**
 * A plain version is only a lower bound, but NuGet takes the lowest that fits. The version is normalised as in the
 * registry: at least three numbers, no leading zeros, no fourth number if it is zero, and no build metadata.
 */
function entryOf(name: string, written: string, place: ManifestLine): DependencyEntry {
  const unset = /[$@]\([^)]*\)?/.exec(`${name} ${written}`)?.[0];
  if (unset) return { name, ...place, reason: `${truncate(unset)} has no one value in the workspace's files.` };
  const [, numbers, label = ''] = VERSION.exec(written.trim().replace(/^\[([^,]*)\]$/, '$1')) ?? [];
  if (!numbers) return { name, ...place, reason: notPinned(written) };
  const [major, minor = 0, patch = 0, revision] = numbers.split('.').map(Number);
  const version = [major, minor, patch, ...(revision ? [revision] : [])].join('.') + label;
  return { name, version, ecosystem: 'NuGet', ...place };
}
