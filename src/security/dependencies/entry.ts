// What a reader of manifests is given, and what it finds.

/** Spelt as OSV spells them. */
export type Ecosystem = 'PyPI' | 'npm' | 'Maven';

export interface Package {
  name: string;
  version: string;
  ecosystem: Ecosystem;
}

export interface Place {
  file: string;
  line: number;
}

export type Pinned = Package & Place;

export interface Unchecked {
  /** Null where a whole file, or a line that names no package, is meant. */
  name: string | null;
  file: string;
  line: number;
  reason: string;
}

export type Entry = Pinned | Unchecked;

/** `isPublic` needs proof, such as the address in a lock file. The mere chance of a private registry makes it false. */
export interface Origin extends Omit<Package, 'version'> {
  isPublic: boolean;
}

export interface Reading {
  entries: Entry[];
  /** What the file shows of where packages come from. */
  origins?: Origin[];
  /** The package that a manifest describes. */
  project?: Omit<Package, 'version'>;
  /** Only a lock file has these: the manifests whose versions it settles, and the workspace's own packages. */
  lock?: { manifests: string[]; ownPackages: string[] };
}

/** The text of a workspace file, with `\n` between its lines. Throws `Unreadable`. An `included` one may not be ignored. */
export type ReadFile = (file: string, reachedAs?: 'included') => string;
export type Reader = (file: string, read: ReadFile) => Reading;

/** The message is the cause, worded to follow a file's name. */
export class Unreadable extends Error {
  constructor(
    cause: string,
    readonly line = 1,
  ) {
    super(cause);
  }
}

const LONGEST_QUOTE = 80;

export const NOT_FROM_REGISTRY = 'It comes from a folder, an archive or a repository, and not from the registry.';

export function isPinned(entry: Entry): entry is Pinned {
  return 'version' in entry;
}

/** The origins of those packages that may come from a private registry. */
export function doubtfulOrigins(
  ecosystem: Ecosystem,
  entries: Entry[],
  mayBePrivate: (name: string) => boolean,
): Origin[] {
  return entries.flatMap(({ name }) =>
    name !== null && mayBePrivate(name) ? { ecosystem, name, isPublic: false } : [],
  );
}

/** For a file of settings, which need not exist. */
export function textIfReadable(file: string, read: ReadFile): string {
  try {
    return read(file);
  } catch (error) {
    if (error instanceof Unreadable) return '';
    throw error;
  }
}

export function notPinned(range: string): string {
  return `No version is pinned${range ? ` (${shortened(range)})` : ''}.`;
}

/** A repository's text, cut to a length that suits a message. */
export function shortened(text: string, longest = LONGEST_QUOTE): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}
