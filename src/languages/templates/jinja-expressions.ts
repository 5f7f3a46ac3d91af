// Reads the expressions of Jinja and of Django's template language: filters, tests and links on top of what all share.
//
// See `parser.py` and `filters.py` of Jinja 3.1.
import { PLAIN_TERM } from './builder';
import { ExpressionReader, type Argument, type OperatorResult } from './expression-reader';
import type { HelperKind } from '../template';
import type { Token } from './tokens';

/** The built-in filters that return one item of their input, and those that return some of its items. */
const PICKS_ITEM = /^(first|last|random|min|max)$/;
const KEEPS_ITEMS = /^(dictsort(reversed)?|list|reverse|sort|unique|(select|reject)(attr)?)$/;
const FALLS_BACK = /^(default|default_if_none|d)$/;
/** The built-in filters whose first argument names a member of each item, as in `books|dictsort:"title"`. */
const TAKES_MEMBER = /^(dictsort(reversed)?|(select|reject)attr|groupby)$/;
/** Flask and Starlette call it `url_for`, and Django's docs register `reverse` with Jinja as `url`. */
const MAKES_URL = /^(url_for|url)$/;

export class JinjaExpressionReader extends ExpressionReader {
  helper(kind: HelperKind, { text: name, offset }: Token): number {
    return this.builder.add({ op: 'helper', kind, name, offset });
  }

  /** Records a link if the argument is a route's name that is written out. */
  link(argument: Argument | undefined): void {
    if (!argument) return;
    for (const [routeName, ...rest] of this.builder.textsOf(argument.value))
      if (routeName && rest.length === 0)
        this.builder.template.links.push({ routeName, offset: argument.token.offset });
  }

  /** Reads a filter whose `|` has been read, and returns the term of its result. */
  filter(input: number): number {
    const { builder, tokens } = this;
    const token = tokens.next();
    if (token.kind !== 'name') return input;
    const result = this.helper('filter', token);
    const given = this.filterArguments();
    const [first] = given;
    builder.term(result).inputs = [input, ...given.map(({ value }) => value)];
    const key = given.find(({ keyword }) => keyword === 'attribute') ?? (TAKES_MEMBER.test(token.text) && first);
    const item = (): number => builder.add({ op: 'element', collection: input });
    if (key && key.token.kind === 'string') this.member(item(), key.token);
    if (PICKS_ITEM.test(token.text)) return item();
    // Django's `slice` takes a string such as ":2". Jinja's takes a number, and makes a list of lists.
    if (KEEPS_ITEMS.test(token.text) || (token.text === 'slice' && first?.token.kind === 'string')) return input;
    if (first && FALLS_BACK.test(token.text)) return builder.union([input, first.value]);
    return first && token.text === 'add' ? builder.concatenation([input, first.value]) : result;
  }

  protected override acceptOperator(): OperatorResult | undefined {
    const { tokens } = this;
    if (tokens.accept('or', 'and', 'if', 'else')) return 'either';
    if (tokens.accept('~', '+')) return 'joined';
    if (tokens.is('not') && tokens.is('in', 1)) tokens.next();
    return tokens.accept('in', '==', '!=', '<', '>', '<=', '>=', '-', '*', '/', '%') ? 'plain' : undefined;
  }

  protected override suffix(value: number): number | undefined {
    const { tokens } = this;
    if (tokens.accept('|')) return this.filter(value);
    if (!tokens.accept('is')) return super.suffix(value);
    tokens.accept('not');
    // In Django `is` compares two values, so a name with a member is no test.
    if (tokens.peek().kind === 'name' && !tokens.is('.', 1)) this.helper('test', tokens.next());
    return PLAIN_TERM;
  }

  protected override call(callee: number): number {
    const given = this.argumentsUntil(')');
    const term = this.builder.term(callee);
    if ((term.op === 'variable' || term.op === 'member') && MAKES_URL.test(term.name)) this.link(given[0]);
    return this.callWith(callee, given);
  }

  /** Jinja has `|cut(" ")`, and Django `|cut:" "`, whose one argument takes no filters of its own. */
  private filterArguments(): Argument[] {
    const { tokens } = this;
    if (tokens.accept('(')) return this.argumentsUntil(')');
    if (tokens.peek(1).isSpaced || !tokens.accept(':')) return [];
    const token = tokens.peek();
    let value = this.primary();
    while (tokens.accept('.')) value = this.member(value, tokens.next());
    return [{ keyword: undefined, token, value }];
  }
}
