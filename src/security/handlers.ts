// Recognises the functions that a framework calls with data from a request: by the route table, by their decorators,
// and by their names in the files that the framework loads.
import { groupBy } from '../base/collections';
import { securityFor } from '../frameworks/registry';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import type { Route } from '../graph/wiring/routes';
import { factsOfKind, type FactOfKind } from '../graph/wiring/stored-facts';
import type { HandlerRule } from '../languages/security-rules';
import type { Project } from '../languages/semantics';
import { childrenOf, type Routine, type Term } from '../syntax/flow';
import { hasModifier, Modifier } from '../syntax/modifiers';
import type { FlowFile } from './flow-file';

export interface Handler {
  rules: HandlerRule[];
  /** The routes that run the function, if it has a name. */
  routes: Route[];
  /** The calls that register it. */
  registrations: FactOfKind<'route'>[];
}

/** How many characters before a function's name are searched for the call that takes it. */
const MAX_CALLEE = 80;

export class Handlers {
  private readonly project: Project;
  private readonly byHandler: Map<string, Route[]>;
  private readonly registrations: Map<string, FactOfKind<'route'>[]>;
  private readonly known = new Map<Routine, Handler>();
  private readonly keys = new Map<FlowFile, Map<Routine, string>>();
  private readonly files = new Set<string>();

  constructor(private readonly graph: Graph) {
    const { facts, table } = graph.wiring();
    const routes = table.routes.filter(({ page }) => page !== 'client');
    this.project = graph.project();
    this.byHandler = groupBy(routes, ({ handler }) => handler);
    this.registrations = groupBy(factsOfKind(facts, 'route'), ({ handler, file }) => handler ?? file);
    for (const id of this.byHandler.keys()) this.files.add(id.split('::')[0]!);
  }

  /** Whether a file may have a handler that its text gives no hint of. */
  mayBeIn(file: string): boolean {
    const rules = securityFor(this.graph.file(file) ?? file)?.rules.handlers ?? [];
    return this.files.has(file) || rules.some(({ on, inFile }) => on === 'name' && inFile?.(file, this.project));
  }

  of(flowFile: FlowFile, routine: Routine): Handler {
    if (!this.known.has(routine)) this.known.set(routine, this.recognise(flowFile, routine));
    return this.known.get(routine)!;
  }

  /** Whether the rule's conditions on the file hold. */
  appliesIn({ file, text }: FlowFile, { within, inFile }: HandlerRule): boolean {
    return (inFile?.(file, this.project) ?? true) && (within?.test(text) ?? true);
  }

  private recognise(flowFile: FlowFile, routine: Routine): Handler {
    const { rulebook } = flowFile;
    const symbol = routine.depth > 0 ? this.symbolOf(flowFile, routine) : undefined;
    const routes = this.routesOf(symbol);
    const matching = (on: HandlerRule['on'], paths: string[]): HandlerRule[] =>
      rulebook.matching([...new Set(paths)]).handlers.filter((rule) => rule.on === on);
    const frameworksOf = (all: Route[]): string[] => all.map(({ framework }) => framework.replaceAll(' ', '_'));
    const isUncalled = routes.length === 0 && !(symbol && this.isCalled(symbol));
    const rules = [
      ...routine.decorators.flatMap((each) => flowFile.rulesFor(each).handlers).filter(({ on }) => on === 'function'),
      ...matching('route', frameworksOf(routes)),
      ...(symbol ? matching('dependency', this.takersOf(flowFile, symbol)) : []),
      ...matching('name', this.namesOf(flowFile, routine, symbol)),
      ...(isUncalled ? matching('first parameter', [`?${routine.parameters[0]?.name.name}`]) : []),
    ];
    return {
      rules: rules.filter((rule) => this.appliesIn(flowFile, rule)),
      routes,
      registrations: this.registrationsOf(flowFile, routine, symbol),
    };
  }

