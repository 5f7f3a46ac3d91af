// Measures a function: its paths (cyclomatic complexity), and how hard its nesting is to follow (cognitive complexity).
import { isDeclaredFunction } from '../graph/symbol-kinds';
import { roleTreeOf, type ParsedSource } from '../languages/read-source';
import type { Role, RoleTree } from '../languages/roles';
import type { SymbolFact } from '../syntax/symbols';
import { routineNodes, type RoutineNode } from './profile/routines';

export interface Complexity {
  cyclomatic: number;
  cognitive: number;
}

/** The structures that add a level of nesting to the code inside them. */
const NESTING = new Set<Role>(['branch', 'conditional', 'loop', 'switch', 'catch', 'lambda']);
/** A function of at most this complexity, apart from its callbacks, does little by itself. */
const SIMPLE_UP_TO = 10;
/** Fewer callbacks than this are the steps of one job, and not a list of handlers. */
const LEAST_HANDLERS = 3;
/** The calls that run a callback at once for each item, so that it is the body of a loop and no handler. */
const LOOPING_CALL = /^(for_?each|each|(flat_?)?map|filter|reduce|fold|find|some|every|sort(ed)?|select|where)$/i;
/** How many callbacks may lie around a list of handlers. */
const DEEPEST_HANDLERS = 3;

/** Measures each function, method and constructor. The keys are indexes into the file's symbols. */
export function complexitiesOf(source: ParsedSource): Map<number, Complexity> {
  const { symbols } = source.facts;
  const complexities = new Map<number, Complexity>();
  for (const [index, symbol] of symbols.entries()) {
    if (isDeclaredFunction(symbol)) complexities.set(index, { cyclomatic: 1, cognitive: 0 });
  }
  const tree = roleTreeOf(source);
  if (!tree) return complexities;
  const { routines, measures } = measuredRoutines(tree, symbols);
  routines.forEach(({ symbol, isNamed }, index) => isNamed && complexities.set(symbol, measures[index]!));
  return complexities;
}

/**
 * Measures each routine: a named function, a callback outside all named functions, or one of the handlers that a
 * function registers. A nested routine does not count towards the one around it. They come in the order of the text.
 */
export function measuredRoutines(
  tree: RoleTree,
  symbols: readonly SymbolFact[],
): { routines: RoutineNode[]; measures: Complexity[] } {
  const declared = routineNodes(tree, symbols);
  const measuredApart = new Set(declared.map(({ node }) => node));
  const measured = declared.flatMap((routine) => {
    const whole = measure(tree, routine.node, measuredApart);
    const handlers = isSimple(whole) ? [] : handlersIn(tree, routine.node, measuredApart, 0);
    if (handlers.length === 0) return { routine, complexity: whole };
    for (const node of handlers) measuredApart.add(node);
    const parts = [routine, ...handlers.map((node) => ({ node, symbol: routine.symbol, isNamed: false }))];
    return parts.map((part) => ({ routine: part, complexity: measure(tree, part.node, measuredApart) }));
  });
  measured.sort((a, b) => a.routine.node - b.routine.node);
  return { routines: measured.map(({ routine }) => routine), measures: measured.map(({ complexity }) => complexity) };
}

/**
 * Returns the callbacks of a function that does little but hand them out, since each of them is read by itself. They may
 * lie in another callback, as the handlers of a socket lie in that of its connection.
 */
function handlersIn(tree: RoleTree, holder: number, measuredApart: ReadonlySet<number>, depth: number): number[] {
  const nested = new Set<number>();
  for (let node = holder + 1, end = tree.after(holder); node < end; node++) {
    if (!measuredApart.has(node) && (tree.role(node) !== 'lambda' || isLoopBody(tree, node))) continue;
    nested.add(node);
    node = tree.after(node) - 1;
  }
  const callbacks = [...nested].filter((node) => !measuredApart.has(node));
  if (callbacks.length === 0 || !isSimple(measure(tree, holder, nested))) return [];
  const inner =
    depth < DEEPEST_HANDLERS ? callbacks.flatMap((node) => handlersIn(tree, node, measuredApart, depth + 1)) : [];
  return callbacks.length >= LEAST_HANDLERS || inner.length > 0 ? [...callbacks, ...inner] : [];
}

