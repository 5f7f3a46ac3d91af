// Reads package.json, and package-lock.json in its three versions.
import path from 'node:path';
import { folderOf } from '../../workspace/paths';
import { jsonObjectIfValid, parseJsonObject, type DataNode } from './data-tree';
import {
  isPinned,
  possiblyPrivateOrigins,
  textIfReadable,
  UnreadableFileError,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { NPM_SECTIONS, npmEntry, NpmLockBuilder } from './npm-lock-builder';
import { originsInOtherLocks, privateByNpmSettings } from './npm-registries';

const INSTALLED = 'node_modules/';
/** No real tree is nested as deep. It bounds the search for a package in the folders above. */
const MOST_FOLDERS = 40;

export function readPackageJson(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  const declared = top
    .entriesOf(...NPM_SECTIONS)
    .filter(([, { text }]) => !text.startsWith('workspace:'))
    .map(([alias, { text, line }]) => ({ alias, entry: npmEntry(alias, text, { file, line }) }));
  const entries = declared.map(({ entry }) => entry);
  const origins = [
    ...possiblyPrivateOrigins(entries, privateByNpmSettings(file, read)),
    ...originsInOtherLocks(file, read),
  ];
  const direct = declared.flatMap(({ alias, entry }) =>
    isPinned(entry) ? { folder: folderOf(file), alias, name: entry.name, version: entry.version } : [],
  );
  return { ecosystem: 'npm', entries, origins, direct, project: top.at('name').text || undefined };
}

export function readPackageLock(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  if (!['packages', 'lockfileVersion', 'dependencies'].some((key) => top.has(key)))
    throw new UnreadableFileError('has no lockfileVersion, so it is not a lock file of npm');
  const lock = new NpmLockBuilder(file);
  // Version 1 nests packages by name. Later ones list them by folder, and version 2 holds both forms.
  const isNested = !top.has('packages');
  for (const [key, value] of isNested ? foldersOfVersion1(top, file, read) : top.at('packages').members) {
    const isInstalled = key.includes(INSTALLED);
    const needed = value.entriesOf(...(isNested && isInstalled ? ['requires'] : NPM_SECTIONS));
    const name = value.at('name').text || key.split(INSTALLED).at(-1)!;
    // A folder outside `node_modules` is one of the workspace's own packages.
    if (!isInstalled) {
      lock.addProject(key);
      for (const [each] of needed) lock.addDirect(key, each, searchPath(key, each));
    } else if (value.at('link').text === 'true') lock.ownPackages.push(name);
    else {
      const [version, archive] = [value.at('version').text, value.at('resolved').text];
      lock.addPackage([key], { name, version, line: value.line, archive });
      for (const [each] of needed) lock.addNeed(key, searchPath(key, each));
    }
  }
  return lock.build(read);
}

/** Gives each package the key that it would have in a later version. The project's own entry is its manifest. */
function foldersOfVersion1(top: DataNode, file: string, read: ReadFile): [string, DataNode][] {
  const nestedIn = (prefix: string, holder: DataNode): [string, DataNode][] =>
    holder.entriesOf('dependencies').map(([name, value]) => [`${prefix}${INSTALLED}${name}`, value]);
  const folders = nestedIn('', top);
  // The loop also visits the folders that it appends.
  for (const [key, value] of folders) for (const nested of nestedIn(`${key}/`, value)) folders.push(nested);
  return [['', jsonObjectIfValid(textIfReadable(path.posix.join(folderOf(file), 'package.json'), read))], ...folders];
}

/** The folders in which Node looks for a package, nearest first. */
function searchPath(from: string, name: string): string[] {
  const parts = from.split('/', MOST_FOLDERS).filter(Boolean);
  return [...parts.map((_, up) => `${parts.slice(0, parts.length - up).join('/')}/`), ''].map(
    (folder) => folder + INSTALLED + name,
  );
}
