// get_relationships: a file's edges, and the files within a few steps of it.
import * as z from 'zod';
import { enforceLimit } from '../../base/limits';
import { EDGE_TYPES, type EdgeType } from '../../graph/edge-types';
import { mermaidDiagram } from '../../graph/mermaid';
import type { Direction, Edge } from '../../graph/model';
import { edgesAround, findRelatedFiles, type RelationFilter } from '../../graph/relationships';
import { isWithin } from '../../workspace/paths';
import { indexedFile, pathParameter } from '../lookup';
import { defineTool } from '../tool';

export const getRelationships = defineTool({
  name: 'get_relationships',
  description: 'Each reference into and out of a file, with its line, and the files within maxDepth steps.',
  set: 'default',
  waits: 'query',
  paged: true,
  // A file's own outline tells what it exports, and which packages it uses is seldom the question.
  weights: { related_components: 2, 'relationships.exports': 0.5, 'relationships.depends_on': 0.5 },
  input: {
    filePath: pathParameter,
    maxDepth: z.int().min(1).default(3),
    relationshipTypes: z.array(z.enum(EDGE_TYPES)).optional(),
    direction: z.enum(['both', 'incoming', 'outgoing']).default('both'),
  },
  freshness: ({ filePath }) => ({ files: [filePath] }),
  run({ filePath, maxDepth, relationshipTypes, direction }, { engine, folder }) {
    enforceLimit(engine.config.limits, 'max_depth', 'maxDepth', maxDepth);
    const { path } = indexedFile(engine, filePath);
    const filter: RelationFilter = {
      types: relationshipTypes?.length ? relationshipTypes : EDGE_TYPES,
      directions: direction === 'both' ? ['outgoing', 'incoming'] : [direction],
      accepts: (file) => isWithin(folder, file),
    };
    const { related, filesVisited, edgesTraversed } = findRelatedFiles(engine.graph, path, maxDepth, filter);
    return {
      file: path,
      relationships: byType(edgesAround(engine.graph, path, filter), filter.types),
      related_components: related.map((each) => ({
        file: each.file,
        relationship_type: each.types[0],
        direction: each.direction,
        distance: each.distance,
        relevance_score: Number(each.relevance.toPrecision(3)),
        ...(each.distance > 1 && { via: each.via }),
      })),
      traversal: {
        nodes_visited: filesVisited,
        edges_traversed: edgesTraversed,
        // `related` is ordered by distance, so its last file is the farthest.
        max_depth_reached: related.at(-1)?.distance ?? 0,
      },
    };
  },
  derived: { mermaid_diagram: (shown) => diagram(shown) },
});

/** Each of `types` gets a list, even an empty one. */
export function byType(edges: Edge[], types: readonly EdgeType[]): Partial<Record<EdgeType, Edge[]>> {
  return Object.fromEntries(types.map((type) => [type, edges.filter((edge) => edge.type === type)]));
}

function diagram(shown: {
  file: string;
  related_components: { file: string; via?: string; direction: Direction; relationship_type: EdgeType | undefined }[];
}): string {
  const arrows = shown.related_components.map(({ file, via = shown.file, direction, relationship_type: label }) =>
    direction === 'outgoing' ? { from: via, to: file, label } : { from: file, to: via, label },
  );
  return mermaidDiagram([shown.file], arrows);
}
