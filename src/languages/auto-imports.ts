// Describes the names that a file can use without importing them, because a build tool adds the import or an application
// registers them. `graph/resolution/auto-imports.ts` looks them up.
//
// Such names are the members of a namespace that no file provides. The language's `findModule` leads to it, and its key
// says whose names it holds, such as the components of one package.

export interface AutoImports<Project> {
  /** The key of the namespace that has the names which this file does not declare. */
  namespaceOf(file: string, project: Project): string;
  /** Whether a namespace is one of these. */
  isNamespace(key: string): boolean;
  /**
   * The places that may have a namespace's member, in the order of precedence. Shared code has one list for each
   * application that it is built into.
   */
  sourcesOf(key: string, name: string, project: Project): AutoImportSource[][];
}

export type AutoImportSource = ExportedName | ScannedName | PackageName | RegisteredName;

/** An export of a file. There are several files if each is for another side, such as the client and the server. */
interface ExportedName {
  files: readonly string[];
  name: string;
}

/** An export of the first of many files that has it. */
export interface ScannedName {
  scanned: readonly string[];
  /** Identifies that list of files, so that their exports are indexed only once. */
  key: string;
  name: string;
}

/** An export of a package outside the workspace. */
interface PackageName {
  specifier: string;
  name: string;
}

/** A member of the objects that files have listed under these entries of `ReverseIndex.registrations`. */
export interface RegisteredName {
  entries: readonly string[];
  name: string;
  /** Whether the registrations in this file hold for the namespace. */
  isVisible(file: string): boolean;
  /** Matches the name of a value from outside the workspace, if registering with it counts. */
  registrars: RegExp;
}

/** No specifier in code has a line feed. */
const MARK = 'registered\n';

/** The specifier of a registry such as `component`, or with a name, of the file that is registered under it. */
export function registrySpecifier(registry: string, name = ''): string {
  return `${MARK}${registry}\n${name}`;
}

/** The registry and the name. Undefined for any other specifier. */
export function partsOfSpecifier(specifier: string): string[] | undefined {
  return specifier.startsWith(MARK) ? specifier.slice(MARK.length).split('\n') : undefined;
}
