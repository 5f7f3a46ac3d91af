// Handles `$name`, by which a Svelte component reads the value of the store `name`. See "Stores" in Svelte's docs.
import { at, member, type Expression } from '../../../syntax/expressions';
import type { Scope } from '../../../syntax/scopes';
import type { SyntaxNode } from '../../../syntax/tree';
import type { JsWalk } from '../state';

const RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)$/;

/** A callback may have a parameter of such a name, as in `derived(count, ($count) => …)`. */
export function isStoreRead({ facts }: JsWalk, { text, parent }: SyntaxNode): boolean {
  if (!/^\$[^$]/.test(text)) return false;
  // A store may have a rune's name, but it is not called, and neither are its members.
  const isCalled = [parent, parent?.parent].some((each) => each?.field('function')?.start === parent?.start);
  if (RUNE.test(text) && (isCalled || !facts.top.declarations.has(text.slice(1)))) return false;
  let scope: Scope | undefined = facts.scope;
  while (scope && !scope.declarations.has(text)) scope = scope.parent;
  return scope === undefined;
}

/** Records the use of the store, and returns what it passes to a subscriber. */
export function storeValueOf({ facts }: JsWalk, { text, start }: SyntaxNode): Expression {
  const word = { text: text.slice(1), start: start + 1 };
  const store = facts.site('use', word, facts.name(word));
  return at('given', 0, at('given', 0, member(store, 'subscribe')));
}
