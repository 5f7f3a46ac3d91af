// Reads Pipenv's Pipfile and Pipfile.lock. In both, every table but a few is a category of packages.
import path from 'node:path';
import { folderOf } from '../../workspace/paths';
import { parseJsonObject } from './data-tree';
import {
  NOT_FROM_REGISTRY,
  possiblyPrivateOrigins,
  UnreadableFileError,
  type DependencyEntry,
  type ManifestLine,
  type PackageOrigin,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { hasPrivateIndexNearby } from './python-indexes';
import { pythonName, requirementEntry } from './python-requirement';
import { isPublicRegistry } from './registries';
import { lineFinder, parseToml, tableAt } from './toml';

const SETTINGS = new Set(['source', 'requires', 'scripts', 'pipenv', 'pipfile']);
const OTHER_ORIGINS = ['git', 'hg', 'svn', 'bzr', 'path', 'file'];

export function readPipfile(file: string, read: ReadFile): ParsedManifest {
  const text = read(file);
  const lineOf = lineFinder(text, 'key');
  const declared = Object.entries(parseToml(text)).flatMap(([category, table]) =>
    SETTINGS.has(category) ? [] : Object.entries(tableAt(table)),
  );
  const entries = declared.map(([name, wanted]) => {
    const version = typeof wanted === 'string' ? wanted : tableAt(wanted).version;
    const place = { file, line: lineOf(name) };
    return entryOf(name, typeof version === 'string' ? version : '', Object.keys(tableAt(wanted)), place);
  });
  const isNearby = hasPrivateIndexNearby(file, read);
  return { ecosystem: 'PyPI', entries, origins: possiblyPrivateOrigins(entries, () => isNearby) };
}

export function readPipfileLock(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  if (!top.has('_meta') && !top.has('default'))
    throw new UnreadableFileError('has no _meta, so it is not a lock file of Pipenv');
  const sources = top.at('_meta', 'sources').values();
  const isPublic = new Map(sources.map((each) => [each.at('name').text, isPublicRegistry(each.at('url').text)]));
  const hasPrivate =
    sources.some((each) => !isPublicRegistry(each.at('url').text)) || hasPrivateIndexNearby(file, read);
  const categories = [...top.members.keys()].filter((key) => key !== '_meta');
  const origins: PackageOrigin[] = [];
  const entries = top.entriesOf(...categories).map(([name, value]) => {
    // An indirect dependency may name no index, and then comes from any of them.
    const index = value.at('index').text;
    const isAssigned = isPublic.has(index) || (index !== '' && index !== 'pypi');
    if (isAssigned || hasPrivate) origins.push({ name: pythonName(name), isPublic: isPublic.get(index) === true });
    return entryOf(name, value.at('version').text, [...value.members.keys()], { file, line: value.line });
  });
  const lock = { manifests: [path.posix.join(folderOf(file), 'Pipfile')], ownPackages: [] };
  return { ecosystem: 'PyPI', entries, origins, lock };
}

function entryOf(name: string, range: string, keys: string[], place: ManifestLine): DependencyEntry {
  if (OTHER_ORIGINS.some((origin) => keys.includes(origin)) || /[:/]/.test(range))
    return { name: pythonName(name), ...place, reason: NOT_FROM_REGISTRY };
  return requirementEntry(`${name} ${range.trim().replace(/^\*$/, '').replace(/^\d/, '==$&')}`, place);
}
