// How the triage tools get the run that they answer from, and hand out its id.
import * as z from 'zod';
import type { Run } from '../../findings/run';
import type { ToolContext } from '../tool';

export const runParameter = z.string().optional().describe('Default: the present state.');

export async function runNamed(id: string | undefined, { engine, signal }: ToolContext): Promise<Run> {
  return id === undefined ? engine.triage.present(signal) : engine.triage.saved(id);
}

/** The editor asks after every save, which would push the runs of agents out of those that are kept. */
export async function handOut(run: Run, { engine, session }: ToolContext): Promise<string> {
  return session.editor && !run.review ? run.id : engine.triage.keep(run);
}

/** The commonest first. */
export function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string): Record<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}
