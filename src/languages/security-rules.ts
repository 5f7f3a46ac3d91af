// Defines the rules of the security scan. It reports untrusted data that gets from a source, such as a request's query,
// to a sink, such as an SQL call, without passing through a sanitiser.
//
// Each rule matches API paths, which say what a name resolves to:
// - `os.path.join` is a member of a library's module;
// - `pg.Pool().query` is a method of the result of a call or a construction;
// - `express().get(0)` is the first parameter of a callback that is passed to `get`;
// - `?req.query` is a member of a variable `req` whose type is unknown;
// - `src/db.py::clean` is a symbol of the workspace.
//
// In a pattern, spaces separate alternatives, `{a,b}` is either, `*` is any text without a dot, and `**` is any text. A
// leading `**.` may also match nothing.
import type { FlowKind } from '../base/finding-terms';
import type { FlowProgram } from '../syntax/flow';
import type { SymbolFact } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';
import type { Project } from './semantics';

/** The faults that involve no untrusted data, and so are found by a pattern alone. */
export type PatternKind = 'secret' | 'weak_crypto' | 'xxe' | 'no_certificate_check';

export interface Security {
  /** Turns a file's syntax tree into the flow form. */
  lower(root: SyntaxNode): FlowProgram;
  rules: SecurityRules;
}

export interface SecurityRules {
  /**
   * A quick test of a file's text. It must match every file that has a source or a pattern, since any other file is
   * read only if untrusted data reaches it.
   */
  hint: RegExp;
  sources: readonly SourceRule[];
  handlers: readonly HandlerRule[];
  sinks: readonly SinkRule[];
  patterns: readonly PatternRule[];
  sanitisers: readonly SanitiserRule[];
  /** Given a plain string, the method `replace` changes only its first occurrence. */
  replacesOnce?: boolean;
  declarations?: readonly DeclarationRule[];
  schemas?: readonly SchemaRule[];
  fillers?: readonly FillRule[];
  /** In a language where every value has a declared type: the API paths of the values of each kind. */
  types?: Readonly<Record<TypeKind, string>> | undefined;
  /** The calls that pass their arguments on to their result. Any other library call does so with less confidence. */
  carriers: string;
  /** The calls that never return. */
  exits: string;
}

/** A `harmless` type cannot hold an attacker's text. An `object`, such as a list, may hold some but is none itself. */
export type TypeKind = 'harmless' | 'text' | 'object';

/** A call that stores data in the argument at the position `fills`. */
export interface FillRule {
  match: string;
  fills: number;
  /** Where the data comes from: the present request, the call's receiver, or the argument at a position. */
  from: 'request' | 'this' | number;
}

/** What is known of some untrusted data. */
export interface SourceTraits {
  /** How sure a match is, from 0 to 1. The default is 1. */
  confidence?: number;
  /** Whether the value can be an object and not only a string, as parsed JSON can. */
  isStructured?: boolean;
  /** It is the address of the present request or page, to which it is safe to go. */
  isOwnAddress?: boolean;
  /** The kinds of sink at which it does no harm. */
  clears?: readonly FlowKind[];
}

/** A member whose value is untrusted, as is everything that is read from it or returned by it. */
export interface SourceRule extends SourceTraits {
  match: string;
  /** The value has passed the checks of the form, the serialiser or the field whose member it is. */
  isValidated?: boolean;
}

/** Parameters that a framework fills from a request. */
export interface HandlerRule extends SourceTraits {
  /**
   * What `match` is tested against:
   * - `function` and `parameter`: a decorator of the function or of the parameter;
   * - `route`: the name, with `_` for a space, of a framework whose route table has the function;
   * - `name`: the function's qualified name, `default` for a default export, the keys that lead to it in an object, or
   *   its directive, as in `"use_server"`;
   * - `dependency`: the name of a call in a declaration that takes the function, such as `Depends`;
   * - `callback`: the function to which it is passed;
   * - `first parameter`: that parameter's name, in a function that nothing in the workspace calls.
   */
  on: 'function' | 'parameter' | 'route' | 'dependency' | 'name' | 'callback' | 'first parameter';
  match: string;
  /** The untrusted parts of the parameters. By default every parameter is untrusted as a whole. */
  fills?: readonly FilledParts[];
  /** Leaves out the parameters whose type, default or decorators match, also through an alias of the type. */
  except?: RegExp;
  /** For `callback`, these are the names of events. */
  exceptNames?: RegExp;
  onlyNames?: RegExp;
  /** Only the parameters that the route's path names are filled. */
  isPathOnly?: boolean;
  /** The rule applies only in a file whose text matches. */
  within?: RegExp;
  /** The rule applies only in these files. For `name`, they are scanned whatever their text. */
  inFile?: (path: string, project: Project) => boolean;
  /**
   * Makes the function's result a sink, if it is a string that starts with the prefix, such as Spring's `redirect:`.
   */
  returns?: { kind: FlowKind; prefix: string };
}

export interface FilledParts extends SourceTraits {
  /** Positions of parameters, each with the fields that lead to the part, separated by spaces: `0.url 1`. `*` is any. */
  at: string;
}

/** What the declaration of a field or a parameter lets through. It is tested against the declaration's text. */
export interface DeclarationRule {
  declared: RegExp;
  /** For `pattern`, the first group that takes part in the match is a regular expression. */
  admits: 'harmless' | 'text' | 'pattern' | 'whole pattern';
}

