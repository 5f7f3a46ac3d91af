// Finds the routes that run given places in the code: those whose handler or middleware gets there by calls.
//
// The search goes backwards by the steps of a blast radius, less those that run nothing on the way to the answer: an
// import, a registration, and a request that some other code sends to a route. A handler without a name, and middleware
// from a library, have no symbol. So each call that registers a route or middleware counts as a node of its own, which
// holds the places in its arguments.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import type { Graph } from '../graph';
import type { Confidence } from '../model';
import { isCallable, isType } from '../symbol-kinds';
import { composeRoutes } from '../wiring/routes';
import type { StoredFact } from '../wiring/stored-facts';
import { dependentsOfSymbol, dependentsOfTopLevel, type DependentNode } from './dependents';
import { withContents } from './nesting';
import { linksAt, symbolAt, type GraphNode } from './nodes';
import { formatRoute, requestsIn } from './routes';

/** A place in the node `id`. It is `possible` if it may not be one of those that are asked about. */
export interface CodePlace extends GraphNode {
  offset: number;
  confidence: Confidence;
  /** It only reads a value, which surely runs only if it is registered, as middleware is. */
  readsResult: boolean;
}

/** Stands for the file of a route in its `runs`, which may not name its own handler. */
const WHOLE_FILE = '\0';

type Step = GraphNode & { confidence: Confidence };

/** It is valid until the graph changes. */
export class RouteFinder {
  /** The routes, as `GET /path`, by the id of each node that they run first. */
  private readonly routesByStart = new Map<string, string[]>();
  private readonly registrations: Map<string, StoredFact[]>;
  private readonly requesters: Set<string>;
  private readonly steps = new Map<string, Step[]>();

  constructor(private readonly graph: Graph) {
    const { facts } = graph.wiring();
    this.registrations = groupBy(facts.filter(isRegistration), ({ file }) => file);
    this.requesters = new Set(requestsIn(graph).map(({ source }) => source));
    const routes = composeRoutes(facts.map(withOwnNode), (file) => graph.file(file)?.sourceKind === 'test');
    for (const route of routes.filter(({ testFile, isUnlisted }) => testFile === undefined && !isUnlisted)) {
      const { handler, file, runs } = route;
      const named = [...(handler === file ? [] : [handler]), ...runs.map((id) => (id === WHOLE_FILE ? file : id))];
      for (const id of named.flatMap((each) => this.withMembers(each)))
        (this.routesByStart.get(id) ?? this.routesByStart.set(id, []).get(id)!).push(formatRoute(route));
    }
  }

  get hasRoutes(): boolean {
    return this.routesByStart.size > 0;
  }

  /** A route is `possible` if every way from it to one of the places has a step that is. */
  routesRunning(places: readonly CodePlace[]): Record<Confidence, string[]> {
    const queues: Record<Confidence, GraphNode[]> = { resolved: [], possible: [] };
    for (const place of places) {
      const registration = this.registrationAround(place);
      queues[place.readsResult && !registration ? 'possible' : place.confidence].push(registration ?? place);
    }
    const [visited, listed] = [new Set<string>(), new Set<string>()];
    const found: Record<Confidence, string[]> = { resolved: [], possible: [] };
    for (const confidence of ['resolved', 'possible'] as const) {
      // The queues grow while they are iterated.
      for (const node of queues[confidence]) {
        if (visited.has(node.id)) continue;
        visited.add(node.id);
        for (const step of this.stepsFrom(node))
          queues[confidence === 'resolved' ? step.confidence : confidence].push(step);
        for (const route of this.routesByStart.get(node.id) ?? []) {
          if (!listed.has(route)) found[confidence].push(route);
          listed.add(route);
        }
      }
    }
    return { resolved: found.resolved.sort(byPath), possible: found.possible.sort(byPath) };
  }

  /** A framework calls the methods of a class that is a handler or middleware. */
  private withMembers(id: string): string[] {
    const symbol = this.graph.symbol(id);
    return symbol && isType(symbol) ? withContents(this.graph, symbol).map((each) => each.id) : [id];
  }

  private registrationAround(place: CodePlace): GraphNode | undefined {
    const around = this.registrations
      .get(place.file)
      ?.filter(({ offset, end }) => offset <= place.offset && place.offset < end!);
    const innermost = around?.sort((a, b) => b.offset - a.offset)[0];
    return innermost && { id: nodeIdOf(innermost), file: '' };
  }

  private stepsFrom(node: GraphNode): Step[] {
    if (!this.steps.has(node.id)) this.steps.set(node.id, node.file === '' ? [] : this.usersOf(node));
    return this.steps.get(node.id)!;
  }

  private usersOf(node: GraphNode): Step[] {
    const { graph } = this;
    const symbol = symbolAt(graph, node);
    if (symbol?.kind === 'type' || symbol?.kind === 'interface') return [];
    const dependents: DependentNode[] = symbol
      ? dependentsOfSymbol(graph, symbol, false).flatMap((group) => group.dependents())
      : dependentsOfTopLevel(graph, node.file, 'uses').filter(({ file }) => file !== node.file);
    const senders = new Set(
      linksAt(graph, node, 'incoming')
        .filter(({ type, source }) => type === 'requests' || (type === 'runs_with' && this.requesters.has(source)))
        .map(({ source }) => source),
    );
    // Reading a variable or naming a class need not run the code in it.
    const mayNotRun = symbol !== undefined && !isCallable(symbol);
    return dependents
      .filter(({ id, file, role }) => role !== 'names' && !senders.has(id) && graph.file(file)?.sourceKind !== 'test')
      .map(({ id, file, role, confidence }) => ({
        id,
        file,
        confidence: mayNotRun && role === 'uses' ? 'possible' : confidence,
      }));
  }
}

function isRegistration({ kind, end }: StoredFact): boolean {
  return end !== undefined && (kind === 'route' || kind === 'middleware' || kind === 'mount');
}

/** A route that no call registers and that has no handler is a page, whose code is its whole file. */
function withOwnNode(fact: StoredFact): StoredFact {
  const isPage = fact.kind === 'route' && (fact.handler ?? fact.file) === fact.file;
  const own = isRegistration(fact) ? nodeIdOf(fact) : isPage && WHOLE_FILE;
  return own ? { ...fact, runs: [...(fact.runs ?? []), own] } : fact;
}

function nodeIdOf({ file, offset }: StoredFact): string {
  return `${file}\0${offset}`;
}

function byPath(a: string, b: string): number {
  return compareText(a.slice(a.indexOf(' ')), b.slice(b.indexOf(' '))) || compareText(a, b);
}
