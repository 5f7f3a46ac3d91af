// get_call_graph: who calls whom, from a starting point or in the busiest part of the project.
import { posix } from 'node:path';
import * as z from 'zod';
import { enforceLimit } from '../../base/limits';
import type { Graph } from '../../graph/graph';
import { symbolDiagram } from '../../graph/mermaid';
import type { CallEdge } from '../../graph/queries/call-edge';
import { busiestCalls, callsAround, callGraphRootsOf, type CallGraph } from '../../graph/queries/call-graph';
import { importCycles } from '../../graph/queries/cycles';
import { entryPoints } from '../../graph/queries/entry-points';
import { filesWithin, mainFiles } from '../../graph/queries/file-selection';
import { linksAt, symbolAt, type GraphNode } from '../../graph/queries/nodes';
import { isWithin } from '../../workspace/paths';
import { pathParameter } from '../lookup';
import { fileNamedBy, findNode, symbolParameter } from '../symbol-lookup';
import { defineTool } from '../tool';

const MOST_NODES = 5000;
const DEFAULT_NODES = 40;

/** What the edges and the diagram of a page follow from. */
interface NodesAndEdges {
  nodes: { id: string }[];
  edges: ShownCall[];
}

export interface ShownCall extends Pick<CallEdge, 'type' | 'line' | 'confidence'> {
  source: string;
  target: string;
  file: string;
  /** How many such calls there are, if more than one. */
  count?: number;
}

export const getCallGraph = defineTool({
  name: 'get_call_graph',
  description:
    'The callees or callers of entry_point (a symbol or file), step by step. Without one, the busiest calls in the project.',
  set: 'default',
  waits: 'query',
  paged: true,
  sizedBy: ['max_nodes'],
  weights: { nodes: 6 },
  asides: ['circular_imports'],
  input: {
    project_root: pathParameter.optional(),
    entry_point: symbolParameter.optional(),
    depth: z.int().min(1).default(10),
    direction: z.enum(['callees', 'callers']).default('callees'),
    // The default is only advertised here, since `limit` and `offset` lead past it.
    max_nodes: z.int().min(1).max(MOST_NODES).optional().meta({ default: DEFAULT_NODES }),
    include_circular_import_check: z.boolean().default(true),
  },
  freshness: ({ entry_point }, root) => ({ files: [entry_point && fileNamedBy(root, entry_point)] }),
  run({ entry_point, depth, direction, max_nodes, include_circular_import_check }, { engine, folder, page, noteCut }) {
    const { graph } = engine;
    const mostNodes = max_nodes ?? (page.offset ?? 0) + (page.limit ?? DEFAULT_NODES);
    const bounds = { mostNodes, accepts: (file: string) => isWithin(folder, file) };
    const start = entry_point === undefined ? undefined : findNode(engine, entry_point, { folder });
    if (start) enforceLimit(engine.config.limits, 'max_depth', 'depth', depth);
    const edgeDirection = direction === 'callees' ? 'outgoing' : 'incoming';
    const overview = start ? [] : mainFiles(graph, filesWithin(graph, folder));
    const found = start
      ? callsAround(graph, callGraphRootsOf(graph, start), edgeDirection, depth, bounds)
      : busiestCalls(graph, overview, mostNodes);
    noteCut({ field: 'nodes', shown: found.nodes.length, total: found.total });
    noteCut({ field: 'edges', shown: found.calls.length, total: found.totalCalls });

    const files = start ? mainFiles(graph, new Set(found.nodes.map(({ file }) => file))) : overview;
    return {
      nodes: found.nodes.map((node) => describeNode(graph, node)),
      edges: found.calls.map(({ from, to, type, line, confidence, count }): ShownCall => ({
        source: from.id,
        target: to.id,
        type,
        file: from.file,
        line,
        confidence,
        ...(count > 1 && { count }),
      })),
      entry_points: start ? [start.id] : entryPointIds(graph, found, bounds.accepts),
      circular_imports: include_circular_import_check ? importCycles(graph, files) : [],
    };
  },
  derived: { edges: (shown, whole) => edgesOfPage(shown, whole), mermaid_diagram: (shown) => diagram(shown) },
});

function describeNode(
  graph: Graph,
  node: GraphNode,
): { id: string; name: string; file: string; line: number; type: string; unresolved_calls?: number } {
  const { id, file } = node;
  const { name = posix.basename(file), lineStart = 1, kind = 'file' } = symbolAt(graph, node) ?? {};
  const unresolved = graph.unknownCallsIn(file).filter(({ source }) => source === id).length;
  return { id, name, file, line: lineStart, type: kind, ...(unresolved > 0 && { unresolved_calls: unresolved }) };
}

/** The entry points of programs, followed by the callers in this call graph that nothing is known to call. */
function entryPointIds(graph: Graph, { calls }: CallGraph, accepts: (file: string) => boolean): string[] {
  const programs = entryPoints(graph).filter(({ kind, file }) => kind === 'program' && accepts(file));
  const isCalled = (node: GraphNode): boolean => linksAt(graph, node, 'incoming').some(({ type }) => type === 'calls');
  const uncalled = calls.map(({ from }) => from).filter((node) => !isCalled(node));
  return [...new Set([...programs, ...uncalled].map(({ id }) => id))];
}

/** The edges that join a node of this page to one of this page or an earlier one. So each edge is on exactly one page. */
function edgesOfPage(shown: NodesAndEdges, whole: NodesAndEdges): ShownCall[] {
  const positions = new Map(whole.nodes.map(({ id }, position) => [id, position]));
  const onPage = new Set(shown.nodes.map(({ id }) => positions.get(id)));
  return whole.edges.filter(({ source, target }) =>
    onPage.has(Math.max(positions.get(source)!, positions.get(target)!)),
  );
}

function diagram({ nodes, edges }: NodesAndEdges): string {
  return symbolDiagram(
    nodes.map(({ id }) => id),
    edges.map(({ source, target, type, confidence }) => ({
      from: source,
      to: target,
      label: type === 'calls' ? undefined : type,
      dashed: confidence === 'possible',
    })),
  );
}
