// Reads the decorator by which a class is one of Angular's, and finds the templates that are written in it.
import type { Word } from '../../../syntax/facts-builder';
import type { EmbeddedRegions } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { SyntaxNode } from '../../../syntax/tree';
import { decoratorsOf, keyText, unwrapped } from '../state';
import { ANGULAR_CORE_MODULE, importsPackage, nameInAngular } from './imported-names';
import type { Template } from './template-model';
import { readHostBinding, readTemplate } from './template-reader';

export interface Metadata {
  kind: 'Component' | 'Directive' | 'Pipe' | 'NgModule';
  options: Map<string, SyntaxNode>;
  /** False if a spread or a variable may add further options. */
  isComplete: boolean;
}

/** A template, or a binding of the host, with the string that holds it. */
interface InlineTemplate extends Template {
  host: SyntaxNode;
}

const KINDS = ['Component', 'Directive', 'Pipe', 'NgModule'] as const;
const CLASS_TYPES = new Set(['class_declaration', 'abstract_class_declaration', 'class']);

export function metadataOf(declaration: SyntaxNode): Metadata | undefined {
  for (const [call] of decoratorsOf(declaration).map(({ children }) => children)) {
    const kind = KINDS.find((each) => each === nameInAngular(call?.field('function')));
    if (!kind) continue;
    const [given] = call!.field('arguments')?.children ?? [];
    const isComplete = !given || (unwrapped(given).type === 'object' && !unwrapped(given).has('spread_element'));
    return { kind, options: entriesOf(given), isComplete };
  }
  return undefined;
}

export function inlineTemplatesOf({ options }: Metadata): InlineTemplate[] {
  const [template, bindings] = [options.get('template'), options.get('host')];
  const inline =
    template && wordOf(template) ? [{ ...readTemplate(template.tree.text, contentOf(template)), host: template }] : [];
  for (const [name, host] of entriesOf(bindings))
    if (wordOf(host))
      inline.push({ ...readHostBinding(host.tree.text, { text: name, start: host.start }, contentOf(host)), host });
  return inline;
}

/** The code in the decorators of a file. Each piece becomes a substitution of its string. */
export function regionsInDecorators(root: SyntaxNode): EmbeddedRegions[] {
  if (!root.tree.text.includes(ANGULAR_CORE_MODULE) || !importsPackage(root, ANGULAR_CORE_MODULE)) return [];
  const templates = root
    .descendants()
    .filter(({ type, typeClass }) => CLASS_TYPES.has(type) && typeClass === 'named')
    .flatMap((declaration) => metadataOf(declaration) ?? [])
    .flatMap(inlineTemplatesOf);
  return templates.map(({ host, regions, errors }) => ({
    host,
    textType: 'string_fragment',
    regions: regions.map((region) => ({ ...region, parentType: 'template_substitution' })),
    errors,
  }));
}

/** The values of an object literal by their keys. A shorthand is its own value. */
export function entriesOf(node: SyntaxNode | undefined): Map<string, SyntaxNode> {
  const object = node && unwrapped(node);
  const entries = new Map<string, SyntaxNode>();
  for (const part of object?.type === 'object' ? object.children : []) {
    const [key, value] = [part.field('key'), part.field('value')];
    if (key && value) entries.set(keyText(key), unwrapped(value));
    else if (part.type === 'shorthand_property_identifier') entries.set(part.text, part);
  }
  return entries;
}

/** The contents of a string that has no substitution of its own. */
export function wordOf(node: SyntaxNode | undefined): Word | undefined {
  if (node?.type !== 'string' && node?.type !== 'template_string') return undefined;
  return node.children.some((part) => part.has('${'))
    ? undefined
    : { text: node.text.slice(1, -1), start: node.start + 1 };
}

function contentOf({ start, end }: SyntaxNode): Span {
  return { start: start + 1, end: end - 1 };
}
