// Reads the elements of XML. It accepts any text, and expands no entity.
import type { Span } from '../symbols';
import { MOST_KEY_LEVELS } from './keyed-value';

export interface XmlElement extends Span {
  tag: string;
  /** The text between the tag's name and its end. */
  attributes: string;
  content: Span;
  children: XmlElement[];
}

const TAG = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([\w:.-]+)(?=[\s/>])((?:[^<>"]|"[^<"]*")*)>/g;
const ATTRIBUTE = /\s([\w:.-]+)\s?=\s?(?:"([^"]*)"?|'([^']*)'?)/g;

export function attributesOf({ attributes }: XmlElement): Map<string, string> {
  return new Map(Array.from(attributes.matchAll(ATTRIBUTE), (match) => [match[1]!, match[2] ?? match[3]!]));
}

/** The elements, each followed by all that are inside it. */
export function withDescendants(elements: readonly XmlElement[]): XmlElement[] {
  return elements.flatMap((element) => [element, ...withDescendants(element.children)]);
}

export function contentOf(text: string, { content }: XmlElement): string {
  return text
    .slice(content.start, content.end)
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .trim();
}

/** Returns the outermost elements. One that is never closed ends with its start tag. */
export function elementsIn(text: string): XmlElement[] {
  const roots: XmlElement[] = [];
  const open: XmlElement[] = [];
  for (const { 0: written, 1: slash, 2: tag, 3: attributes = '', index: start } of text.matchAll(TAG)) {
    const end = start + written.length;
    if (tag && !slash) {
      const element: XmlElement = { tag, attributes, start, end, content: { start: end, end }, children: [] };
      (open.at(-1)?.children ?? roots).push(element);
      if (!attributes.endsWith('/') && open.length < MOST_KEY_LEVELS) open.push(element);
    } else if (tag && open.at(-1)?.tag === tag) {
      const element = open.pop()!;
      [element.content.end, element.end] = [start, end];
    }
  }
  return roots;
}
