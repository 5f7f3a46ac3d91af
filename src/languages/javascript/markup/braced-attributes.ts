// Reads the attributes of markup that puts code between braces: `title="Page {number}"`, `{title}` and `{...rest}`.
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { HtmlAttribute } from '../../markup/parse';
import type { MarkupAttribute, MarkupElement } from './model';
import type { RegionList } from './regions';

const NAME_ALONE = /^(\s*)([\p{ID_Start}_$][\p{ID_Continue}$]*)\s*$/u;
const SPREAD = /^\s*\.\.\./;
const NO_NAME = { text: '', start: -1 };

/** A tag names a component if it begins with a capital or has a dot. */
export function componentFinder({ text, start }: Word): MarkupElement['findComponent'] {
  const [name = ''] = text.split('.');
  return /^\p{Lu}|\./u.test(text) ? ({ facts }) => ({ name, lookUp: facts.name({ text: name, start }) }) : undefined;
}

export class BracedAttributes {
  constructor(private readonly regions: RegionList) {}

  /** `readOther` reads code that stands alone, and is neither a name nor a spread. */
  read(attribute: HtmlAttribute, readOther?: (code: Span) => Region | undefined): MarkupAttribute {
    const { name, value: [code] = [] } = attribute;
    if (name.text !== '' || !code) return { role: 'prop', name, value: this.valueOf(attribute) };
    const text = this.regions.textOf(code);
    const spread = SPREAD.exec(text)?.[0];
    if (spread)
      return { role: 'spread', name: NO_NAME, value: this.expression({ ...code, start: code.start + spread.length }) };
    const [, space = '', variable] = NAME_ALONE.exec(text) ?? [];
    if (variable === undefined) {
      const region = readOther?.(code);
      return { role: 'other', name: NO_NAME, value: region ? [region] : [] };
    }
    this.respellShorthand(variable, code.start + space.length, code);
    return { role: 'prop', name: { text: variable, start: code.start + space.length }, value: this.expression(code) };
  }

  /** Reads an attribute, which is no prop if `reserved` matches its name. */
  readExcept(reserved: RegExp, attribute: HtmlAttribute): MarkupAttribute {
    const read = this.read(attribute, (code) => this.regions.add('expression', code));
    return reserved.test(attribute.name.text) ? { ...read, role: 'other' } : read;
  }

  valueOf({ value = [] }: HtmlAttribute): MarkupAttribute['value'] {
    return value.flatMap((piece) =>
      piece.kind === 'code' ? this.expression(piece) : [{ text: this.regions.textOf(piece), start: piece.start }],
    );
  }

  /** `{title}` is short for `title={title}`, and is spelt out if only one of the two is renamed. */
  private respellShorthand(name: string, offset: number, { start, end }: Span): void {
    this.regions.respell(offset, {
      start: start - 1,
      end: end + 1,
      write: (newName, { prop, variable }) =>
        prop && variable ? `{${newName}}` : prop ? `${newName}={${name}}` : `${name}={${newName}}`,
    });
  }

  private expression(code: Span): MarkupAttribute['value'] {
    const region = this.regions.add('expression', code);
    return region ? [region] : [];
  }
}