function isLoopBody(tree: RoleTree, callback: number): boolean {
  // Some grammars have a node for each argument, inside the list.
  let list = tree.parent(callback);
  if (tree.role(list) !== 'arguments') list = tree.parent(list);
  return tree.role(list) === 'arguments' && LOOPING_CALL.test(tree.text(tree.calleeName(tree.parent(list))));
}

function isSimple({ cyclomatic, cognitive }: Complexity): boolean {
  return Math.max(cyclomatic, cognitive) <= SIMPLE_UP_TO;
}

function measure(tree: RoleTree, routine: number, measuredApart: ReadonlySet<number>): Complexity {
  const total = { cyclomatic: 1, cognitive: 0 };
  /** The end of each nesting structure around the current node. Its length is the depth of nesting. */
  const open: number[] = [];
  for (let node = routine + 1, end = tree.after(routine); node < end; node++) {
    const role = tree.role(node);
    if (role === 'token' || role === 'identifier') continue;
    if (
      role === 'decorator' ||
      role === 'type' ||
      ((role === 'function' || role === 'lambda') && measuredApart.has(node))
    ) {
      // This skips the node's subtree. Nodes are numbered in the order of the text, and the loop adds the 1 again.
      node = tree.after(node) - 1;
      continue;
    }
    while (open.length > 0 && open.at(-1)! <= node) open.pop();
    const isElseIf = role === 'branch' && tree.continuesBranch(node);
    total.cyclomatic += cyclomaticIncrement(tree, node, role);
    total.cognitive += isElseIf ? 1 + bareElseIncrement(tree, node) : cognitiveIncrement(tree, node, role, open.length);
    if (NESTING.has(role) && !isElseIf) open.push(tree.after(node));
  }
  return total;
}

function cyclomaticIncrement(tree: RoleTree, node: number, role: Role): number {
  switch (role) {
    case 'branch':
    case 'elseBranch':
    case 'conditional':
    case 'loop':
    case 'catch':
    case 'filter':
      return 1;
    case 'case':
      return Number(!tree.isDefaultCase(node));
    case 'operator':
      return Number(isLogical(tree.operator(node)) || tree.operator(node) === '??');
    default:
      return 0;
  }
}

/** What a node adds to cognitive complexity, after "Cognitive Complexity" by G. Ann Campbell (SonarSource). */
function cognitiveIncrement(tree: RoleTree, node: number, role: Role, depth: number): number {
  switch (role) {
    case 'branch':
      return 1 + depth + bareElseIncrement(tree, node);
    case 'conditional':
    case 'loop':
    case 'switch':
    case 'catch':
      return 1 + depth;
    case 'elseBranch':
    case 'filter':
    case 'goto':
      return 1;
    case 'else':
      return Number(!tree.children(node).some((child) => tree.role(child) === 'branch'));
    case 'operator':
      return Number(startsLogicalRun(tree, node));
    default:
      return 0;
  }
}

/** Returns 1 for an `else` that has no node of its own. In some grammars it is only a field of the branch. */
function bareElseIncrement(tree: RoleTree, branch: number): number {
  const otherwise = tree.part(branch, 'otherwise');
  const role = tree.role(otherwise);
  return Number(otherwise >= 0 && role !== 'else' && role !== 'elseBranch' && role !== 'branch');
}

/** Whether the node starts a run of one logical operator. `a && b && c` is one run, and `a && b || c` is two. */
function startsLogicalRun(tree: RoleTree, node: number): boolean {
  const operator = tree.operator(node);
  const parent = tree.parent(node);
  return isLogical(operator) && !(tree.role(parent) === 'operator' && tree.operator(parent) === operator);
}

function isLogical(operator: string): boolean {
  return operator === '&&' || operator === '||';
}