  /** The function's own symbol, or the variable that holds what a wrapper makes of it. */
  private symbolOf(flowFile: FlowFile, routine: Routine): GraphSymbol | undefined {
    const around = this.graph
      .symbolsIn(flowFile.file)
      .filter(({ start, end }) => start <= routine.start && routine.start < end);
    return around.findLast((each) => each.kind !== 'class' && flowFile.routineOf(each) === routine);
  }

  /** A route whose handler is a class runs any of its methods. */
  private routesOf(symbol: GraphSymbol | undefined): Route[] {
    if (!symbol) return [];
    const owner = this.graph.symbolsIn(symbol.file)[symbol.parent];
    const ofClass = owner?.kind === 'class' && !this.isCalled(symbol) ? this.byHandler.get(owner.id) : undefined;
    return this.byHandler.get(symbol.id) ?? ofClass ?? [];
  }

  /** The names of the calls whose first argument names a function, as `Depends` in `Depends(current_user)`. */
  private takersOf(flowFile: FlowFile, { id }: GraphSymbol): string[] {
    const { handlers } = flowFile.rulebook.rules;
    if (!handlers.some((rule) => rule.on === 'dependency' && this.appliesIn(flowFile, rule))) return [];
    return this.graph.referencesTo(id).flatMap(({ type, file, offset }) => {
      const before = type === 'uses' ? this.graph.textOf(file)?.slice(Math.max(0, offset - MAX_CALLEE), offset) : '';
      return /(\w+)\(\s*(?:\w+\.)*$/.exec(before ?? '')?.[1] ?? [];
    });
  }

  private isCalled({ id }: GraphSymbol): boolean {
    const isTest = (file: string): boolean => this.graph.file(file)?.sourceKind === 'test';
    return this.graph.referencesTo(id).some((each) => each.type === 'calls' && !each.isDeferred && !isTest(each.file));
  }

  private registrationsOf(
    { file }: FlowFile,
    routine: Routine,
    symbol: GraphSymbol | undefined,
  ): FactOfKind<'route'>[] {
    const holds = ({ offset, end = offset }: FactOfKind<'route'>): boolean =>
      offset < routine.start && routine.end <= end;
    return (symbol && this.registrations.get(symbol.id)) ?? this.registrations.get(file)?.filter(holds) ?? [];
  }

  /** A function at the top of a file goes by its name only if it is exported. */
  private namesOf(flowFile: FlowFile, routine: Routine, symbol: GraphSymbol | undefined): string[] {
    if (!this.keys.has(flowFile)) this.keys.set(flowFile, keysOfFunctions(flowFile.program.routines));
    const keys = this.keys.get(flowFile)!.get(routine);
    const isNamed = symbol && (symbol.exported || symbol.parent >= 0);
    const isDefault = symbol && (hasModifier(symbol, Modifier.Default) || symbol.name === 'default');
    return [
      ...(isNamed ? [symbol.qualifiedName] : []),
      ...(isDefault ? ['default'] : []),
      ...(keys ? [keys] : []),
      ...directiveOf(routine),
    ];
  }
}

/** The string that a function's body begins with, such as `"use server"`. */
function directiveOf({ body }: Routine): string[] {
  let first: Term | undefined = body.kind === 'sequence' ? body.steps.at(-1) : undefined;
  while (first?.kind === 'sequence') first = first.steps[0];
  return first?.kind === 'literal' ? [`"${first.text.replaceAll(' ', '_')}"`] : [];
}

/** For each function in an object literal, the variable and the keys that lead to it, as in `resolvers.Query.books`. */
function keysOfFunctions(routines: readonly Routine[]): Map<Routine, string> {
  const found = new Map<Routine, string>();
  const visit = (term: Term, variable: string, keys: string): void => {
    if (term.kind === 'function' && keys !== '') found.set(term.routine, variable + keys);
    if (term.kind === 'record')
      for (const { key = '*', value } of term.entries) visit(value, variable, `${keys}.${key}`);
    else if (term.kind === 'assign') visit(term.value, 'name' in term.target ? term.target.name : '', '');
    else for (const child of childrenOf(term)) visit(child, variable, term.kind === 'call' ? keys : '');
  };
  for (const { body } of routines) visit(body, '', '');
  return found;
}
