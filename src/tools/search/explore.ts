// explore: one call from a question, a bug report, some names or a route to the source that matters.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import type { Exploration } from '../../explore/answer';
import type { Candidate } from '../../explore/candidates';
import { explore as exploreQuery } from '../../explore/explore';
import { explorePath, type PathEnd } from '../../explore/path';
import { parseRequest, routesServing } from '../../graph/queries/routes';
import type { MemoryRecord } from '../../knowledge/memory/entities';
import { distanceToSymbol, entitiesNear, inOrderOfTrust, type AnchorDistance } from '../../knowledge/memory/query';
import { splitDiagram } from '../../knowledge/pages/diagram';
import { truncateAtWord } from '../../knowledge/text-search';
import { isUntouched } from '../../knowledge/memory/generated';
import { isWithin } from '../../workspace/paths';
import { memoryOf, type LoadedMemory } from '../knowledge/reading';
import { gapsOfIndex } from '../relationships/impact';
import { fileNamedBy, findNode, symbolParameter } from '../symbol-lookup';
import { defineTool, type ToolContext } from '../tool';
import { LONGEST_QUERY } from './results';

const KILOBYTE = 1024;
const MOST_KILOBYTES = 100;
/** `query_memory` gives the whole text of a record. */
const LONGEST_RECORD = 300;

export interface BriefRecord extends Pick<MemoryRecord, 'id' | 'type' | 'status' | 'text'> {
  stale?: true;
}

export const explore = defineTool({
  name: 'explore',
  title: 'Explore code',
  description:
    'Start here. Gives the source, calls and tests that matter for a question, bug report, names or route, or the way between two symbols.',
  set: 'core',
  waits: 'query',
  sizedBy: ['budget_kb'],
  input: {
    query: z.string().trim().min(1).max(LONGEST_QUERY).optional(),
    from: symbolParameter.optional(),
    to: symbolParameter.optional(),
    budget_kb: z.number().min(1).max(MOST_KILOBYTES).default(8),
  },
  maxBytes: ({ budget_kb }) => Math.floor(budget_kb * KILOBYTE),
  freshness: ({ from, to }, root) => ({ files: [from, to].map((end) => end && fileNamedBy(root, end)) }),
  async run({ query, from, to }, context): Promise<Exploration<BriefRecord>> {
    const { engine, folder } = context;
    await engine.searchHistory.catchUpFor(query ?? '');
    // Reading the memory may add warnings, which take some of the room.
    const memory = memoryOf(context);
    const options = {
      bytes: context.room(),
      accepts: (file: string) => isWithin(folder, file),
      gaps: gapsOfIndex(engine),
      memoryAbout: (shown: readonly Candidate[]) => recordsAbout(shown, memory, context),
    };
    if (query !== undefined && from === undefined && to === undefined)
      return exploreQuery(engine.graph, engine.search, query, options);
    if (query === undefined && from !== undefined && to !== undefined)
      return explorePath(engine.graph, endNamed(from, context), endNamed(to, context), options);
    throw new PlumblineError('INVALID_INPUT', 'Give either query, or both from and to.');
  },
});

function endNamed(given: string, { engine, folder }: ToolContext): PathEnd {
  const node = findNode(engine, given, { folder });
  const request = parseRequest(given);
  return (request && routesServing(engine.graph, request.path, request.method)[0]) ?? node;
}

/**
 * The records on the symbols that are shown, and then those on their files. What a workflow has generated only describes
 * the code, which the answer has itself.
 */
function recordsAbout(shown: readonly Candidate[], memory: LoadedMemory, { engine }: ToolContext): BriefRecord[] {
  const distances = shown.flatMap(({ symbol }) => (symbol ? distanceToSymbol(symbol) : []));
  const distanceOf: AnchorDistance = (place) => {
    if (place.anchor.symbol === undefined) return shown.some(({ file }) => file === place.path) ? 1 : undefined;
    return distances.some((distance) => distance(place) !== undefined) ? 0 : undefined;
  };
  const written = inOrderOfTrust(memory.contents.entities.filter(({ head }) => !isUntouched(head)));
  return entitiesNear(written, distanceOf, engine.knowledge.anchors)
    .map(memory.show)
    .map(({ id, type, status, text, stale }) => ({
      id,
      type,
      status,
      text: truncateAtWord(splitDiagram(text).words, LONGEST_RECORD),
      ...(stale && { stale }),
    }));
}
