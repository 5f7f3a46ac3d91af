// Reads the shorthand of a structural directive, such as `*ngFor="let item of items; index as i"`, by the grammar in
// "Structural directives" in Angular's guide.
import type { Word } from '../../../syntax/facts-builder';
import type { Span } from '../../../syntax/symbols';
import { endOfExpression, tokensOf, type Token } from './expression-syntax';

/** The key of the value that a variable takes if it names none. */
export const IMPLICIT = '$implicit';

interface Microsyntax {
  /** Each name is the whole input's, such as `ngForOf`, at the offset of the key that is written. */
  inputs: { name: Word; value: Span | undefined }[];
  variables: ContextVariable[];
}

/** A variable that takes one value of the context in which a template is shown. */
export interface ContextVariable {
  name: string;
  key: string;
}

/** `directive` is the attribute's name without its `*`, and `start` the offset of the code in its file. */
export function parseMicrosyntax(directive: Word, code: string, start: number): Microsyntax {
  return new MicrosyntaxParser(tokensOf(code, start)).parse(directive);
}

class MicrosyntaxParser {
  private readonly result: Microsyntax = { inputs: [], variables: [] };
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  parse(directive: Word): Microsyntax {
    this.readInput(directive);
    while (this.at < this.tokens.length) {
      const { kind, text, start } = this.tokens[this.at++]!;
      if (kind !== 'word') continue;
      if (text === 'let')
        this.result.variables.push({ name: this.next(), key: this.skip('=') ? this.next() : IMPLICIT });
      else if (!this.readAlias(text))
        this.readInput({ text: directive.text + text[0]!.toUpperCase() + text.slice(1), start });
    }
    return this.result;
  }

  private readInput(name: Word): void {
    this.skip(':');
    const first = this.at;
    if (!/^(let|as)$/.test(this.tokens[first]?.text ?? '')) this.at = endOfExpression(this.tokens, first);
    const last = this.at > first ? this.tokens[this.at - 1] : undefined;
    const value = last && { start: this.tokens[first]!.start, end: last.start + last.text.length };
    this.result.inputs.push({ name, value });
    this.readAlias(name.text);
  }

  private readAlias(key: string): boolean {
    const hasAlias = this.skip('as');
    if (hasAlias) this.result.variables.push({ name: this.next(), key });
    return hasAlias;
  }

  private skip(text: string): boolean {
    const isThere = this.tokens[this.at]?.text === text;
    if (isThere) this.at++;
    return isThere;
  }

  private next(): string {
    return this.tokens[this.at++]?.text ?? '';
  }
}
