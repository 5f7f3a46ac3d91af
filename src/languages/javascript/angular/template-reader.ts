// Reads an Angular template, or a binding of a directive's host, into the model of `template-model.ts`.
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { attributeNamed, parseHtml, valueSpanOf } from '../../markup/parse';
import type { HtmlAttribute, HtmlBlock, HtmlElement, HtmlNode } from '../../markup/parse';
import { RegionList, withCharactersDecoded } from '../markup/regions';
import { asTypeScript } from './expression-syntax';
import { IMPLICIT, parseMicrosyntax } from './microsyntax';
import { TEMPLATE_TAG } from './template-model';
import type { Template, TemplateBinding, TemplateBlock, TemplateElement, TemplateNode } from './template-model';
import { interpolationsIn, parametersOf, TEXT_SYNTAX } from './text-syntax';

/** The mark before a name, such as `[(` or `on-`, and the name. A `/` in `[class.w-1/2]` splits off the part with `]`. */
const ATTRIBUTE = /^(\[\(|[[(*#]|(?:bindon|bind|on|ref|let)-|)(.*?)(\)\]|[\])]|)$/;
const ROLES: Readonly<Record<string, TemplateBinding['role']>> = {
  '[': 'input',
  'bind-': 'input',
  '(': 'output',
  'on-': 'output',
  '[(': 'twoWay',
  'bindon-': 'twoWay',
};
const NATIVE_NAME = /^((attr|class|style|animate)\.|@)/;
const LOOP_VARIABLES = ['$index', '$first', '$last', '$even', '$odd', '$count'];

/** `span` is where the template lies in the text of its file. */
export function readTemplate(text: string, span: Span): Template {
  const isRawText = (element: HtmlElement): boolean => attributeNamed(element, 'ngNonBindable') !== undefined;
  const { nodes, errors } = parseHtml(text.slice(0, span.end), { textSyntax: TEXT_SYNTAX, isRawText }, span.start);
  const reader = new TemplateReader(text);
  return { nodes: reader.readAll(nodes), regions: reader.regions.all, errors };
}

/** Reads one entry of `host`, such as `'(click)': 'toggle()'`, as an element without a name. */
export function readHostBinding(text: string, name: Word, value: Span): Template {
  const reader = new TemplateReader(text);
  const attributes = /^[[(]/.test(name.text) ? [{ name, value: [{ kind: 'text' as const, ...value }] }] : [];
  const host: HtmlElement = { kind: 'element', ...value, name: { ...name, text: '' }, attributes, children: [] };
  return { nodes: reader.readAll([host]), regions: reader.regions.all, errors: [] };
}

class TemplateReader {
  readonly regions: RegionList;

  constructor(text: string) {
    this.regions = new RegionList(text);
  }

  readAll(nodes: readonly HtmlNode[]): TemplateNode[] {
    return nodes.flatMap((node) => {
      if (node.kind === 'element') return this.readElement(node);
      if (node.kind === 'block') return this.readBlock(node);
      return node.kind === 'code' ? this.readCode(node) : [];
    });
  }

  private readCode({ start, end }: Span): TemplateNode {
    const [head, name] = /^@let\s+([\w$]+)\s*=/.exec(this.regions.textOf({ start, end })) ?? [];
    if (head && name) return { kind: 'code', name, region: this.add({ start: start + head.length, end: end - 1 }) };
    return { kind: 'code', region: this.add({ start: start + 2, end: end - 2 }) };
  }

  private readBlock({ head, children }: HtmlBlock): TemplateBlock {
    const text = this.regions.textOf(head);
    const block: TemplateBlock = { kind: 'block', subject: undefined, variables: [], children: [] };
    const name = /^@(\w+)/.exec(text)?.[1];
    if (!name && text.length > 1)
      block.subject = this.add({ start: head.start + 1, end: head.start + text.indexOf(',') });
    for (const [position, parameter] of (name ? parametersOf(text, head.start) : []).entries()) {
      if (name === 'for') this.readLoopParameter(block, parameter);
      else if (name === 'defer')
        block.children.push({ kind: 'code', region: this.addAfter(/^\s*(\w+\s+)?when\s/, parameter) });
      else if (position === 0 && name !== 'placeholder' && name !== 'loading') block.subject = this.add(parameter);
      else this.declare(block, /^\s*as\s+([\w$]+)/g, parameter, 'subject');
    }
    if (name === 'for')
      block.variables.push(...LOOP_VARIABLES.map((each) => ({ name: each, takes: 'position' as const })));
    block.children = [...block.children, ...this.readAll(children)];
    return block;
  }

  /** Reads `item of items`, `track item.id` or `let i = $index, last = $last`. */
  private readLoopParameter(block: TemplateBlock, parameter: Span): void {
    if (!block.subject) {
      this.declare(block, /^\s*([\w$]+)/g, parameter, 'item');
      block.subject = this.addAfter(/^\s*[\w$]+\s+of\s/, parameter);
    } else if (/^\s*let\s/.test(this.regions.textOf(parameter))) {
      this.declare(block, /(?<![\w$])([\w$]+)\s*=/g, parameter, 'position');
    } else block.children.push({ kind: 'code', region: this.addAfter(/^\s*track\b/, parameter) });
  }

  private declare(block: TemplateBlock, names: RegExp, span: Span, takes: 'subject' | 'item' | 'position'): void {
    for (const [, name] of this.regions.textOf(span).matchAll(names)) block.variables.push({ name: name!, takes });
  }

  private readElement({ name, attributes, children }: HtmlElement): TemplateElement {
    // A namespace, as in `svg:circle`, plays no part in selectors.
    const element = emptyElement({ text: name.text.slice(name.text.indexOf(':') + 1), start: name.start });
    const wrapper = { ...emptyElement({ text: TEMPLATE_TAG, start: name.start }), children: [element] };
    for (const attribute of attributes) this.readAttribute(attribute, element, wrapper);
    element.children = this.readAll(children);
    return wrapper.bindings.length > 0 ? wrapper : element;
  }

  private readAttribute(attribute: HtmlAttribute, element: TemplateElement, wrapper: TemplateElement): void {
    const [, mark = '', bare = '', closing] = ATTRIBUTE.exec(attribute.name.text) ?? [];
    const name = { text: bare, start: attribute.name.start + mark.length };
    const value = valueSpanOf(attribute) ?? { start: 0, end: 0 };
    const text = this.regions.textOf(value);
    if (mark === '#' || mark === 'ref-') element.references.push({ name: bare, exportedAs: text.trim() });
    else if (mark === 'let-') element.variables.push({ name: bare, key: text.trim() || IMPLICIT });
    else if (mark === '*') {
      const { inputs, variables } = parseMicrosyntax(name, decoded(text), value.start);
      for (const each of inputs) wrapper.bindings.push(binding('input', each.name, [this.add(each.value)]));
      wrapper.variables = variables;
    } else if (mark || closing) {
      const role = ROLES[mark] ?? 'native';
      const region = this.add(value, role === 'output' ? 'statements' : 'expression');
      element.bindings.push(binding(role === 'input' && NATIVE_NAME.test(bare) ? 'native' : role, name, [region]));
    } else if (!/^i18n(-|$)/.test(bare)) {
      element.bindings.push(binding('input', name, this.readPieces(value)));
    }
  }

  private readPieces(value: Span): (Word | Region | undefined)[] {
    const spans = interpolationsIn(this.regions.textOf(value), value.start);
    const textBefore = (position: number): Word | undefined => {
      const start = position > 0 ? spans[position - 1]!.end + 2 : value.start;
      const end = position < spans.length ? spans[position]!.start - 2 : value.end;
      return start < end ? { text: this.regions.textOf({ start, end }), start } : undefined;
    };
    return [...spans.flatMap((span, position) => [textBefore(position), this.add(span)]), textBefore(spans.length)];
  }

  /** Adds the code that follows a keyword, if the span begins with that. */
  private addAfter(keyword: RegExp, span: Span): Region | undefined {
    const [before] = keyword.exec(this.regions.textOf(span)) ?? [];
    return before === undefined ? undefined : this.add({ start: span.start + before.length, end: span.end });
  }

  private add(span: Span | undefined, form: 'expression' | 'statements' = 'expression'): Region | undefined {
    return this.regions.add(form, span, (code) => asTypeScript(decoded(code)));
  }
}

/** In a template that is a string of TypeScript, a quote may be escaped. */
function decoded(code: string): string {
  const isEscaped = /^[^'"`\\]*\\['"`]/.test(code);
  return withCharactersDecoded(isEscaped ? code.replace(/\\(['"`$])/g, ' $1') : code);
}

function emptyElement(name: Word): TemplateElement {
  return { kind: 'element', name, bindings: [], references: [], variables: [], children: [] };
}

function binding(role: TemplateBinding['role'], name: Word, pieces: (Word | Region | undefined)[]): TemplateBinding {
  return { role, name, pieces: pieces.filter((each) => each !== undefined) };
}
