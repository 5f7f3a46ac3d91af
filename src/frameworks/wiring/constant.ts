// Describes a constant: the value that an argument or a variable is known to have without running the program.
// `graph/resolution/constants.ts` computes these, and the rules of frameworks read them.
//
// A name that surely has one value is replaced by that value. Anything else stays a reference or a call, and its `values`
// are what it may be: all that is assigned to a variable, or all that a function of the workspace returns. Those, and
// the parts of a call, are computed when they are read.
import type { Span, SymbolFact } from '../../syntax/symbols';

export type Constant =
  | Text
  /** A number, a truth value or null, as its language spells it. */
  | { kind: 'scalar'; text: string }
  | Collection
  | Call
  | Reference
  | Callback
  /** `values` holds the alternatives of a choice such as `a || b`. */
  | { kind: 'unknown'; values: readonly Constant[] };

export const UNKNOWN_CONSTANT: Constant = { kind: 'unknown', values: [] };

/** A string, in pieces. A piece that is computed stays a constant of its own, as the `id` of `"/users/" + id` does. */
export interface Text {
  kind: 'text';
  parts: (string | Constant)[];
}

/** A list has only items, a dictionary only entries, and a call's arguments may have both. */
export interface CollectionContents {
  items: Constant[];
  entries: Map<string, Constant>;
  /** The collections of unknown contents that are spread into this one, or added to it. */
  spreads: Constant[];
  /** False if a spread or a computed key may add more. */
  isComplete: boolean;
}

export interface Collection extends CollectionContents {
  kind: 'list' | 'record';
}

export interface DeclaredSymbol extends SymbolFact {
  id: string;
  file: string;
  language: string;
}

/** What calls and references have in common. */
interface Named {
  /** The same for every mention of this call, variable or parameter, in any file. */
  readonly id: string;
  /** The last name, as it is written. */
  readonly name: string;
  /** The API paths of the reference or of the callee, such as `fastapi.APIRouter().post`. */
  readonly paths: string[];
  /** The `a` of `a.b` or `a.b()`. */
  readonly receiver: Constant;
  readonly values: readonly Constant[];
}

/** The result of a call, a construction or a decorator. */
export interface Call extends Named {
  readonly kind: 'call';
  readonly callee: Constant;
  readonly arguments: CollectionContents;
  readonly file: string;
  /** From the callee's last name to the end of the arguments. */
  readonly span: Span;
  /** The variable through which the call was reached, as `save` is in `const save = guarded(() => {})`. */
  readonly variable: DeclaredSymbol | undefined;
  /** The name through which the call was reached, as it is written. */
  readonly reference: Reference | undefined;
  /** The call that is chained to this one, as `b()` is in `a().b()`. */
  readonly next: Call | undefined;
}

/** A name that holds no constant, such as a function, a parameter or a variable that changes. */
export interface Reference extends Named {
  readonly kind: 'reference';
  /** The declarations that it names, through any imports. */
  readonly symbols: readonly DeclaredSymbol[];
  /** If so, its `id` is the one that `parameterId` gives. */
  readonly isParameter: boolean;
}

/** A function. It is written in place, or is among the `values` of its name. */
export interface Callback {
  readonly kind: 'callback';
  readonly id: string;
  readonly file: string;
  readonly span: Span;
  /** What it returns. Given a call of it, its parameters stand for the arguments of that call. */
  results(call?: GivenArguments): Constant[];
  /** The calls in its body, with its parameters replaced likewise. */
  calls(call?: Call): Call[];
}

export type GivenArguments = Pick<Call, 'arguments' | 'receiver'>;

/** The id of a function's parameter. The receiver is at position -1. */
export function parameterId({ id }: Pick<Callback, 'id'>, position: number): string {
  return `${id}#${position}`;
}

/** Formats a constant on one line, in a notation that is the same for every language. */
export function formatConstant(value: Constant): string {
  switch (value.kind) {
    case 'text':
      return value.parts.map((part) => (typeof part === 'string' ? JSON.stringify(part) : '?')).join(' + ') || '""';
    case 'scalar':
      return value.text;
    case 'list':
      return `[${formatContents(value).join(', ')}]`;
    case 'record':
      return `{${formatContents(value).join(', ')}}`;
    case 'call':
      return `${formatPaths(value.paths)}(${formatContents(value.arguments).join(', ')})`;
    case 'reference':
      return formatPaths(value.paths);
    case 'callback':
      return '<function>';
    case 'unknown':
      return '?';
  }
}

export function formatContents({ items, entries, isComplete }: CollectionContents): string[] {
  const named = Array.from(entries, ([key, value]) => `${key}: ${formatConstant(value)}`);
  return [...items.map(formatConstant), ...named, ...(isComplete ? [] : ['...'])];
}

function formatPaths(paths: string[]): string {
  return paths.join('|') || '?';
}
