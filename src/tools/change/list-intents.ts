// list_intents: which agents have reserved which files, and what they have changed so far.
import { defineTool } from '../tool';

export const listIntents = defineTool({
  name: 'list_intents',
  description: 'The controlled changes that are active or queued, of all agents.',
  set: 'default',
  waits: 'query',
  paged: true,
  input: {},
  freshness: () => ({ everything: true }),
  async run(_, { engine: { intents } }) {
    const listed = intents.all().map(async (each) => ({
      intent_id: each.id,
      owner: each.owner,
      intent: each.purpose,
      status: each.status,
      scope: each.scope,
      /** The changed files that lie in the intent's scope. */
      changed_files: await intents.changedInScope(each),
    }));
    return { intents: await Promise.all(listed) };
  },
});
