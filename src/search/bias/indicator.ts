// An indicator as answers show it: one place where text misleads a reader or a search, with the way to mend it.
import { compareText } from '../../base/compare-text';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { BIAS_LEVELS, type BiasLevel } from './score';

/** What a maintainer would mend, worst first. */
const FAULT_TYPES = ['misleading_text', 'stale_comment', 'opaque_code'] as const;
/** The last three only say where a function's evidence lies, so they are given only for a single file. */
export const INDICATOR_TYPES = [
  ...FAULT_TYPES,
  'docstring_dependency',
  'comment_over_reliance',
  'identifier_name_bias',
] as const;
export type IndicatorType = (typeof INDICATOR_TYPES)[number];

export interface Indicator {
  type: IndicatorType;
  severity: BiasLevel;
  file: string;
  line_start: number;
  line_end: number;
  /** The qualified name of the symbol that the text belongs to. Outside any symbol, it is the file's name. */
  symbol: string;
  description: string;
  /** What to change. */
  suggestion: string;
}

export function isFault({ type }: Pick<Indicator, 'type'>): boolean {
  return FAULT_TYPES.some((each) => each === type);
}

export function worstFirst(a: Indicator, b: Indicator): number {
  return (
    Number(isFault(b)) - Number(isFault(a)) ||
    BIAS_LEVELS.indexOf(b.severity) - BIAS_LEVELS.indexOf(a.severity) ||
    INDICATOR_TYPES.indexOf(a.type) - INDICATOR_TYPES.indexOf(b.type) ||
    compareText(a.file, b.file) ||
    a.line_start - b.line_start
  );
}

/** Makes the indicator for one line of a comment. `codeLine` is where the code that it is about begins. */
export function indicatorAt(
  graph: Graph,
  { file, line, codeLine }: { file: string; line: number; codeLine: number },
  { type, severity, description, suggestion }: Pick<Indicator, 'type' | 'severity' | 'description' | 'suggestion'>,
): Indicator {
  const symbol = symbolOfComment(graph, file, line, codeLine)?.qualifiedName ?? file.slice(file.lastIndexOf('/') + 1);
  return { type, severity, file, line_start: line, line_end: line, symbol, description, suggestion };
}

/** The symbol that a comment stands above, or else the innermost one that it is in. */
export function symbolOfComment(graph: Graph, file: string, line: number, codeLine: number): GraphSymbol | undefined {
  const symbols = graph.symbolsIn(file);
  return (
    symbols.find(({ lineStart, doc, start }) => lineStart === codeLine && (!doc || doc.start < start)) ??
    symbols.findLast(({ lineStart, lineEnd }) => lineStart <= line && line <= lineEnd)
  );
}
