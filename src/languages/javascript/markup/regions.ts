// Collects the regions of a file whose code is JavaScript or TypeScript, each with what makes a program of it.
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { Respelling } from '../../respellings';

/** A closing bracket is put on a line of its own, since the region may end in a comment. */
const FORMS = {
  script: { before: '', after: '' },
  expression: { before: '(', after: '\n)', parentType: 'parenthesized_expression' },
  statements: { before: '', after: '', parentType: 'statement_block' },
  /** Names or patterns, with commas between them. */
  parameters: { before: '(', after: '\n) => {}', parentType: 'formal_parameters' },
  /** `name = value`. */
  declaration: { before: 'const ', after: '\n;', parentType: 'lexical_declaration' },
  typeParameters: { before: 'function f<', after: '\n>() {}', parentType: 'type_parameters' },
} as const;

export type RegionForm = keyof typeof FORMS;

/** The character references that an attribute needs for operators and quotes. A doubled `&` has to stay one token. */
const CHARACTER_REFERENCE = /&amp;&amp;|&(?:amp|lt|gt|quot);=?/g;
const CHARACTERS: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"' };

export class RegionList {
  readonly all: Region[] = [];
  readonly respellings = new Map<number, Respelling>();

  constructor(readonly text: string) {}

  /** Undefined for a span that holds only white space. `rewrite` must keep the length of the text. */
  add(form: RegionForm, span: Span | undefined, rewrite?: (code: string) => string): Region | undefined {
    const code = span ? this.text.slice(span.start, span.end) : '';
    // An expression that is only a comment, as in `{/* note */}`, is none.
    if (!span || (form === 'script' ? code.trim() === '' : holdsNoCode(code))) return undefined;
    const region = { start: span.start, end: span.end, text: rewrite?.(code) ?? code, ...FORMS[form] };
    this.all.push(region);
    return region;
  }

  /** Notes how a rename has to write the name whose site is at an offset. */
  respell(offset: number, respelling: Respelling): void {
    this.respellings.set(offset, respelling);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}

export function holdsNoCode(code: string): boolean {
  return code.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, '').trim() === '';
}

/** Decodes `&lt;` and the like, and pads each with spaces to its length. */
export function withCharactersDecoded(code: string): string {
  return code.replace(CHARACTER_REFERENCE, (found) =>
    found.replace(/&(\w+);/g, (_, name: string) => CHARACTERS[name]!).padEnd(found.length),
  );
}
