// Handles JavaScript's blocks, branches and loops, and the operators that choose between values. They make scopes, mark
// the code that may not run, and narrow types by their conditions.
import { NOTHING, OUTSIDE, UNKNOWN, builtin, make, union, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { scoped } from '../common-handlers';
import { MAX_CONDITION } from '../type-tests';
import { visitPipe } from './angular/pipes';
import { visitMisparsedCall } from './calls';
import { typeTestsOf } from './conditions';
import { destructure } from './patterns';
import type { JsHandlers, JsWalk } from './state';

const EXITS = new Set(['return_statement', 'throw_statement', 'continue_statement', 'break_statement']);

const visitLoopStatement = (node: SyntaxNode, walk: JsWalk): void => {
  walk.facts.inScope('block', () => walk.facts.inBranch(node, () => walk.visitAll(node.children)));
};

export const STATEMENT_HANDLERS: JsHandlers = {
  statement_block: scoped,
  if_statement: ifStatement,
  switch_body: (node, walk) => {
    walk.facts.inScope('block', () => {
      for (const each of node.children) walk.facts.inBranch(each, () => walk.visitAll(each.children));
    });
  },
  for_statement: visitLoopStatement,
  while_statement: visitLoopStatement,
  for_in_statement: visitForInOrOf,
  catch_clause: (node, walk) => {
    walk.facts.inScope('block', () => {
      destructure(walk, node.field('parameter'), UNKNOWN, (name, value) => walk.facts.declare(name.text, value));
      walk.facts.inBranch(node, () => walk.visit(node.field('body')));
    });
  },
  ternary_expression: (node, walk, expected) => {
    const condition = node.field('condition');
    walk.visit(condition);
    const branches = [node.field('consequence'), node.field('alternative')];
    return union(branches.map((branch, i) => visitBranch(walk, condition, i === 0, branch, expected)));
  },
  binary_expression: (node, walk, expected) =>
    visitPipe(node, walk) ?? visitMisparsedCall(node, walk, expected) ?? visitBinary(node, walk, expected),
};

/** Visits the branch that runs when the condition has this outcome, with the types that the outcome implies. */
function visitBranch(
  walk: JsWalk,
  condition: SyntaxNode | undefined,
  outcome: boolean,
  branch: SyntaxNode | undefined,
  expected: Expression = UNKNOWN,
): Expression {
  if (!branch) return UNKNOWN;
  if (condition && condition.end - condition.start < MAX_CONDITION)
    walk.assume(typeTestsOf(walk, condition, outcome), branch);
  const exits = lastStatement(branch).type === 'return_statement' || lastStatement(branch).type === 'throw_statement';
  return walk.facts.inBranch(branch, () => walk.visit(branch, expected), { choice: branch.parent, exits });
}

function ifStatement(node: SyntaxNode, walk: JsWalk): void {
  const [condition, consequence] = [node.field('condition'), node.field('consequence')];
  walk.visit(condition);
  visitBranch(walk, condition, true, consequence);
  visitBranch(walk, condition, false, node.field('alternative'));
  // After `if (!(x instanceof Cart)) return;`, the condition is false for the rest of the block.
  if (consequence && node.parent && EXITS.has(lastStatement(consequence).type)) {
    walk.assume(typeTestsOf(walk, condition, false), { start: node.end, end: node.parent.end });
  }
}

function lastStatement(node: SyntaxNode): SyntaxNode {
  return (node.type === 'statement_block' && node.children.at(-1)) || node;
}

/** Handles `for (const item of items)`, and `for (const key in object)`, whose keys are strings. */
function visitForInOrOf(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const collection = walk.visit(node.field('right'));
  const element = node.field('operator')?.text === 'of' ? make('element', collection) : builtin('String');
  facts.inScope('block', () => {
    destructure(
      walk,
      node.field('left'),
      node.has('await') ? make('await', element) : element,
      (name, value, _, keys) => {
        const initial = node.field('operator')?.text === 'of' ? node.field('right') : undefined;
        if (node.field('kind')) facts.declare(name.text, value, { initial, takes: 'item', keys });
        else facts.assign(name.text, value, name);
      },
    );
    facts.inBranch(node, () => walk.visit(node.field('body')));
  });
}

/** `a && b` is taken to be `b`, and `a || b` and `a ?? b` to be either. Other operators give a primitive. */
function visitBinary(node: SyntaxNode, walk: JsWalk, expected: Expression): Expression {
  const [left, right] = [node.field('left'), node.field('right')];
  const operator = node.field('operator')?.type;
  const first = walk.visit(left, operator === '||' || operator === '??' ? expected : UNKNOWN);
  if (operator === '&&') return visitBranch(walk, left, true, right, expected);
  if (operator !== '||' && operator !== '??') return walk.visitPartsOf([right], OUTSIDE);
  const second = visitBranch(walk, operator === '||' ? left : undefined, false, right, expected);
  // In `options || {}`, the empty literal is only a default, and says nothing about the type.
  const isEmpty = (right?.type === 'object' || right?.type === 'array') && right.children.length === 0;
  return union([first, isEmpty ? NOTHING : second]);
}
