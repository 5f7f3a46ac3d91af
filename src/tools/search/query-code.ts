// query_code and query_code_with_context: find code by what it says and by what it does.
import * as z from 'zod';
import { symbolDiagram, type MermaidArrow } from '../../graph/mermaid';
import { ResultNeighbourhood, type RelatedComponent } from '../../search/context';
import { defineTool } from '../tool';
import { FILTER_INPUT, QUERY_INPUT, search, type SearchAnswer, type SearchResult } from './results';

export interface ResultWithContext extends SearchResult {
  related_components: RelatedComponent[];
  dependency_chain: string[];
  context_explanation: string;
}

const SEARCH_TOOL = {
  waits: 'query',
  sizedBy: ['maxResults'],
  advertisesRoot: 'repositoryPath',
  paged: true,
  details: { regions: 1, explanation: 80 },
} as const;

export const queryCode = defineTool({
  name: 'query_code',
  description: 'Finds symbols by name, behaviour, route, shown text, error or bug report, with the lines that matched.',
  set: 'core',
  ...SEARCH_TOOL,
  input: {
    ...QUERY_INPUT,
    includeContext: z.boolean().default(false).describe('Add callers, callees and tests.'),
    ...FILTER_INPUT,
  },
  async run(input, context): Promise<SearchAnswer<SearchResult & { related_components?: RelatedComponent[] }>> {
    const found = await search(input, context);
    if (!input.includeContext) return found;
    const { graph } = context.engine;
    return {
      ...found,
      results: found.results.map((each) => ({
        ...each,
        related_components: new ResultNeighbourhood(graph, each.file, each.id).related(),
      })),
    };
  },
});

export const queryCodeWithContext = defineTool({
  name: 'query_code_with_context',
  description: "query_code plus each result's callers, callees, bases, tests and call chain, and a diagram.",
  set: 'default',
  ...SEARCH_TOOL,
  input: {
    ...QUERY_INPUT,
    includeRelated: z.boolean().default(true),
  },
  async run(input, context) {
    const found = await search(input, context);
    const { graph } = context.engine;
    const results = found.results.map((result): ResultWithContext => {
      const around = new ResultNeighbourhood(graph, result.file, result.id);
      return {
        ...result,
        related_components: input.includeRelated ? around.related() : [],
        dependency_chain: around.chain(),
        context_explanation: around.explanation(),
      };
    });
    return { ...found, results };
  },
  derived: { mermaid_diagram: (shown) => diagramOf(shown) },
});

function diagramOf({ results }: { results: ResultWithContext[] }): string {
  const arrows = new Map<string, MermaidArrow>();
  for (const result of results) {
    for (const { id, relationship, confidence } of result.related_components) {
      const [from, to] = relationship === 'callee' || relationship === 'base' ? [result.id, id] : [id, result.id];
      const verb = relationship === 'base' || relationship === 'derived' ? 'derives from' : 'calls';
      arrows.set(`${from} ${verb} ${to}`, {
        from,
        to,
        label: verb,
        dashed: confidence === 'possible',
      });
    }
  }
  return symbolDiagram(
    results.map(({ id }) => id),
    [...arrows.values()],
  );
}
