// Records the facts of markup: its code in the scopes that blocks make, and its tags as calls of their components.
import { Flag, Protocol, UNKNOWN, at, builtin, make, member, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import { literalExpression } from '../../../syntax/keys';
import type { NodesOfRegion, Region } from '../../../syntax/regions';
import type { Scope } from '../../../syntax/scopes';
import type { SyntaxNode } from '../../../syntax/tree';
import { destructure } from '../patterns';
import type { JsWalk } from '../state';
import { noteLink } from './links';
import type { MarkupAttribute, MarkupBlock, MarkupElement, MarkupNode, TagTarget, VariableSources } from './model';

const IMPLIED_PROPS = ['children', 'class', 'style'];

export class MarkupWalker {
  private sources: VariableSources = { subject: UNKNOWN, component: UNKNOWN };

  /** What each `<slot>` passes to its content is declared in `slots`. */
  constructor(
    private readonly walk: JsWalk,
    private readonly nodesOf: NodesOfRegion,
    private readonly slots?: Scope,
  ) {}

  visitAll(nodes: readonly MarkupNode[]): void {
    for (const node of nodes) {
      if (node.kind === 'code') this.visitCode(node.region);
      else if (node.kind === 'block') this.visitBlock(node);
      else if (node.kind === 'element') this.visitElement(node);
      else node.record(this.walk);
    }
  }

  /** Returns the value of the region's last expression. */
  private visitCode(region: Region | undefined, expected = UNKNOWN): Expression {
    let value = UNKNOWN;
    for (const node of this.nodesOf(region)) {
      if (node.type === 'variable_declarator') this.declare(node.field('name'), this.walk.visit(node.field('value')));
      else value = this.walk.visit(node, expected);
    }
    return value;
  }

  private visitBlock({ subject, variables = [], children }: MarkupBlock): void {
    const outer = this.sources;
    const sources = (this.sources = subject ? { ...outer, subject: this.visitCode(subject) } : outer);
    this.walk.facts.inScope('block', () => {
      for (const each of variables) {
        for (const [position, node] of this.nodesOf(each.patterns).entries()) {
          const [annotation, pattern] = [node.field('type'), node.field('pattern') ?? node];
          this.walk.visit(node.field('value'));
          const value = annotation ? this.walk.visit(annotation) : each.valueOf(sources, position);
          this.declare(pattern, value, value.op === 'element' ? this.nodesOf(subject).at(-1) : undefined);
        }
      }
      this.visitAll(children);
    });
    this.sources = outer;
  }

  /** `initial` is the collection, for the variable of a loop. */
  private declare(pattern: SyntaxNode | undefined, value: Expression, initial?: SyntaxNode): void {
    destructure(this.walk, pattern, value, (name, part, isMember, keys) => {
      const flags = isMember ? Flag.Alias : 0;
      this.walk.facts.declare(name.text, part, { isTyped: true, flags, initial, takes: 'item', keys });
    });
  }

  private visitElement(element: MarkupElement): void {
    const component = this.componentOf(element);
    const props = component && at('given', 0, component);
    const values = element.attributes.map((attribute) => this.visitAttribute(attribute, props));
    if (component) this.recordGivenProps(element, component, values);
    noteLink(this.walk, element, component, this.nodesOf);
    if (element.slot !== undefined) this.declareSlot(element.slot, element.attributes, values);
    const outer = this.sources;
    if (component) this.sources = { ...outer, component };
    this.visitAll(element.children);
    this.sources = outer;
  }

  private componentOf({ name, closingName, findComponent, dynamicComponent }: MarkupElement): Expression | undefined {
    if (dynamicComponent) return this.visitCode(dynamicComponent);
    const target = findComponent?.(this.walk);
    // An end tag is no second use, but a rename has to change it too.
    if (target && closingName) this.recordTag(closingName, target, 'key', 'key');
    return target && this.recordTag(name, target, 'use', 'call');
  }

  /** Records each part of a tag such as `Menu.Item`, and returns the look-up of the last. */
  private recordTag(tag: Word, target: TagTarget, qualifierKind: 'use' | 'key', kind: 'call' | 'key'): Expression {
    const parts = tag.text.split('.');
    let [lookUp, start] = [target.lookUp, tag.start];
    for (const [index, part] of parts.entries()) {
      if (index > 0) lookUp = member(lookUp, part);
      const word = { text: index > 0 ? part : target.name, start };
      this.walk.facts.site(index < parts.length - 1 ? qualifierKind : kind, word, lookUp);
      start += part.length + 1;
    }
    return lookUp;
  }

  private visitAttribute({ role, name, value }: MarkupAttribute, props: Expression | undefined): Expression {
    const expected = !props || role === 'other' ? UNKNOWN : role === 'prop' ? member(props, name.text) : props;
    if (props && role === 'prop' && name.start >= 0) this.walk.facts.site('attribute', name, expected);
    const values = value.map((piece) => ('end' in piece ? this.visitCode(piece, expected) : builtin('String')));
    return values.length === 1 ? values[0]! : builtin('String');
  }

  /** Records the props that a tag gives, so that a change can be checked for one that it lacks. */
  private recordGivenProps(
    { name, attributes }: MarkupElement,
    component: Expression,
    values: readonly Expression[],
  ): void {
    const keys = new Map(attributes.filter(({ role }) => role === 'prop').map((each) => [each.name.text, true]));
    // The content between the tags is no attribute, and neither are the ones that a framework keeps for itself.
    for (const key of IMPLIED_PROPS) keys.set(key, false);
    const spreads = values.filter((_, index) => attributes[index]!.role === 'spread');
    // An attribute that is no prop is passed on to an element, or is ignored.
    const flags = Flag.ByNameOnly | Flag.Optional | (spreads.length > 0 ? Flag.Incomplete : 0);
    const literal = literalExpression(at('accepted', 0, component), keys, flags);
    // The keys of an object that is written in place are tied to the props already.
    literal.of.push(...spreads.flatMap((each) => (each.op === 'shape' ? each.of.flatMap((open) => open.of) : each)));
    this.walk.facts.site('literal', name, literal);
  }

  private declareSlot(slot: string, attributes: readonly MarkupAttribute[], values: readonly Expression[]): void {
    const { facts } = this.walk;
    if (!this.slots) return;
    const shape = make('shape');
    const scope = facts.newScope('members', shape);
    for (const [index, { role, name }] of attributes.entries()) {
      if (role === 'spread') shape.of.push(make('open', values[index]!));
      if (role === 'prop') facts.declare(name.text, values[index]!, {}, scope);
    }
    facts.declare(slot, shape, { flags: Flag.Alternative }, this.slots);
  }
}

/** What a component passes to the content of one of its slots. */
export function slotPropsOf(component: Expression, slot: string): Expression {
  return member(member(component, Protocol.slots), slot);
}
