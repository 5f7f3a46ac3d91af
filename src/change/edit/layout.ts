// Finds where a declaration ends by its indentation alone. That is a second witness beside the parser, whose error
// recovery can draw a range that is far too long or too short.
import type { ParsedSource } from '../../languages/read-source';
import type { SymbolFact } from '../../syntax/symbols';

export interface Layout {
  /** After the last of its code. */
  end: number;
  /** Whether the indentation leaves no doubt: it ends at a closing bracket of its own, or where a statement begins. */
  isClear: boolean;
}

export interface Line {
  number: number;
  /** The offset of its first character that is no space. */
  start: number;
  indent: number;
  /** Without the spaces around it. */
  text: string;
}

const TAB_WIDTH = 8;
/** Comments and directives often stand left of the code around them. */
const FREE_STANDING = /^(\/\/|#\s*(if|ifn?def|elif|else|endif|define|undef|include|pragma|(end)?region)\b)/;
const LABEL = /^\w+( \w+)?:\s*(\/\/.*)?$/;
/** Closing brackets and nothing else but a separator or a comment. */
const CLOSING = /^([})\]]+;?),?\s*(\/\/.*|\/\*(?:(?!\*\/).)*\*\/)?$/;
/** The rest of a head that takes several lines, as in `) {` or `}: Props) {`. */
const REST_OF_HEAD = /^([)\]>]|\}\s*[:),=>&|[\]]|where\b|throws\b)/;
const OPENS_BLOCK = /:\s*(#.*)?$/;
const STATEMENT = /^[\p{ID_Start}_@].*(?<!,)$/u;

/** `continues` says of an offset that its line goes on with the one before, wherever it begins, as inside a string. */
export function layoutOf(source: ParsedSource, symbol: SymbolFact, continues: (offset: number) => boolean): Layout {
  const { lines, language } = source;
  const { indent } = lineOf(source, symbol.lineStart);
  const head = lineOf(source, lines.at(symbol.nameStart));
  const following = linesAfter(source, lines.at(symbol.nameStart), continues);
  return language.editing?.hasIndentedBlocks
    ? indentedLayout(head, indent, following)
    : bracedLayout(head, indent, following);
}

export function lineOf({ lines, text }: ParsedSource, number: number): Line {
  const whole = text.slice(lines.startOf(number), lines.startOf(number + 1));
  const spaces = /^\s*/.exec(whole)![0];
  const indent = spaces.replace('\uFEFF', '').replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
  return { number, start: lines.startOf(number) + spaces.length, indent, text: whole.trim() };
}

/** Those that are not blank. One that continues the line before it counts as indented without limit. */
export function* linesAfter(
  source: ParsedSource,
  number: number,
  continues: (offset: number) => boolean = () => false,
): Generator<Line, undefined> {
  for (let each = number + 1; each <= source.lines.count; each++) {
    const line = lineOf(source, each);
    if (line.text !== '') yield continues(line.start) ? { ...line, indent: Infinity } : line;
  }
}

function indentedLayout(head: Line, indent: number, following: Iterable<Line>): Layout {
  let [last, isClear] = [head, true];
  let bodyIndent: number | undefined;
  for (const line of following) {
    if (line.text.startsWith('#') && line.indent < Infinity) continue;
    const isDeeper = line.indent > indent;
    const closesBracket = /^[)\]}]/.test(line.text) && line.number === last.number + 1;
    if (!isDeeper && !closesBracket) return { end: endOf(last), isClear: isClear && STATEMENT.test(line.text) };
    if (isDeeper && OPENS_BLOCK.test(last.text)) bodyIndent ??= line.indent;
    // A line that is not as deep as the body, or that stands apart where no body has begun, may be a neighbour's.
    if (isDeeper && (bodyIndent === undefined ? line.number > last.number + 1 : line.indent < bodyIndent))
      isClear = false;
    last = line;
  }
  return { end: endOf(last), isClear };
}

function bracedLayout(head: Line, indent: number, following: Iterable<Line>): Layout {
  let [last, hasBody] = [head, head.text.endsWith('{')];
  let closed: number | undefined;
  // A declaration that is complete on its line is not closed by a later bracket.
  if (/\{.*\};?$/.test(head.text) && head.text.split('{').length === head.text.split('}').length)
    return { end: endOf(head), isClear: false };
  for (const line of following) {
    if (FREE_STANDING.test(line.text) && line.indent < Infinity) continue;
    // What stands deeper after the closing bracket, or closes once more, may still belong to the declaration.
    if (closed !== undefined)
      return { end: closed, isClear: line.indent < indent || (line.indent === indent && !CLOSING.test(line.text)) };
    if (line.indent === indent) {
      const brackets = CLOSING.exec(line.text)?.[1];
      if (brackets && /[};]/.test(brackets)) closed = line.start + brackets.length;
      else if (!REST_OF_HEAD.test(line.text) && !LABEL.test(line.text) && (hasBody || !line.text.startsWith('{')))
        break;
    } else if (line.indent < indent) break;
    last = line;
    hasBody ||= line.text.endsWith('{');
  }
  return { end: closed ?? endOf(last), isClear: closed !== undefined };
}

function endOf({ start, text }: Line): number {
  return start + text.length;
}
