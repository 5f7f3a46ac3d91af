// Reads composer.lock and composer.json.
import path from 'node:path';
import { folderOf } from '../../workspace/paths';
import { parseJsonObject, type DataNode } from './data-tree';
import {
  NOT_FROM_REGISTRY,
  notPinned,
  possiblyPrivateOrigins,
  textIfReadable,
  UnreadableFileError,
  type DependencyEntry,
  type LockedPackage,
  type ManifestLine,
  type PackageOrigin,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { isPublicRegistry } from './registries';

const RELEASE = /^(?:==?\s*)?v?(\d+(?:\.\d+){0,3}(?:[._-]?(?:stable|beta|b|rc|alpha|a|patch|pl|p)[.\d-]*)?)$/i;
const CODE_HOST = /^https:\/\/((api\.|codeload\.)?github\.com|gitlab\.com|bitbucket\.org)\//;

export function readComposerJson(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  const entries = packagesIn(top, 'require', 'require-dev').map(([name, { text, line }]) =>
    entryOf(name, text, { file, line }),
  );
  const hasPrivate = hasPrivateRepository(top);
  const origins = possiblyPrivateOrigins(entries, () => hasPrivate);
  return { ecosystem: 'Packagist', entries, origins, project: top.at('name').text.toLowerCase() || undefined };
}

export function readComposerLock(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  if (!top.has('packages')) throw new UnreadableFileError('has no packages, so it is not a lock file of Composer');
  const manifest = path.posix.join(folderOf(file), 'composer.json');
  const packages = top.entriesOf('packages', 'packages-dev').map(([, value]) => value);
  const nameOf = (value: DataNode): string => value.at('name').text.toLowerCase();
  const entries = packages.map((value) => {
    const [name, place] = [nameOf(value), { file, line: value.has('name') ? value.at('name').line : value.line }];
    const isInFolder = value.at('dist', 'type').text === 'path';
    return isInFolder ? { name, ...place, reason: NOT_FROM_REGISTRY } : entryOf(name, value.at('version').text, place);
  });
  // A registry gives its packages an address at which it counts their downloads. One without is from somewhere else,
  // unless the file has no such address at all, as with some mirrors.
  const hasOtherSources = packages.some((each) => each.has('notification-url')) || namesRepositories(manifest, read);
  const origins = packages.flatMap((value): PackageOrigin[] => {
    const [counter, source] = [value.at('notification-url').text, value.at('source', 'url').text];
    const address = source || value.at('dist', 'url').text;
    const isElsewhere = hasOtherSources || (address !== '' && !CODE_HOST.test(address));
    return counter || isElsewhere
      ? [{ name: nameOf(value), version: releaseIn(value.at('version').text), isPublic: isPublicRegistry(counter) }]
      : [];
  });
  const needs = packages.flatMap((value) =>
    packagesIn(value, 'require').map(([name]): [LockedPackage, LockedPackage] => [{ name: nameOf(value) }, { name }]),
  );
  // A package may stand in for others, which are then not installed.
  const ownPackages = packages.flatMap((value) => packagesIn(value, 'replace', 'provide').map(([name]) => name));
  return { ecosystem: 'Packagist', entries, origins, lock: { manifests: [manifest], ownPackages, needs } };
}

/** A name without a vendor, such as `php` or `ext-json`, is a part of the platform. */
function packagesIn(holder: DataNode, ...sections: string[]): [string, DataNode][] {
  return holder
    .entriesOf(...sections)
    .flatMap(([name, value]): [string, DataNode][] => (name.includes('/') ? [[name.toLowerCase(), value]] : []));
}

/** A branch, such as `dev-main` or `2.x-dev`, is not a release. */
function releaseIn(written: string): string | undefined {
  return RELEASE.exec(written.trim())?.[1];
}

function entryOf(name: string, written: string, place: ManifestLine): DependencyEntry {
  const version = releaseIn(written);
  return version ? { name, version, ecosystem: 'Packagist', ...place } : { name, ...place, reason: notPinned(written) };
}

/** Composer looks for every package in every repository. `"packagist.org": false` has no address, and counts too. */
function hasPrivateRepository(manifest: DataNode): boolean {
  return !manifest
    .at('repositories')
    .values()
    .every((each) => isPublicRegistry(each.at('url').text));
}

function namesRepositories(manifest: string, read: ReadFile): boolean {
  const text = textIfReadable(manifest, read);
  return text.includes('"repositories"') && hasPrivateRepository(parseJsonObject(text));
}
