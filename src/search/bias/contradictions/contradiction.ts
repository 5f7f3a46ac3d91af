// A place where a file's text says something that its own code refutes.
import type { SymbolFact } from '../../../syntax/symbols';
import type { CommentLine } from '../comment-lines';

export interface Contradiction {
  /** The text would lead a caller to a wrong call or a wrong belief, and is not merely out of date. */
  isSerious: boolean;
  line: number;
  description: string;
  suggestion: string;
}

export interface DocumentedSymbol {
  symbol: SymbolFact;
  doc: CommentLine[];
}

/** Lists names as code: `a`, `b`. */
export function asCode(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
