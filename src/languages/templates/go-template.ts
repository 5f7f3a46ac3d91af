// Reads what a template of Go's `html/template` prints. That package escapes everything, unless a function that the
// application registers, by custom `safeHTML` or the like, marks it as safe. See `go doc text/template`.
import { SELECTION, type Template } from '../template';
import { PLAIN_TERM, TemplateBuilder } from './builder';

const RAW_NAME = '(?:safe|raw|no[eE]scape|unescaped?)(?:HTML|Html|JS)?';
/** Matches a use of such a function on a field or a variable, which no other engine writes with a leading dot. */
export const GO_PRINTS_RAW = new RegExp(
  `\\{\\{[^{}]{0,200}\\b(?:safe(?:HTML|JS)\\b|${RAW_NAME} +[.$])|\\{\\{-? *[.$][^{}]{0,200}\\| *${RAW_NAME}\\b`,
);

const MARKS_SAFE = new RegExp(`^${RAW_NAME}$`);
const ACTION = /\{\{-?\s*(\/\*[^]*?(?:\*\/|$)|(?:[^{}]|\}(?!\}))*)/g;
const TOKEN = /"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|:=|[()|]|[\w.$]+/g;
const OPENS = /^(if|with|range|define|block)$/;
/** The functions that go by other names in other engines. By custom, `t` translates a text and fills its blanks. */
const SYNONYMS = new Map(
  Object.entries({
    print: 'concat',
    printf: 'format',
    t: 'format',
    or: 'concat',
    html: 'force_escape',
    js: 'escapejs',
  }),
);
const MAX_TOKENS = 200;

export function parseGoTemplate(text: string): Template {
  const builder = new TemplateBuilder();
  for (const { 1: code = '', index } of text.matchAll(ACTION)) {
    const tokens = code.startsWith('/*') ? [] : (code.match(TOKEN) ?? []).slice(0, MAX_TOKENS);
    const keyword = tokens[0] ?? 'else';
    if (keyword === 'end') builder.close('');
    else if (OPENS.test(keyword)) openBlock(builder, keyword, tokens.slice(1));
    else if (tokens.includes(':=')) builder.bind(keyword, pipelineOf(builder, tokens.slice(2)));
    else if (keyword !== 'else' && keyword !== 'template') builder.print(pipelineOf(builder, tokens), index);
  }
  return builder.template;
}

/** `with` and `range` make a value the dot. A named template is taken to be given the whole context. */
function openBlock(builder: TemplateBuilder, keyword: string, tokens: string[]): void {
  const declares = tokens.indexOf(':=');
  const value = pipelineOf(builder, tokens.slice(declares + 1));
  const dot = keyword === 'range' ? builder.add({ op: 'element', collection: value }) : value;
  builder.open('');
  if (declares > 0) builder.bind(tokens[declares - 1]!, dot);
  if (keyword === 'range' || keyword === 'with') builder.bind(SELECTION, dot);
}

/** Consumes the tokens up to a closing parenthesis. Each command's result is the last argument of the next. */
function pipelineOf(builder: TemplateBuilder, tokens: string[]): number {
  let piped: number[] = [];
  for (let token: string | undefined = '|'; token === '|';) {
    const called = /^[a-z]/i.test(tokens[0] ?? '') ? tokens.shift() : undefined;
    const operands: number[] = [];
    while ((token = tokens.shift()) !== undefined && token !== '|' && token !== ')')
      operands.push(token === '(' ? pipelineOf(builder, tokens) : valueOf(builder, token));
    const name = called && (MARKS_SAFE.test(called) ? 'safe' : (SYNONYMS.get(called) ?? called));
    const inputs = [...operands, ...piped];
    piped = [
      name ? builder.add({ op: 'helper', kind: 'filter', name, offset: -1, inputs }) : (inputs[0] ?? PLAIN_TERM),
    ];
  }
  return piped[0]!;
}

/** Reads `.Book.Title`, `$.Book` or `$book.Title`. */
function valueOf(builder: TemplateBuilder, token: string): number {
  if (!/^[.$]/.test(token)) return PLAIN_TERM;
  const [head = '', ...rest] = token.split('.');
  const keys = rest.filter(Boolean);
  const isContext = head === '$' || (head === '' && !builder.isLocal(SELECTION));
  const root = isContext ? (keys.shift() ?? '*') : head || SELECTION;
  return keys.reduce(
    (object, name) => builder.add({ op: 'member', object, receiver: '', name, offset: -1, access: 'read' }),
    isContext ? builder.add({ op: 'variable', name: root, offset: -1 }) : builder.name({ name: root, offset: -1 }),
  );
}
