// What the shared evaluator needs to know of a language: how it finds modules, which built-in types it has, and which
// strategy it follows wherever languages resolve names differently.
import type { AutoImports } from './auto-imports';

/** Languages that can import each other, such as JavaScript and TypeScript, share one of these. */
export interface Semantics {
  /** The built-in types that pass workspace values on, such as lists and promises, declared in the language itself. */
  prelude: { path: string; text: string };
  /** Whether a name that neither a scope nor the prelude declares is known to lie outside the workspace. */
  isBuiltin(name: string, isType: boolean): boolean;
  /** The key of the namespace whose members every file sees. */
  globals?: string;
  /** The names that a build tool imports for a file, or that an application registers for it. */
  autoImports?: AutoImports<Project>;
  /** The prelude's name for something imported from the standard library, given its dotted name. */
  preludeName?(outsideName: string): string | undefined;
  /** The names that lead from the prelude's `Protocol.libraries` to the declaration of something outside. */
  libraryPathOf?(outsideName: string): readonly string[] | undefined;
  /** Whether an outside function may return a workspace value that it is passed. For a method the name is empty. */
  handsBack?(outsideName: string): boolean;
  /** Matches the dotted names of the outside members in which a library keeps the application's own objects. */
  ownObjects?: RegExp;

  /** Matches the base names of the manifests that module look-up reads, so that a broken one is reported. */
  manifests?: RegExp;
  /** Loads what `findModule` needs for these files and cannot wait for, such as a grammar. */
  prepare?(files: Pick<Project, 'filesNamed' | 'hasFolder'>): Promise<void>;
  /** Where an import leads. Undefined if the specifier should lead into the workspace but does not. */
  findModule(specifier: string, from: string, project: Project): ModuleTarget | undefined;
  /** What a namespace holds under a name that no file provides: a sub-package, say. */
  findInNamespace?(key: string, name: string, project: Project): ModuleTarget | undefined;
  /** Whether a star import leaves a name out, when the module has no list of its own such as Python's `__all__`. */
  isHiddenFromStar?(name: string): boolean;

  strategies: StrategyNames;
  /** For the `most-specific` overloads: each primitive type of the prelude, with the class that boxes it. */
  boxes?: Readonly<Record<string, string>>;
  /** For the `nearest-project` visibility: how far apart two files are. 0 means that they are built together. */
  distance?(from: string, provider: string, project: Project): number;

  /** The order in which a class's bases are searched for a member. */
  baseOrder: 'c3' | 'depth-first' | 'breadth-first';
  /** The prelude's class from which all others derive. */
  rootClass?: string;
  /** The prelude's class that gives a tuple its methods. */
  tupleClass?: string;
  /** The member that runs on construction. Empty where calling a type only converts to it. */
  constructorName: string;
  /** The methods that return an iterator, and the methods of an iterator that return an element. */
  iteration?: { iterators: readonly string[]; nexts: readonly string[] };
  /** The method that a subscript calls. */
  indexMethod?: string;
  /** The method that `await` calls. The type of its result declares `Protocol.awaited`. */
  awaitMethod?: string;

  // Each of the following states one fact about the language. A rule with several parts belongs in a strategy.

  /** Declarations of one name in one scope are parts of one thing, as TypeScript's interfaces and namespaces are. */
  mergesDeclarations?: boolean;
  /** Whether a literal such as `Point{1, 2}` sets the fields of its type, with no constructor between. */
  hasStructLiterals?: boolean;
  /** Whether a function may give an error beside its value, as in `tx, err := db.Begin()`. */
  hasSeveralResults?: boolean;
  /** A function is generic in every type variable that its parameters mention, without declaring it. */
  hasImplicitGenerics?: boolean;
  /** A class may have a field and a method of the same name. */
  separatesFieldsFromMethods?: boolean;
  /**
   * The search for a type's name goes on past a base class from outside the workspace. A language needs this if its
   * extractor tries every type name as a member of the enclosing class first.
   */
  findsTypesPastOutsideBases?: boolean;
  /** A compiler checks every name and call, and a decorator or an annotation cannot change a function's parameters. */
  isCompiled?: boolean;
}

/**
 * The strategy that a language follows for each concern. Any mix will do. `graph/resolution/strategies/` implements
 * them, and its `registry.ts` says how to add one.
 */
