// Reads Cargo.lock and Cargo.toml.
import path from 'node:path';
import validVersion from 'semver/functions/valid';
import { groupBy } from '../../base/collections';
import { foldersUpFrom } from '../../languages/paths';
import { folderOf, isWithin } from '../../workspace/paths';
import {
  NOT_FROM_REGISTRY,
  notPinned,
  oncePerScan,
  possiblyPrivateOrigins,
  textIfReadable,
  UnreadableFileError,
  type DependencyEntry,
  type DirectDependency,
  type LockedPackage,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { lineFinder, listOf, packageLines, parseToml, tableAt, type TomlTable } from './toml';

/** A source that replaces this one may hold no other crates (The Cargo Book, "Source Replacement"). */
const CRATES_IO =
  /^(registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index|sparse\+https:\/\/index\.crates\.io)\/?$/;
const SECTIONS = ['dependencies', 'dev-dependencies', 'build-dependencies'];

interface LockedCrate extends ManifestLine {
  name: string;
  version: string;
  /** It is '' for a crate in a folder. */
  source: string;
  /** Each is a name, followed by a version if the file has several. */
  dependencies: string[];
}

export function readCargoLock(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const crates = lockedCrates(file, read(file));
  const byName = groupBy(crates, ({ name }) => name);
  const neededBy = ({ dependencies }: LockedCrate): LockedPackage[] =>
    dependencies.map((each) => {
      const [name = '', version = byName.get(name)?.[0]?.version] = each.split(' ');
      return { name, version };
    });
  const manifestsOf = ({ name, source }: LockedCrate): string[] => {
    const all = source ? [] : (manifestsByCrate('', read, files).get(name) ?? []);
    const below = all.filter((each) => isWithin(folderOf(file), each));
    return below.length > 0 ? below : all;
  };
  const own = crates.filter((crate) => manifestsOf(crate).length > 0);
  const outside = crates.filter((crate) => manifestsOf(crate).length === 0);
  const direct = own.flatMap((crate): DirectDependency[] =>
    manifestsOf(crate).flatMap((manifest) => neededBy(crate).map((each) => ({ ...each, folder: folderOf(manifest) }))),
  );
  return {
    ecosystem: 'crates.io',
    entries: outside.map(({ name, version, source, line }) =>
      /^(registry|sparse)\+/.test(source)
        ? entryOf(name, `=${version}`, { file, line })
        : { name, file, line, reason: NOT_FROM_REGISTRY },
    ),
    origins: crates.map(({ name, version, source }) => ({ name, version, isPublic: CRATES_IO.test(source) })),
    direct,
    lock: {
      manifests: [path.posix.join(folderOf(file), 'Cargo.toml'), ...own.flatMap(manifestsOf)],
      ownPackages: own.map(({ name }) => name),
      needs: outside.flatMap((crate) => neededBy(crate).map((each): [LockedPackage, LockedPackage] => [crate, each])),
    },
  };
}

export function readCargoToml(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const text = read(file);
  const document = parseToml(text);
  const roots = foldersUpFrom(folderOf(file)).map((folder) =>
    manifestAt(path.posix.join(folder, 'Cargo.toml'), read, files),
  );
  const root = roots.find((each) => 'workspace' in each) ?? document;
  const patched = new Set(Object.values(tableAt(root, 'patch')).flatMap((each) => Object.keys(tableAt(each))));
  // `serde.workspace = true` and `[dependencies.serde]` are given the form of a plain key.
  const lineOf = lineFinder(
    text.replace(/^(?:\[[^\]\n]*dependencies\.([\w-]+)\]|([\w-]+)\.\w+ *=)/gm, '$1$2 ='),
    'key',
  );
  const elsewhere = new Set<string>();
  const entries = [document, ...Object.values(tableAt(document, 'target'))]
    .flatMap((holder) => SECTIONS.flatMap((section) => Object.entries(tableAt(holder, section))))
    .flatMap(([key, written]): DependencyEntry[] => {
      const wanted = tableAt(written).workspace ? tableAt(root, 'workspace', 'dependencies')[key] : written;
      const { package: renamed, version = wanted, ...rest } = tableAt(wanted);
      const [name, place] = [typeof renamed === 'string' ? renamed : key, { file, line: lineOf(key) }];
      if ('path' in rest && manifestsByCrate('', read, files).has(name)) return [];
      if ('path' in rest || 'git' in rest || patched.has(name)) return [{ name, ...place, reason: NOT_FROM_REGISTRY }];
      if ('registry' in rest || 'registry-index' in rest) elsewhere.add(name);
      return [entryOf(name, typeof version === 'string' ? version : '', place)];
    });
  const origins = possiblyPrivateOrigins(entries, (name) => elsewhere.has(name));
  return { ecosystem: 'crates.io', entries, origins, project: crateNameOf(document) };
}

/** For Cargo, only a version after `=` is exact. */
function entryOf(name: string, range: string, place: ManifestLine): DependencyEntry {
  const version = range.trim().startsWith('=') ? range.trim().slice(1).trim() : '';
  return validVersion(version)
    ? { name, version, ecosystem: 'crates.io', ...place }
    : { name, ...place, reason: notPinned(range) };
}

function lockedCrates(file: string, text: string): LockedCrate[] {
  const document = parseToml(text);
  if (!Array.isArray(document.package) && !('version' in document))
    throw new UnreadableFileError('has no [[package]] table');
  const lines = packageLines(text);
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
  return listOf(document.package).map((item, index) => {
    const { name, version, source, dependencies } = tableAt(item);
    const crate = { name: textOf(name), version: textOf(version), source: textOf(source) };
    return { ...crate, dependencies: listOf(dependencies).map(textOf), file, line: lines[index] ?? 1 };
  });
}

/** A broken manifest counts as empty here, and is reported when it is read by itself. */
const manifestAt = oncePerScan((file, read): TomlTable => {
  try {
    return parseToml(textIfReadable(file, read));
  } catch (error) {
    if (error instanceof UnreadableFileError) return {};
    throw error;
  }
});

const manifestsByCrate = oncePerScan((_, read, files) =>
  groupBy(
    files.filter((file) => path.posix.basename(file) === 'Cargo.toml'),
    (file) => crateNameOf(manifestAt(file, read, files)) ?? ' ',
  ),
);

function crateNameOf(document: TomlTable): string | undefined {
  const { name } = tableAt(document, 'package');
  return typeof name === 'string' ? name : undefined;
}
