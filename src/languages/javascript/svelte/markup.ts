// Reads the markup of a Svelte component: its tags, blocks, attributes and directives.
//
// See "Template syntax", "Special elements" and "Legacy APIs" in Svelte's docs.
import { UNKNOWN, member, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import { attributeText, type HtmlAttribute, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { BracedAttributes, componentFinder } from '../markup/braced-attributes';
import type { MarkupAttribute, MarkupElement, MarkupNode, MarkupVariables } from '../markup/model';
import type { RegionList } from '../markup/regions';
import { slotPropsOf } from '../markup/walk';
import { BlockHead } from './blocks';

const TAG_KEYWORD = /^\s*@(\w+)/;
const DIRECTIVE = /^(on|bind|class|style|use|transition|in|out|animate|let):([^|]*)/;
/** The directives that are named after a function, which they call. */
const CALLS_FUNCTION = /^(use|transition|in|out|animate)$/;

export class SvelteMarkupReader {
  private readonly attributes: BracedAttributes;

  /** `self` gives the component that the file declares. */
  constructor(
    private readonly regions: RegionList,
    private readonly self: () => Expression,
  ) {
    this.attributes = new BracedAttributes(regions);
  }

  /** A snippet directly inside a component's tag is a prop of it, and is added to `props`. */
  readAll(nodes: readonly HtmlNode[], props: MarkupAttribute[] = []): MarkupNode[] {
    const read: MarkupNode[] = [];
    for (const node of nodes) {
      if (node.kind === 'code') read.push({ kind: 'code', region: this.readTag(node) });
      if (node.kind === 'element') read.push(this.readElement(node));
      if (node.kind !== 'block') continue;
      const head = new BlockHead(node.head, this.regions);
      const [block, previous, name] = [head.blockOf(this.readAll(node.children)), read.at(-1), head.snippetName];
      const isSettled = (head.keyword === 'then' || head.keyword === 'catch') && previous?.kind === 'block';
      (isSettled ? previous.children : read).push(block);
      if (!name) continue;
      props.push({ role: 'prop', name, value: [] });
      read.push({ kind: 'reference', record: ({ facts }) => facts.declare(name.text, UNKNOWN) });
    }
    return read;
  }

  /** Reads `{total}`, `{@html text}`, `{@const total = a + b}` and the like. */
  private readTag(code: Span): Region | undefined {
    const [opening = '', keyword] = TAG_KEYWORD.exec(this.regions.textOf(code)) ?? [];
    const form = keyword === 'const' ? 'declaration' : 'expression';
    return this.regions.add(form, { start: code.start + opening.length, end: code.end });
  }

  private readElement(source: HtmlElement): MarkupNode {
    const { name, closingName } = source;
    const view =
      name.text === 'svelte:component' ? source.attributes.find((each) => each.name.text === 'this') : undefined;
    const variables: MarkupVariables[] = [];
    const slot = attributeText(this.regions.text, source, 'slot');
    const attributes = source.attributes
      .filter((each) => each !== view)
      .map((each) => this.readAttribute(each, variables, slot ?? 'default'));
    const children = this.readAll(source.children, attributes);
    const element: MarkupElement = {
      kind: 'element',
      name,
      closingName,
      findComponent: this.componentFinder(name),
      dynamicComponent: this.regions.add('expression', view?.value?.[0]),
      slot: name.text === 'slot' ? (attributeText(this.regions.text, source, 'name') ?? 'default') : undefined,
      attributes,
      children,
    };
    // The `let:` of an element that fills a slot holds for its own attributes too. That of a component holds inside it.
    if (slot !== undefined || !(element.findComponent ?? view))
      return { kind: 'block', variables, children: [element] };
    return { ...element, children: [{ kind: 'block', variables, children }] };
  }

  private componentFinder(tag: Word): MarkupElement['findComponent'] {
    return tag.text === 'svelte:self' ? () => ({ name: '', lookUp: this.self() }) : componentFinder(tag);
  }

  private readAttribute(attribute: HtmlAttribute, variables: MarkupVariables[], slot: string): MarkupAttribute {
    const [, directive, argument = ''] = DIRECTIVE.exec(attribute.name.text) ?? [];
    if (!directive) return this.attributes.read(attribute, (code) => this.readTag(code));
    const name = { text: argument, start: attribute.name.start + directive.length + 1 };
    const span = { start: name.start, end: name.start + argument.length };
    if (directive === 'let') {
      const patterns = this.regions.add('parameters', attribute.value?.[0] ?? span);
      variables.push({ patterns, valueOf: ({ component }) => member(slotPropsOf(component, slot), argument) });
      return { role: 'other', name, value: [] };
    }
    // `bind:value` is short for `bind:value={value}`. `on:click` alone only passes the event on.
    const isShorthand = !attribute.value && /^(bind|class|style)$/.test(directive);
    if (isShorthand) this.respellShorthand(name, attribute.name);
    const named = isShorthand || CALLS_FUNCTION.test(directive) ? this.regions.add('expression', span) : undefined;
    const role = directive === 'bind' && argument !== 'this' ? 'prop' : 'other';
    return { role, name, value: [...(named ? [named] : []), ...this.attributes.valueOf(attribute)] };
  }

  private respellShorthand({ text, start }: Word, written: Word): void {
    const modifiers = written.text.slice(start - written.start + text.length);
    this.regions.respell(start, {
      start,
      end: written.start + written.text.length,
      write: (newName, { prop, variable }) =>
        (prop ? newName : text) + modifiers + (prop && variable ? '' : `={${variable ? newName : text}}`),
    });
  }
}
