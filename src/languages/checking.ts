// What the check for broken references needs to know of a language: where a name or a member can come from unseen.

/** The files of the workspace, by their relative paths. */
export interface ProjectFiles {
  read(path: string): string | undefined;
  filesNamed(name: string): readonly string[];
}

export interface Checking {
  /** Where a name can come from that no scope, import or file of the workspace declares. */
  originOf(name: FreeName): Origin;
  /** A name that another file uses without declaring it is a global, and so is at hand in every file. */
  hasGlobals?: boolean;
  /** Whether a file is not built if it names a member or a key that the type does not declare. */
  enforcesTypes?(path: string, project: ProjectFiles): boolean;
  /** Matches the members that every object or class has. */
  universalMembers?: RegExp;
  /** Given the dotted name of a class outside the workspace. Undefined unless all its members are known. */
  knownBase?(name: string): KnownBase | undefined;
  /** Whether a text may add a member to a class without declaring it there. */
  mayAddMember?(name: string, text: string): boolean;
  /** Builds commonly write classes into the workspace's own packages. */
  generatesClasses?: boolean;
  /** How a specifier begins if it may be an alias that only a bundler knows. */
  aliasOf?(specifier: string): string | undefined;
  /** Matches an import's line and the one before it, if the module is allowed to be absent. */
  guardsImport?: RegExp;
  /** The names that a text imports only for the type checker, and so lacks when it runs. */
  typeOnlyImports?(text: string): string[];
  /** Matches the decorators that make a method be read like a field. */
  makesProperty?: RegExp;
  /** Matches the lines up to a mistake that is made on purpose, as in a test that expects the error. */
  expectsError?: RegExp;
}

export interface FreeName {
  name: string;
  isType: boolean;
  isCalled: boolean;
  /** The file that uses it. */
  path: string;
  text: string;
  project: ProjectFiles;
}

export type Origin =
  /** The language or its platform has it. */
  | 'builtin'
  /** The file or its project has a way to declare names that cannot be followed, such as a wildcard import. */
  | 'unseen'
  /** The file is a script, which shares its names with any other that is loaded beside it. */
  | 'scripts'
  /** It probably comes from something that is installed, unless the workspace has a namesake that was not imported. */
  | 'installed'
  /** Only generated code or an installed package could declare it, which is not unusual for such a name. */
  | 'generated'
  | 'nowhere';

export interface KnownBase {
  /** Matches every member that it gives to a subclass. */
  members: RegExp;
  /** How the constructor takes the subclass's fields, if it does. */
  fields?:
    | undefined
    | {
        /** A field without a default has to be given. */
        areRequired: boolean;
        areTakenByPosition?: boolean;
        /** What becomes of a keyword that is no field. `property` is for those that may set any property. */
        otherKeywords: 'rejected' | 'ignored' | 'property';
        /** A dictionary with those keys passes for an instance. */
        isDictionary?: boolean;
      };
}

/** A regular expression in which `NAME` stands for a name as a whole word. */
export function withName(pattern: RegExp, name: string): RegExp {
  const word = `(?<![\\w$])${name.replace(/[^\p{ID_Continue}]/gu, (sign) => `[${sign.replace(/[\\\]^]/, '\\$&')}]`)}(?![\\w$])`;
  return new RegExp(
    pattern.source.replaceAll('NAME', () => word),
    pattern.flags,
  );
}
