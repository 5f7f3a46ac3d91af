// Turns a syntax tree into the flow form of `syntax/flow.ts`, using a language's table of handlers. It also tracks
// scopes, so that two variables of the same name get different ids. A routine is a function, or the top-level code of a
// file.
import type { Word } from '../syntax/facts-builder';
import { EMPTY, type FlowName, type FlowParameter, type FlowProgram, type Routine, type Term } from '../syntax/flow';
import type { Span } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';
import { sequence } from './flow-terms';

/** The handlers by node type. A node without one becomes the sequence of its children, and has no value. */
export type FlowHandlers = Readonly<Record<string, (node: SyntaxNode, flow: Lowering) => Term>>;

/** Code that is nested deeper is skipped, and the scan reports that it was. */
const MAX_DEPTH = 400;

interface VariableScope {
  /** The id of each variable, by its name. */
  variables: Map<string, string>;
  parent: VariableScope | undefined;
  isRoutine: boolean;
}

export function lowerFile(
  root: SyntaxNode,
  handlers: FlowHandlers,
  lowerTop = (flow: Lowering): Term => flow.all(root.children),
): FlowProgram {
  const flow = new Lowering(handlers);
  flow.routine(root, () => ({ body: lowerTop(flow) }));
  return flow.finish();
}

export class Lowering {
  private readonly program: FlowProgram = { routines: [], skipped: [] };
  /** Every name so far, with the scope in which `finish` will look it up. */
  private readonly names: [FlowName, VariableScope | undefined][] = [];
  private scope: VariableScope | undefined;
  /** The routines around the current node, outermost first. */
  private readonly open: Routine[] = [];
  /** The number that makes the next variable's id unique. */
  private count = 0;

  constructor(private readonly handlers: FlowHandlers) {}

  /** Lowers one node. */
  readonly term = (node: SyntaxNode | undefined): Term => {
    if (!node || this.isTooDeep(node)) return EMPTY;
    const handler = this.handlers[node.type];
    return handler ? handler(node, this) : this.all(node.children);
  };

  all(nodes: readonly (SyntaxNode | undefined)[]): Term {
    return sequence(nodes.map(this.term));
  }

  /** Also records a node that is too deep as skipped. */
  isTooDeep(node: SyntaxNode): boolean {
    if (node.depth > MAX_DEPTH) this.program.skipped.push(node.start);
    return node.depth > MAX_DEPTH;
  }

  /** Makes the term for a name. Its `variable` is set by `finish`, since a declaration may come after a use. */
  name({ text, start }: Word): FlowName {
    const name: FlowName = { kind: 'name', name: text, variable: text, at: start };
    this.names.push([name, this.scope]);
    return name;
  }

  /** Makes the term for a name in a language where a local variable cannot be used before its declaration. */
  nameInScope({ text, start }: Word): FlowName {
    return { kind: 'name', name: text, variable: this.variableOf(text, this.scope) ?? text, at: start };
  }

  /** Declares a variable in the current block or, if it is hoisted, in the whole routine. */
  declare(word: Word, isHoisted = false): FlowName {
    let scope = this.scope!;
    while (isHoisted && !scope.isRoutine) scope = scope.parent!;
    // A top-level variable's id is its plain name, so that it can be matched with the file's symbols.
    if (!scope.variables.has(word.text))
      scope.variables.set(word.text, scope.parent ? `${word.text} ${this.count++}` : word.text);
    return this.name(word);
  }

  /** Makes a name in the current block refer to another variable. By default that is the one in an outer scope. */
  redirect(name: string, variable = this.variableOf(name, this.scope?.parent) ?? name): void {
    this.scope?.variables.set(name, variable);
  }

  isDeclared(name: string): boolean {
    return this.variableOf(name, this.scope) !== undefined;
  }

  /** Makes a temporary variable, which does not appear in the source. */
  temporary(at: number): FlowName {
    return { kind: 'name', name: '', variable: ` ${this.count++}`, at };
  }

  inBlock<T>(lower: () => T, isRoutine = false): T {
    const parent = this.scope;
    this.scope = { variables: new Map(), parent, isRoutine };
    const result = lower();
    this.scope = parent;
    return result;
  }

  /** Adds a routine to the program, and returns it as a value. `lower` runs in the routine's own scope. */
  routine(
    { start, end }: Span,
    lower: () => { body: Term; parameters?: FlowParameter[] },
    decorators: Term[] = [],
  ): Term {
    const routine: Routine = {
      start,
      end,
      depth: this.open.length,
      parameters: [],
      decorators,
      body: EMPTY,
      inner: [],
    };
    this.program.routines.push(routine);
    this.open.at(-1)?.inner.push(routine);
    this.open.push(routine);
    Object.assign(routine, this.inBlock(lower, true));
    this.open.pop();
    return { kind: 'function', routine };
  }

  finish(): FlowProgram {
    for (const [name, scope] of this.names) name.variable = this.variableOf(name.name, scope) ?? name.name;
    return this.program;
  }

  private variableOf(name: string, from: VariableScope | undefined): string | undefined {
    let scope = from;
    while (scope && !scope.variables.has(name)) scope = scope.parent;
    return scope?.variables.get(name);
  }
}
