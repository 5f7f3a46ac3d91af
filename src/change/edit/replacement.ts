// Works out a file's text with one symbol replaced, and refuses code that would damage the file.
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import { Lines } from '../../syntax/lines';
import type { Span, SymbolFact } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { PlumblineError } from '../../workspace/errors';
import { addedProblems, nodeAt } from '../source';
import { fitted, linesOf } from './fitting';

export interface Replacement {
  text: string;
  /** Where the new code stands in it. */
  span: Span;
  /** What the caller may not have meant. */
  warnings: string[];
}

type Parse = (text: string) => Promise<ParsedSource>;

const MOST_PROBLEMS = 5;

export async function replaceSymbol(
  text: string,
  symbol: SymbolFact,
  code: string,
  parse: Parse,
): Promise<Replacement> {
  const { start, end } = symbol;
  const splice = (inner: string): string => text.slice(0, start) + inner + text.slice(end);
  // The comma after an object's method is not part of it, and grammars let a second one pass.
  const lines = linesOf(text[end] === ',' ? code.replace(/,\s*$/, '') : code);
  if (lines.join('\n') === linesOf(text.slice(start, end)).join('\n')) return { text, span: symbol, warnings: [] };

  const unfitted = [lines[0]!.trimStart(), ...lines.slice(1)];
  const inStrings = beginInString(await parse(splice(unfitted.join('\n'))), start, unfitted);
  const inner = fitted(lines, inStrings, { text, start, end });
  const span = { start, end: start + inner.length };
  const [before, after] = [await parse(text), await parse(splice(inner))];
  checkSyntax(before, after, span);
  checkSymbols(before.facts.symbols, symbol, after.facts.symbols, span);
  return { text: after.text, span, warnings: warningsFor(symbol, after, span) };
}

/** For each of the lines that stand at `start`, whether the line end before it is part of a string. */
function beginInString(source: ParsedSource, start: number, lines: string[]): boolean[] {
  const roles = roleTreeOf(source)!;
  let offset = start;
  return lines.map((line, i) => {
    let node: SyntaxNode | undefined = i === 0 ? undefined : nodeAt(roles.tree, offset - 1);
    offset += line.length + 1;
    while (node && (roles.role(node.id) !== 'string' || source.language.editing?.isLooseText?.(node)))
      node = node.parent;
    return node !== undefined;
  });
}

function checkSyntax(before: ParsedSource, after: ParsedSource, span: Span): void {
  const firstLine = new Lines(after.text).at(span.start);
  const errors = addedProblems(before, after)
    .slice(0, MOST_PROBLEMS)
    .map(({ line, message }) => ({ line: Math.max(1, line - firstLine + 1), message }));
  if (errors.length === 0) return;
  throw new PlumblineError(
    'SYNTAX_ERROR',
    `new_code has a syntax error at about its line ${errors[0]!.line}: ${errors[0]!.message}. Nothing was written.`,
    { details: { errors } },
  );
}

function checkSymbols(before: SymbolFact[], old: Span, after: SymbolFact[], span: Span): void {
  const isIn = ({ start, end }: Span, { nameStart }: SymbolFact): boolean => start <= nameStart && nameStart < end;
  const namesAround = (symbols: SymbolFact[], hole: Span): string[] =>
    symbols.filter((each) => !isIn(hole, each)).map(({ qualifiedName }) => qualifiedName);
  const kept = new Set(after.map(({ qualifiedName }) => qualifiedName));
  const lost = namesAround(before, old).find((name) => !kept.has(name));
  if (lost) {
    throw new PlumblineError(
      'SYNTAX_ERROR',
      `new_code would take ${lost} out of its place in the file. Check its brackets, indentation and last line.`,
    );
  }
  if (after.some((each) => isIn(span, each))) return;
  throw new PlumblineError(
    'SYNTAX_ERROR',
    'new_code declares nothing. Give the whole declaration, with its head and decorators, as extract_code does.',
  );
}

function warningsFor(old: SymbolFact, { facts, tree }: ParsedSource, span: Span): string[] {
  const inside = facts.symbols.filter(({ nameStart }) => span.start <= nameStart && nameStart < span.end);
  const fresh = inside.find(({ qualifiedName }) => qualifiedName === old.qualifiedName);
  if (!fresh) return [`${old.qualifiedName} is no longer declared here. rename_symbol changes a name everywhere.`];
  const first = nodeAt(tree!, span.start);
  const beginsWithComment = first.typeClass === 'comment' || first.parent?.typeClass === 'comment';
  const lost = old.decorators?.filter((each) => !fresh.decorators?.includes(each)) ?? [];
  return [
    ...(old.doc && old.doc.end <= old.start && beginsWithComment
      ? ['The comment above a symbol is not part of it, so the old one still stands above the new one.']
      : []),
    ...(lost.length > 0 ? [`It is no longer decorated with ${lost.join(', ')}.`] : []),
    ...(old.exported && !fresh.exported ? ['It is no longer exported or public.'] : []),
  ];
}
