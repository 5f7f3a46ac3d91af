// Splits an attribute of a Vue template into the parts of a directive: `v-name:argument.modifier="value"`.
import type { Word } from '../../../syntax/facts-builder';
import type { Span } from '../../../syntax/symbols';
import { valueSpanOf, type HtmlAttribute } from '../../markup/parse';

export interface Directive {
  /** The name without `v-`. It is empty for a plain attribute, whose own name is then the argument. */
  name: string;
  /** All that stands before the `=`. */
  written: Word;
  argument?: Word;
  /** The expression in `:[key]`. */
  dynamicArgument?: Span;
  value: Span | undefined;
}

const SHORTHANDS: Readonly<Record<string, string>> = { ':': 'bind', '.': 'bind', '@': 'on', '#': 'slot' };
const DIRECTIVE = /^(v-([^:.]+):?|[:.@#])(\[.*\]|[^.]*)/;

export function directiveOf(attribute: HtmlAttribute): Directive {
  const { name: written } = attribute;
  const value = valueSpanOf(attribute);
  // Vue 2 declares the variables of a slot's content in an attribute of its own.
  if (written.text === 'slot-scope') return { name: 'slot', written, value };
  const [, prefix, long, argument = ''] = DIRECTIVE.exec(written.text) ?? [];
  if (prefix === undefined) return { name: '', written, argument: written, value };
  const [name, start] = [long ?? SHORTHANDS[prefix]!, written.start + prefix.length];
  if (argument.startsWith('['))
    return { name, written, dynamicArgument: { start: start + 1, end: start + argument.length - 1 }, value };
  return { name, written, ...(argument && { argument: { text: argument, start } }), value };
}
