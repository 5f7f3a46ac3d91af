// Handles TypeScript's namespaces, enums and global declarations.
import { BOTH_SPACES, Expression, make, OUTSIDE } from '../../syntax/expressions';
import { Modifier } from '../../syntax/modifiers';
import type { SyntaxNode } from '../../syntax/tree';
import { basicDraft } from '../declarations';
import { listAugmentations, listAutoImports } from './auto-imports/declarations';
import { declareName, draftOf, keyText, statementOf, type JsHandlers, type JsWalk } from './state';

/** The key of the namespace that holds what is declared globally. */
export const GLOBALS = 'globalThis';

export const NAMESPACE_HANDLERS: JsHandlers = {
  internal_module: declareNamespace,
  module: declareNamespace,
  // `declare global { … }` adds to the globals of every file. Any other `declare` just wraps a declaration.
  ambient_declaration: (node, walk) => {
    if (!node.has('global')) return walk.visitAll(node.children);
    const first = walk.facts.symbols.facts.length;
    const block = node.child('statement_block');
    const shape = namespaceShapeOf(walk, block, true);
    if (!listAutoImports(walk, block)) walk.facts.provide(GLOBALS, shape);
    // An interface there, such as `Window`, adds to one that is declared elsewhere.
    for (const symbol of walk.facts.symbols.facts.slice(first))
      if (symbol.kind === 'interface') symbol.modifiers |= Modifier.Declare;
  },
  enum_declaration: declareEnum,
};

/** Handles `namespace A { … }` and `declare module 'x' { … }`. The second declares no name in the file. */
function declareNamespace(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const holder = node.parent?.type === 'expression_statement' ? node.parent : node;
  const draft = { ...draftOf(walk, node, 'namespace'), doc: facts.symbols.commentsAbove(statementOf(holder)) };
  const symbol = facts.symbol(draft);
  const isAmbient = walk.state.exportsAll || node.parent?.type === 'ambient_declaration';
  let value = facts.within({ symbol }, () => namespaceShapeOf(walk, node.field('body'), isAmbient));
  if (node.field('name')?.type === 'string') return listAugmentations(walk, node, value);
  // `namespace A.B` is short for a namespace `B` within `A`.
  const [outermost = '', ...inner] = draft.name.split('.');
  for (const name of inner.reverse()) {
    const shape = make('shape');
    facts.declare(name, value, { flags: BOTH_SPACES }, facts.newScope('members', shape));
    value = shape;
  }
  declareName(walk, statementOf(node), outermost, value, { flags: BOTH_SPACES, symbol });
}

/** Walks a namespace's body like a file of its own, and returns the shape of what it exports. */
function namespaceShapeOf(walk: JsWalk, body: SyntaxNode | undefined, exportsAll: boolean): Expression {
  const { facts } = walk;
  const shape = make('shape');
  const [top, exports] = [facts.newScope('block'), facts.newScope('members', shape)];
  facts.within({ scope: top }, () =>
    walk.withState({ topScope: top, exports, exportsAll }, () => walk.visitAll(body?.children ?? [])),
  );
  return shape;
}

/** Handles an enum as an object with a field for each member. The members can name each other without a qualifier. */
function declareEnum(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const draft = draftOf(walk, node, 'enum');
  const symbol = facts.symbol(draft);
  const shape = new Expression('shape', [], draft.name);
  facts.within({ scope: facts.newScope('block', shape), symbol }, () => {
    for (const entry of node.field('body')?.children ?? []) {
      const key = entry.field('name') ?? entry;
      const name = keyText(key);
      const own = facts.symbol({ ...basicDraft(facts, 'field', key, entry), name, exported: true });
      facts.declare(name, OUTSIDE, { flags: BOTH_SPACES, symbol: own, initial: entry.field('value') });
      facts.within({ symbol: own }, () => walk.visit(entry.field('value')));
    }
  });
  declareName(walk, statementOf(node), draft.name, shape, { flags: BOTH_SPACES, symbol });
}
