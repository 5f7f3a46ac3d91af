// Works out, from the manifests and lock files of one ecosystem, which release the code in a folder means by a name,
// and through which direct dependencies a package comes.
import { groupBy } from '../../../base/collections';
import { folderOf, foldersUpFrom } from '../../../languages/paths';
import {
  comparableName,
  isPinned,
  type DirectDependency,
  type Ecosystem,
  type LockedPackage,
  type ParsedManifest,
} from '../entry';

/** Files in these folders are about the code of the folder above. */
const SETTINGS_FOLDER = /(^|\/)(requirements|gradle(\/dependency-locks)?)$/;

export class PackageTree {
  /** Every package that a file names, by `comparableName`. */
  readonly names = new Map<string, string>();
  /** What each folder asks for, and what its lock files hold, by the folder and the name that the code uses. */
  private readonly declared: Record<'direct' | 'locked', Map<string, DirectDependency[]>>;
  private readonly locks = new Map<
    string,
    { direct: DirectDependency[]; neededBy: Map<string, [LockedPackage, LockedPackage][]> }
  >();
  private readonly direct: Map<string, DirectDependency[]>;

  constructor(
    private readonly ecosystem: Ecosystem,
    all: ReadonlyMap<string, ParsedManifest>,
  ) {
    const manifests = new Map([...all].filter(([, manifest]) => manifest.ecosystem === ecosystem));
    const locked: DirectDependency[][] = [];
    for (const [file, manifest] of manifests) {
      const { lock, entries } = manifest;
      for (const { name } of entries) if (name) this.names.set(comparableName(ecosystem, name), name);
      if (!lock) continue;
      locked.push(packagesIn(file, manifest));
      // A lock file that does not record the direct dependencies leaves that to its manifests.
      const asked = (): DirectDependency[] =>
        lock.manifests.flatMap((each) =>
          packagesIn(each, manifests.get(each)).map(({ folder, name }) => ({ folder, name })),
        );
      const neededBy = groupBy(lock.needs ?? [], ([, needed]) => this.keyOf(needed));
      this.locks.set(file, { direct: manifest.direct ?? asked(), neededBy });
    }
    const pinned = [...manifests].flatMap(([file, manifest]) =>
      manifest.lock ? [] : (manifest.direct ?? packagesIn(file, manifest).filter(({ version }) => version)),
    );
    const direct = [...[...this.locks.values()].flatMap((each) => each.direct), ...pinned];
    const placeOf = ({ folder, name, alias = name }: DirectDependency): string => this.placeOf(folder, alias);
    this.declared = { direct: groupBy(direct, placeOf), locked: groupBy(locked.flat(), placeOf) };
    this.direct = groupBy(direct, (each) => this.keyOf(each));
  }

  /** The packages that a file may get by this name: those that the nearest folder above it asks for, or else holds. */
  meantBy(file: string, name: string): LockedPackage[] | undefined {
    for (const folder of foldersUpFrom(folderOf(file))) {
      const place = this.placeOf(folder, name);
      const [direct, locked] = [this.declared.direct.get(place), this.declared.locked.get(place)];
      // Where the lock file has one version of each package, it gives the version of a direct dependency.
      if (direct ?? locked) return direct?.flatMap((each) => (each.version || !locked ? each : locked)) ?? locked;
    }
    return undefined;
  }

  isDirect(used: LockedPackage): boolean {
    return this.keysOf(used).some((key) => this.direct.has(key));
  }

  /** The direct dependencies that lead to a package in these lock files, nearest first. */
  leadingTo(used: LockedPackage, files: readonly string[]): LockedPackage[] {
    return files.flatMap((file) => {
      const { direct = [], neededBy } = this.locks.get(file) ?? {};
      const roots = groupBy(direct, (each) => this.keyOf(each));
      const above = new Map([[this.keyOf(used), used]]);
      // The map grows while it is iterated.
      for (const member of above.values()) {
        for (const [parent] of this.keysOf(member).flatMap((key) => neededBy?.get(key) ?? []))
          if (!above.has(this.keyOf(parent))) above.set(this.keyOf(parent), parent);
      }
      return [...above.values()].filter(
        (each) => each.name !== used.name && this.keysOf(each).some((key) => roots.has(key)),
      );
    });
  }

  /** Whether two packages may be the same release. One without a version may be any. */
  isSame(a: LockedPackage, b: LockedPackage): boolean {
    const isSameName = this.keyOf({ name: a.name }) === this.keyOf({ name: b.name });
    return isSameName && (!a.version || !b.version || a.version === b.version);
  }

  private keyOf({ name, version = '' }: LockedPackage): string {
    return `${comparableName(this.ecosystem, name)} ${version}`;
  }

  private keysOf(used: LockedPackage): string[] {
    return [...new Set([this.keyOf(used), this.keyOf({ name: used.name })])];
  }

  private placeOf(folder: string, name: string): string {
    return `${comparableName(this.ecosystem, name)} ${folder}`;
  }
}

function packagesIn(file: string, manifest: ParsedManifest | undefined): DirectDependency[] {
  const folder = folderOf(file).replace(SETTINGS_FOLDER, '');
  return (manifest?.entries ?? []).flatMap((entry) =>
    entry.name === null ? [] : { folder, name: entry.name, version: isPinned(entry) ? entry.version : undefined },
  );
}
