// Reads Thymeleaf's standard expressions, and the Spring Expression Language inside `${...}` and `*{...}`.
//
// See the package `standard.expression` in the source of Thymeleaf 3.1.
import { PLAIN_TERM, UNKNOWN_TERM, type TemplateBuilder } from './builder';
import { ExpressionReader, type OperatorResult } from './expression-reader';
import { SELECTION, type TextParts } from '../template';
import { closingQuote, Tokens } from './tokens';

/** Some code of a template, with the offset at which it begins. */
export interface CodeAt {
  text: string;
  offset: number;
}

/** A simple expression such as `${owner.name}`, or else the text between two of them, whose `sign` is empty. */
interface Piece extends CodeAt {
  sign: string;
}

/** Simple expressions nest, as in `@{/a(id=${id})}`. Each level scans its text again, so their depth is limited. */
const MAX_NESTING = 6;
const COMPARISONS = ['==', '!=', '<', '>', '<=', '>=', 'eq', 'ne', 'lt', 'gt', 'le', 'ge', 'instanceof', 'matches'];

export class StandardExpressionReader {
  private nesting = 0;

  /** `method` is that of the request which a link in this attribute makes. */
  constructor(
    private readonly builder: TemplateBuilder,
    private readonly method = 'GET',
  ) {}

  /** Returns the term of the value. That is one of the simple expressions, whatever stands between them. */
  read(code: CodeAt): number {
    if (this.nesting >= MAX_NESTING) return UNKNOWN_TERM;
    this.nesting++;
    const values = piecesOf(code).flatMap((piece) => (piece.sign === '' ? [] : this.readSimple(piece)));
    this.nesting--;
    return values.length > 0 ? this.builder.union(values) : PLAIN_TERM;
  }

  /** Reads `template :: selector (arguments)`. The arguments that have a name are variables of the fragment. */
  readFragment(code: CodeAt): void {
    const [head, list] = splitAtArguments(code);
    const given = list ? this.readAssignments(list) : [];
    if (list) this.readQuotedFields(list);
    const [name = ''] = head.text.split('::', 1);
    const parts = this.textOf({ text: name, offset: head.offset });
    if (parts.length === 0 || parts[0] === 'this') return;
    const offset = head.offset + name.length - name.trimStart().length;
    this.builder.include(this.builder.add({ op: 'text', parts }), offset, given);
  }

  /** Reads `a=${x}, b=${y}`. With `bind`, each name is visible to the assignments after it. */
  readAssignments(code: CodeAt, bind = false): [string, number][] {
    return splitOutsideBrackets(code, ',').flatMap((each) => {
      const name = /^([\p{ID_Continue}]+)\s*=(?!=)/u.exec(each.text.trimStart())?.[1];
      const value = this.read(each);
      if (name !== undefined && bind) this.builder.bind(name, value);
      return name === undefined ? [] : [[name, value] as [string, number]];
    });
  }

  /** In a form, a string may name a field: in `#fields.hasErrors('name')`, or for a fragment with `*{__${field}__}`. */
  private readQuotedFields({ text, offset }: CodeAt): void {
    const { builder } = this;
    if (!builder.isLocal(SELECTION)) return;
    const object = builder.name({ name: SELECTION, offset: -1 });
    for (const { 1: name = '', index } of text.matchAll(/'([a-z]\w*)'/g))
      builder.add({ op: 'member', object, receiver: '', name, offset: offset + index + 1, access: 'quoted' });
  }

  private readSimple(piece: Piece): number {
    if (piece.sign === '$' || piece.sign === '*') return this.readVariable(piece);
    if (piece.sign === '~') this.readFragment(piece);
    else if (piece.sign === '@') this.readLink(piece);
    // A message holds its arguments as they are.
    else return this.builder.add({ op: 'plain', inputs: [this.read(piece)] });
    return PLAIN_TERM;
  }

