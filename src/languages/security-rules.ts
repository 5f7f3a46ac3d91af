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
import type { SyntaxNode } from '../syntax/tree';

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
  /** The calls that pass their arguments on to their result. Any other library call does so with less confidence. */
  carriers: string;
  /** The calls that never return. */
  exits: string;
}

/** A member whose value is untrusted, as is everything that is read from it or returned by it. */
export interface SourceRule {
  match: string;
  /** How sure a match is, from 0 to 1. The default is 1. */
  confidence?: number;
  /** Whether the value can be an object and not only a string, as parsed JSON can. */
  isStructured?: boolean;
}

/** Parameters that a framework fills from a request. */
export interface HandlerRule {
  /** What `match` is tested against: a decorator of the function or of the parameter, or the first parameter's name. */
  on: 'function' | 'parameter' | 'first parameter';
  match: string;
  /** Leaves out the parameters whose type or default matches. */
  except?: RegExp;
  /** The rule applies only in a file whose text matches. */
  within?: RegExp;
  confidence?: number;
  isStructured?: boolean;
  /**
   * Makes the function's result a sink, if it is a string that starts with the prefix, such as Spring's `redirect:`.
   */
  returns?: { kind: FlowKind; prefix: string };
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
}

/** Matches the settings of a call that starts a shell with `-c`. The `-c` of `ping` or `grep` runs nothing. */
export const SHELL_WITH_COMMAND =
  /=(?:\S{0,40}[/\\.])?(?:(?:ba|z|da|k|a)?sh|shell|cmd|powershell|pwsh)(?:\.exe)?\n(?:\w{1,4}=.{0,40}\n)?[\w.]{1,8}=(?:-[a-z]{0,3}c|\/c|-command)$/im;

/** Matches the settings of a call that sets the header which redirects. */
export const SETS_LOCATION = /^0=(\w+\.)?location$/im;

/** The WebSocket handshake prescribes SHA-1, and within an HMAC it is not broken. */
export const SOUND_USE_OF_SHA1 = /websocket|hmac/i;
