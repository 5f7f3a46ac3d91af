// start_controlled_change: an agent declares the files that it will change, which reserves them as an "intent". It
// learns what a change there can affect, and which other agents have reserved the same files.
import * as z from 'zod';
import { allowedIn, matcherOf, normalizedScope, scopeTestOf } from '../../change/control/scope';
import { gatesOf } from '../../findings/gates';
import { nodesIn } from '../../graph/queries/blast-radius';
import { memoryAbout, processesFor, staleAnchorKeys } from '../knowledge/attachments';
import { impactOf } from '../relationships/impact';
import { defineTool } from '../tool';

const LONGEST_ENTRY = 1000;
const LONGEST_TEXT = 1000;
/** Every entry of a scope is matched against every file, so their number is limited. */
const MOST_ENTRIES = 1000;

export const entriesParameter = z
  .array(z.string().trim().min(1).max(LONGEST_ENTRY))
  .refine(
    ({ length }) => length <= MOST_ENTRIES,
    `Give at most ${MOST_ENTRIES} entries; a folder or a glob counts as one`,
  );

export const startControlledChange = defineTool({
  name: 'start_controlled_change',
  description:
    'Call before editing. Reserves the paths or globs in `scope` against other agents, and says what depends on them.',
  set: 'core',
  waits: 'verdict',
  holdsFiles: true,
  advertisesRoot: 'root',
  asides: ['blast_radius.affected_in_place'],
  weights: { overlaps: 4, memory: 2 },
  input: {
    scope: z.object({
      allowed_files: entriesParameter.refine(({ length }) => length > 0, 'Give at least one path or glob'),
      allowed_related: entriesParameter.optional(),
      forbidden: entriesParameter.optional(),
    }),
    intent: z.string().max(LONGEST_TEXT).optional().describe('The purpose.'),
    owner: z.string().trim().min(1).max(LONGEST_TEXT).optional(),
    on_conflict: z.enum(['block', 'queue']).default('block'),
    replace: z.boolean().default(false).describe('Change the scope of your unfinished change.'),
  },
  freshness: () => ({ everything: true }),
  async run({ intent: purpose = '', on_conflict, replace, ...input }, context) {
    const { engine, session, signal, folder } = context;
    const { graph, intents, triage } = engine;
    const scope = normalizedScope(engine.root, input.scope);
    const owner = input.owner ?? `connection ${session.id ?? 0}`;
    const runId = await triage.keep(await triage.present(signal));
    const gates = gatesOf(engine.config.values);
    signal.throwIfAborted();
    const request = { owner, purpose, scope, runId, gates, queues: on_conflict === 'queue', replaces: replace };
    // An intent that replaces another inherits its starting point, so records that went stale under the first are still
    // reported at the finish.
    const earlier = intents.all().find((each) => each.owner === owner && each.status === 'active');
    const staleBefore = earlier?.staleBefore ?? (await engine.indexer.betweenUpdates(() => staleAnchorKeys(engine)));
    const { intent, overlaps, replaced } = await intents.start({ ...request, staleBefore });

    const files = intents.files();
    const held = files.filter(scopeTestOf(scope).holds);
    const { edited, impact } = await engine.indexer.betweenUpdates(() => {
      const nodes = held.flatMap((file) => (graph.file(file) ? nodesIn(graph, file) : []));
      return { edited: nodes, impact: impactOf(graph, { edited: nodes, files: held }, folder) };
    });
    const unmatched = allowedIn(scope).filter((entry) => !entry.startsWith('!') && !files.some(matcherOf([entry])));
    return {
      intent_id: intent?.id ?? null,
      status: intent?.status ?? ('blocked' as const),
      run_id: runId,
      overlaps,
      ...(replaced && { replaced }),
      files_in_scope: held.length,
      /** The entries of the scope that match no file: they are yet to be created, or misspelt. */
      ...(unmatched.length > 0 && { unmatched }),
      blast_radius: { ...impact, clone_siblings: await triage.cloneSiblings(edited, signal) },
      // The gates are the rules for which new findings will make finish_controlled_change fail.
      budget: gates,
      ...(await engine.indexer.betweenUpdates(() => ({
        processes: processesFor([...held, ...unmatched], context),
        memory: memoryAbout([...held, ...unmatched], context),
      }))),
    };
  },
});
