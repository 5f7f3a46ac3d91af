// get_implementation_context gathers what to know before changing some files. It saves its lists, so that
// get_implementation_context_page can page through them even after the code has changed.
import * as z from 'zod';
import { gapsField } from '../../graph/gaps/gap';
import { nodesIn } from '../../graph/queries/blast-radius';
import { loadContext, saveContext } from '../../storage/saved-contexts';
import { filesNamed, pathParameter, whyNotIndexed } from '../lookup';
import { defineTool } from '../tool';
import { FACETS, type Facet, type Facets } from './facets';
import { impactOf } from './impact';

interface SavedContext {
  folder: string;
  facets: Partial<Record<Facet, object[]>>;
}

export const getImplementationContext = defineTool({
  name: 'get_implementation_context',
  description:
    "Call before changing files. Gives their callers, callees, dependents, tests and findings, and the team's notes and processes.",
  set: 'default',
  waits: 'query',
  paged: true,
  advertisesRoot: 'root',
  weights: { memory: 3, processes: 2 },
  input: { paths: z.array(pathParameter).min(1) },
  freshness: ({ paths }) => ({ files: paths }),
  async run({ paths }, context) {
    const { engine, folder } = context;
    const named = filesNamed(engine, paths);
    const files = named.filter((file) => engine.graph.file(file));
    if (files.length === 0) throw whyNotIndexed(engine, named[0]!);
    const impact = impactOf(
      engine.graph,
      { edited: files.flatMap((file) => nodesIn(engine.graph, file)), files: named },
      folder,
    );
    const lists = Object.entries(FACETS).map(async ([name, list]) => [
      name,
      await Promise.resolve(list({ ...context, files, named, impact })),
    ]);
    const facets = Object.fromEntries(await Promise.all(lists)) as Facets;
    return {
      context_id: await saveContext(engine.root, { folder, facets } satisfies SavedContext, context.warn),
      risk: impact.risk,
      summary: impact.summary,
      ...gapsField(impact.gaps ?? []),
      unresolved_same_name: impact.unresolved_same_name,
      ...facets,
    };
  },
});

export const getImplementationContextPage = defineTool({
  name: 'get_implementation_context_page',
  description: 'More of one list that get_implementation_context has cut.',
  set: 'default',
  waits: 'none',
  input: {
    context_id: z.string(),
    facet: z.enum(Object.keys(FACETS) as Facet[]),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).default(20),
  },
  run({ context_id, facet, offset, limit }, { engine, folder, noteCut }) {
    const saved = loadContext(engine.root, context_id) as SavedContext | undefined;
    const all = folder === '' || folder === saved?.folder ? saved?.facets[facet] : undefined;
    if (!all) {
      const status = saved ? ('mismatch' as const) : ('not_found' as const);
      const cause = saved ? 'was made for another root, or without this facet' : 'is unknown or has expired';
      const message = `The context ${cause}. Call get_implementation_context again.`;
      return { status, items: [], total: 0, next_offset: null, message };
    }
    const items = all.slice(offset, offset + limit);
    noteCut({ field: 'items', shown: items.length, total: all.length });
    const end = offset + items.length;
    return { status: 'ok' as const, items, total: all.length, next_offset: end < all.length ? end : null };
  },
});
