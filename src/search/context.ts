// Describes a result's neighbours in the graph: its callers, tests, callees, bases and derived symbols.
import { counted } from '../base/plural';
import { isCall, isInheritance } from '../graph/edge-types';
import type { Graph } from '../graph/graph';
import type { Confidence, Direction, Link } from '../graph/model';
import { sourceKindAt } from '../graph/queries/file-selection';
import { ancestorsOf } from '../graph/queries/nesting';
import { linksAt, symbolAt, targetOf, sourceOf } from '../graph/queries/nodes';

/** The number of neighbours that are listed for each relationship. */
const MOST_OF_A_KIND = 3;
/** The number of symbols in a call chain, the result included. */
const LONGEST_CHAIN = 4;

const RELATIONSHIPS = ['caller', 'callee', 'base', 'derived', 'test'] as const;
export type Relationship = (typeof RELATIONSHIPS)[number];

export interface RelatedComponent {
  id: string;
  relationship: Relationship;
  confidence: Confidence;
}

export class ResultNeighbourhood {
  /** The neighbours by relationship. Resolved ones come before possible ones, and then the most used come first. */
  private readonly neighbours = new Map<Relationship, RelatedComponent[]>(RELATIONSHIPS.map((each) => [each, []]));

  /** `id` is the id of a symbol, or the path of the file for its top-level code. */
  constructor(
    private readonly graph: Graph,
    private readonly file: string,
    private readonly id: string,
  ) {
    const seen = new Set<string>();
    for (const direction of ['incoming', 'outgoing'] as const) {
      for (const link of this.linksOf(file, id, direction)) {
        const other = direction === 'incoming' ? link.source : link.target;
        const relationship = this.relationshipOf(link, direction);
        if (!relationship || other === id || seen.has(relationship + other)) continue;
        seen.add(relationship + other);
        this.neighbours.get(relationship)!.push({ id: other, relationship, confidence: link.confidence });
      }
    }
  }

  related(): RelatedComponent[] {
    return [...this.neighbours.values()].flatMap((all) => all.slice(0, MOST_OF_A_KIND));
  }

  /** Returns a call chain that starts at the result. Each step follows the resolved call that is made most often. */
  chain(): string[] {
    const chain = [this.id];
    for (let file = this.file; chain.length < LONGEST_CHAIN;) {
      const next = this.linksOf(file, chain.at(-1)!, 'outgoing').find(
        (link) =>
          (isCall(link.type) || leadsToInnerFunction(this.graph, link)) &&
          link.confidence === 'resolved' &&
          !chain.includes(link.target),
      );
      if (!next) break;
      chain.push(next.target);
      file = next.targetFile;
    }
    return chain;
  }

  /** Returns a sentence that counts all neighbours, of which `related` lists only a few. */
  explanation(): string {
    const nouns = { caller: 'caller', callee: 'callee', base: 'base', derived: 'derived symbol', test: 'calling test' };
    const parts = [...this.neighbours].flatMap(([relationship, all]) => {
      const possible = all.filter(({ confidence }) => confidence === 'possible').length;
      return all.length > 0
        ? counted(all.length, nouns[relationship]) + (possible > 0 ? ` (${possible} only possible)` : '')
        : [];
    });
    return parts.length > 0 ? `It has ${parts.join(', ')}.` : 'No known call or inheritance joins it to other code.';
  }

  private linksOf(file: string, id: string, direction: Direction): Link[] {
    const isPossible = (link: Link): number => Number(link.confidence === 'possible');
    return linksAt(this.graph, { id, file }, direction).toSorted(
      (a, b) => isPossible(a) - isPossible(b) || b.count - a.count,
    );
  }

  private relationshipOf(link: Link, direction: Direction): Relationship | undefined {
    const { graph, id, file } = this;
    const { type } = link;
    if (isInheritance(type) || type === 'overrides') return direction === 'incoming' ? 'derived' : 'base';
    if (!isCall(type) && !leadsToInnerFunction(graph, link)) return undefined;
    if (direction === 'outgoing') return 'callee';
    // A test that calls a helper in its own file is a caller of that helper, not a test of it.
    const isBesideHelper = link.sourceFile === file && sourceKindAt(graph, { id, file }) === 'test';
    return sourceKindAt(graph, sourceOf(link)) === 'test' && !isBesideHelper ? 'test' : 'caller';
  }
}

/** Whether a function hands on one that is declared within it, as middleware returns its handler. */
function leadsToInnerFunction(graph: Graph, link: Link): boolean {
  const target = link.type === 'uses' ? symbolAt(graph, targetOf(link)) : undefined;
  return target?.kind === 'function' && ancestorsOf(graph, target)[0]?.id === link.source;
}
