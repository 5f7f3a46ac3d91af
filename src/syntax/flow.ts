// The flow form: a small language-neutral tree in which the security scan follows data through a function.
//
// `languages/lowering.ts` builds it from a syntax tree. It keeps only what moves data or decides which code runs, so
// `query = "SELECT " + id` becomes `assign(name query, join(literal, name id))`. Statements are terms too.
import type { Span } from './symbols';

/** A node of the flow form. `at` is its offset in the file. For a name, the graph has its site at the same offset. */
export type Term =
  | { kind: 'literal'; text: string }
  | FlowName
  /** `object.name`, or a subscript with a literal key such as `object["name"]`. */
  | FlowMember
  /** `object[key]` with a computed key. It stands for any item of the collection. */
  | { kind: 'item'; object: Term; key?: Term }
  | FlowCall
  /** A string that is built from parts, by concatenation or interpolation. A path is an object, and has fields. */
  | { kind: 'join'; parts: Term[]; isPath?: boolean }
  /** An object, a map or a list, whose keys are its positions. An entry without a key may be any entry, or several. */
  | { kind: 'record'; entries: FlowEntry[]; isList: boolean }
  | { kind: 'function'; routine: Routine }
  | { kind: 'assign'; target: Term; value: Term; at: number }
  | FlowTest
  | { kind: 'choice'; condition: Term; then: Term; otherwise: Term }
  /** Runs the steps, and then evaluates to the result. */
  | { kind: 'sequence'; steps: Term[]; result?: Term }
  /** A statement that `break` can leave. A `switch` is a loop that does not repeat. */
  | { kind: 'loop'; body: Term; repeats: boolean }
  | { kind: 'try'; body: Term; handlers: Term[]; last: Term }
  /** A jump. `break` also stands for `continue`. Only after a `yield` does the code go on. */
  | {
      kind: 'leave';
      how: 'return' | 'yield' | 'throw' | 'break';
      value: Term;
      /** The part of the value that a caller tests, such as the error among Go's results. By default it is the whole. */
      outcome?: Term | undefined;
      at: number;
    };

interface Unresolved {
  /** The API path, where the graph has no site to give it: that of a local variable's declared type, for one. */
  path?: string | undefined;
}

export interface FlowName extends Unresolved {
  kind: 'name';
  name: string;
  /** An id that all uses of one variable share, and that no other variable in the file has. */
  variable: string;
  at: number;
}

export interface FlowMember extends Unresolved {
  kind: 'member';
  object: Term;
  name: string;
  /** The name under which the scan knows the method, if the language spells it otherwise: `add` for `AppendLine`. */
  meaning?: string | undefined;
  at: number;
}

export interface FlowCall {
  kind: 'call';
  callee: Term;
  /** The arguments. An entry has a key if the argument is passed by name. */
  args: FlowEntry[];
  at: number;
}

export interface FlowEntry {
  key?: string | undefined;
  value: Term;
  at: number;
  isSpread?: boolean | undefined;
}

export interface FlowTest {
  kind: 'test';
  operator: 'not' | 'and' | 'or' | 'equals' | 'in';
  parts: Term[];
}

/** A function, or all of a file's top-level code. */
export interface Routine extends Span {
  /** 0 for the file, 1 for what is declared in it or in its classes, and more for nested functions. */
  depth: number;
  /** The parameters, without a receiver such as `self`. */
  parameters: FlowParameter[];
  decorators: Term[];
  body: Term;
  /** The functions that are nested directly in this one. */
  inner: Routine[];
}

export interface FlowParameter {
  name: FlowName;
  /** The source text of the parameter's type and default value. */
  declared: string;
  /** Whether its type is a number, a boolean or the like, which cannot carry an injection. */
  isHarmless: boolean;
  isRest: boolean;
  /** Without an argument it counts as false. */
  isEmptyByDefault?: boolean;
  /** It collects the other arguments by their names, and not in a list. */
  isRestByName?: boolean;
  decorators: Term[];
  /** Its whole declaration, with its type, its default value and its decorators. */
  span?: Span;
}

/** One file in the flow form. */
export interface FlowProgram {
  /** The first is the file's top-level code. */
  routines: Routine[];
  /** The offsets of code that is nested too deeply to follow. */
  skipped: number[];
}

/** The variable that holds a method's receiver. */
export const RECEIVER = 'this';

/** The name of the member that stands for the keys of an object. */
export const KEYS = ' keys';

export const EMPTY: Term = { kind: 'sequence', steps: [] };

/** Writes a term for a message, as in `request.args.get()`. Literals are left out, since one may be a secret. */
export function describeTerm(term: Term): string {
  if (term.kind === 'name') return term.name;
  if (term.kind === 'member')
    return term.object.kind === 'name' && !term.object.name ? term.name : `${describeTerm(term.object)}.${term.name}`;
  if (term.kind === 'item') return `${describeTerm(term.object)}[…]`;
  return term.kind === 'call' ? `${describeTerm(term.callee)}()` : '…';
}

/** The terms directly inside a term. The body of a function is not among them. */
export function childrenOf(term: Term): Term[] {
  switch (term.kind) {
    case 'member':
    case 'item':
      return [term.object];
    case 'call':
      return [term.callee, ...term.args.map(({ value }) => value)];
    case 'join':
    case 'test':
      return term.parts;
    case 'record':
      return term.entries.map(({ value }) => value);
    case 'assign':
    case 'leave':
      return [term.value];
    case 'choice':
      return [term.condition, term.then, term.otherwise];
    case 'sequence':
      return term.result ? [...term.steps, term.result] : term.steps;
    case 'loop':
      return [term.body];
    case 'try':
      return [term.body, ...term.handlers, term.last];
    default:
      return [];
  }
}

/** The offset of the first name or call in a term, or -1 if it has none. */
export function offsetOf(term: Term): number {
  if ('at' in term && term.at >= 0) return term.at;
  for (const child of childrenOf(term)) {
    const offset = offsetOf(child);
    if (offset >= 0) return offset;
  }
  return -1;
}
