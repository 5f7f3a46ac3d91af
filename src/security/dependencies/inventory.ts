// Lists the packages that a workspace's manifests and lock files name, and says which cannot be checked.
import path from 'node:path';
import { compareText } from '../../base/compare-text';
import { messageOf, PlumblineError, systemCode } from '../../base/errors';
import { withPlainLineEnds } from '../../base/line-ends';
import { readText } from '../../workspace/files';
import { folderOf, isWithin } from '../../workspace/paths';
import { PrivatePathError, type RepositoryGuard } from '../../workspace/repository-guard';
import {
  comparableName,
  isPinned,
  UnreadableFileError,
  type Ecosystem,
  type DependencyEntry,
  type Lock,
  type PinnedDependency,
  type ManifestReader,
  type ReadFile,
  type ParsedManifest,
  type UncheckedDependency,
} from './entry';
import { privacyTestFor } from './private-packages';
import { pythonName } from './python-requirement';
import { readerOf, REVEALING_LOCKS, SUPPORTED_FILES } from './readers';
import { readRequirements } from './requirements';
import { isUnsupportedManifest } from './unsupported-files';

/**
 * No registry allows spaces or non-ASCII letters in a name, and the length is npm's limit. Other names are not sent.
 */
const PACKAGE_NAME = /^[!-~]{1,214}$/;

export interface Inventory {
  /** One entry for each version of a package, at the first place that names it. */
  packages: (PinnedDependency & { other_files?: string[] })[];
  unchecked: UncheckedDependency[];
  /** A `direct_only` file names the project's direct dependencies, and perhaps not the transitive ones. */
  files: { file: string; direct_only: boolean }[];
  /** The `direct_only` files that surely leave packages out. */
  unlocked: string[];
  /** All manifests and lock files of the workspace that could be read, whether they were scanned or not. */
  manifests: ReadonlyMap<string, ParsedManifest>;
}

export interface ScannedWorkspace {
  /** Checks each path, so that nothing outside the workspace is read. */
  guard: RepositoryGuard;
  /** All files that are not ignored. A file outside the scanned folder may still show that a package is private. */
  files: readonly string[];
  /** If this is true, packages that may be private are looked up too. */
  includesPrivate?: boolean;
  /** The ecosystems for which the user's own settings name a private registry. */
  privateEcosystems?: readonly Ecosystem[];
  /** The scan awaits this between pieces of work, so that other calls can run meanwhile. */
  pace: () => unknown;
}

/**
 * Lists the packages of one file, or throws if it cannot be read. A `.txt`, `.in` or `.pip` file with an unknown name
 * is read as a requirements file.
 */
export async function inventoryOfFile(workspace: ScannedWorkspace, file: string): Promise<Inventory> {
  const reader = readerOf(file) ?? (/\.(txt|in|pip)$/i.test(file) && !isUnsupportedManifest(file) && readRequirements);
  if (!reader)
    throw new PlumblineError(
      'UNSUPPORTED_LANGUAGE',
      `${file} is not a file that is read. Those are ${SUPPORTED_FILES}.`,
    );
  try {
    const manifest = readWith(reader, file, fileReaderFor(workspace.guard), workspace.files);
    return await inventoryOf(new Map([[file, manifest]]), workspace);
  } catch (error) {
    throw error instanceof UnreadableFileError ? new PlumblineError('PARSE_ERROR', `${file} ${error.message}.`) : error;
  }
}

/** Lists the packages of all manifests and lock files in a folder. One that cannot be read is listed as unchecked. */
export async function inventoryOfFolder(workspace: ScannedWorkspace, folder: string): Promise<Inventory> {
  const files = workspace.files.filter((file) => isWithin(folder, file));
  const { manifests, unread } = await readAll(files, workspace);
  const inventory = await inventoryOf(manifests, workspace);
  return { ...inventory, unchecked: [...unread, ...inventory.unchecked] };
}

/** Returns a test of whether a package that the code imports by some name may be private. */
export async function privateImportsOf(workspace: ScannedWorkspace): Promise<(name: string) => boolean> {
  const { manifests } = await readAll(workspace.files, workspace);
  const whyPrivate = privacyTestFor(manifests.values(), workspace.privateEcosystems);
  return (name) => {
    const spellings = [
      ['npm', name],
      ['PyPI', pythonName(name)],
      ['Maven', `${name}:`],
      ['NuGet', name],
      ['crates.io', name],
      ['Go', name],
    ] as const;
    return spellings.some(([ecosystem, spelt]) => whyPrivate({ ecosystem, name: spelt }) !== undefined);
  };
}

async function readAll(
  files: readonly string[],
  { guard, pace, files: all }: ScannedWorkspace,
): Promise<{ manifests: Map<string, ParsedManifest>; unread: UncheckedDependency[] }> {
  const read = fileReaderFor(guard);
  const manifests = new Map<string, ParsedManifest>();
  const unread: UncheckedDependency[] = [];
  for (const file of files.toSorted(compareText)) {
    const reader = readerOf(file);
    await pace();
    try {
      if (reader) manifests.set(file, readWith(reader, file, read, all));
      else if (isUnsupportedManifest(file, () => read(file)))
        throw new UnreadableFileError('is of a kind that Plumbline does not read');
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      unread.push({ name: null, file, line: error.line, reason: `The file ${error.message}.` });
    }
  }
  return { manifests, unread };
}

