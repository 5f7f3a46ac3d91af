// query_memory, which finds records, and list_ontology_classes, which lists the types that a record can have.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { locatedAnchors, typeOf, type Entity } from '../../knowledge/memory/entities';
import { MEMORY_PATH } from '../../knowledge/memory/note';
import {
  entitiesNear,
  distanceToName,
  distanceToPaths,
  distanceToSymbol,
  leastDistance,
  entitiesInFolder,
  inOrderOfTrust,
  searchEntities,
  type AnchorDistance,
} from '../../knowledge/memory/query';
import type { Ontology } from '../../knowledge/ontology';
import type { Engine } from '../../services/engine';
import { workspacePath } from '../../workspace/paths';
import { maxAnswerBytes } from '../budget';
import { pathParameter, whyNotIndexed } from '../lookup';
import { guardFor } from '../rights';
import { fileNamedBy, findSymbol, symbolParameter } from '../symbol-lookup';
import { defineTool } from '../tool';
import { isOnDisk } from './anchor-input';
import { memoryOf, ontologyOf } from './reading';

/**
 * How many records a call returns unless it gives `limit`. That is more than fit in an answer of the usual size. It is
 * limited at all because showing a record checks whether its code has changed, which takes time.
 */
const DEFAULT_LIMIT = 100;
const LONGEST_ID = 300;
const LONGEST_TYPE = 100;
const LONGEST_QUERY = 2000;

export const idParameter = z.string().trim().min(1).max(LONGEST_ID);
export const typeParameter = z.string().trim().min(1).max(LONGEST_TYPE);

export const queryMemory = defineTool({
  name: 'query_memory',
  description:
    "The team's notes on the code. A `draft` record is unreviewed; a `stale` one is about code that has since changed.",
  set: 'default',
  waits: 'query',
  input: {
    query: z.string().trim().max(LONGEST_QUERY).optional(),
    path: pathParameter.optional(),
    symbol: symbolParameter.optional(),
    type: typeParameter.optional(),
    id: idParameter.optional(),
    include_stale: z.boolean().default(true),
    limit: z.int().min(1).optional(),
    offset: z.int().min(0).optional(),
  },
  freshness: ({ path, symbol }, root) => ({ files: [path, symbol && fileNamedBy(root, symbol)] }),
  run({ query, path, symbol, type, id, include_stale, limit, offset = 0 }, context) {
    const { engine, folder } = context;
    const { anchors } = engine.knowledge;
    const { contents, ontology, show } = memoryOf(context);
    const all = contents.entities;
    let found = entitiesInFolder(
      id === undefined ? inOrderOfTrust(all) : [contents.required(id).entity],
      folder,
      anchors,
    );
    for (const filter of [path && pathFilter(engine, path), symbol && symbolFilter(engine, symbol, folder)]) {
      if (!filter) continue;
      if (filter.miss && !all.some((entity) => leastDistance(entity, filter.bearing, anchors) === 0)) throw filter.miss;
      found = entitiesNear(found, filter.bearing, anchors);
    }
    if (type) found = found.filter(typeFilter(type, all, ontology));
    if (query) found = searchEntities(found, query);
    if (!include_stale)
      found = found.filter((each) => locatedAnchors(each, anchors).every(({ state }) => state === 'fresh'));

    const length = limit ?? (maxAnswerBytes(context) === Infinity ? Infinity : DEFAULT_LIMIT);
    const records = found.slice(offset, offset + length).map(show);
    context.noteCut({ field: 'records', shown: records.length, total: found.length });
    const message = all.length === 0 && `There are no records in ${MEMORY_PATH}. record_memory adds one.`;
    return { records, total: found.length, ...(message && { message }) };
  },
});

export const listOntologyClasses = defineTool({
  name: 'list_ontology_classes',
  description: 'The types that a memory record can have.',
  set: 'all',
  waits: 'none',
  paged: true,
  input: {},
  run: async (_input, context) => ({ classes: ontologyOf(context, await guardFor(context)).classes }),
});

interface AnchorFilter {
  /** How near an anchor is to the path or symbol that was asked about. */
  bearing: AnchorDistance;
  /** Why the path or symbol was not found. It is thrown unless some record is still anchored to that vanished code. */
  miss?: Error;
}

/** Throws for a type that the ontology lacks, unless some record has that type. */
function typeFilter(type: string, all: readonly Entity[], ontology: Ontology): (entity: Entity) => boolean {
  const isOfType = ({ head }: Entity): boolean => ontology.isA(typeOf(head, ontology), type);
  if (!all.some(isOfType)) ontology.required(type);
  return isOfType;
}

function pathFilter(engine: Engine, given: string): AnchorFilter {
  const file = workspacePath(engine.root, given);
  return { bearing: distanceToPaths([file]), miss: isOnDisk(engine, file) ? undefined : whyNotIndexed(engine, file) };
}

function symbolFilter(engine: Engine, symbol: string, folder: string): AnchorFilter {
  try {
    return { bearing: distanceToSymbol(findSymbol(engine, symbol, { folder })) };
  } catch (error) {
    if (error instanceof PlumblineError) return { bearing: distanceToName(symbol), miss: error };
    throw error;
  }
}
