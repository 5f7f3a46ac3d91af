// Reads what a Handlebars or Mustache template prints raw and takes in. A section such as `{{#each}}` makes a value the
// context of the names inside it.
import { SELECTION, type Inclusion, type Template } from '../template';
import { PLAIN_TERM, TemplateBuilder } from './builder';

const TAG = /\{\{!--[^]*?(?:--\}\}|$)|\{\{~?([{&#^/>!]?)([^{}]*)\}\}/g;
const WORD = /"[^"]*"?|'[^']*'?|[^\s|()~]+/g;
const KEEPS_CONTEXT = /^(if|unless)$/;

export function parseHandlebars(text: string): Template {
  const builder = new TemplateBuilder();
  for (const { 1: sign, 2: code = '', index } of text.matchAll(TAG)) {
    const [head = '', ...words] = code.match(WORD) ?? [];
    if (sign === '{' || sign === '&') builder.print(valueOf(builder, head, words), index, true);
    else if (sign === '#') openSection(builder, head, words);
    else if (sign === '^') builder.open(head);
    else if (sign === '/') builder.close(head);
    else if (sign === '>') readPartial(builder, head, words, index);
  }
  return builder.template;
}

/** A name with words after it is a helper, and they are its arguments. */
function valueOf(builder: TemplateBuilder, name: string, words: readonly string[] = []): number {
  if (words.length > 0) {
    const inputs = words.map((word) => valueOf(builder, word));
    return builder.add({ op: 'helper', kind: 'filter', name, offset: -1, inputs });
  }
  if (/^["'\d]/.test(name)) return PLAIN_TERM;
  const keys = name.split(/[./]/).filter((key) => !/^(this|@root|)$/.test(key));
  const isOwn = builder.isLocal(SELECTION) && !/^(\.\.|@root)/.test(name) && !builder.isLocal(keys[0] ?? '');
  const root = isOwn ? SELECTION : keys.shift();
  if (root === undefined) return PLAIN_TERM;
  return keys.reduce(
    (object, key) => builder.add({ op: 'member', object, receiver: '', name: key, offset: -1, access: 'read' }),
    builder.name({ name: root, offset: -1 }),
  );
}

/** Mustache's `{{#books}}` loops as `{{#each books}}` does. */
function openSection(builder: TemplateBuilder, head: string, [subject, as, alias]: string[]): void {
  const value = valueOf(builder, subject ?? head);
  builder.open(head);
  if (KEEPS_CONTEXT.test(head) || (subject !== undefined && !/^(each|with)$/.test(head))) return;
  const context = head === 'with' ? value : builder.add({ op: 'element', collection: value });
  builder.bind(SELECTION, context);
  if (as === 'as' && alias) builder.bind(alias, context);
}

function readPartial(builder: TemplateBuilder, name: string, words: readonly string[], offset: number): void {
  const given = words.flatMap((word): Inclusion['locals'] => {
    const [key = '', value] = word.split('=', 2);
    return value ? [[key, valueOf(builder, value)]] : [];
  });
  builder.include(builder.add({ op: 'text', parts: [name.replace(/["']/g, '')] }), offset, given);
}
