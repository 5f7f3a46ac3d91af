// Finds the `th:` attributes and the inlined expressions of a Thymeleaf template. A name that an attribute binds is
// visible in its element, so the elements are followed as far as their tags are balanced.
//
// See the packages `standard.processor` and `templateparser.reader` in the source of Thymeleaf 3.1.
import { PLAIN_TERM, TemplateBuilder, UNKNOWN_TERM } from './builder';
import { SELECTION, THYMELEAF_SUFFIX, type Template } from '../template';
import { TextSearch } from './text-search';
import { splitOutsideBrackets, StandardExpressionReader, type CodeAt } from './thymeleaf-expressions';

interface Attribute extends CodeAt {
  name: string;
}

const PREFIX = /^(th:|data-th-|layout:|data-layout-)/;
/** The attributes that bind names, in the order in which they are read. All others come after them. */
const BINDING_ORDER = ['fragment', 'each', 'object', 'with'];
const INSERTS_FRAGMENT = /^(insert|replace|include|decorate)$/;
const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** A parser-level comment, a plain comment, a tag, or an inlined expression. A prototype-only comment is evaluated. */
const CONSTRUCT = /<!--\/\*(?!\/)|<!--(?!\/\*)|<\/?[A-Za-z][\w:-]*|\[[[(](?=[$*#@~|'])/g;
const CLOSERS: Readonly<Record<string, string>> = { '<!--/*': '*/-->', '<!--': '-->', '[[': ']]', '[(': ')]' };
const ATTRIBUTE = /[\s/]*(?:([^\s/<>=]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|([^\s>]*)))?)?/dy;

export function parseThymeleaf(text: string): Template {
  const builder = new TemplateBuilder();
  const search = new TextSearch(text);
  const construct = new RegExp(CONSTRUCT);
  for (let match = construct.exec(text); match; match = construct.exec(text)) {
    const [opener, start] = [match[0], construct.lastIndex];
    const end = opener in CLOSERS ? search.next(CLOSERS[opener]!, start) : undefined;
    if (end === undefined) construct.lastIndex = readTag(builder, text, opener, start);
    if (end === undefined || end < 0) continue;
    construct.lastIndex = end;
    if (opener.startsWith('<')) builder.template.comments.push({ start, end });
    else {
      const value = new StandardExpressionReader(builder).read({ text: text.slice(start, end), offset: start });
      if (opener === '[(') builder.print(value, start, true);
    }
  }
  const inclusions = builder.template.inclusions.map((each) => ({ ...each, suffix: THYMELEAF_SUFFIX }));
  return { ...builder.template, syntax: 'thymeleaf', inclusions };
}

/** Reads a tag whose name ends at `start`, and returns the offset at which its attributes end. */
function readTag(builder: TemplateBuilder, text: string, opener: string, start: number): number {
  const element = opener.replace(/^<\/?/, '').toLowerCase();
  if (opener.startsWith('</')) {
    builder.close(element);
    return start;
  }
  const { attributes, end } = attributesFrom(text, start);
  const own = attributes.flatMap((each) => (PREFIX.test(each.name) ? { ...each, name: withoutPrefix(each.name) } : []));
  const rank = ({ name }: Attribute): number => BINDING_ORDER.indexOf(name) + 1 || Infinity;
  const method = attributes.find(({ name }) => withoutPrefix(name) === 'method')?.text ?? 'GET';
  builder.open(element);
  for (const attribute of own.sort((a, b) => rank(a) - rank(b) || 0)) readAttribute(builder, attribute, method);
  if (VOID_ELEMENT.test(element) || text[end - 1] === '/') builder.close(element);
  return end;
}

function attributesFrom(text: string, start: number): { attributes: Attribute[]; end: number } {
  const attributes: Attribute[] = [];
  ATTRIBUTE.lastIndex = start;
  for (let match = ATTRIBUTE.exec(text); match?.[1] !== undefined; match = ATTRIBUTE.exec(text)) {
    const [offset, end] = match.indices!.slice(2).find(Boolean) ?? [0, 0];
    attributes.push({ name: match[1].toLowerCase(), text: text.slice(offset, end), offset });
  }
  return { attributes, end: ATTRIBUTE.lastIndex };
}

function withoutPrefix(name: string): string {
  return name.replace(PREFIX, '');
}

/** `formMethod` is the element's `method`, which applies to its `action`. */
function readAttribute(builder: TemplateBuilder, attribute: Attribute, formMethod: string): void {
  const { name, text } = attribute;
  const reader = new StandardExpressionReader(builder, methodOf(name, formMethod));
  if (name === 'each') readLoop(builder, attribute);
  else if (name === 'with') reader.readAssignments(attribute, true);
  else if (name === 'object') builder.bind(SELECTION, reader.read(attribute));
  else if (name === 'fragment') for (const each of wordsIn(text).slice(1)) builder.bind(each, UNKNOWN_TERM);
  else if (INSERTS_FRAGMENT.test(name) && !text.trimStart().match(/^[~$]\{/)) reader.readFragment(attribute);
  else {
    const value = reader.read(attribute);
    const term = builder.term(value);
    if (name === 'utext') builder.print(value, attribute.offset, true);
    if (name === 'field' && term.op === 'member') term.access = 'bound';
  }
}

function methodOf(attribute: string, formMethod: string): string {
  if (attribute === 'action') return /^\w+$/.test(formMethod) ? formMethod.toUpperCase() : 'ANY';
  return attribute === 'href' || attribute === 'src' ? 'GET' : 'ANY';
}

/** Reads `pet, status : ${pets}`. Without a second name, the loop's status is called `petStat`. */
function readLoop(builder: TemplateBuilder, attribute: Attribute): void {
  const [item = '', status = `${item}Stat`] = wordsIn(splitOutsideBrackets(attribute, ':')[0]!.text);
  const collection = new StandardExpressionReader(builder).read(attribute);
  builder.bind(item, builder.add({ op: 'element', collection }));
  builder.bind(status, PLAIN_TERM);
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{ID_Continue}-]+/gu) ?? [];
}
