// Handles a pipe in an Angular template as a call of its `transform`. `expression-syntax.ts` has made
// `day | date: 'short'` parse as one chain of `|`, in which the file's own text still has the colon.
import { Flag, UNKNOWN, make, member, named, union, type Expression } from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import type { JsWalk } from '../state';
import { directivesOf, Offer, offeredBy, selectorOfPipe } from './offers';

/** The pipes that pass their value on, with their classes in `@angular/common`. `push` and `ngrxPush` are like `async`. */
const PASSING_PIPES = new Map([
  ['async', 'AsyncPipe'],
  ['push', 'AsyncPipe'],
  ['ngrxPush', 'AsyncPipe'],
  ['slice', 'SlicePipe'],
  ['keyvalue', 'KeyValuePipe'],
]);

/** Undefined outside a template, and for any other binary expression. */
export function visitPipe(node: SyntaxNode, walk: JsWalk): Expression | undefined {
  if (!walk.state.templateOwner) return undefined;
  if (operatorOf(node) === '|') return visitChain(walk, node, (input) => input);
  // A pipe binds more loosely than `||` and `??`, whereas the grammar has read `a || b | async` as `a || (b | async)`.
  const right = node.field('right');
  if (!['||', '??'].includes(operatorOf(node)) || !right || operatorOf(right) !== '|') return undefined;
  const left = walk.visit(node.field('left'));
  return visitChain(walk, right, (input) => union([left, input]));
}

/** What `async` makes of a value. */
export function latestValueOf(source: Expression): Expression {
  return make('call', transformOf('AsyncPipe'), source);
}

function visitChain(walk: JsWalk, chain: SyntaxNode, inputOf: (first: Expression) => Expression): Expression {
  const steps: SyntaxNode[] = [];
  let first: SyntaxNode | undefined = chain;
  for (; first && operatorOf(first) === '|'; first = first.field('left')) steps.push(first);
  let value = inputOf(walk.visit(first));
  for (const step of steps.reverse()) {
    const operand = step.field('right');
    if (step.field('operator')?.text === ':') value.of.push(walk.visit(operand));
    else walk.facts.noteCall((value = make('call', recordPipe(walk, operand), value)));
  }
  return value;
}

function recordPipe(walk: JsWalk, name: SyntaxNode | undefined): Expression {
  if (name?.type !== 'identifier') return walk.visitPartsOf([name], UNKNOWN);
  const pipes = directivesOf(walk.state.templateOwner!, { tag: selectorOfPipe(name.text), attributes: [] });
  walk.facts.site('attribute', name, offeredBy(pipes, Offer.directive(selectorOfPipe(name.text))));
  const own = walk.facts.site('call', name, offeredBy(pipes, Offer.transform));
  const type = PASSING_PIPES.get(name.text);
  return type ? make('either', own, own, transformOf(type)) : own;
}

function transformOf(type: string): Expression {
  return member(make('instance', member(named('module', '@angular/common'), type, Flag.Type)), 'transform');
}

function operatorOf(node: SyntaxNode): string {
  return (node.type === 'binary_expression' && node.field('operator')?.type) || '';
}