/** Turns each package that may be private into an unchecked entry, so that its name is not sent. */
async function inventoryOf(scanned: Map<string, ParsedManifest>, workspace: ScannedWorkspace): Promise<Inventory> {
  const folders = new Set(Array.from(scanned.keys(), folderOf));
  const beside = [...folders].flatMap((folder) => REVEALING_LOCKS.map((lock) => path.posix.join(folder, lock)));
  const others = [...new Set([...workspace.files, ...beside])].filter((file) => !scanned.has(file));
  const manifests = new Map([...scanned, ...(await readAll(others, workspace)).manifests]);
  const whyPrivate = privacyTestFor(manifests.values(), workspace.privateEcosystems);
  function checkable(entry: DependencyEntry): DependencyEntry {
    const reason = !workspace.includesPrivate && isPinned(entry) && whyPrivate(entry);
    return reason ? { name: entry.name, file: entry.file, line: entry.line, reason } : entry;
  }
  return { ...merge(scanned, checkable), manifests };
}

function readWith(reader: ManifestReader, file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  try {
    return reader(file, read, files);
  } catch (error) {
    // The parsers are recursive, so deep nesting overflows the stack.
    throw error instanceof RangeError ? new UnreadableFileError('is nested too deeply') : error;
  }
}

function fileReaderFor(guard: RepositoryGuard): ReadFile {
  return (file, reachedAs) => {
    let text: string;
    try {
      text = readText(path.join(guard.root, reachedAs ? guard.followNamed(file) : guard.follow(file)));
    } catch (error) {
      if (error instanceof PrivatePathError) throw new UnreadableFileError(error.reason);
      if (systemCode(error) === 'PATH_OUTSIDE_WORKSPACE') throw new UnreadableFileError('lies outside the workspace');
      if (systemCode(error) === 'ENOENT') throw new UnreadableFileError('does not exist');
      throw new UnreadableFileError(`cannot be read (${systemCode(error) ?? messageOf(error)})`);
    }
    if (text.includes('\0'))
      throw new UnreadableFileError('is not saved as UTF-8, as happens with > in Windows PowerShell');
    return withPlainLineEnds(text);
  };
}

/** Combines the files' entries without duplicates. A manifest's unpinned entry is dropped if a lock file covers it. */
function merge(
  manifests: Map<string, ParsedManifest>,
  checkable: (entry: DependencyEntry) => DependencyEntry,
): Omit<Inventory, 'manifests'> {
  const locks = coveringLocks(manifests);
  const packages = new Map<string, Inventory['packages'][number]>();
  const unchecked = new Map<string, UncheckedDependency>();
  for (const [file, { ecosystem, entries, lock }] of manifests) {
    const covering = locks.get(file) ?? [];
    for (const written of entries.toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line)) {
      const entry = withValidName(checkable(written));
      const name = entry.name && comparableName(ecosystem, entry.name);
      const settling = covering.filter(({ names }) => name === null || names.has(name));
      if (isPinned(entry) ? settling.some(({ overridesPins }) => overridesPins) : settling.length > 0) continue;
      if (!isPinned(entry)) {
        unchecked.set(JSON.stringify(entry), entry);
        continue;
      }
      const key = `${ecosystem} ${name} ${entry.version}`;
      const first: Inventory['packages'][number] = packages.get(key) ?? { ...entry };
      packages.set(key, first);
      // A lock file spells a name as its registry does, which is how the service knows it.
      if (lock) first.name = entry.name;
      const isNew = entry.file !== first.file && !first.other_files?.includes(entry.file);
      if (isNew) (first.other_files ??= []).push(entry.file);
    }
  }
  const files = [...manifests].map(([file, { lock }]) => ({ file, direct_only: !lock && !locks.has(file) }));
  const unlocked = files.flatMap(({ file, direct_only }) => {
    const { entries, needsLock = entries.some(({ name }) => name !== null) } = manifests.get(file)!;
    return direct_only && needsLock ? file : [];
  });
  return { packages: [...packages.values()], unchecked: [...unchecked.values()], files, unlocked };
}

/** Maps each manifest to the lock files that cover it, each with the names of its packages. */
function coveringLocks(manifests: Map<string, ParsedManifest>): Map<string, (Lock & { names: Set<string> })[]> {
  const locks = new Map<string, (Lock & { names: Set<string> })[]>();
  for (const { ecosystem, entries, lock, direct = [] } of manifests.values()) {
    if (!lock) continue;
    const listed = [
      entries.flatMap(({ name }) => name ?? []),
      direct.flatMap(({ alias }) => alias ?? []),
      lock.ownPackages,
    ];
    const covering = { ...lock, names: new Set(listed.flat().map((name) => comparableName(ecosystem, name))) };
    for (const manifest of new Set(lock.manifests))
      (locks.get(manifest) ?? locks.set(manifest, []).get(manifest)!).push(covering);
  }
  return locks;
}

/** The service refuses a whole batch for one query without a name. */
function withValidName(entry: DependencyEntry): DependencyEntry {
  const { name, file, line } = entry;
  const isValid = name === null || PACKAGE_NAME.test(name);
  return isValid ? entry : { name: null, file, line, reason: 'This is not the name of a package.' };
}
