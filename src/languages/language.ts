// What a language supplies. Everything else about resolving names and types is shared.
import type { FactsBuilder } from '../syntax/facts-builder';
import type { LinkRules } from '../syntax/linking';
import type { Grammar, Parse } from '../syntax/parser';
import type { SyntaxNode } from '../syntax/tree';
import type { Conventions } from './conventions';
import type { Editing } from './editing';
import type { Repair } from './repairs';
import type { Roles } from './roles';
import type { Security } from './security-rules';

export interface Language {
  id: string;
  title: string;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** `partial`: only the calls that scopes and declared types settle. `none`: no grammar, so plain text. */
  resolution: 'full' | 'partial' | 'none';
  /** What works and what does not, for users. */
  notes: string;
  /** Absent for plain text. */
  syntax?: Syntax;
  semantics?: Semantics;
  conventions?: Conventions;
  /** Absent if untrusted data is not followed through it. */
  security?: Security;
  editing?: Editing;
}

export interface Syntax extends LinkRules {
  /** The grammar, and the text to give it. The text keeps its length, so that offsets hold. */
  prepare(path: string, text: string): { grammar: Grammar; text: string };
  /** Tried in order after a parse with errors. */
  repairs?: readonly Repair[];
  /** `parse` reads further text with the same grammar, such as the arguments of a macro. */
  extract(root: SyntaxNode, facts: FactsBuilder, path: string, parse: Parse): void;
  /** What its nodes are to the analyses. */
  roles: Roles;
}

/** Languages that can import each other share one of these. */
export interface Semantics {
  /** The built-in types that pass workspace values on, such as lists and promises, declared in the language itself. */
  prelude: { path: string; text: string };
  /** Whether a name that neither a scope nor the prelude declares is known to lie outside the workspace. */
  isBuiltin(name: string, isType: boolean): boolean;
  /** The key of the namespace whose members every file sees. */
  globals?: string;
  /** The prelude's name for something imported from the standard library, given its dotted name. */
  preludeName?(outsideName: string): string | undefined;
  /** Whether an outside function may give back a workspace value that it is passed. A method's name is empty. */
  handsBack?(outsideName: string): boolean;

  /** Matches the base names of the JSON, TOML and YAML files that it reads, so that a broken one is reported. */
  manifests?: RegExp;
  /** Undefined if the specifier should lead into the workspace but does not. */
  findModule(specifier: string, from: string, project: Project): ModuleTarget | undefined;
  /** What a namespace holds under a name that no file provides: a sub-package, say. */
  findInNamespace?(key: string, name: string, project: Project): ModuleTarget | undefined;
  /** Whether a star import leaves a name out, when the module has no list of its own. */
  isHiddenFromStar?(name: string): boolean;

  /** In which order bases are searched. */
  baseOrder: 'c3' | 'depth-first' | 'breadth-first';
  /** The prelude's class from which all others derive. */
  rootClass?: string;
  /** The prelude's class that gives a tuple its methods. */
  tupleClass?: string;
  /** The member that runs on construction. Empty where calling a type only converts to it. */
  constructorName: string;
  /** Methods that give an iterator, and methods of an iterator that give an element. */
  iteration?: { iterators: readonly string[]; nexts: readonly string[] };
  /** The method behind a subscript, and the one behind `await`, which gives something with an awaited member. */
  indexMethod?: string;
  awaitMethod?: string;

  /** Methods of one name are separate declarations, chosen by their parameter types, and types fit by name alone. */
  hasOverloads?: boolean;
  /** Pairs of the prelude's types that convert into each other when no overload fits without. */
  boxes?: Readonly<Record<string, string>>;
  /** Of the files that provide one name in a namespace, only the nearest is meant. */
  prefersNearest?: boolean;
  /** Arguments convert implicitly and type arguments count, so overloads are ranked by C++'s and C#'s rules. */
  hasConversions?: boolean;
  /** A file sees only what it, or a module that it opens, provides. Prototypes lead to definitions anywhere. */
  hasIncludes?: boolean;
  /** Of namesakes in a namespace, a file sees the nearest. 0 means that the two files are built together. */
  distance?(from: string, provider: string, project: Project): number;
  /** Declarations of one name in one place are parts of one thing. */
  merges?: boolean;
  /** A function is generic in every type variable that its parameters mention, without declaring it. */
  hasImplicitGenerics?: boolean;
}

export type ModuleTarget =
  /** `variants` are the files that stand in its place on another platform, or under other conditions. */
  | { kind: 'file'; path: string; variants?: string[] }
  /** All that files provide under a key, such as a Java or Go package. */
  | { kind: 'namespace'; key: string }
  /** `name` is the dotted name of what was asked for, and `package` what one would install, if it can be told. */
  | { kind: 'outside'; name: string; package?: string };

/**
 * The workspace as module look-up sees it. Paths are relative, with `/`, and the root folder is the empty string.
 * Every question is recorded, so that a file is resolved again when an answer changes.
 */
export interface Project {
  has(path: string): boolean;
  /** Whether any file that is not ignored lies below it. */
  hasFolder(path: string): boolean;
  /** Without a byte order mark. */
  read(path: string): string | undefined;
  /** The paths of all files with this base name, or given `*.ext` with this extension, sorted. */
  filesNamed(name: string): readonly string[];
  /** Whether a file provides this namespace, or one whose key continues it after a dot. */
  hasNamespace(key: string): boolean;
  /** Computes once for each key. A computation that comes to need itself gets undefined. */
  memo<T>(key: string, compute: () => T): T | undefined;
}
