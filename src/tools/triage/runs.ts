// Gets the run that a triage tool answers from. A run is the findings of one state of the workspace, and has an id.
import * as z from 'zod';
import type { FindingsRun } from '../../findings/run';
import type { ToolContext } from '../tool';

export const runParameter = z.string().optional();

export async function savedOrPresentRun(id: string | undefined, { engine, signal }: ToolContext): Promise<FindingsRun> {
  return id === undefined ? engine.triage.present(signal) : engine.triage.saved(id);
}

/**
 * Saves a run so that a later call can name it, and returns its id. Only a few runs are kept, and the editor asks after
 * every save. So its runs are not saved, except for reviews, or they would evict those of agents.
 */
export async function issueRunId(run: FindingsRun, { engine, session }: ToolContext): Promise<string> {
  return session.editor && !run.review ? run.id : engine.triage.keep(run);
}

/** Counts the items by key, the commonest key first. */
export function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}
