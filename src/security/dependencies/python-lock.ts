// Reads poetry.lock and uv.lock, which both list `[[package]]` tables.
import path from 'node:path';
import { folderOf } from '../../workspace/paths';
import {
  NOT_FROM_REGISTRY,
  UnreadableFileError,
  type DependencyEntry,
  type Lock,
  type LockedPackage,
  type PackageOrigin,
  type ReadFile,
  type ParsedManifest,
} from './entry';
import { pythonName, pythonPackage } from './python-requirement';
import { isPublicRegistry } from './registries';
import { listOf, packageLines, parseToml, tableAt, type TomlTable } from './toml';

export function readPythonLock(file: string, read: ReadFile): ParsedManifest {
  const text = read(file);
  const document = parseToml(text);
  if (!Array.isArray(document.package) && !('metadata' in document))
    throw new UnreadableFileError('has no [[package]] table');
  const lines = packageLines(text);
  const manifestIn = (folder: string): string => path.posix.join(folderOf(file), folder, 'pyproject.toml');
  const lock: Lock = { manifests: [manifestIn('.')], ownPackages: [], needs: needsIn(document) };
  const origins: PackageOrigin[] = [];
  const entries = listOf(document.package).flatMap((item, index): DependencyEntry[] => {
    const { name: written, version } = tableAt(item);
    const place = { file, line: lines[index] ?? 1 };
    if (typeof written !== 'string') return [{ name: null, ...place, reason: 'This package has no name.' }];
    const name = pythonName(written);
    const source = tableAt(item, 'source');
    origins.push({ name, isPublic: isFromPublicRegistry(source) });
    const folder = source.editable ?? source.virtual ?? source.directory ?? (source.type === 'directory' && source.url);
    if (typeof folder === 'string' && !folder.startsWith('..') && !path.isAbsolute(folder)) {
      lock.manifests.push(manifestIn(folder));
      lock.ownPackages.push(name);
      return [];
    }
    if (!isFromRegistry(source)) return [{ name, ...place, reason: NOT_FROM_REGISTRY }];
    if (typeof version !== 'string') return [{ name, ...place, reason: 'The lock file gives no version.' }];
    return [pythonPackage(name, version, place)];
  });
  return { ecosystem: 'PyPI', entries, lock, origins };
}

/** Poetry has a table of each package's dependencies, by name. uv has lists, and one more for each extra. */
function needsIn(document: TomlTable): Lock['needs'] {
  return listOf(document.package).flatMap((item) => {
    const { name, dependencies, 'optional-dependencies': extras } = tableAt(item);
    const listed = [dependencies, ...Object.values(tableAt(extras))].flatMap(listOf).map((each) => tableAt(each).name);
    return [...Object.keys(tableAt(dependencies)), ...listed].map((needed): [LockedPackage, LockedPackage] => [
      { name: pythonName(String(name)) },
      { name: pythonName(String(needed)) },
    ]);
  });
}

function isFromPublicRegistry(source: TomlTable): boolean {
  return Object.keys(source).length === 0 || isPublicRegistry(source.registry ?? source.url);
}

/** Poetry gives no source for PyPI, and calls any other index `legacy`. */
function isFromRegistry(source: TomlTable): boolean {
  return Object.keys(source).length === 0 || 'registry' in source || source.type === 'legacy';
}
