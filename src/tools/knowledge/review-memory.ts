// The private tools with which a person writes, approves and deletes records of the memory. The editor and
// `plumbline memory` call them. An agent must not, or it could approve its own drafts.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { approve } from '../../knowledge/memory/changes';
import { titleOf } from '../../knowledge/memory/entities';
import { defineTool } from '../tool';
import { anchorFreshness } from './anchor-input';
import { idParameter } from './query-memory';
import { deleteAs, recordAs, recordNamed, RECORD_INPUT } from './write-memory';

const TRAITS = { isPrivate: true, set: 'all', waits: 'verdict', writes: 'changes' } as const;

export const recordAsPerson = defineTool({
  ...TRAITS,
  name: 'record',
  description: "Adds a record of the person's own, which is approved from the start.",
  input: RECORD_INPUT,
  freshness: anchorFreshness,
  run: (input, context) => recordAs('person', input, context),
});

export const approveAsPerson = defineTool({
  ...TRAITS,
  name: 'approve',
  description:
    'Approves a record, an observation or a proposal. Fails if `seen` is given and differs from its present text or title.',
  input: {
    id: idParameter,
    reanchor: z.boolean().default(false),
    /**
     * What the person was shown. An agent may have edited the draft since, and that edit must not be approved unread.
     */
    seen: z.object({ title: z.string().optional(), text: z.string().optional() }).optional(),
  },
  async run({ id, reanchor, seen }, context) {
    const { memory, anchors } = context.engine.knowledge;
    const recordId = await memory.change((contents, edits) => {
      const { note, entity } = contents.required(id);
      const title = note === entity.head ? titleOf(note) : note.title;
      if (seen && ((seen.text ?? '') !== note.text || seen.title !== title))
        throw new PlumblineError('CONFLICT', `${id} has changed since it was shown. Read it again.`);
      approve(contents, edits, id, anchors, reanchor);
      return entity.head.id;
    });
    return recordNamed(recordId, context);
  },
});

export const deleteAsPerson = defineTool({
  ...TRAITS,
  name: 'delete',
  description: 'Deletes a record, an observation or a proposal, whoever wrote or approved it.',
  input: { id: idParameter },
  run: ({ id }, context) => deleteAs('person', id, context),
});
