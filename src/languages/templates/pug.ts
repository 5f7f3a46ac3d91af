// Reads what a Pug template prints raw and takes in, line by line. A name that a line binds is visible in the lines
// that are indented below it.
import type { Template } from '../template';
import { PLAIN_TERM, TemplateBuilder } from './builder';
import { readScriptExpression, readScriptStatements } from './script-expressions';

const LOOP = /^(?:each|for) +(\w+)(?: *, *\w+)? +(?:in|of) (.*)/;
const INCLUSION = /^(?:include|extends) +(\S+)/;
const MIXIN = /^mixin +[\w-]+\(([^()]*)/;
const CONDITION = /^(if|else|unless|while|case|when)\b/;
/** `!{code}` in text, and `!= code` directly after a tag or an attribute's name. */
const RAW_OUTPUT = /(?<!\\)!\{([^{}]*)\}|(?:^|(?<=[\w)]))!=(?!=)(.*)/g;

export function parsePug(text: string): Template {
  const builder = new TemplateBuilder();
  /** The indentation of each open scope, and that of the comment that is being skipped. */
  const open: number[] = [];
  let comment = Infinity;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const code = line.trimStart();
    const indent = line.length - code.length;
    if (code === '' || indent > comment) continue;
    comment = code.startsWith('//') ? indent : Infinity;
    for (; (open.at(-1) ?? -1) >= indent; open.pop()) builder.close('block');
    const bound = comment === Infinity ? readLine(builder, code, index + indent) : [];
    if (bound.length === 0) continue;
    open.push(indent);
    builder.open('block');
    for (const [name, value] of bound) builder.bind(name, value);
  }
  return builder.template;
}

/** Returns the names that the line binds for its block. */
function readLine(builder: TemplateBuilder, code: string, offset: number): [string, number][] {
  const [loop, mixin, inclusion] = [LOOP.exec(code), MIXIN.exec(code), INCLUSION.exec(code)];
  if (loop)
    return [[loop[1]!, builder.add({ op: 'element', collection: readScriptExpression(builder, loop[2]!, offset) })]];
  if (mixin) return Array.from(mixin[1]!.matchAll(/\w+/g), ([name]) => [name, PLAIN_TERM]);
  if (inclusion) builder.include(builder.add({ op: 'text', parts: [inclusion[1]!] }), offset);
  else if (code.startsWith('-')) readScriptStatements(builder, code, offset);
  else if (!CONDITION.test(code))
    for (const { 1: interpolated, 2: buffered = '' } of code.matchAll(RAW_OUTPUT))
      builder.print(readScriptExpression(builder, interpolated ?? buffered, offset), offset, true);
  return [];
}
