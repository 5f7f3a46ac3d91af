// The flow form of the syntax that several languages have in common.
import { EMPTY, type Term } from '../syntax/flow';
import type { SyntaxNode } from '../syntax/tree';
import { choice, leave, literal } from './flow-terms';
import type { FlowHandlers, Lowering } from './lowering';

/** The statements that leave a function or a loop, which most grammars call by these names. */
export const EXIT_HANDLERS: FlowHandlers = {
  return_statement: leaving('return'),
  throw_statement: leaving('throw'),
  break_statement: (node) => leave('break', EMPTY, node),
  continue_statement: (node) => leave('break', EMPTY, node),
};

/** The handler for a node that leaves with the value of its first child. */
export function leaving(how: 'return' | 'yield' | 'throw'): FlowHandlers[string] {
  return (node, flow) => leave(how, inner(node, flow), node);
}

export function inner(node: SyntaxNode, flow: Lowering): Term {
  return flow.term(node.children[0]);
}

export function verbatim(node: SyntaxNode): Term {
  return literal(node.text);
}

export function nothing(): Term {
  return EMPTY;
}

export function block(node: SyntaxNode, flow: Lowering): Term {
  return flow.inBlock(() => flow.all(node.children));
}

/** An `if` or a `?:`. */
export function branch(node: SyntaxNode, flow: Lowering): Term {
  const part = (field: string): Term => flow.term(node.field(field));
  return choice(part('condition'), part('consequence'), part('alternative'));
}
