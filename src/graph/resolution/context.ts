// The interfaces through which the modules of the evaluator reach each other and the index. They recurse into each
// other through `Context`, which `Evaluator` implements, and so need not import each other in a cycle.
//
// To "provide" a namespace is to add members to it, as a Java file does to its package. `syntax/expressions.ts` defines
// binding, shape, look-up and prelude.
import type { ModuleTarget, Project, Semantics } from '../../languages/semantics';
import type { CodeFile, Node } from './code';
import type { LookUpResult, Member, MemberQuery } from './look-up-result';
import type { Memo, MemoTable } from './memo';
import type { Strategies } from './strategies/interfaces';
import type { Outside, Value } from './values';

/** The indexed workspace. Reading it records no dependency, so the caller must do that with `Memo.read`. */
export interface IndexedWorkspace extends Omit<Project, 'memo'> {
  /** Undefined unless the file is indexed and has a grammar. */
  code(path: string): CodeFile | undefined;
  hasSyntaxErrors(path: string): boolean;
  prelude(semantics: Semantics): CodeFile;
  /** The files that provide a namespace, sorted by path. */
  providers(key: string): CodeFile[];
  /** The files that may extend another file's type of this name, sorted by path. */
  extenders(name: string): CodeFile[];
}

/** The cached results that belong to one file, and are freed with it. */
export interface FileTables {
  /** The linearization of each shape: its supertypes, in the order in which they are searched for a member. */
  linearizations: MemoTable<Node, readonly Value[] | undefined>;
  /** Where each import specifier leads. */
  modules: MemoTable<string, ModuleTarget | undefined>;
}

export interface Context {
  sources: IndexedWorkspace;
  project: Project;
  memo: Memo;
  strategiesOf(language: Semantics): Strategies;
  tablesOf(file: CodeFile): FileTables;
  /**
   * The cache of look-ups in a shape or a namespace. A value is keyed by its bare name. All other keys contain a blank,
   * so that they cannot collide with a name.
   */
  lookUps(owner: Node | string): MemoTable<string, LookUpResult>;

  /** The bindings that files provide under a name in a namespace, by path. It records no dependency. */
  provided(key: string, name: string): readonly Node[];
  /** The names of a shape's own members. */
  memberNames(shape: Node): string[];
  /** The declarations that an expression names. */
  find(node: Node): LookUpResult;
  /** The value of an expression. */
  evaluate(node: Node): Value;
  /** The same as `findMember`, but cached, since many files ask one module or class for the same name. */
  member(object: Value, query: MemberQuery): LookUpResult;
  /** A member that a framework describes for an outside value, or for the receiver's outside base. */
  libraryMember(base: Outside, receiver: Value, query: MemberQuery): LookUpResult | undefined;
  /** What reading a field gives, given its declared value. They differ if a framework describes that as a descriptor. */
  readField(value: Value, field: Member): Value;
  /** The result of a library's generic function for one argument. */
  resultFor(callee: Value, argument: Value, from: Semantics): Value;
  /** An instance of one of the prelude's classes, or something outside if there is none of that name. */
  builtin(semantics: Semantics, name: string | undefined, typeArguments?: readonly Value[]): Value;
}
