// The change that a run builds up. It is written in one go at the end, so a run that fails has written nothing.
import { generatedId, isUntouched, putGenerated, type Generated, type Outcome } from '../memory/generated';
import { notesOf, type Entity } from '../memory/entities';
import { Edits, type Contents, type Store } from '../memory/store';
import type { Draft } from './records';

/** The ids of the records, by what became of them. */
export type Changes = Record<Outcome | 'removed', string[]>;

export class Pending {
  /** By id. */
  readonly drafts = new Map<string, Draft>();
  /** The ids of generated records that are no longer true. */
  readonly obsolete = new Set<string>();

  /** With `only`, no other record is touched. */
  constructor(
    private readonly store: Store,
    private readonly only?: ReadonlySet<string>,
  ) {}

  /** Whether a record with this key would be written, and so is worth a model's time. */
  wants(key: string): boolean {
    return this.only?.has(generatedId(key)) ?? true;
  }

  /** The ids of the records in the store that workflows made, whose keys begin with this word. */
  generatedIds(word: string): string[] {
    const heads = this.store.read().entities.map(({ head }) => head);
    return heads.flatMap(({ id, origin }) => (origin === 'workflow' && id.startsWith(`${word}-`) ? id : []));
  }

  preview(): Changes {
    return this.plan(this.store.read(), new Edits());
  }

  /** Gives up if `signal` aborts while it waits for its turn to write. */
  write(signal: AbortSignal): Promise<Changes> {
    return this.store.change((contents, edits) => {
      signal.throwIfAborted();
      return this.plan(contents, edits);
    });
  }

  private plan(contents: Contents, edits: Edits): Changes {
    const changes: Changes = { created: [], updated: [], unchanged: [], kept: [], removed: [] };
    const isWanted = (id: string): boolean => this.only?.has(id) ?? true;
    const named = namedByOthers(contents.entities);
    for (const id of [...this.obsolete].filter((each) => isWanted(each) && !this.drafts.has(each))) {
      const entity = contents.find(id)?.entity;
      if (!entity) continue;
      const isKept = !isUntouched(entity.head) || named.has(id) || entity.repeats.length + entity.proposals.length > 0;
      if (!isKept) edits.remove(entity.head);
      changes[isKept ? 'kept' : 'removed'].push(id);
    }
    const removed = new Set(changes.removed);
    const listed = contents.generatedList();
    const written = new Map([...this.drafts].filter(([id]) => isWanted(id) && !listed.wasDeleted(id)));
    const willExist = (id: string): boolean => (contents.find(id) ? !removed.has(id) : written.has(id));
    for (const [id, draft] of written) changes[putGenerated(contents, edits, generatedFrom(draft, willExist))].push(id);
    changes.kept.push(...[...this.drafts.keys()].filter((id) => isWanted(id) && !written.has(id)));
    edits.listGenerated(contents, (list) => {
      for (const id of written.keys()) list.set(id, 'written');
      for (const id of removed) list.forget(id);
    });
    return changes;
  }
}

function generatedFrom(draft: Draft, willExist: (id: string) => boolean): Generated {
  const { key, type, title, text, diagram, anchors, observations } = draft;
  const relations = draft.relations.filter(({ target }) => willExist(target));
  return { key, type, title, text: diagram ? `${text}\n\n${diagram}` : text, anchors, observations, relations };
}

/** The records that a person's or an agent's record has a relation to. */
function namedByOthers(entities: readonly Entity[]): Set<string> {
  const notes = entities.flatMap(notesOf).filter((note) => note.relations.length > 0 && !isUntouched(note));
  return new Set(notes.flatMap(({ relations }) => relations.map(({ target }) => target)));
}