/** What a call in a schema, such as Zod's, says of the data. A call without a rule changes nothing. */
export interface SchemaRule {
  match: string;
  /**
   * `all` adds the schemas among the arguments, and `object` also admits no other fields, until `open`. `list` is given the schema of its items. `either` admits
   * what any of them admits. `custom` is given a function that checks, and `field` names a field of a request.
   */
  role: 'harmless' | 'text' | 'pattern' | 'all' | 'list' | 'object' | 'open' | 'either' | 'custom' | 'field';
}

/**
 * A rule that matches a call, and may depend on its arguments.
 *
 * `when` and `unless` are tested against the arguments, written as lines of `key=value`. The key is a position, a name
 * or a key of an object, and the value is a constant or a dotted name. So `/^verify=false$/m` matches
 * `get(url, verify=False)`. An assignment has the single key `value`.
 */
export interface CallRule {
  match: string;
  when?: RegExp;
  unless?: RegExp;
  /** Whether the rule matches an assignment to a member, or a key in an object, instead of a call. */
  isAssignment?: boolean;
  confidence?: number;
}

/** A call or an assignment that must not receive untrusted data. */
export interface SinkRule extends CallRule {
  kind: FlowKind;
  /**
   * The dangerous arguments, as positions and names separated by spaces. `0.url` is the key `url` of the first
   * argument, `0.()` is what that argument returns if it is a function, `this` is the receiver, and
   * `*` is every argument. The default is `0`.
   */
  takes?: string;
  /** Whether the argument must look like SQL. This is for rules that guess by a method's name alone. */
  needsSqlText?: boolean;
  /** The text before the data must match. A part of that text which is not known is `\0`. */
  after?: RegExp;
  /** Leaves out an argument that is declared as a struct, a map or a list, whose contents the callee binds. */
  needsString?: boolean;
  /** The text of the function around the call must match, or must not. */
  inFunction?: RegExp;
  unlessFunction?: RegExp;
  unlessFile?: RegExp;
  /**
   * The rule matches a function, by a decorator or as `?Qualified.name`, and takes what it returns. `when` and `unless`
   * see the decorator's arguments. The result has the key `result`, and `parameters` has those by the names of their types.
   */
  isResult?: boolean;
  /** What the rule takes is the context of a template, and the sinks are that template's raw outputs. */
  template?: TemplateUse;
  /** The call is one of a method that a library implements, and the sinks are in that method's statement. */
  mapper?: Mapper;
}

/** How a call, an assignment or a result gives a context to a template. */
export interface TemplateUse {
  /** The argument that names the template. By default it is one that the graph says the function or its class renders. */
  name?: string;
  /** The argument that names the one variable that is given. By default the value has a field for each variable. */
  variable?: string;
  /** Every template sees the member that is assigned, under that member's name. */
  isGlobal?: boolean;
  /** Whether the engine escapes a template by default, given the code of the file and of its imports. Most engines do. */
  escapes?: (template: string, code: () => string[]) => boolean;
  /** The context is instead given to a component, as this prop. `file` finds the component from the function's file. */
  component?: { file: (path: string) => string; prop: string };
}

/** Reads the statements that a library runs for the methods of an interface, which lie in files or in annotations. */
export interface Mapper {
  files: RegExp;
  /** The splices of each statement in a file, by the statement's id. */
  readFile(text: string): Map<string, Splice[]>;
  readMethod(text: string, method: SymbolFact): MappedMethod;
}

/** A place where a statement takes a value in as text, and the keys that lead to that value. */
export interface Splice {
  at: number;
  path: string[];
}

export interface MappedMethod {
  id: string;
  /** Those in its own annotations. */
  splices: Splice[];
  /** Puts the position of an argument at the start of a splice's path, in place of the name for it. */
  bind(path: readonly string[]): string[];
}

/** A call or an assignment that is a fault whatever data it receives, such as a use of MD5. */
export interface PatternRule extends CallRule {
  kind: PatternKind;
  /** For the kind `secret`: the positions and keywords, separated by spaces, at which a fixed text is the fault. */
  secretAt?: string;
  /** The call makes a hash, which is a fault only if the code around it deals with a password, a token or the like. */
  isHash?: boolean;
  /** No finding if the file's text matches, as when a parser is secured by a later call. */
  unlessFile?: RegExp;
  /** No finding if an argument is built from the result of a call whose name matches, such as `urandom`. */
  unlessFrom?: RegExp;
}

/** A call whose result is safe, even if its arguments are untrusted. */
export interface SanitiserRule {
  match: string;
  /** The kinds of sink for which the result is safe. By default it is safe for all. */
  clears?: readonly FlowKind[];
  /** Only the data before which the text matches is made safe. */
  after?: RegExp;
  /** The rule is about what is assigned to a member, and not about a call. */
  isAssignment?: boolean;
  /** The result is the path of one of the application's routes, so what is added to it cannot change the host. */
  givesRoute?: boolean;
  /** It is read and not called, as the `name` of a path is. */
  isProperty?: boolean;
}

/** Matches the settings of a call that starts a shell with `-c`. The `-c` of `ping` or `grep` runs nothing. */
export const SHELL_WITH_COMMAND =
  /=(?:\S{0,40}[/\\.])?(?:(?:ba|z|da|k|a)?sh|shell|cmd|powershell|pwsh)(?:\.exe)?\n(?:\w{1,4}=.{0,40}\n)?[\w.]{1,8}=(?:-[a-z]{0,3}c|\/c|-command)$/im;

/** Matches the settings of a call that sets the header which redirects. */
export const SETS_LOCATION = /^0=(\w+\.)?location$/im;
