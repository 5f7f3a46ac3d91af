// Makes a variable of each name that a component's script destructures, as in `const { total } = useCart()`.
//
// Elsewhere such a name only stands for the member that it takes. But it is how a component gets most of what its markup
// shows, so here it is a symbol that can be listed and renamed.
import { Flag } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { SyntaxNode } from '../../../syntax/tree';
import { basicDraft, headOf } from '../../declarations';

/** Call it after the statement has been walked. `isProp` tells the keys whose names are to stay what they stand for. */
export function listDestructured(
  facts: FactsBuilder,
  statement: SyntaxNode,
  isProp: (value: SyntaxNode, name: string) => boolean,
): void {
  for (const declarator of statement.childrenOf('variable_declarator')) {
    const [pattern, value] = [declarator.field('name'), declarator.field('value')];
    if (pattern?.type !== 'object_pattern' || !value) continue;
    for (const part of pattern.children) {
      const name = part.field('value') ?? part;
      const binding = facts.top.declarations.get(name.text)?.at(-1)?.binding;
      if (!binding || !(binding.flags & Flag.Alias) || isProp(value, (part.field('key') ?? part).text)) continue;
      binding.flags &= ~Flag.Alias;
      const head = headOf(statement, value.field('arguments'));
      binding.number = facts.symbol({ ...basicDraft(facts, 'variable', name, statement), head, exported: false });
    }
  }
}
