// The names, strings, comments and behaviours that are collected for each unit while its file is read.
import type { Span, SymbolFact } from '../../syntax/symbols';
import type { Behaviour } from '../vocabulary/behaviours';
import type { InternedName } from './lexicon';

export class UnitContents {
  doc = '';
  readonly comments: (Span & { text: string })[] = [];
  readonly strings: string[] = [];
  // Each occurrence of a name is in exactly one of the next four lists.
  readonly variables: InternedName[] = [];
  readonly callees: InternedName[] = [];
  readonly members: InternedName[] = [];
  /** Types, imports and numbers, which do nothing by being named. */
  readonly passiveNames: InternedName[] = [];
  /** The names that a passage exports, and that its file does not declare. */
  readonly reExports: string[] = [];
  /** The variables that the unit declares itself. */
  readonly locals = new Set<InternedName>();
  readonly behaviours = new Set<Behaviour>();
  /** Whether the unit calls, assigns, computes or returns anything. */
  hasLogic = false;
  /** Whether the unit has a loop. */
  loops = false;
  /** A passage's range. */
  readonly span: Span;

  /** A passage has no symbol, and a name only where plain text seems to declare one. */
  constructor(
    readonly symbol: SymbolFact | undefined,
    start = 0,
    readonly name = symbol?.name ?? '',
  ) {
    this.span = { start, end: start };
  }

  /** Leaves the unit to be found by its name and its docs alone. */
  forgetBody(): void {
    for (const list of [this.strings, this.variables, this.members]) list.length = 0;
  }
}

/** The words around a file's calls of one callee: names of results and arguments, and titles of tests. */
export interface CallHints {
  callee: InternedName;
  /** The offset of the callee's name in the first call. */
  offset: number;
  results: CallHint[];
  arguments: CallHint[];
  titles: CallHint[];
}

/** A name or a title. */
export type CallHint = Pick<InternedName, 'text' | 'terms'>;

export interface FileContents {
  symbols: UnitContents[];
  passages: UnitContents[];
  calls: CallHints[];
}
