// Reads pnpm-lock.yaml. A package's key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in version 6, and
// `name@1.0.0` in version 9, which lists each set of peers apart, in `snapshots`.
import { joinPath } from '../../languages/paths';
import { parseYamlDocuments, type DataNode } from './data-tree';
import { UnreadableFileError, type ParsedManifest, type ReadFile } from './entry';
import { NPM_SECTIONS, NpmLockBuilder, splitDescriptor, type LockedNpmPackage } from './npm-lock-builder';

const NEWEST_VERSION = 9;
/** Before version 9, a key starts with the registry's host if that is not the default one. */
const KEY_OF_VERSION_5 = /^([^/]*)\/((?:@[^/]+\/)?[^/@]+)\/(\d[^/_(]*)(?:[_(]|$)/;
const KEY_OF_VERSION_6 = /^([^/]*)\/((?:@[^/]+\/)?[^/@]+)@([^(]+)/;

export function readPnpmLock(file: string, read: ReadFile): ParsedManifest {
  // The packages that pnpm itself needs may be in a document of their own, before that of the project.
  const documents = parseYamlDocuments(read(file)).filter((each) => each.members.size > 0);
  if (documents.length === 0 || !documents.every((each) => each.has('lockfileVersion')))
    throw new UnreadableFileError('has no lockfileVersion, so it is not a lock file of pnpm');
  const lock = new NpmLockBuilder(file);
  for (const document of documents) addDocument(lock, document);
  return lock.build(read);
}

function addDocument(lock: NpmLockBuilder, document: DataNode): void {
  const { text, line } = document.at('lockfileVersion');
  const format = Number.parseInt(text);
  if (!(format <= NEWEST_VERSION)) throw new UnreadableFileError('has a lockfileVersion that is not known', line);
  const keyOf = (written: string): string => (format < 9 ? written : written.split('(', 1)[0]!);
  // A reference is a version, or for an alias and a package from elsewhere, a whole key.
  const keysFor = (name: string, reference: string): string[] =>
    [format < 6 ? `/${name}/${reference}` : `${format < 9 ? '/' : ''}${name}@${reference}`, reference].map(keyOf);
  const projects = document.has('importers') ? document.at('importers').members : new Map([['.', document]]);
  for (const [folder, project] of projects) {
    lock.addProject(folder);
    for (const [name, value] of project.entriesOf(
      ...NPM_SECTIONS,
      'configDependencies',
      'packageManagerDependencies',
    )) {
      const reference = value.text || value.at('version').text;
      const isOwn = reference.startsWith('link:') && projects.has(joinPath(folder, reference.slice(5)) || '.');
      if (isOwn) lock.ownPackages.push(name);
      else lock.addDirect(folder, name, keysFor(name, reference));
    }
  }
  for (const [key, value] of document.at('packages').members) {
    const locked = packageAt(key, value, format);
    if (projects.has(value.at('resolution', 'directory').text)) lock.ownPackages.push(locked.name);
    else lock.addPackage([keyOf(key)], locked);
  }
  for (const [key, value] of document.entriesOf('packages', 'snapshots')) {
    for (const [name, { text: reference }] of value.entriesOf('dependencies', 'optionalDependencies'))
      lock.addNeed(keyOf(key), keysFor(name, reference));
  }
}

function packageAt(key: string, value: DataNode, format: number): LockedNpmPackage {
  const { line } = value;
  const resolution = value.at('resolution');
  const [, host, name, version] =
    format < 9
      ? ((format < 6 ? KEY_OF_VERSION_5 : KEY_OF_VERSION_6).exec(key) ?? KEY_OF_VERSION_5.exec(key) ?? [])
      : [key, '', ...splitDescriptor(key.split('(', 1)[0]!)];
  // A repository or a folder has a `type`. The key of such a package may hold an address, which is not shown.
  if (!name || !version || resolution.has('type'))
    return { name: value.at('name').text || (name ?? ''), version: '', line, archive: 'elsewhere:' };
  const archive = resolution.at('tarball').text || (host && `https://${host}/-/`);
  return { name: value.at('name').text || name, version, line, archive };
}
