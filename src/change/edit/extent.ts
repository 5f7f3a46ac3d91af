// Decides where a symbol's text begins and ends, so that it can be read or replaced without touching its neighbours.
//
// The parser's range cannot always be trusted. In a file with syntax errors it is a guess: a function that lacks a
// brace takes in the functions after it. Even a file that parses may have a brace in the wrong place. So the range is
// compared with the indentation (see `layout.ts`) and with the brackets. Where these leave the end in doubt, the symbol
// has no extent, and the caller is told to edit the file as text.
import { PlumblineError } from '../../base/errors';
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { Span, SymbolFact } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { ancestorsAt, commentAt, nodeAt } from '../source';
import { bracketedSpans, firstUnpairedToken, unpairedDirective } from './brackets';
import { layoutOf, lineOf, linesAfter, type IndentedExtent } from './layout';
import { overloadsOf } from './overloads';

export interface Extent extends Span {
  /** Whether the symbol holds a syntax error, so that its end was found from its indentation or its brackets. */
  isBroken: boolean;
}

/** The same as `extentOf`, but throws `PARSE_ERROR` if the symbol's end is in doubt. */
export function requireExtent(source: ParsedSource, symbol: SymbolFact): Extent {
  const extent = extentOf(source, symbol);
  if (extent) return extent;
  const directive = unpairedDirective(source, symbol);
  const error = source.tree!.errors.find(({ end }) => end >= symbol.start);
  const line = source.lines.at(directive?.offset ?? Math.max(error?.start ?? 0, symbol.start));
  const cause = directive
    ? `The directive on line ${line} has its partner outside ${symbol.qualifiedName}`
    : `The file has a syntax error or a misplaced bracket at about line ${line}`;
  throw new PlumblineError(
    'PARSE_ERROR',
    `${cause}, so it cannot be told where ${symbol.qualifiedName} ends. Read and edit this part of the file as text.`,
    { details: { line } },
  );
}

export function extentOf(source: ParsedSource, declared: SymbolFact): Extent | undefined {
  const { start, end } = declared;
  if (hasModifier(declared, Modifier.FileComponent)) return { start, end, isBroken: false };
  // A macro is declared by a directive, which is blanked out before parsing, so no syntax error can affect it.
  if (source.parsedText.slice(start, end).trim() === '') return { start, end, isBroken: false };
  // Everything before the name of the last overload counts as the head of the function.
  const nameStart = overloadsOf(source, declared)?.lastNameStart ?? declared.nameStart;
  const symbol = { ...declared, nameStart, end: start + source.text.slice(start, end).trimEnd().length };
  const firstLine = startOfLine(source, symbol.start);
  const errors = source.tree!.errors.filter(({ end }) => end >= firstLine);
  const extent = isNearError(source, symbol, errors)
    ? extentNearErrors(source, symbol, errors)
    : extentAwayFromErrors(source, symbol);
  if (!extent || unpairedDirective(source, extent)) return undefined;
  return hasRunawayComment(source, { ...symbol, ...extent }) ? undefined : extent;
}

/**
 * Whether a syntax error may have moved the symbol's end. It may if it lies in the same top-level declaration or in the
 * next one, or if the indentation goes on after the symbol: a surplus brace is reported far from where it closed a
 * function.
 */
function isNearError(source: ParsedSource, symbol: SymbolFact, errors: Span[]): boolean {
  if (errors.length === 0) return false;
  // The last ancestor is the root, so the one before it is the top-level declaration.
  const top = ancestorsAt(source.tree!, symbol.end - 1).at(-2);
  let next = top?.next;
  while (next?.typeClass === 'comment') next = next.next;
  const isIndentedFurther = source.lines.at(layoutOf(source, symbol, () => false).end - 1) > symbol.lineEnd;
  return isIndentedFurther || errors.some(({ start }) => start <= (next?.end ?? Infinity));
}

function extentAwayFromErrors(source: ParsedSource, symbol: SymbolFact): Extent | undefined {
  const whole = { start: symbol.start, end: symbol.end, isBroken: false };
  if (source.language.editing?.hasIndentedBlocks) {
    // The grammar lets a line that ends in an operator run on into the next statement.
    const { end } = layoutOf(source, symbol, (offset) => isContinuation(source, offset));
    return source.lines.at(end - 1) >= symbol.lineEnd ? whole : undefined;
  }
  return enclosesNeighbour(source, symbol) || runsIntoNextStatement(source, symbol) ? undefined : whole;
}

