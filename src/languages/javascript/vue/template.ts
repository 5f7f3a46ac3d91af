// Reads a Vue template: its interpolations, directives and tags.
//
// See "Template Syntax" and "Built-in Directives" in Vue's docs, and `compiler-core/src/transforms` in its source.
import { camelCaseOf, kebabCaseOf, pascalCaseOf } from '../../../base/name-case';
import { UNKNOWN, make, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { isNativeElement } from '../../markup/elements';
import { attributeNamed, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { importLayout } from '../auto-imports/registrations';
import type { MarkupAttribute, MarkupBlock, MarkupElement, MarkupNode } from '../markup/model';
import { withCharactersDecoded, type RegionForm, type RegionList } from '../markup/regions';
import { topLevelOf } from '../markup/top-level';
import { slotPropsOf } from '../markup/walk';
import type { JsWalk } from '../state';
import { directiveOf, type Directive } from './directives';
import type { TemplateNames } from './template-names';

/** The attributes that Vue or the root element takes, and that are never props. */
const RESERVED_ATTRIBUTE = /^(key|ref|is|class|style|slot)$/;
const BUILT_IN_DIRECTIVE = /^(bind|on|model|slot|for|if|else|else-if|show|html|text|once|memo|cloak|pre|is)$/;
const LOOP = /^(\s*)(\S[^]*?)((?<=\S)\s+(?:in|of)\s+)/;

export class TemplateReader {
  constructor(
    private readonly regions: RegionList,
    private readonly names: TemplateNames,
  ) {}

  readAll(nodes: readonly HtmlNode[]): MarkupNode[] {
    return nodes.flatMap((node): MarkupNode[] => {
      if (node.kind === 'code') return [{ kind: 'code', region: this.code('expression', node) }];
      return node.kind === 'element' && !attributeNamed(node, 'v-pre') ? this.readElement(node) : [];
    });
  }

  /** A condition is outside the element's loop, and its other attributes are inside. A slot's variables are innermost. */
  private readElement(source: HtmlElement): MarkupNode[] {
    const directives = source.attributes.map(directiveOf);
    const named = (...names: string[]): Directive | undefined => directives.find(({ name }) => names.includes(name));
    const [condition, loop, slot] = [named('if', 'else-if'), named('for'), named('slot')];
    const others = directives.filter((each) => each !== condition && each !== loop && each !== slot);
    const children = this.readAll(source.children);
    const content = slot ? [this.readSlotContent(slot, children)] : children;
    const element = this.elementOf(source, others, content);
    const inner = [...directives.flatMap((each) => this.referencesIn(each, element)), element];
    const test: MarkupNode = { kind: 'code', region: this.code('expression', condition?.value) };
    return [test, ...(loop?.value ? [this.readLoop(loop.value, inner)] : inner)];
  }

  private elementOf(source: HtmlElement, directives: Directive[], children: MarkupNode[]): MarkupElement {
    const { name, closingName } = source;
    const isDynamic = /^[cC]omponent$/.test(name.text);
    const view = directives.find((each) => isDynamic && each.name === 'bind' && each.argument?.text === 'is');
    const isComponent = !isDynamic && !isNativeElement(name.text);
    for (const word of isComponent ? [name, closingName] : []) if (word) this.keepKebabCase(word);
    const slotName = directives.find((each) => each.name === '' && each.argument?.text === 'name')?.value;
    return {
      kind: 'element',
      name,
      closingName,
      findComponent: isComponent ? (walk) => this.names.component(walk, name) : undefined,
      dynamicComponent: this.code('expression', view?.value),
      slot: name.text !== 'slot' ? undefined : slotName ? this.regions.textOf(slotName) : 'default',
      attributes: directives.filter((each) => each !== view).map((each) => this.readAttribute(each)),
      children,
    };
  }

  private readAttribute(directive: Directive): MarkupAttribute {
    const { name, argument, value } = directive;
    const region = name === '' ? undefined : this.code(formOf(directive, this.regions), value);
    const text = value && name === '' ? [{ text: this.regions.textOf(value), start: value.start }] : [];
    const pieces = region ? [region] : text;
    // A listener is also the prop that is named after its event.
    if (name === 'on' && argument)
      return { role: 'prop', name: { text: camelCaseOf(`on-${argument.text}`), start: -1 }, value: pieces };
    const written = argument ?? { text: name === 'model' ? 'modelValue' : '', start: -1 };
    if (name === 'bind' && !argument) return { role: 'spread', name: written, value: pieces };
    const isProp =
      ['', 'bind', 'model'].includes(name) && written.text !== '' && !RESERVED_ATTRIBUTE.test(written.text);
    if (isProp && argument && !(name === 'bind' && !value)) this.keepKebabCase(argument);
    return { role: isProp ? 'prop' : 'other', name: { ...written, text: camelCaseOf(written.text) }, value: pieces };
  }

  /** What an attribute refers to apart from its value. */
  private referencesIn(directive: Directive, element: MarkupElement): MarkupNode[] {
    const { name, written, argument, dynamicArgument, value } = directive;
    const reference = (record: (walk: JsWalk) => void): MarkupNode => ({ kind: 'reference', record });
    const found: MarkupNode[] = [{ kind: 'code', region: this.code('expression', dynamicArgument) }];
    if (name !== '' && !BUILT_IN_DIRECTIVE.test(name)) {
      const word = { text: `v-${name}`, start: written.start };
      this.keepKebabCase(word);
      found.push(reference((walk) => this.names.recordDirective(walk, word)));
    } else if (name === 'bind' && argument && !value) {
      this.respellShorthand(argument, written);
      const variable = { text: camelCaseOf(argument.text), start: argument.start };
      found.push(reference(({ facts }) => facts.site('use', variable, facts.name(variable))));
    } else if (name === '' && argument?.text === 'ref' && value) {
      const word = { text: this.regions.textOf(value), start: value.start };
      found.push(reference((walk) => this.names.recordRef(walk, word, element.findComponent?.(walk).lookUp)));
    } else if (name === '' && argument?.text === 'name' && value && pascalCaseOf(element.name.text) === 'NuxtLayout') {
      found.push(reference((walk) => importLayout(walk, { text: this.regions.textOf(value), start: value.start })));
    }
    return found;
  }

  /** Reads `(item, index) in items`. */
  private readLoop(value: Span, children: MarkupNode[]): MarkupBlock {
    const [, space = '', aliases = '', keyword = ''] = LOOP.exec(topLevelOf(this.regions.textOf(value))) ?? [];
    const [start, bracket] = [value.start + space.length, Number(aliases.startsWith('('))];
    const patterns = this.code('parameters', { start: start + bracket, end: start + aliases.length - bracket });
    const subject = this.code('expression', { start: start + aliases.length + keyword.length, end: value.end });
    const valueOf = ({ subject }: { subject: Expression }, position: number): Expression =>
      position === 0 ? make('element', subject) : UNKNOWN;
    return { kind: 'block', subject, variables: [{ patterns, valueOf }], children };
  }

  private readSlotContent({ argument, value }: Directive, children: MarkupNode[]): MarkupBlock {
    const valueOf = ({ component }: { component: Expression }): Expression =>
      slotPropsOf(component, argument?.text ?? 'default');
    return { kind: 'block', variables: [{ patterns: this.code('parameters', value), valueOf }], children };
  }

  private keepKebabCase({ text, start }: Word): void {
    if (!text.includes('-') || text.includes('.')) return;
    this.regions.respell(start, { start, end: start + text.length, write: kebabCaseOf });
  }

  /** `:user-name` is short for `:user-name="userName"`, and is spelt out if only one of the two is renamed. */
  private respellShorthand({ text, start }: Word, written: Word): void {
    const end = written.start + written.text.length;
    const modifiers = this.regions.textOf({ start: start + text.length, end });
    this.regions.respell(start, {
      start,
      end,
      write(newName, { prop, variable }) {
        const name = !prop ? text : text.includes('-') ? kebabCaseOf(newName) : newName;
        return name + modifiers + (prop && variable ? '' : `="${variable ? newName : camelCaseOf(text)}"`);
      },
    });
  }

  private code(form: RegionForm, span: Span | undefined): Region | undefined {
    return this.regions.add(form, span, withCharactersDecoded);
  }
}

/** A handler may be several statements. A function without a name is no statement. */
function formOf({ name, argument, dynamicArgument, value }: Directive, regions: RegionList): RegionForm {
  const isHandler = name === 'on' && (argument ?? dynamicArgument) !== undefined && value !== undefined;
  return isHandler && !/^\s*(async\s+)?function\b/.test(regions.textOf(value)) ? 'statements' : 'expression';
}
