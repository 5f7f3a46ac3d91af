// Builds the look-ups for names and member accesses, and records them as sites.
import { Flag, NOTHING, UNKNOWN, make, member, type Expression } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import type { SyntaxNode } from '../../syntax/tree';
import { implicitMember } from './angular/template-names';
import { keyText, type JsWalk } from './state';
import { isStoreRead, storeValueOf } from './svelte/stores';

/** What `require` gives for a module: the value of `module.exports`, merged with the named exports. */
export function requireResultOf(module: Expression): Expression {
  return make('merged', member(module, 'export='), module);
}

/** Records `cart`, `order.cart` or `order['cart']` as a site, and returns its look-up. Undefined for other nodes. */
export function recordReference(
  walk: JsWalk,
  node: SyntaxNode,
  kind: SiteKind,
  space: number = Flag.Value,
): Expression | undefined {
  const { facts, state } = walk;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'shorthand_property_identifier':
      if (node.text === 'undefined') return NOTHING;
      if (node.text === 'exports' && !state.isTypeScript) return ownExports(walk, node);
      if (state.readsStores && isStoreRead(walk, node)) return storeValueOf(walk, node);
      return facts.site(
        kind,
        node,
        implicitMember(walk, node) ?? facts.name(node, space | (state.isInType ? Flag.TypesOnly : 0)),
      );
    case 'member_expression':
    case 'nested_identifier':
    case 'nested_type_identifier': {
      if (isModuleExports(node)) return ownExports(walk, node.field('property')!);
      const [object, name] = [
        node.field('object') ?? node.field('module'),
        node.field('property') ?? node.field('name'),
      ];
      // In a type such as `Shapes.Circle`, the qualifier is looked up among types too.
      const qualifier =
        object && space & Flag.Type && !walk.isTooDeep(object) && recordReference(walk, object, 'use', Flag.Type);
      const receiver = qualifier || walk.visit(object);
      return name ? facts.site(kind, name, member(receiver, name.text, space)) : UNKNOWN;
    }
    case 'subscript_expression': {
      const key = node.field('index');
      if (key?.type !== 'string') return undefined;
      const word = { text: keyText(key), start: key.start + 1 };
      return facts.site(kind, word, member(walk.visit(node.field('object')), word.text));
    }
    default:
      return undefined;
  }
}

/** `exports` and `module.exports` have no site, so their look-up is kept for the values in which they are written. */
function ownExports({ facts }: JsWalk, name: SyntaxNode): Expression {
  const value = requireResultOf(facts.module);
  facts.initialValues.lookUpsByOffset.set(name.start, value);
  return value;
}

/** Builds the look-up of a name or a dotted path without recording a site, for a node that is also visited. */
export function pathValue(walk: JsWalk, node: SyntaxNode | undefined): Expression {
  if (node?.type === 'identifier') return implicitMember(walk, node) ?? walk.facts.name(node);
  if (node?.type === 'this') return walk.state.thisValue;
  const name = node?.type === 'member_expression' && !walk.isTooDeep(node) ? node.field('property') : undefined;
  return name ? member(pathValue(walk, node?.field('object')), name.text) : UNKNOWN;
}

export function isModuleExports(node: SyntaxNode): boolean {
  return node.end - node.start === 'module.exports'.length && node.text === 'module.exports';
}

/** Records each decorator as a call, since `@sealed` calls `sealed` even without parentheses. */
export function applyDecorators(walk: JsWalk, decorators: readonly SyntaxNode[]): void {
  for (const [applied] of decorators.map((decorator) => decorator.children)) {
    if (applied && !recordReference(walk, applied, 'call')) walk.visit(applied);
  }
}
