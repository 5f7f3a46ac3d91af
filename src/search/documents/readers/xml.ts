// Cuts XML at its elements: the statements of a MyBatis mapper, the beans and dependencies of a config file, and the
// messages of XLIFF, .NET and Android.
import { unescaped } from '../../../syntax/settings/keyed-value';
import { contentOf, elementsIn, type XmlElement } from '../../../syntax/settings/xml';
import { withComments, type DocumentPassage } from './passage';

const NAMING_ATTRIBUTE = /\s(?:resname|id|name|key|tableName)=["']([^"']*)/;
const NAMING_CHILD = /^(artifactId|id|name|[\w]+-name)$/;
const MESSAGE = /^(trans-unit|unit|data|string|plurals|string-array)$/;
const MESSAGE_TEXT = /^(source|target|value|item)$/;
/** An element with more characters than this is cut at its children, unless an attribute names it. */
const LONGEST_ELEMENT = 600;

export function readXml(text: string): DocumentPassage[] {
  const unitsOf = (element: XmlElement): XmlElement[] => {
    const isWhole = nameOf(element) !== undefined || element.end - element.start <= LONGEST_ELEMENT;
    return isWhole || element.children.length === 0 ? [element] : element.children.flatMap(unitsOf);
  };
  const passages = elementsIn(text)
    .flatMap((root) => (root.children.length > 0 ? root.children.flatMap(unitsOf) : root))
    .map((element) => {
      const { tag, children, start, end } = element;
      const naming = children.find((child) => NAMING_CHILD.test(child.tag));
      return { kind: tag, name: nameOf(element) ?? (naming ? contentOf(text, naming) : ''), start, end };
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
      return { kind: 'message', name: nameOf(message) ?? '', shown, start: message.start, end: message.end };
    });
}

/** The value of the attribute that names an element. */
function nameOf({ attributes }: XmlElement): string | undefined {
  return NAMING_ATTRIBUTE.exec(attributes)?.[1];
}
