// Reads the CSS selectors by which directives choose their elements, and tests elements against them. They have tags,
// attributes, classes and `:not()`, but no combinators ("Component selectors" in Angular's guide).
import type { Word } from '../syntax/facts-builder';

/** An element as a selector sees it. An attribute whose value is computed has an empty one. */
export interface SelectableElement {
  tag: string;
  attributes: [name: string, value: string][];
}

/** One of the alternatives that commas separate. */
export interface Selector {
  tag: string | undefined;
  /** An empty value stands for any. Each name has its offset in the text of the selectors. */
  attributes: { name: Word; value: string }[];
  classes: string[];
  exclusions: Selector[];
}

const PART =
  /:not\(|[),]|\[(?<attribute>[-.\w*\\$]+)(?:=["']?(?<value>[^[\]"']*)["']?)?\]|(?<mark>[.#]?)(?<word>[-\w]+)/g;

export function parseSelectors(text: string): Selector[] {
  const selectors = [emptySelector()];
  let current = selectors[0]!;
  for (const { 0: part, index, groups } of text.matchAll(PART)) {
    const { attribute, value = '', mark, word = '' } = groups!;
    if (part === ',') selectors.push((current = emptySelector()));
    else if (part === ':not(') selectors.at(-1)!.exclusions.push((current = emptySelector()));
    else if (part === ')') current = selectors.at(-1)!;
    else if (attribute)
      current.attributes.push({ name: { text: attribute.replaceAll('\\', ''), start: index + 1 }, value });
    else if (mark === '#') current.attributes.push({ name: { text: 'id', start: index }, value: word });
    else if (mark === '.') current.classes.push(word);
    else current.tag = word;
  }
  return selectors;
}

export function matchesSelector(element: SelectableElement, selector: Selector): boolean {
  const hasAttribute = (name: string, wanted: string): boolean =>
    element.attributes.some(
      ([given, value]) => given === name && ['', value.toLowerCase()].includes(wanted.toLowerCase()),
    );
  return (
    (selector.tag ?? element.tag) === element.tag &&
    selector.attributes.every(({ name, value }) => hasAttribute(name.text, value)) &&
    selector.classes.every((name) => classesOf(element).includes(name)) &&
    !selector.exclusions.some((each) => matchesSelector(element, each))
  );
}

/** The key under which a selector is indexed. Each element that it matches has it among its `keysOfElement`. */
export function keyOfSelector({ tag, attributes: [attribute], classes: [name] }: Selector): string {
  return attribute ? keyOfAttribute(attribute.name.text) : name ? keyOfAttribute('class') : (tag ?? '*');
}

export function keyOfAttribute(name: string): string {
  return `[${name}]`;
}

export function keysOfElement({ tag, attributes }: SelectableElement): string[] {
  return ['*', tag, ...attributes.map(([name]) => keyOfAttribute(name))];
}

function classesOf({ attributes }: SelectableElement): string[] {
  return attributes.flatMap(([name, value]) => (name === 'class' ? value.split(/\s+/) : []));
}

function emptySelector(): Selector {
  return { tag: undefined, attributes: [], classes: [], exclusions: [] };
}
