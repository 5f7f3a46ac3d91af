// get_file_context: what to know about a file before reading or changing it.
import * as z from 'zod';
import { counted } from '../../base/plural';
import { EDGE_TYPES, type EdgeType } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { Direction, FileRecord, GraphSymbol } from '../../graph/model';
import { edgesAround, findRelatedFiles, type RelationFilter } from '../../graph/relationships';
import { languageOf } from '../../languages/registry';
import { readWorkspaceLines } from '../../workspace/files';
import { isWithin } from '../../workspace/paths';
import { indexedFile, pathParameter } from '../lookup';
import { routesField } from '../route-lookup';
import { defineTool } from '../tool';
import { byType } from './get-relationships';

const SNIPPET = { lines: 12, lineLength: 160 };
const MOST_TESTS_NAMED = 3;

export interface NeighbourFile {
  file: string;
  types: EdgeType[];
}

export const getFileContext = defineTool({
  name: 'get_file_context',
  description: "A file's outline, dependencies and dependents. Call before reading or changing it.",
  set: 'core',
  waits: 'query',
  paged: true,
  asides: ['relationships'],
  weights: { components: 4, recommendations: 4 },
  input: {
    filePath: pathParameter,
    includeSnippets: z.boolean().default(false).describe("Add each symbol's first lines."),
  },
  freshness: ({ filePath }) => ({ files: [filePath] }),
  run({ filePath, includeSnippets }, { engine, folder }) {
    const { graph } = engine;
    const file = indexedFile(engine, filePath);
    const filter: RelationFilter = {
      types: EDGE_TYPES,
      directions: ['outgoing', 'incoming'],
      accepts: (each) => isWithin(folder, each),
    };
    const { related } = findRelatedFiles(graph, file.path, 1, filter);
    const neighbours = (direction: Direction): NeighbourFile[] =>
      related.filter((each) => each.direction === direction).map(({ file, types }) => ({ file, types }));
    const [dependencies, dependents] = [neighbours('outgoing'), neighbours('incoming')];
    const symbols = graph.symbolsIn(file.path);
    const edges = edgesAround(graph, file.path, filter);
    const lines = includeSnippets ? readWorkspaceLines(engine.root, file.path) : undefined;
    return {
      file: file.path,
      language: file.language,
      summary: `${languageOf(file)?.title}, ${counted(file.lines, 'line')}, ${counted(symbols.length, 'symbol')}. Depends on ${counted(dependencies.length, 'file')}; used by ${counted(dependents.length, 'file')}.`,
      source_kind: file.sourceKind,
      // These are the routes whose handlers have no name.
      ...routesField(graph, [file.path]),
      components: symbols.map((symbol) => ({
        id: symbol.id,
        name: symbol.name,
        kind: symbol.kind,
        line_start: symbol.lineStart,
        line_end: symbol.lineEnd,
        signature: symbol.signature,
        exported: symbol.exported,
        ...routesField(graph, [symbol.id]),
        ...(lines && { snippet: snippetOf(lines, symbol) }),
      })),
      relationships: byType(
        edges,
        EDGE_TYPES.filter((type) => edges.some((edge) => edge.type === type)),
      ),
      dependencies,
      dependents,
      recommendations: [...cautions(graph, file), ...testAdvice(graph, file, dependents)],
    };
  },
});

function snippetOf(lines: string[], { lineStart, lineEnd }: GraphSymbol): string {
  const shown = lines.slice(lineStart - 1, Math.min(lineEnd, lineStart - 1 + SNIPPET.lines));
  return shown.map((line) => line.slice(0, SNIPPET.lineLength)).join('\n');
}

/** The warnings of what this answer may be missing. */
function cautions(graph: Graph, file: FileRecord): string[] {
  const language = languageOf(file);
  const unknownCalls = graph.unknownCallsIn(file.path).length;
  return [
    file.sourceKind === 'generated' && 'This file is generated: change its source instead.',
    file.syntaxErrors > 0 &&
      `The grammar could not read ${counted(file.syntaxErrors, 'place')}, so symbols and edges there may be missing.`,
    language &&
      language.resolution !== 'full' &&
      `${language.title} is not fully resolved, so search for names as text too. ${language.notes}`,
    unknownCalls > 0 &&
      `The target of ${counted(unknownCalls, 'call')} in this file is unknown, so it may depend on more than is listed.`,
  ].filter((caution) => typeof caution === 'string');
}

function testAdvice(graph: Graph, file: FileRecord, dependents: NeighbourFile[]): string[] {
  const tests = dependents.map((each) => each.file).filter((each) => graph.file(each)?.sourceKind === 'test');
  if (file.sourceKind !== 'production' || tests.length === 0) return [];
  const more = tests.length > MOST_TESTS_NAMED ? ` and ${tests.length - MOST_TESTS_NAMED} more` : '';
  return [`Test code that uses this file directly: ${tests.slice(0, MOST_TESTS_NAMED).join(', ')}${more}.`];
}