/**
 * Whether the symbol's range takes in a declaration that is indented as its neighbour, although the file parses. That
 * happens if it lacks a closing brace and a later function has one too many, or if its brace is in a branch of `#if`.
 */
function enclosesNeighbour(source: ParsedSource, symbol: SymbolFact): boolean {
  const { end, isClear } = layoutOf(source, symbol, () => false);
  if (end >= symbol.end) return false;
  if (isClear && nodeAt(source.tree!, end - 1).typeClass !== 'token') return !isContinuation(source, end - 1);
  // Some styles leave the members of a class, or a whole body, without indentation.
  const isBodyUnindented = source.text[end - 1] === '{';
  if (!isClear && (isBodyUnindented || !['function', 'method', 'constructor'].includes(symbol.kind))) return false;
  const { indent } = lineOf(source, symbol.lineStart);
  const isNeighbour = ({ start, lineStart }: SymbolFact): boolean =>
    end <= start &&
    start < symbol.end &&
    source.parsedText[start] !== ' ' &&
    lineOf(source, lineStart).indent <= indent;
  return source.facts.symbols.some(isNeighbour);
}

/** Whether a symbol that lacks its semicolon or its body has taken in what is indented as the next statement. */
function runsIntoNextStatement(source: ParsedSource, symbol: SymbolFact): boolean {
  const { indent } = lineOf(source, symbol.lineStart);
  const isInBrackets = (offset: number): boolean =>
    ancestorsAt(source.tree!, offset).some((node) => node.start >= symbol.start && isBetweenBrackets(node, offset));
  for (const line of linesAfter(source, source.lines.at(symbol.nameStart))) {
    if (line.start >= symbol.end) break;
    if (line.indent > indent || /^[{/#]/.test(line.text)) continue;
    const previous = lineOf(source, line.number - 1).text;
    // A line seems to begin a statement if it follows a blank line, or if it opens with a bracket or a backtick after a
    // complete assignment, where JavaScript inserts no semicolon.
    const standsApart = previous === '' || (/^[[(`]/.test(line.text) && /=.*[^\s=>]$/.test(previous));
    if (standsApart && !isInBrackets(line.start) && !isContinuation(source, line.start)) return true;
  }
  return false;
}

/** Whether the symbol has an unclosed comment, which runs on past its indentation until a later comment ends it. */
function hasRunawayComment(source: ParsedSource, symbol: SymbolFact): boolean {
  const { indent } = lineOf(source, symbol.lineStart);
  const code = source.text.slice(symbol.start, symbol.end);
  for (const { index } of code.matchAll(/\/\*/g)) {
    const comment = commentAt(source.tree!, symbol.start + index);
    if (comment?.start !== symbol.start + index || !comment.text.includes('/*', 1)) continue;
    for (const line of linesAfter(source, source.lines.at(comment.start))) {
      if (line.start >= comment.end) break;
      if (line.indent <= indent) return true;
    }
  }
  return false;
}

/**
 * The parser's range is kept if the indentation agrees with it and the symbol holds no error. Otherwise the indentation
 * decides, if it is clear, and as a last resort the brackets have to confirm the parser's range.
 */
function extentNearErrors(source: ParsedSource, symbol: SymbolFact, errors: Span[]): Extent | undefined {
  const { lines } = source;
  const isInHead = ({ start, end }: Span): boolean =>
    start < symbol.nameStart && end <= symbol.nameStart && end >= startOfLine(source, symbol.start);
  if (errors.some(isInHead)) return undefined;

  const nextLine = linesAfter(source, symbol.lineEnd).next().value;
  const endOfNextLine = nextLine ? nextLine.start + nextLine.text.length : Infinity;
  // Close to an error, the parser may also be wrong about which lines are inside a string.
  const isErrorClose = errors.some(({ start }) => start <= endOfNextLine);
  const layout = layoutOf(
    source,
    symbol,
    (offset) => !isErrorClose && offset < symbol.end && isContinuation(source, offset),
  );
  const hasError = errors.some(({ start }) => symbol.start <= start && lines.at(start) <= symbol.lineEnd);
  const whole = { start: symbol.start, end: symbol.end, isBroken: hasError };
  const agrees = lines.at(layout.end - 1) === symbol.lineEnd;

  if (agrees && !hasError) return layout.isClear || hasOwnLines(source, symbol) || !isErrorClose ? whole : undefined;
  if (!hasOwnLines(source, { start: symbol.start, end: layout.end })) return undefined;
  if (layout.isClear) return extentByIndentation(source, symbol, layout);
  if (source.language.editing?.hasIndentedBlocks) return undefined;
  return agrees && hasOwnLines(source, symbol) && endsWithFirstBody(source, symbol) ? whole : undefined;
}

/** Undefined if the indented lines would take in another declaration, or would end inside a triple-quoted string. */
function extentByIndentation(source: ParsedSource, symbol: SymbolFact, { end }: IndentedExtent): Extent | undefined {
  const { lines, facts, text } = source;
  const isNeighbour = ({ kind, nameStart }: SymbolFact): boolean =>
    kind !== 'field' &&
    kind !== 'variable' &&
    symbol.nameStart < nameStart &&
    nameStart < end &&
    lines.at(nameStart) === lines.at(symbol.nameStart);
  // A declaration on one line may be complete, and the declaration after it merely indented too deep.
  const isOneLine = lines.at(symbol.nameStart) === symbol.lineEnd;
  const isAfter = ({ nameStart }: SymbolFact): boolean => isOneLine && symbol.end <= nameStart && nameStart < end;
  const code = text.slice(symbol.start, end);
  const endsInString = ['"""', "'''"].some((quotes) => code.split(quotes).length % 2 === 0);
  if (endsInString || facts.symbols.some((each) => isNeighbour(each) || isAfter(each))) return undefined;
  return { start: symbol.start, end, isBroken: true };
}

/** Whether the symbol's brackets pair up, and nothing follows its first pair of braces. */
function endsWithFirstBody(source: ParsedSource, symbol: SymbolFact): boolean {
  if (firstUnpairedToken(source, symbol)) return false;
  const body = bracketedSpans(source, symbol).find(({ start }) => source.text[start - 1] === '{');
  return !body || /^\};?$/.test(source.text.slice(body.end, symbol.end));
}

/** Whether no other code stands on the first and the last line of the span. */
function hasOwnLines(source: ParsedSource, { start, end }: Span): boolean {
  const rest = source.text.slice(end, source.lines.startOf(source.lines.at(end - 1) + 1));
  return startOfLine(source, start) === start && /^[\s,;]*($|\/\/|\/\*|#)/.test(rest);
}

/** Whether the line at an offset continues the one before it whatever its indentation, as it does inside a string. */
function isContinuation(source: ParsedSource, offset: number): boolean {
  const around = ancestorsAt(source.tree!, offset).filter(({ start }) => start < offset);
  if (around.some(({ typeClass }) => typeClass === 'comment') || isInString(source, offset)) return true;
  if (!source.language.editing?.hasIndentedBlocks) return false;
  const lineStart = source.lines.startOf(source.lines.at(offset));
  const followsBackslash = /\\(\r\n?|\n)$/.test(source.text.slice(Math.max(0, lineStart - 3), lineStart));
  return followsBackslash || around.some((node) => isBetweenBrackets(node, offset));
}

function isBetweenBrackets(node: SyntaxNode, offset: number): boolean {
  return ['()', '[]', '{}'].some(([opener, closer]) => {
    const [first, last] = [node.child(opener!), node.child(closer!)];
    return first !== undefined && last !== undefined && first.start < offset && offset <= last.start;
  });
}

function isInString(source: ParsedSource, offset: number): boolean {
  const roles = roleTreeOf(source)!;
  return ancestorsAt(roles.tree, offset).some(({ id, start }) => start < offset && roles.role(id) === 'string');
}

/** The offset at which the code begins on the line that holds `offset`. */
function startOfLine(source: ParsedSource, offset: number): number {
  return lineOf(source, source.lines.at(offset)).start;
}
