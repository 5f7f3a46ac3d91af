// Turns a syntax tree into the flow form, with a language's table of handlers.
import type { Word } from '../syntax/facts-builder';
import { EMPTY, type Name, type Parameter, type Program, type Routine, type Term } from '../syntax/flow';
import type { Span } from '../syntax/symbols';
import type { SyntaxNode } from '../syntax/tree';
import { sequence } from './flow-terms';

/** A node without a handler runs its children and gives nothing. */
export type FlowHandlers = Readonly<Record<string, (node: SyntaxNode, flow: Lowering) => Term>>;

/** What lies deeper is skipped, and the scan says so. */
const MAX_DEPTH = 400;

interface Scope {
  variables: Map<string, string>;
  parent: Scope | undefined;
  isRoutine: boolean;
}

export function lowerFile(root: SyntaxNode, handlers: FlowHandlers): Program {
  const flow = new Lowering(handlers);
  flow.routine(root, () => ({ body: flow.all(root.children) }));
  return flow.finish();
}

export class Lowering {
  private readonly program: Program = { routines: [], skipped: [] };
  private readonly names: [Name, Scope | undefined][] = [];
  private scope: Scope | undefined;
  private readonly open: Routine[] = [];
  private count = 0;

  constructor(private readonly handlers: FlowHandlers) {}

  readonly term = (node: SyntaxNode | undefined): Term => {
    if (!node || this.isTooDeep(node)) return EMPTY;
    const handler = this.handlers[node.type];
    return handler ? handler(node, this) : this.all(node.children);
  };

  all(nodes: readonly (SyntaxNode | undefined)[]): Term {
    return sequence(nodes.map(this.term));
  }

  isTooDeep(node: SyntaxNode): boolean {
    if (node.depth > MAX_DEPTH) this.program.skipped.push(node.start);
    return node.depth > MAX_DEPTH;
  }

  /** Which variable it is shows at the end, since a declaration may come after a use. */
  name({ text, start }: Word): Name {
    const name: Name = { kind: 'name', name: text, variable: text, at: start };
    this.names.push([name, this.scope]);
    return name;
  }

  /** Declares a variable in the present block, or in the whole routine. */
  declare(word: Word, isHoisted = false): Name {
    let scope = this.scope!;
    while (isHoisted && !scope.isRoutine) scope = scope.parent!;
    // A file's variables keep their names, by which its symbols are found.
    if (!scope.variables.has(word.text))
      scope.variables.set(word.text, scope.parent ? `${word.text} ${this.count++}` : word.text);
    return this.name(word);
  }

  /** Makes a name in the present block stand for another variable, or with undefined for the one further out. */
  redirect(name: string, variable = this.variableOf(name, this.scope?.parent) ?? name): void {
    this.scope?.variables.set(name, variable);
  }

  isDeclared(name: string): boolean {
    return this.variableOf(name, this.scope) !== undefined;
  }

  /** A variable that the source does not have. */
  temporary(at: number): Name {
    return { kind: 'name', name: '', variable: ` ${this.count++}`, at };
  }

  inBlock<T>(lower: () => T, isRoutine = false): T {
    const parent = this.scope;
    this.scope = { variables: new Map(), parent, isRoutine };
    const result = lower();
    this.scope = parent;
    return result;
  }

  routine({ start, end }: Span, lower: () => { body: Term; parameters?: Parameter[] }, decorators: Term[] = []): Term {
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

  finish(): Program {
    for (const [name, scope] of this.names) name.variable = this.variableOf(name.name, scope) ?? name.name;
    return this.program;
  }

  private variableOf(name: string, from: Scope | undefined): string | undefined {
    let scope = from;
    while (scope && !scope.variables.has(name)) scope = scope.parent;
    return scope?.variables.get(name);
  }
}
