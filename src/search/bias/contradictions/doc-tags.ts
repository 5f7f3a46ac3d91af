// Reads what a doc comment says of a function's parameters, result and errors. It knows the tags of JSDoc, Javadoc and
// Doxygen, C#'s XML, Sphinx's fields, the sections of Google's and NumPy's docstrings, and the lists of rustdoc.
import type { CommentLine } from '../comment-lines';

export interface DocTag {
  kind: 'parameter' | 'result' | 'error';
  /** The parameter's name, or the error's. It is empty for a result. */
  name: string;
  /** The type that the tag gives, if any. */
  type: string;
  /** The rest of the tag, with the lines that continue it. */
  text: string;
  line: number;
}

type Kind = DocTag['kind'];

const TYPE = String.raw`(?:\{(?<type>(?:[^{}]|\{[^{}]*\})*)\}\s*)?`;
const TAGS: [Kind, RegExp][] = [
  ['parameter', new RegExp(String.raw`^[@\\](?:param|arg|argument)(?:\[[a-z, ]+\])?\s+${TYPE}\[?(?<name>[\w$.*]+)`)],
  ['parameter', /^:(?:param|parameter|arg|argument)\s+(?:(?<type>[^:]*[^:\s])\s)?\\?(?<name>[\w*\\]+):/],
  ['parameter', /^<param name="(?<name>\w+)"\s*>/],
  ['result', new RegExp(String.raw`^[@\\]returns?\b:?\s*${TYPE}`)],
  ['result', /^:returns?:|^<returns>/],
  ['result', /^:rtype:\s*(?<type>.*)/],
  ['error', /^[@\\](?:throws?|exception)\s+\{?(?:\w+\.)*(?<name>[A-Z]\w+)\}?/],
  ['error', /^:raises?:?\s+(?:\w+\.)*(?<name>[A-Z]\w+)/],
  ['error', /^<exception cref="(?:\w+\.)*(?<name>\w+)"\s*>/],
];
const HEADINGS: [Kind, RegExp][] = [
  ['parameter', /^(# )?(Args|Arguments|Parameters|Params):?$/],
  ['result', /^Returns?:?$/],
  ['error', /^Raises:?$/],
];
/** How an entry starts in a section of each kind: `name (int): text`, `name : int`, or a list's item with the name as code. */
const ENTRIES: Record<Kind, RegExp> = {
  parameter: /^(?:[*-] `(?<listed>\w+)`|(?<name>[\w*]+)(?: ?\((?<type>[^()]*)\))? ?:(?!\S))/,
  result: /^(?:(?<type>[\w.[\], |]+):(?!\S))?/,
  error: /^(?:\w+\.)*(?<name>[A-Z]\w+)(?::|$)/,
};
const UNDERLINE = /^-{3,}$/;
const ANY_TAG = /^([@\\:<]\w|# )/;

export function docTagsOf(lines: readonly CommentLine[]): DocTag[] {
  const tags: DocTag[] = [];
  let section: Section | undefined;
  let open: DocTag | undefined;
  for (const [at, { text, indent, line }] of lines.entries()) {
    if (text === '' || UNDERLINE.test(text)) continue;
    const isUnderlined = UNDERLINE.test(lines[at + 1]?.text ?? '');
    const heading = HEADINGS.find(([, pattern]) => pattern.test(text))?.[0];
    if (heading || isUnderlined || ANY_TAG.test(text) || (section && indent < section.leastIndent))
      section = open = undefined;
    if (heading)
      section = {
        kind: heading,
        isUnderlined,
        leastIndent: isUnderlined || text.startsWith('#') ? indent : indent + 1,
      };
    if (heading || isUnderlined) continue;
    const tag = section ? entryOf(section, text, indent) : taggedOf(text);
    if (tag) tags.push((open = { ...tag, line }));
    else if (open) open.text += ` ${text}`;
  }
  return tags;
}

interface Section {
  kind: Kind;
  isUnderlined: boolean;
  /** A line that is indented less ends the section. */
  leastIndent: number;
  /** The indent of the first entry. A line that is indented more continues an entry. */
  entryIndent?: number;
}

function taggedOf(text: string): Omit<DocTag, 'line'> | undefined {
  const [kind, pattern] = TAGS.find(([, each]) => each.test(text)) ?? [];
  return kind && pattern && tagOf(kind, pattern, text);
}

function entryOf(section: Section, text: string, indent: number): Omit<DocTag, 'line'> | undefined {
  const isFirst = section.entryIndent === undefined;
  section.entryIndent ??= indent;
  if (indent !== section.entryIndent || (section.kind === 'result' && !isFirst)) return undefined;
  const tag = tagOf(section.kind, ENTRIES[section.kind], text);
  // NumPy puts only the type on an entry's first line, and the text below it.
  return tag && section.isUnderlined ? { ...tag, type: tag.text, text: '' } : tag;
}

function tagOf(kind: Kind, pattern: RegExp, text: string): Omit<DocTag, 'line'> | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const { name, listed, type = '' } = match.groups ?? {};
  return { kind, name: name ?? listed ?? '', type: type.trim(), text: text.slice(match[0].length).trim() };
}
