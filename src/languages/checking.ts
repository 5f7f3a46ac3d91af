// Describes what the check for broken references needs to know of a language. The check reports a name or a member that
// nothing declares, so it must know the other places that one can come from: built-ins, wildcard imports, generated
// code and the base classes of libraries.
import type { Project } from './semantics';

/** The files of the workspace, by their relative paths. */
export interface ProjectFiles {
  read(path: string): string | undefined;
  filesNamed(name: string): readonly string[];
}

export interface Checking {
  /** Says where a name may come from when no scope, import or file of the workspace declares it. */
  originOf(name: FreeName): NameOrigin;
  /** Whether the language has globals, so that a name which another file uses undeclared is available in every file. */
  hasGlobals?: boolean;
  /** Whether the file fails to compile if it uses a member or a key that the type does not declare. */
  enforcesTypes?(path: string, project: ProjectFiles): boolean;
  /** Matches the members that every object or class has, such as `toString`. */
  universalMembers?: RegExp;
  /** Describes a library's class, given its dotted name. Undefined unless all of its members are known. */
  knownBase?: (name: string) => KnownBase | undefined;
  /** Whether a file's text may add a member of this name to a class that is declared elsewhere. */
  mayAddMember?(name: string, text: string): boolean;
  /** Whether builds commonly generate classes in the workspace's own packages. */
  generatesClasses?: boolean;
  /** The prefix of an import specifier that may be a bundler's alias, such as the `@/` of `@/cart`. */
  aliasOf?(specifier: string): string | undefined;
  /** Matches an import's line and the line before it, if the module is allowed to be missing, as in a `try`. */
  guardsImport?: RegExp;
  /** The names that a text imports only for the type checker, and that therefore do not exist at run time. */
  typeOnlyImports?(text: string): string[];
  /** Matches the decorators that make a method read like a field, such as `@property`. */
  makesProperty?: RegExp;
  /** Matches the lines up to a deliberate mistake, as in a test that expects the error. */
  expectsError?: RegExp;
}

/** A name that is used although no scope or import declares it. */
export interface FreeName {
  name: string;
  isType: boolean;
  isCalled: boolean;
  /** The file that uses it. */
  path: string;
  /** The text of that file. */
  text: string;
  project: Project;
}

export type NameOrigin =
  /** The language or its standard library declares the name. */
  | 'builtin'
  /** The file or its project declares names in a way that cannot be followed, such as a wildcard import. */
  | 'unseen'
  /** The file is a script, which shares its global names with any other script that is loaded beside it. */
  | 'scripts'
  /** The name probably comes from an installed package, unless the workspace declares it and the import is missing. */
  | 'installed'
  /** Only generated code or an installed package could declare the name, which is common for such a name. */
  | 'generated'
  /** Nothing could declare the name, so the reference is broken. */
  | 'nowhere';

/** A library's base class whose members are all known. */
export interface KnownBase {
  /** Matches every member that a subclass inherits from it. */
  members: RegExp;
  /** How the constructor takes the subclass's fields, if it does. */
  fields?:
    | undefined
    | {
        /** Whether each field without a default value must be passed. */
        areRequired: boolean;
        areTakenByPosition?: boolean;
        /**
         * What happens to a keyword argument that is no field. With `property`, it may set any property of the class.
         */
        otherKeywords: 'rejected' | 'ignored' | 'property';
        /** Whether a dictionary with the fields as its keys counts as an instance, as for a `TypedDict`. */
        isDictionary?: boolean;
      };
}

/** Replaces the placeholder `NAME` in a regular expression by a pattern that matches `name` as a whole word. */
export function patternForName(pattern: RegExp, name: string): RegExp {
  const word = `(?<![\\w$])${name.replace(/[^\p{ID_Continue}]/gu, (sign) => `[${sign.replace(/[\\\]^]/, '\\$&')}]`)}(?![\\w$])`;
  return new RegExp(
    pattern.source.replaceAll('NAME', () => word),
    pattern.flags,
  );
}
