// Looks up the names in an Angular template. A template sees its own variables and the members of its component, and
// neither the imports of the file nor any global.
import { member, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { Scope } from '../../../syntax/scopes';
import type { JsWalk } from '../state';

/** The member that a name stands for. Undefined outside a template, and for one of the template's own variables. */
export function implicitMember({ facts, state }: JsWalk, name: Word): Expression | undefined {
  if (!state.templateOwner) return undefined;
  // The outermost scope of a template has no parent.
  for (let scope: Scope | undefined = facts.scope; scope; scope = scope.parent)
    if (scope.kind !== 'members' && scope.declarations.has(name.text)) return undefined;
  return member(state.thisValue, name.text);
}
