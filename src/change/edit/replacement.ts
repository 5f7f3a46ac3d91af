// Works out a file's text with one symbol replaced, and refuses new code that would damage the file.
//
// The new code is indented for its place, and the file is parsed again. The code is refused if it has unpaired brackets
// or new syntax errors, if it changes how the code around it is parsed, or if it declares a name that the file has
// already. Nothing is written here.
import { PlumblineError } from '../../base/errors';
import { blankSpans } from '../../languages/blanking';
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { Span, SymbolFact } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { multisetDiff } from '../multiset-diff';
import { addedProblems, commentAt, nodeAt, syntaxProblems, type SyntaxProblem } from '../source';
import { bracketedSpans, firstUnpairedToken, unpairedDirective } from './brackets';
import { requireExtent, type Extent } from './extent';
import { lineOf } from './layout';
import { reindent, lineEndAt, linesOf } from './reindent';
import { damageToSurroundings, redeclaredNeighbour, type CodeVersion } from './surroundings';

export interface Replacement {
  /** The file's new text. */
  text: string;
  /** Where the old code stood in the old text. */
  replaced: Span;
  /** Where the new code stands in the new text. */
  span: Span;
  /** The syntax errors in the new code that the caller allowed, or that the old code had too. */
  syntaxErrors: SyntaxProblem[];
  /** Effects that the caller may not have meant, such as a lost decorator. */
  warnings: string[];
}

type ParseText = (text: string) => Promise<ParsedSource>;

const MAX_PROBLEMS = 5;
const OVERRIDE_ADVICE = ' If the code is valid and the parser is wrong, call again with allow_syntax_errors: true.';

export async function replaceSymbol(
  text: string,
  symbol: SymbolFact,
  code: string,
  parse: ParseText,
  { allowSyntaxErrors = false } = {},
): Promise<Replacement> {
  const source = await parse(text);
  const extent = requireExtent(source, symbol);
  const { start, end } = extent;
  const before = { source, span: extent };
  const versionWith = async (inner: string, suffix = ''): Promise<CodeVersion> => ({
    source: await parse(text.slice(0, start) + inner + suffix + text.slice(end)),
    span: { start, end: start + inner.length },
  });
  // The comma after an object's method is not part of the method, and grammars do not reject a second comma.
  const lines = linesOf(text[end] === ',' ? code.replace(/,\s*$/, '') : code);
  if (lines.join('\n') === linesOf(text.slice(start, end)).join('\n'))
    return { text, replaced: extent, span: extent, syntaxErrors: [], warnings: [] };

  if (hasModifier(symbol, Modifier.FileComponent)) return replaceFile(before, lines, parse, allowSyntaxErrors);

  const unindented = [lines[0]!.trimStart(), ...lines.slice(1)];
  // The code is first parsed in place as it was given, to learn which of its lines must not be indented.
  const inStrings = beginInString((await versionWith(unindented.join('\n'))).source, start, unindented);
  const given = await versionWith(reindent(lines, inStrings, { text, start, end }));
  const after = damageToSurroundings(symbol, before, given)
    ? await withSeparator(symbol, before, given, versionWith)
    : given;

  const added = newProblems(before, after);
  const syntaxErrors = added.length > 0 ? added : problemsIn(after);
  const unpaired = firstUnpairedToken(after.source, after.span);
  // Unpaired brackets show as syntax errors, unless the file's other errors hide them. An unpaired directive is never a
  // syntax error, since directives are blanked out before parsing.
  if (unpaired && (after.source.tree!.errors.length > 0 || unpairedDirective(after.source, after.span)))
    throw syntaxError(after, [{ line: after.source.lines.at(unpaired.offset), message: unpaired.problem }]);
  if (added.length > 0 && !allowSyntaxErrors) throw syntaxError(after, added, OVERRIDE_ADVICE);
  await checkSurroundings(symbol, before, after, syntaxErrors.length > 0 ? parse : undefined);
  checkNames(before, after);
  const warnings = warningsFor(symbol, extent, after);
  return { text: after.source.text, replaced: extent, span: after.span, syntaxErrors, warnings };
}

/** A component is its whole file, so there is no code around it to keep. The file keeps its line ends and its mark. */
async function replaceFile(
  before: CodeVersion,
  lines: readonly string[],
  parse: ParseText,
  allowSyntaxErrors: boolean,
): Promise<Replacement> {
  const { text: old } = before.source;
  const lineEnd = lineEndAt({ text: old, start: 0, end: 0 });
  const text = /^\uFEFF?/.exec(old)![0] + lines.join(lineEnd).replace(/^\uFEFF/, '') + lineEnd;
  const after = { source: await parse(text), span: { start: 0, end: text.length } };
  const syntaxErrors = addedProblems(before.source, after.source);
  if (syntaxErrors.length > 0 && !allowSyntaxErrors) throw syntaxError(after, syntaxErrors, OVERRIDE_ADVICE);
  return { text, replaced: before.span, span: after.span, syntaxErrors, warnings: [] };
}

/**
 * Ends new code with a semicolon or a line end, so that it does not run into what follows. Unchanged if neither helps.
 */
async function withSeparator(
  symbol: SymbolFact,
  before: CodeVersion,
  given: CodeVersion,
  versionWith: (inner: string, suffix?: string) => Promise<CodeVersion>,
): Promise<CodeVersion> {
  const { text, tree } = given.source;
  const { start, end } = given.span;
  const comment = commentAt(tree!, end - 1);
  const code = text.slice(start, Math.max(start, comment?.start ?? end)).trimEnd();
  const trailingComment = text.slice(start + code.length, end);
  const lineEnd = comment && comment.end > end ? lineEndAt({ text, start, end }) : '';
  const lacksSemicolon = !code.endsWith('\\') && declaredIn(given).some((each) => each.end > end);
  for (const semicolon of lacksSemicolon ? ['', ';'] : ['']) {
    const version = await versionWith(code + semicolon + trailingComment, lineEnd);
    if (!damageToSurroundings(symbol, before, version) && newProblems(before, version).length === 0) return version;
  }
  return given;
}

