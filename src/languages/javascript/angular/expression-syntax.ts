// Reads the syntax of Angular's expressions ("Expression Syntax" in Angular's guide), as far as it differs from
// TypeScript's: it has pipes, and few of JavaScript's words are reserved in it.
import type { Word } from '../../../syntax/facts-builder';
import { wordSet } from '../../word-lists';

export interface Token extends Word {
  /** A `literal` is a number, a string, or the text of a template string, whose substitutions count as brackets. */
  kind: 'word' | 'literal' | 'open' | 'close' | 'operator';
}

/** A string that is not closed runs to the end, so that it is scanned only once. */
const TOKEN =
  /\/\/.*|(?<word>[\p{ID_Start}_$][\p{ID_Continue}$]*)|(?<literal>\.?\d[\w.]*|'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?)|\|\||\?\?|\?\.(?!\d)|=>|\S/gu;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)?/y;
/** A `/` begins a regular expression only where an operand is due. */
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/[\\\n]){1,200}\/\w*/y;

/** The words that are plain names in a template, as in `(click)="delete(item)"`, but not in TypeScript. */
const RESERVED_IN_TYPESCRIPT = wordSet(`
async await break case catch class const continue debugger default delete do enum export extends finally for function
import new return super switch throw try while with yield`);

/** `start` is the offset of the code in its file. Comments are left out. */
export function tokensOf(code: string, start = 0): Token[] {
  const tokens: Token[] = [];
  const brackets: string[] = [];
  const pattern = new RegExp(TOKEN);
  const readOn = (rest: RegExp, from: number): string => {
    rest.lastIndex = from;
    if (rest.test(code)) pattern.lastIndex = rest.lastIndex;
    return code.slice(from, pattern.lastIndex);
  };
  for (let match = pattern.exec(code); match; match = pattern.exec(code)) {
    const { 0: text, index, groups } = match;
    const add = (kind: Token['kind'], whole = text): number => tokens.push({ kind, text: whole, start: start + index });
    if (groups!.word || groups!.literal) add(groups!.word ? 'word' : 'literal');
    else if ('([{'.includes(text)) add('open', brackets[brackets.push(text) - 1]);
    else if (text === '`' || ')]}'.includes(text)) {
      const isInTemplate = text === '`' || brackets.pop() === '${';
      if (text !== '`') add('close');
      if (!isInTemplate) continue;
      const literal = text + readOn(TEMPLATE_TEXT, index + 1);
      if (literal.endsWith('${')) add('open', brackets[brackets.push('${') - 1]);
      else if (text === '`') add('literal', literal);
      else tokens.at(-1)!.text = literal;
    } else if (text === '/' && !endsOperand(tokens.at(-1))) add('literal', readOn(REGULAR_EXPRESSION, index));
    else if (!text.startsWith('//')) add('operator');
  }
  return tokens;
}

/**
 * Rewrites an expression into TypeScript of the same length. The colon before each argument of a pipe becomes a bar, so
 * `day | date: 'short'` is parsed as one chain. `pipes.ts` tells the two apart again by the file's own text.
 */
export function asTypeScript(code: string): string {
  const colons = new Colons();
  let result = '';
  for (const token of tokensOf(code)) {
    const isReserved = token.kind === 'word' && RESERVED_IN_TYPESCRIPT.has(token.text);
    const replacement = colons.roleOf(token) === 'argument' ? '|' : isReserved ? '_'.repeat(token.text.length) : '';
    if (replacement) result += code.slice(result.length, token.start) + replacement;
  }
  return result + code.slice(result.length);
}

/**
 * The index after the last token of the expression that begins at `first`. Nothing need mark its end, as in
 * `ready else spinner`: it ends where a token cannot continue it.
 */
export function endOfExpression(tokens: readonly Token[], first: number): number {
  let depth = 0;
  for (let at = first; at < tokens.length; at++) {
    const { kind, text } = tokens[at]!;
    const isNewOperand =
      kind === 'word' && !/^(in|instanceof)$/.test(text) && at > first && endsOperand(tokens[at - 1], tokens[at - 2]);
    if (depth === 0 && (isNewOperand || text === ';' || text === ',' || kind === 'close')) return at;
    depth += kind === 'open' ? 1 : kind === 'close' ? -1 : 0;
  }
  return tokens.length;
}

/** A `!` ends an operand only as the assertion in `user!`. */
function endsOperand(token: Token | undefined, before?: Token): boolean {
  if (token?.text === '!') return endsOperand(before);
  if (token?.kind === 'word') return before?.text === '.' || !/^(typeof|void|in|instanceof)$/.test(token.text);
  return token?.kind === 'literal' || token?.kind === 'close';
}

/** Tells the colons of pipes from those of conditions and object literals. It has to be given each token in turn. */
class Colons {
  /** What is still open, innermost last: brackets, each `?` that awaits its colon, and each pipe. */
  private readonly open: string[] = [];

  roleOf({ kind, text }: Token): 'argument' | undefined {
    const { open } = this;
    if (kind === 'close' || text === ',' || text === ';') while (open.at(-1) === '|' || open.at(-1) === '?') open.pop();
    if (kind === 'close') open.pop();
    else if (kind === 'open' || text === '?' || (text === '|' && open.at(-1) !== '|')) open.push(text);
    else if (text === ':' && open.at(-1) === '|') return 'argument';
    else if (text === ':' && open.at(-1) === '?') open.pop();
    return undefined;
  }
}
