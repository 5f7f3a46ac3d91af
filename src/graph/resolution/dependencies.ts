// Names the facts that the resolution of a file can depend on. When an edit changes a fact, the files that read it are
// resolved again. Each fact is named by a hash, and a collision only costs a needless resolution. Each kind of fact has
// its own seed, so that one text gives a different hash for each kind.
import { includesSorted } from '../../base/sorted';

export type ResolutionDependency = number;

export const dependsOn = {
  /** What a file declares under a name, in any of its shapes. The empty name stands for the module's own shape. */
  name: ({ seed }: { seed: number }, name: string): ResolutionDependency => hash(name, seed),
  /** The values and function bodies that a file writes for a name, wherever in the file they are. */
  written: ({ seed }: { seed: number }, name: string): ResolutionDependency => hash(name, ~seed),
  /** What any file adds under a name to a namespace or to another file's type. */
  sharedName: (name: string): ResolutionDependency => hash(name, 2),
  /** Whether any file provides a namespace. */
  namespace: (key: string): ResolutionDependency => hash(key, 3),
  /** Whether a file exists, and whether it is indexed. */
  path: (path: string): ResolutionDependency => hash(path, 4),
  /** A file's content. */
  text: (path: string): ResolutionDependency => hash(path, 5),
  /** Whether a folder exists. */
  folder: (path: string): ResolutionDependency => hash(path, 6),
  /** Which files have a base name or an extension. */
  filesNamed: (name: string): ResolutionDependency => hash(name, 7),
  /** Which files lie in a folder, at any depth. */
  filesUnder: (folder: string): ResolutionDependency => hash(folder, 27),
  /** Which symbols have a name. Only templates ask that. */
  symbolsNamed: (name: string): ResolutionDependency => hash(name, 20),
};

/** Makes the test of whether a sorted list of dependencies has any of these. */
export function includesAnyOf(wanted: ReadonlySet<ResolutionDependency>): (dependencies: Int32Array) => boolean {
  const list = [...wanted];
  // A binary search for each wanted item is faster than a scan only if few are wanted.
  return (dependencies) =>
    list.length < dependencies.length / 8
      ? list.some((each) => includesSorted(dependencies, each))
      : dependencies.some((each) => wanted.has(each));
}

/** Hashes a path for `dependsOn.name`, which is called far too often to hash the path each time. */
export function fileSeedOf(path: string): { seed: number } {
  return { seed: hash(path, 1) };
}

/** The pseudo-name that goes with every dependency on what a file writes, so that its readers are quickly found. */
export const ANY_WRITTEN = '\n';

/** The pseudo-name for a dependency on the list of members that a file's shapes have. No member can have this name. */
export const MEMBER_NAMES = '\n';

/** The pseudo-name for a dependency on the extensions of a type. No member can have this name. */
export function extensionsName(typeName: string): string {
  return ` ${typeName}`;
}

/** FNV-1a, cut to 30 bits so that V8 keeps it as a small integer. */
function hash(text: string, seed: number): number {
  let state = Math.imul(seed, 0x9e3779b1) ^ 0x811c9dc5;
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  return (state ^ (state >>> 15)) & 0x3fffffff;
}