  /** What `__${name}__` yields is put into the expression before that is read, so it is replaced by an unknown name. */
  private readVariable({ sign, text, offset }: Piece): number {
    if (text.includes('#fields.')) this.readQuotedFields({ text, offset });
    const pieces = piecesOf({ text, offset });
    if (pieces.length > 1) this.read({ text, offset });
    const code = pieces.map((piece) => (piece.sign === '' ? piece.text : '_'.repeat(piece.text.length + 3))).join('');
    // `${{total}}` converts its value to a string.
    const tokens = new Tokens(code.replace(/^\{/, ' '), offset);
    return new SpringExpressionReader(this.builder, tokens, sign === '*').argumentsUntil()[0]?.value ?? UNKNOWN_TERM;
  }

  private readLink(piece: Piece): void {
    const [head, list] = splitAtArguments(piece);
    if (list) this.read(list);
    // A variable of the path, as in `@{/owners/{id}(id=${id})}`, is a computed piece.
    const path = this.textOf(head).flatMap((part) => part?.split(/(\{\w+\})/) ?? [null]);
    const parts = path.filter((part) => part !== '').map((part) => (part?.startsWith('{') ? null : part));
    if (parts.length > 0) this.builder.template.links.push({ path: parts, method: this.method, offset: piece.offset });
  }

  /** The string that literals and simple expressions make, without the signs that join them. */
  private textOf(code: CodeAt): TextParts {
    this.read(code);
    const pieces = piecesOf(code).map(({ sign, text }) => (sign === '' ? text.replace(/__|['|+\s]/g, '') : null));
    return pieces.filter((piece) => piece !== '');
  }
}

class SpringExpressionReader extends ExpressionReader {
  /** With `isOnSelection`, a bare name is a member of the `th:object`. */
  constructor(
    builder: TemplateBuilder,
    tokens: Tokens,
    private readonly isOnSelection: boolean,
  ) {
    super(builder, tokens);
  }

  protected override acceptOperator(): OperatorResult | undefined {
    const { tokens } = this;
    if (tokens.accept('?', ':', '?:')) return 'either';
    if (tokens.accept('+')) return 'joined';
    return tokens.accept('and', 'or', '&&', '||', '-', '*', '/', '%', ...COMPARISONS) ? 'plain' : undefined;
  }

  protected override primary(): number {
    const { builder, tokens } = this;
    const selection = (): number => builder.name({ name: SELECTION, offset: -1 });
    // `#lists` is one of Thymeleaf's own objects, and `@clock` a bean.
    if (tokens.accept('#')) return tokens.next().text === 'object' ? selection() : PLAIN_TERM;
    if (tokens.accept('@', 'new')) return (tokens.next(), UNKNOWN_TERM);
    if (tokens.is('T') && tokens.is('(', 1)) {
      while (!tokens.isDone && tokens.next().text !== ')');
      return UNKNOWN_TERM;
    }
    const isMember =
      this.isOnSelection && tokens.peek().kind === 'name' && !/^(true|false|null)$/.test(tokens.peek().text);
    return isMember ? this.member(selection(), tokens.next()) : super.primary();
  }
}

/** Splits code at a sign that is in no bracket and no string. */
export function splitOutsideBrackets({ text, offset }: CodeAt, sign: string): CodeAt[] {
  const parts: CodeAt[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === sign) {
      parts.push({ text: text.slice(start, at), offset: offset + start });
      start = at + 1;
    } else at = endOfGroup(text, at);
  }
  return [...parts, { text: text.slice(start), offset: offset + start }];
}

function splitAtArguments(code: CodeAt): [head: CodeAt, list?: CodeAt] {
  const head = splitOutsideBrackets(code, '(')[0]!;
  const start = head.text.length;
  if (start === code.text.length) return [head];
  return [head, { text: code.text.slice(start + 1, endOfGroup(code.text, start)), offset: code.offset + start + 1 }];
}

function piecesOf({ text, offset }: CodeAt): Piece[] {
  const pieces: Piece[] = [];
  const opening = /[$*#@~]\{/g;
  let start = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfGroup(text, match.index + 1);
    pieces.push(
      { sign: '', text: text.slice(start, match.index), offset: offset + start },
      { sign: text[match.index]!, text: text.slice(match.index + 2, end), offset: offset + match.index + 2 },
    );
    start = opening.lastIndex = end + 1;
  }
  return [...pieces, { sign: '', text: text.slice(start), offset: offset + start }];
}

/** The offset at which the string or the bracket that begins here ends. Any other character ends where it is. */
function endOfGroup(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === "'") at = closingQuote(text, at);
    else if ('({['.includes(text[at]!)) depth++;
    else if (')}]'.includes(text[at]!)) depth--;
    if (depth <= 0) return at;
  }
  return text.length;
}
