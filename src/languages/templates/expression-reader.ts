// Reads the part of an expression that the engines share: operands with members, calls and subscripts, and the
// operators between them. Precedence is ignored, since only the names and the values that are passed on matter. Any
// tokens are accepted, and each is read once.
import { PLAIN_TERM, UNKNOWN_TERM, type TemplateBuilder } from './builder';
import type { Token, Tokens } from './tokens';

/** What an operator yields: one of its operands, the operands joined, or a value of its own. */
export type OperatorResult = 'either' | 'joined' | 'plain';

export interface Argument {
  keyword: string | undefined;
  value: number;
  /** The argument's first token. */
  token: Token;
}

const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);
const CONSTANT = /^([Tt]rue|[Ff]alse|[Nn]one|null)$/;
/** What is nested deeper is read as if it were not nested, so that no template can overflow the stack. */
const MAX_DEPTH = 40;

export abstract class ExpressionReader {
  private depth = 0;

  constructor(
    protected readonly builder: TemplateBuilder,
    readonly tokens: Tokens,
  ) {}

  /** Moves past an operator between two operands, if one is next. */
  protected abstract acceptOperator(): OperatorResult | undefined;

  /** Reads at least one token, and returns the term of the value. */
  expression(): number {
    const operands = [this.operand()];
    const results = new Set<OperatorResult>();
    for (let result = this.acceptOperator(); result; result = this.acceptOperator()) {
      results.add(result);
      operands.push(this.operand());
    }
    if (results.has('either') || results.size === 0) return this.builder.union(operands);
    return results.has('plain') ? UNKNOWN_TERM : this.builder.concatenation(operands);
  }

  /** Reads expressions up to a closing bracket, or to the end. */
  argumentsUntil(closer?: string): Argument[] {
    const { tokens } = this;
    if (this.depth >= MAX_DEPTH) return [];
    this.depth++;
    const list: Argument[] = [];
    while (!tokens.isDone && !(closer && tokens.accept(closer))) {
      if (tokens.accept(',', ':')) continue;
      const keyword = tokens.acceptKeyword();
      list.push({ keyword, token: tokens.peek(), value: this.expression() });
    }
    this.depth--;
    return list;
  }

  operand(): number {
    while (this.tokens.accept('not', '!', '-', '+', '*'));
    let value = this.primary();
    for (let next = this.suffix(value); next !== undefined; next = this.suffix(value)) value = next;
    return value;
  }

  protected primary(): number {
    const { builder, tokens } = this;
    const { kind, text, offset } = tokens.next();
    if (kind === 'string') return builder.add({ op: 'text', parts: [text] });
    if (kind === 'name') return CONSTANT.test(text) ? PLAIN_TERM : builder.name({ name: text, offset });
    if (!CLOSERS.has(text)) return PLAIN_TERM;
    const items = this.argumentsUntil(CLOSERS.get(text));
    return text === '(' && items.length === 1 ? items[0]!.value : UNKNOWN_TERM;
  }

  /** Reads one member access, call or subscript of a value, if one is next. */
  protected suffix(value: number): number | undefined {
    const { tokens } = this;
    if (tokens.accept('.', '?.')) return this.member(value, tokens.next());
    if (tokens.accept('(')) return this.call(value);
    if (!tokens.accept('[')) return undefined;
    // `owner['name']` is the same as `owner.name` in every engine.
    const key = tokens.is(']', 1) && /^(string|number)$/.test(tokens.peek().kind) ? tokens.next() : undefined;
    const isSlice = this.argumentsUntil(']').length > 1 || tokens.is(':', -2) || tokens.is(':', -3);
    if (key) return this.member(value, key);
    return isSlice ? value : this.builder.add({ op: 'index', collection: value, position: -1 });
  }

  protected member(object: number, { kind, text: name, offset }: Token): number {
    if (kind === 'number') return this.builder.add({ op: 'index', collection: object, position: Number(name) });
    if (kind !== 'name' && kind !== 'string') return UNKNOWN_TERM;
    const { builder, tokens } = this;
    const receiver = tokens.is('.', -2) || tokens.is('?.', -2) ? tokens.peek(-3).text : '';
    return builder.add({ op: 'member', object, receiver, name, offset, access: tokens.is('(') ? 'called' : 'read' });
  }

  /** Reads a call whose `(` has been read. */
  protected call(callee: number): number {
    return this.callWith(callee, this.argumentsUntil(')'));
  }

  protected callWith(callee: number, given: readonly Argument[]): number {
    return this.builder.add({
      op: 'call',
      callee,
      ...(given.length > 0 && { inputs: given.map(({ value }) => value) }),
    });
  }
}
