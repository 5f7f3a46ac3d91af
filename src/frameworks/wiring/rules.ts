// Defines the rules by which a framework's description turns calls, decorators and files into facts about wiring: the
// links that the framework makes at run time, such as that from a URL to its handler.
//
// A rule matches API paths, which `languages/security-rules.ts` explains. It may read only its arguments and its context,
// because that is how the index learns what its facts depend on.
import type { Project } from '../../languages/semantics';
import type { LoadedFiles } from '../loading';
import type { Call, Constant, DeclaredSymbol } from './constant';
import type { Fact, FactPlace } from './facts';

/** Without `packages` and `enabledBy`, the rules apply whenever those of a framework that `serves` do. */
export interface Wiring {
  /** The rules apply if a file of the workspace imports a package that matches. */
  packages?: RegExp;
  /** They also apply if the workspace has one of these files. */
  enabledBy?: LoadedFiles;
  /** They also apply whenever those of a framework that `serves` do. */
  appliesWithServers?: boolean;
  /** The framework serves routes. */
  serves?: boolean;
  calls?: readonly CallRule[];
  /** Each reads the elements that no rule for calls is about, and whose components are not found to link. */
  elements?: readonly ElementRule[];
  objects?: readonly ObjectRule[];
  files?: readonly FileRule[];
  /** The functions that give the URL of a route by its name, such as Django's `reverse`. */
  reverses?: readonly ReverseRule[];
}

/** A function or a decorator. */
export interface CallRule {
  match: string;
  read(call: Call, context: CallContext): Fact[];
}

export type ElementRule = CallRule['read'];

export interface ReverseRule {
  match: string;
  /** The whole names that the route may have. */
  names(call: Call, context: FileContext): string[];
}

/** The files that say something by their paths or their declarations, such as a page or a file of settings. */
export interface FileRule extends LoadedFiles {
  read(context: FileContext): Fact[];
}

/**
 * A kind of object whose methods matter, such as a router or an HTTP client. An object is followed through variables,
 * fields, imports and the results of functions, so that the facts about it share its id in all files.
 */
export interface ObjectRule {
  /** The API paths of the functions and classes that make one. */
  created?: string;
  /** The API paths of a value that is known to be one though it was made elsewhere, such as a typed parameter. */
  typed?: string;
  /** Reads the call that makes one. */
  create?(call: Call, context: CallContext): Fact[];
  /** By the names of methods, separated by spaces. */
  methods: Readonly<Record<string, MethodReader>>;
  /** The methods that return a new object of this kind, such as a group of routes. Its id is that of the call. */
  derives?: string;
  /** Every other method returns the object itself, so that calls can be chained. */
  isFluent?: boolean;
  /** The object is a router. One that is passed to a function of the workspace is mounted on that parameter. */
  isRouter?: boolean;
  /** A parameter without a type may be such a router. Its facts count only if one is passed for it. */
  mayBeUntyped?: boolean;
  /** Matches the written type of each parameter that takes such a router. Other arguments then need not be folded. */
  parameterType?: RegExp;
}

export type MethodReader = (call: Call, object: FrameworkObject, context: CallContext) => Fact[];

export interface FrameworkObject {
  id: string;
  /** The call that made or derived it, if that is known. */
  creation?: Call;
  /** The object that it was derived from. */
  parent?: FrameworkObject;
  /** The id of the parameter that is only assumed to be of this kind, if the object is that one or derives from it. */
  assumes?: string | undefined;
}

/** What a rule can ask about its file and the workspace. */
export interface FileContext {
  path: string;
  /** The id of the file's language. */
  language: string;
  symbols: readonly DeclaredSymbol[];
  project: Project;
  /** What the file, or another one, exports under a name. */
  exported(name: string, path?: string): Constant | undefined;
  /** What a dotted path such as `shop.views.index` names, as the file's language would import it. */
  imported(dottedPath: string): Constant | undefined;
  /** The file of the module with this dotted path or specifier. */
  moduleFile(specifier: string): string | undefined;
  /** The file of a module that is a value, as `import("./cart")` is. */
  fileOf(module: Constant): string | undefined;
  /** Lets as much be folded for one row of a table, a call or a record, as for a whole value. */
  beginRow(row: Constant): void;
  /** Where a call or a record is written. */
  placeOf(value: Constant): FactPlace | undefined;
  /** A reference to a symbol of any file, or the value that it keeps. */
  valueOf(symbol: DeclaredSymbol): Constant | undefined;
  /** The same, given the symbol's id. */
  valueWithId(id: string): Constant | undefined;
  /** A member that the workspace declares for a class, an instance or a module. It may be inherited. */
  memberOf(object: Constant | undefined, name: string): Constant | undefined;
  /** The workspace's classes that a value is, or is an instance of, with their bases. The nearest comes first. */
  classesOf(value: Constant | undefined): DeclaredSymbol[];
  /** The dotted names of the bases of those classes that lie outside the workspace. */
  outsideBasesOf(value: Constant | undefined): string[];
  /** The symbols that are declared directly inside a symbol. */
  membersOf(symbol: DeclaredSymbol): DeclaredSymbol[];
  ownerOf(symbol: DeclaredSymbol): DeclaredSymbol | undefined;
  /** The decorators or annotations of a symbol, without those of its parameters. */
  decoratorsOf(symbol: DeclaredSymbol): Call[];
  /** The declared type of each parameter of a function, as a value of that type. */
  parameterTypesOf(symbol: DeclaredSymbol): Constant[];
  /** The declared type of a function's result, or of a field. */
  resultTypeOf(symbol: DeclaredSymbol): Constant | undefined;
  /** The `Cart` of a parameter, a result or a field that is declared as `List<Cart>`. */
  typeArgumentsOf(type: Constant | undefined): Constant[];
  /** The decorators or annotations of all parameters of a function. */
  parameterDecoratorsOf(symbol: DeclaredSymbol): Call[];
  /** The objects of a kind that a value may be. */
  objectsOf(value: Constant | undefined, kind: ObjectRule): FrameworkObject[];
}

export interface CallContext extends FileContext {
  /** The symbol that the call lies in. For a decorator, that is the symbol which it decorates. */
  source: DeclaredSymbol | undefined;
  isDecorator: boolean;
}
