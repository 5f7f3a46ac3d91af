// Records the references that join a wrapped or lazily loaded function to the code that wraps it, where no name does.
import { OUTSIDE, firstOf, member, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import type { JsWalk } from './state';

const PASSES_ON = new Set(['arguments', 'call_expression', 'parenthesized_expression', 'as_expression']);
const HANDS_ON = new Set(['return_statement', 'arrow_function', 'export_statement']);
/** How many wrappers around a function are looked through. */
const MAX_WRAPPERS = 16;

/** `lazy(() => import('./Chart'))` uses the module's default export, if it has one. */
export function noteLazyComponent(walk: JsWalk, source: SyntaxNode, module: Expression): void {
  const holder = source.parent?.parent?.parent;
  const loader = holder?.type === 'return_statement' ? holder.parent?.parent : holder;
  if (loader?.type !== 'arrow_function' && loader?.type !== 'function_expression') return;
  const isOption = loader.parent?.type === 'pair' && loader.parent.field('key')?.text === 'loader';
  if (loader.parent?.type !== 'arguments' && !isOption) return;
  walk.facts.site('use', { text: '', start: source.start }, firstOf([member(module, 'default'), OUTSIDE]));
}

/**
 * A function expression with a name is a symbol that nothing names. The code that returns it, or that wraps it for the
 * default export, uses it all the same.
 */
export function noteHandedOn(walk: JsWalk, node: SyntaxNode, value: Expression): void {
  let holder = node.parent;
  for (let step = 0; holder && PASSES_ON.has(holder.type) && step < MAX_WRAPPERS; step++) holder = holder.parent;
  if (HANDS_ON.has(holder?.type ?? '')) walk.facts.site('use', { text: '', start: node.start }, value);
}