/** For each of the lines, which stand at the offset `start`, whether it begins inside a string. */
function beginInString(source: ParsedSource, start: number, lines: string[]): boolean[] {
  const roles = roleTreeOf(source)!;
  let offset = start;
  return lines.map((line, i) => {
    let node: SyntaxNode | undefined = i === 0 ? undefined : nodeAt(roles.tree, offset - 1);
    offset += line.length + 1;
    while (node && (roles.role(node.id) !== 'string' || source.language.editing?.ignoresIndentation?.(node)))
      node = node.parent;
    return node !== undefined;
  });
}

/** The errors in the new code that the old code did not have on the same line, and those that it causes elsewhere. */
function newProblems(before: CodeVersion, after: CodeVersion): SyntaxProblem[] {
  const keyOf = ({ source }: CodeVersion, { line, message }: SyntaxProblem): string =>
    `${message} ${lineOf(source, line).text}`;
  const oldKeys = problemsIn(before).map((problem) => keyOf(before, problem));
  const { added } = multisetDiff(oldKeys, problemsIn(after), (problem) => keyOf(after, problem));
  if (added.length > 0) return added;
  // Fixing a function can reveal errors elsewhere that its own error had hidden. They are not blamed on the new code.
  const wasBroken = before.source.tree!.errors.some(
    ({ start, end }) => start <= before.span.end && before.span.start <= end,
  );
  return wasBroken && !hasErrorAround(after) ? [] : addedProblems(before.source, after.source);
}

function problemsIn({ source, span }: CodeVersion): SyntaxProblem[] {
  return syntaxProblems(source).filter(({ offset }) => span.start <= offset && offset <= span.end);
}

function hasErrorAround({ source, span }: CodeVersion): boolean {
  return source.tree!.errors.some(({ start, end }) => start < span.start && span.start < end);
}

function syntaxError(
  { source, span }: CodeVersion,
  problems: Pick<SyntaxProblem, 'line' | 'message'>[],
  advice = '',
): PlumblineError {
  const firstLine = source.lines.at(span.start);
  const errors = problems
    .slice(0, MAX_PROBLEMS)
    .map(({ line, message }) => ({ line: Math.max(1, line - firstLine + 1), message }));
  return new PlumblineError(
    'SYNTAX_ERROR',
    `new_code has a syntax error at about its line ${errors[0]!.line}: ${errors[0]!.message}. Nothing was written.${advice}`,
    { details: { errors } },
  );
}

/**
 * Throws if the new code harms the code around it. `parse` is given if the new code has syntax errors, since the
 * parser's recovery may then spoil the rest of the tree. Code between paired brackets cannot affect what is outside
 * them, so a failed check is repeated with the contents of the brackets blanked out.
 */
async function checkSurroundings(
  symbol: SymbolFact,
  before: CodeVersion,
  after: CodeVersion,
  parse?: ParseText,
): Promise<void> {
  let fault = faultOf(symbol, before, after);
  if (fault && parse) {
    const source = await parse(blankSpans(after.source.text, bracketedSpans(after.source, after.span)));
    fault = faultOf(symbol, before, { source, span: after.span });
  }
  if (fault) throw new PlumblineError('SYNTAX_ERROR', fault);
}

function faultOf(symbol: SymbolFact, before: CodeVersion, after: CodeVersion): string | undefined {
  const harm = damageToSurroundings(symbol, before, after);
  if (harm) return `new_code would ${harm}. Nothing was written. Check its brackets, indentation and last line.`;
  return declaredIn(after).length > 0
    ? undefined
    : 'new_code declares nothing. Give the whole declaration, with its head and decorators, as extract_code does.';
}

function checkNames(before: CodeVersion, after: CodeVersion): void {
  const taken = redeclaredNeighbour(before, after);
  if (!taken) return;
  throw new PlumblineError(
    'CONFLICT',
    `new_code declares ${taken.qualifiedName}, which the file has already. Nothing was written. Replace each declaration in a call of its own.`,
  );
}

function declaredIn({ source, span }: CodeVersion): SymbolFact[] {
  return source.facts.symbols.filter(({ nameStart }) => span.start <= nameStart && nameStart < span.end);
}

function warningsFor(old: SymbolFact, { isBroken }: Extent, after: CodeVersion): string[] {
  const replacement = declaredIn(after).find(
    ({ name, qualifiedName }) => qualifiedName === old.qualifiedName || (isBroken && name === old.name),
  );
  if (!replacement)
    return [`${old.qualifiedName} is no longer declared here. rename_symbol changes a name everywhere.`];
  const beginsWithComment = commentAt(after.source.tree!, after.span.start) !== undefined;
  const lost = old.decorators?.filter((each) => !replacement.decorators?.includes(each)) ?? [];
  return [
    ...(isBroken ? ['The old code had a syntax error, so its end was told from its layout. Check the diff.'] : []),
    ...(old.doc && old.doc.end <= old.start && beginsWithComment
      ? ['The comment above a symbol is not part of it, so the old one still stands above the new one.']
      : []),
    ...(lost.length > 0 ? [`It is no longer decorated with ${lost.join(', ')}.`] : []),
    ...(old.exported && !replacement.exported ? ['It is no longer exported or public.'] : []),
  ];
}