export interface StrategyNames {
  /**
   * When a value of one type can stand for another.
   * - `structural`: any type with the right members will do.
   * - `nominal`: only a type that declares the other as a supertype will do.
   */
  assignability: 'structural' | 'nominal';
  /**
   * How a call chooses among separately declared methods of one name, and which of them a method overrides.
   * - `none`: a name has one declaration, which may have several signatures, as in TypeScript.
   * - `most-specific`: the applicable method with the narrowest parameter types wins, as in Java.
   * - `best-conversion`: the method whose arguments need the best implicit conversions wins, as in C#.
   * - `best-conversion-with-templates`: the same, but type arguments may be written in part, and a derived class's
   *   method hides all of its name in the bases, as in C++.
   */
  overloads: 'none' | 'most-specific' | 'best-conversion' | 'best-conversion-with-templates';
  /**
   * Which constructors a class has.
   * - `inherited`: its own, or else those of its nearest base that has any.
   * - `own`: only those that the class or one of its extensions declares.
   */
  constructors: 'inherited' | 'own';
  /**
   * Which method runs when the callee's name alone does not say.
   * - `member`: the member that the receiver has under that name.
   * - `overloaded`: calling a class, a type alias or a function object chooses among overloads, as in C++.
   * - `traits`: traits that are in scope add methods to any type, as in Rust.
   */
  dispatch: 'member' | 'overloaded' | 'traits';
  /**
   * Which declarations a file sees when several files provide one name in a namespace.
   * - `all`: all of them.
   * - `nearest-folder`: those whose path has the most in common with its own.
   * - `nearest-project`: those at the least `Semantics.distance`.
   * - `included`: those in the files that it includes, directly or not.
   */
  visibility: 'all' | 'nearest-folder' | 'nearest-project' | 'included';
  /**
   * How the declarations that a name finds lead to definitions.
   * - `direct`: each declaration is a definition, and a reference is to all that it finds.
   * - `single-definition`: a reference is to one definition, so if it finds several, each is only possible.
   * - `prototypes`: the same, and a prototype stands for its definition in any file, as in C.
   */
  linkage: 'direct' | 'single-definition' | 'prototypes';
}

/** The strategies of a language with structural types and no overloads. Another can start from these. */
export const DEFAULT_STRATEGIES: StrategyNames = {
  assignability: 'structural',
  overloads: 'none',
  constructors: 'inherited',
  dispatch: 'member',
  visibility: 'all',
  linkage: 'direct',
};

/** Whether two methods of one name in one type are different methods: overloads, or those of different traits. */
export function allowsSameNamedMethods(semantics: Semantics | undefined): boolean {
  if (!semantics) return false;
  return semantics.strategies.overloads !== 'none' || semantics.strategies.dispatch === 'traits';
}

export type ModuleTarget =
  /** `variants` are the files that stand in its place on another platform, or under other conditions. */
  | { kind: 'file'; path: string; variants?: string[] }
  /** Files that are loaded whole and not by a plain import, such as those that a glob matches. There may be none. */
  | { kind: 'files'; paths: string[] }
  /** A namespace that several files add declarations to, such as a Java or Go package. */
  | { kind: 'namespace'; key: string }
  /** `name` is the dotted name of what was asked for, and `package` what one would install, if it can be told. */
  | { kind: 'outside'; name: string; package?: string };

/**
 * The workspace as module look-up sees it. Paths are relative, with `/`, and the root folder is the empty string.
 * Every question is recorded, so that a file is resolved again when an answer changes.
 */
export interface Project {
  has(path: string): boolean;
  /** Whether the folder holds any file that is not ignored, at any depth. */
  hasFolder(path: string): boolean;
  /** A file's text without any byte order mark, or undefined if it cannot be read. */
  read(path: string): string | undefined;
  /**
   * The paths of all files with this base name, sorted. `*.ext` stands for any name with that extension, and `stem.*` for
   * any name with that text before its first dot.
   */
  filesNamed(name: string): readonly string[];
  /** The paths of all files in the folder, at any depth, sorted. */
  filesUnder(folder: string): readonly string[];
  /** Whether a file provides this namespace, or one whose key continues it after a dot. */
  hasNamespace(key: string): boolean;
  /** Caches a result under its key. If `compute` asks for the same key, that inner call gets undefined. */
  memo<T>(key: string, compute: () => T): T | undefined;
}
