// Cuts XML at its elements: the statements of a MyBatis mapper, the beans and dependencies of a config file, and the
// messages of XLIFF, .NET and Android.
import type { Span } from '../../../syntax/symbols';
import { MOST_KEY_LEVELS, unescaped, withComments, type DocumentPassage } from './passage';

const TAG = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([\w:.-]+)(?=[\s/>])([^<>]*)>/g;
const NAMING_ATTRIBUTE = /\s(?:resname|id|name|key|tableName)=["']([^"']*)/;
const NAMING_CHILD = /^(artifactId|id|name|[\w]+-name)$/;
const MESSAGE = /^(trans-unit|unit|data|string|plurals|string-array)$/;
const MESSAGE_TEXT = /^(source|target|value|item)$/;
/** An element with more characters than this is cut at its children, unless an attribute names it. */
const LONGEST_ELEMENT = 600;

interface XmlElement extends Span {
  tag: string;
  /** The value of the attribute that names it. */
  name: string | undefined;
  content: Span;
  children: XmlElement[];
}

export function readXml(text: string): DocumentPassage[] {
  const unitsOf = (element: XmlElement): XmlElement[] => {
    const isWhole = element.name !== undefined || element.end - element.start <= LONGEST_ELEMENT;
    return isWhole || element.children.length === 0 ? [element] : element.children.flatMap(unitsOf);
  };
  const passages = elementsIn(text)
    .flatMap((root) => (root.children.length > 0 ? root.children.flatMap(unitsOf) : root))
    .map(({ tag, name, children, start, end }) => {
      const naming = children.find((child) => NAMING_CHILD.test(child.tag));
      return { kind: tag, name: name ?? (naming ? contentOf(text, naming) : ''), start, end };
    });
  return withComments(text, passages);
}

export function readXmlMessages(text: string): DocumentPassage[] {
  const below = (element: XmlElement, tags: RegExp): XmlElement[] =>
    element.children.flatMap((child) => (tags.test(child.tag) ? child : below(child, tags)));
  return elementsIn(text)
    .flatMap((root) => below(root, MESSAGE))
    .map((message) => {
      const parts = below(message, MESSAGE_TEXT);
      const shown = (parts.length > 0 ? parts : [message]).map((each) => unescaped(contentOf(text, each)));
      return { kind: 'message', name: message.name ?? '', shown, start: message.start, end: message.end };
    });
}

function contentOf(text: string, { content }: XmlElement): string {
  return text
    .slice(content.start, content.end)
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .trim();
}

/** Returns the outermost elements. One that is never closed ends with its start tag. */
function elementsIn(text: string): XmlElement[] {
  const roots: XmlElement[] = [];
  const open: XmlElement[] = [];
  for (const { 0: written, 1: slash, 2: tag, 3: attributes = '', index: start } of text.matchAll(TAG)) {
    const end = start + written.length;
    if (tag && !slash) {
      const name = NAMING_ATTRIBUTE.exec(attributes)?.[1];
      const element: XmlElement = { tag, name, start, end, content: { start: end, end }, children: [] };
      (open.at(-1)?.children ?? roots).push(element);
      if (!attributes.endsWith('/') && open.length < MOST_KEY_LEVELS) open.push(element);
    } else if (tag && open.at(-1)?.tag === tag) {
      const element = open.pop()!;
      [element.content.end, element.end] = [start, end];
    }
  }
  return roots;
}
