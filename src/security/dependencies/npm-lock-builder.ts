// Collects what the lock files of npm, pnpm, Yarn and Bun have in common: packages under keys, and the keys they need.
import path from 'node:path';
import exactVersion from 'semver/functions/clean';
import { folderOf, joinPath } from '../../languages/paths';
import {
  isPinned,
  NOT_FROM_REGISTRY,
  notPinned,
  possiblyPrivateOrigins,
  type DependencyEntry,
  type LockedPackage,
  type ManifestLine,
  type PackageOrigin,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { privateByNpmSettings } from './npm-registries';
import { isPublicRegistry } from './registries';

export const NPM_SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
/** A registry serves a package at `<name>/-/<name>-<version>.tgz`. Some private ones use `/download/` for `/-/`. */
const REGISTRY_ARCHIVE = /^https?:.*\/(-|download)\//;

export interface LockedNpmPackage {
  name: string;
  /** A version, or what stands in its place for a package from elsewhere, such as `github:owner/name`. */
  version: string;
  line: number;
  /** Where it is downloaded from, if the file says. */
  archive?: string | undefined;
}

export class NpmLockBuilder {
  readonly ownPackages: string[] = [];
  private readonly folders = new Set<string>();
  private readonly entries: DependencyEntry[] = [];
  private readonly origins: PackageOrigin[] = [];
  private readonly packages = new Map<string, LockedPackage>();
  private readonly needs: { key: string; candidates: string[] }[] = [];
  private readonly direct: { folder: string; alias: string; candidates: string[] }[] = [];

  constructor(private readonly file: string) {
    this.addProject('.');
  }

  /** `folder` is relative to the lock file, here and in `addDirect`. */
  addProject(folder: string): void {
    this.folders.add(joinPath(folderOf(this.file), folder));
  }

  /** One package may have several keys. */
  addPackage(keys: readonly string[], { name, version, line, archive = '' }: LockedNpmPackage): void {
    const place = { file: this.file, line };
    const found = npmEntry(name, version, place);
    const isElsewhere = archive.includes(':') && !REGISTRY_ARCHIVE.test(archive);
    const entry = isElsewhere ? { name: found.name, ...place, reason: NOT_FROM_REGISTRY } : found;
    this.entries.push(entry);
    if (archive || !isPinned(entry))
      this.origins.push({
        name: entry.name,
        version: isPinned(entry) ? entry.version : undefined,
        isPublic: isPublicRegistry(archive),
      });
    for (const key of keys) this.packages.set(key, isPinned(entry) ? entry : { name: entry.name });
  }

  /** The package that is needed is the first of the `candidates` that turns out to be a key. */
  addNeed(key: string, candidates: string[]): void {
    this.needs.push({ key, candidates });
  }

  addDirect(folder: string, alias: string, candidates: string[]): void {
    this.direct.push({ folder: joinPath(folderOf(this.file), folder), alias, candidates });
  }

  build(read: ReadFile): ParsedManifest {
    const { entries, packages, ownPackages } = this;
    const find = (candidates: string[]): LockedPackage | undefined =>
      packages.get(candidates.find((key) => packages.has(key)) ?? '');
    const needs = this.needs.flatMap(({ key, candidates }): [LockedPackage, LockedPackage][] => {
      const [from, to] = [packages.get(key), find(candidates)];
      return from && to ? [[from, to]] : [];
    });
    const direct = this.direct.flatMap(({ folder, alias, candidates }) => {
      const found = find(candidates);
      return found ? { folder, alias, name: found.name, version: found.version } : [];
    });
    const manifests = Array.from(this.folders, (folder) => path.posix.join(folder, 'package.json'));
    const origins = [...this.origins, ...possiblyPrivateOrigins(entries, privateByNpmSettings(this.file, read))];
    return { ecosystem: 'npm', entries, origins, direct, lock: { manifests, ownPackages, needs } };
  }
}

/** An alias, `"key": "npm:name@range"`, installs the package `name`, so that is the one to look up. */
export function npmEntry(key: string, wanted: string, place: ManifestLine): DependencyEntry & { name: string } {
  const alias = /^npm:(@?[^@]+)@?(.*)$/.exec(wanted);
  const [name, range] = alias ? [alias[1]!, alias[2]!] : [key, wanted];
  const version = exactVersion(range);
  if (version) return { name, version, ecosystem: 'npm', ...place };
  const isElsewhere = /[:/]|\.tgz$/.test(range) && !range.startsWith('catalog:');
  return { name, ...place, reason: isElsewhere ? NOT_FROM_REGISTRY : notPinned(range) };
}

/** Splits `@scope/name@rest` at the `@` that ends the name. */
export function splitDescriptor(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}
