// Handles `Astro.props`. The props are those of the type that is called `Props`. Without one they are those of a cast or
// an annotation, or else the keys that a pattern takes.
//
// See "Component Props" in Astro's guide to TypeScript.
import { Flag, OUTSIDE, UNKNOWN, make, type Expression } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { SyntaxNode } from '../../../syntax/tree';
import { HANDLERS } from '../extract';
import type { FileComponent, PropDeclaration } from '../markup/component';
import { propsLiteralHandler } from '../markup/props-type';
import type { JsHandlers } from '../state';

export class AstroProps {
  /** The members of the global `Astro` that belong to the component. */
  readonly global = make('shape', make('open', OUTSIDE));
  /** Each `Astro.props`, with the type that is written for it there. */
  private readonly reads: { node: SyntaxNode; declared: Expression }[] = [];

  handlersFor(facts: FactsBuilder, component: FileComponent): JsHandlers {
    const members = facts.newScope('members', this.global);
    facts.declare('props', component.props, {}, members);
    facts.declare('self', component.binding, { flags: Flag.Alias }, members);
    return {
      object_type: propsLiteralHandler(
        component,
        (holder) => isProps(holder.children[0]) || isProps(holder.parent?.field('value')),
      ),
      identifier: (node, walk, expected) =>
        namesOwnMembers(node) ? this.global : HANDLERS.identifier!(node, walk, expected),
      member_expression: (node, walk, declared) => {
        if (!isProps(node)) return HANDLERS.member_expression!(node, walk, declared);
        this.reads.push({ node, declared });
        component.notePropsCall(node);
        return component.props;
      },
    };
  }

  /** Call this after the script and the markup have been walked. */
  declare(facts: FactsBuilder, component: FileComponent): void {
    if (facts.top.declarations.has('Props')) {
      const type = facts.name({ text: 'Props', start: 0 }, Flag.Type);
      facts.site('use', { text: '', start: 0 }, type, component.symbol);
      return component.addTypedProps(make('instance', type), 'Props');
    }
    const typed = this.reads.find(({ node }) => writtenTypeOf(node));
    if (typed) return component.addTypedProps(typed.declared, writtenTypeOf(typed.node)!.text);
    const patterns = this.reads.map(({ node }) => node.parent?.field('name'));
    const parts = patterns.flatMap((pattern) => (pattern?.type === 'object_pattern' ? pattern.children : [undefined]));
    const props = new Map<string, PropDeclaration>();
    for (const node of parts.toReversed()) {
      const key = node?.type === 'rest_pattern' ? undefined : (node?.field('key') ?? node?.field('left') ?? node);
      if (node && key && key.type !== 'comment') props.set(key.text, { key, node, value: UNKNOWN, isRequired: false });
    }
    if (props.size > 0)
      component.declareProps(
        [...props.values()].sort((a, b) => a.key.start - b.key.start),
        'pattern',
      );
    if (parts.includes(undefined)) component.props.of.push(UNKNOWN);
  }
}

function isProps(node: SyntaxNode | undefined): boolean {
  return (
    node?.type === 'member_expression' &&
    node.field('property')?.text === 'props' &&
    node.field('object')?.text === 'Astro'
  );
}

/** Other members keep their API paths, such as `Astro.redirect`. */
function namesOwnMembers({ text, parent }: SyntaxNode): boolean {
  return text === 'Astro' && (parent?.type !== 'member_expression' || parent.field('property')?.text === 'self');
}

function writtenTypeOf({ parent }: SyntaxNode): SyntaxNode | undefined {
  return parent?.type === 'as_expression' ? parent.children[1] : parent?.field('type')?.children[0];
}
