// The types and small functions that the readers of manifests and lock files share.

/** The package ecosystems, spelt as OSV spells them. */
export type Ecosystem = 'PyPI' | 'npm' | 'Maven' | 'Go' | 'crates.io' | 'NuGet' | 'Packagist' | 'RubyGems';

export interface Package {
  name: string;
  version: string;
  ecosystem: Ecosystem;
}

export interface ManifestLine {
  file: string;
  line: number;
}

/** A dependency with an exact version, which can be looked up. */
export type PinnedDependency = Package & ManifestLine;

/** A dependency that cannot be looked up, with the reason. */
export interface UncheckedDependency {
  /** Null if the entry is about a whole file, or about a line that names no package. */
  name: string | null;
  file: string;
  line: number;
  reason: string;
}

export type DependencyEntry = PinnedDependency | UncheckedDependency;

/**
 * Says where a package comes from. `isPublic` is true only with proof, such as a public URL in a lock file, and false
 * if the package might come from a private registry.
 */
export interface PackageOrigin {
  name: string;
  /** It is given if a lock file shows where this very release comes from. */
  version?: string | undefined;
  isPublic: boolean;
}

/** A package that the code in a folder asks for. `alias` is the name under which it does, if that is another. */
export interface DirectDependency {
  folder: string;
  name: string;
  /** It is left out where a lock file holds only one version of each package. */
  version?: string | undefined;
  alias?: string | undefined;
}

/** A package in a lock file's tree. The version may be left out, as in `DirectDependency`. */
export type LockedPackage = Pick<DirectDependency, 'name' | 'version'>;

export interface Lock {
  /** The manifests whose versions it pins. */
  manifests: string[];
  /** The workspace's own packages in it. */
  ownPackages: string[];
  /** Pairs of a package and one that it needs, if the file records them. */
  needs?: [LockedPackage, LockedPackage][];
  /** A version in one of the manifests is only a request, which the build may have raised. */
  overridesPins?: boolean;
}

export interface ParsedManifest {
  ecosystem: Ecosystem;
  entries: DependencyEntry[];
  /** What the file shows about the registries that packages come from. */
  origins?: PackageOrigin[];
  /** The package that a manifest describes. */
  project?: string | undefined;
  /** Set only for a file that lists indirect dependencies too. */
  lock?: Lock | undefined;
  /** The default is all the entries of a manifest, and none of a lock file. */
  direct?: DirectDependency[];
  /** Whether packages are left out that only a lock file would list. The default is true for a manifest with entries. */
  needsLock?: boolean;
}

/**
 * Returns the text of a workspace file with `\n` between its lines, or throws `UnreadableFileError`. A file that
 * another one has `included` is refused if git ignores it.
 */
export type ReadFile = (file: string, reachedAs?: 'included') => string;
/** `files` are all those of the workspace that are not ignored. */
export type ManifestReader = (file: string, read: ReadFile, files: readonly string[]) => ParsedManifest;

/** The message continues a sentence that starts with the file's name, such as "does not exist". */
export class UnreadableFileError extends Error {
  constructor(
    cause: string,
    readonly line = 1,
  ) {
    super(cause);
  }
}

const LONGEST_QUOTE = 80;

export const NOT_FROM_REGISTRY = 'It comes from a folder, an archive or a repository, and not from the registry.';

export function isPinned(entry: DependencyEntry): entry is PinnedDependency {
  return 'version' in entry;
}

/** Returns an origin that is not public for each entry that `mayBePrivate` accepts. */
export function possiblyPrivateOrigins(
  entries: DependencyEntry[],
  mayBePrivate: (name: string) => boolean,
): PackageOrigin[] {
  return entries.flatMap(({ name }) => (name !== null && mayBePrivate(name) ? { name, isPublic: false } : []));
}

/** Returns '' if the file cannot be read. This is for settings files, which need not exist. */
export function textIfReadable(file: string, read: ReadFile): string {
  try {
    return read(file);
  } catch (error) {
    if (error instanceof UnreadableFileError) return '';
    throw error;
  }
}

/** Remembers a result for each key during one scan, so that settings which many manifests share are read once. */
export function oncePerScan<Result>(
  compute: (key: string, read: ReadFile, files: readonly string[]) => Result,
): typeof compute {
  const scans = new WeakMap<ReadFile, Map<string, Result>>();
  return (key, read, files) => {
    const known = scans.get(read) ?? scans.set(read, new Map()).get(read)!;
    if (!known.has(key)) known.set(key, compute(key, read, files));
    return known.get(key)!;
  };
}

/** The spelling by which names are compared. NuGet ignores their case, and the other readers normalise theirs. */
export function comparableName(ecosystem: Ecosystem, name: string): string {
  return ecosystem === 'NuGet' ? name.toLowerCase() : name;
}

export function notPinned(range: string): string {
  return `No version is pinned${range ? ` (${truncate(range)})` : ''}.`;
}

/** Cuts a text from a repository to a length that suits a message. */
export function truncate(text: string, longest = LONGEST_QUOTE): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}
