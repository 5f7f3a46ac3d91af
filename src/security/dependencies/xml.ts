// Parses the XML of manifests and settings, and finds elements in it.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { truncate, UnreadableFileError } from './entry';

/** Returns the root element, which must have this name. */
export function parseXmlRoot(text: string, name: string): XmlElement {
  try {
    // Maven accepts HTML's entities, as in a developer's name, so undefined ones are ignored. None is ever fetched.
    const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    if (root?.name !== name) throw new UnreadableFileError(`has no <${name}> element`);
    return root;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.split(' (line ', 1)[0]!;
    throw new UnreadableFileError(`is not valid XML at line ${error.line}: ${truncate(cause)}`, error.line);
  }
}

export function childrenOf(holder: XmlElement): XmlElement[] {
  return holder.children.filter((each) => each instanceof XmlElement);
}

export function elementsAt(holder: XmlElement, ...names: string[]): XmlElement[] {
  const [name, ...rest] = names;
  if (name === undefined) return [holder];
  return childrenOf(holder).flatMap((each) => (each.name === name ? elementsAt(each, ...rest) : []));
}

export function textAt(holder: XmlElement, ...names: string[]): string {
  return elementsAt(holder, ...names)[0]?.text.trim() ?? '';
}
