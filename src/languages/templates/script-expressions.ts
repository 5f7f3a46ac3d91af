// Reads the JavaScript in a Pug or EJS template, as far as it names values and binds variables.
import type { Inclusion } from '../template';
import { PLAIN_TERM, type TemplateBuilder } from './builder';
import { ExpressionReader, type OperatorResult } from './expression-reader';
import { Tokens } from './tokens';

const INTERPOLATION = /\$\{([^{}]*)\}/g;

export function readScriptExpression(builder: TemplateBuilder, code: string, offset: number): number {
  if (!code.trimStart().startsWith('`')) return new ScriptReader(builder, new Tokens(code, offset)).expression();
  const parts = Array.from(code.matchAll(INTERPOLATION), ({ 1: part = '' }) => new Tokens(part, offset));
  return builder.madeFrom(parts.map((tokens) => new ScriptReader(builder, tokens).expression()));
}

/** Binds the variables that statements declare or loop with. Blocks are not followed, so each lasts to the file's end. */
export function readScriptStatements(builder: TemplateBuilder, code: string, offset: number): void {
  const reader = new ScriptReader(builder, new Tokens(code, offset));
  while (!reader.tokens.isDone) reader.statement();
}

class ScriptReader extends ExpressionReader {
  statement(): void {
    const { builder, tokens } = this;
    if (tokens.accept('const', 'let', 'var')) {
      const { text: name } = tokens.next();
      const isLoop = tokens.accept('of', 'in');
      const value = isLoop || tokens.accept('=') ? this.expression() : PLAIN_TERM;
      builder.bind(name, isLoop ? builder.add({ op: 'element', collection: value }) : value);
    } else if (tokens.peek().kind === 'name' && tokens.is('.', 1)) this.operand();
    else tokens.next();
  }

  protected override acceptOperator(): OperatorResult | undefined {
    const { tokens } = this;
    if (tokens.accept('+')) return 'joined';
    if (!tokens.accept('?', '||', '&&', ':')) return undefined;
    tokens.accept('?');
    return 'either';
  }

  protected override primary(): number {
    const { tokens } = this;
    // Both engines also offer the whole context as `locals`.
    if (tokens.is('locals') && tokens.is('.', 1)) tokens.accept(tokens.next().text, '.');
    // Only an inclusion at the start of the code is read, so that they cannot nest without limit.
    const isInclusion = tokens.is('include') && tokens.is('(', 1) && tokens.peek(-1).kind === 'end';
    return isInclusion ? this.inclusion() : super.primary();
  }

  /** In `items.forEach(item => {` the callback's parameter is an item. */
  protected override call(callee: number): number {
    const { builder, tokens } = this;
    const term = builder.term(callee);
    if (term.op !== 'member' || !/^(forEach|map)$/.test(term.name)) return super.call(callee);
    while (tokens.accept('function', '('));
    builder.bind(tokens.next().text, builder.add({ op: 'element', collection: term.object }));
    return PLAIN_TERM;
  }

  /** Reads EJS's `include('row', { item: item })`. */
  private inclusion(): number {
    const { builder, tokens } = this;
    const { offset } = tokens.next();
    tokens.next();
    const name = builder.add({ op: 'text', parts: [tokens.peek().kind === 'string' ? tokens.next().text : null] });
    const given: Inclusion['locals'] = [];
    while (tokens.accept(',') && (tokens.accept('{') || given.length > 0) && tokens.peek().kind !== 'sign') {
      const key = tokens.next();
      given.push([key.text, tokens.accept(':') ? this.expression() : builder.name({ name: key.text, offset })]);
    }
    builder.include(name, offset, given);
    return PLAIN_TERM;
  }
}
