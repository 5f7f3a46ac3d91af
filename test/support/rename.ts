// Checks the plan of a rename against markers in the text.
import assert from 'node:assert/strict';
import { planRename } from '../../src/change/rename/plan';
import { readSource } from '../../src/languages/read-source';
import { filesOf, MemoryGraph } from './graph';

/**
 * Plans the rename of a symbol to `fresh`. `«old»` marks each edit, or `«old¦new»` one that writes something else.
 * `@left` marks a doubtful place and `@gap` a gap. Returns the files that move.
 */
export async function check(id: string, text: string, newName = 'fresh') {
  const side = (pick: (old: string, written: string) => string) =>
    filesOf(text.replace(/«([^¦»]*)(?:¦([^»]*))?»/g, (_, old, written = newName) => pick(old, written)));
  const [before, after] = [side((old) => old), side((_, written) => written)];
  const { graph } = await MemoryGraph.of(before);
  const host = { graph, read: (file: string) => before[file]!, parse: readSource, signal: AbortSignal.any([]) };
  const plan = await planRename(host, { symbol: graph.symbol(id)!, newName, also: new Set() });
  graph.close();
  const marked = (marker: string) =>
    Object.entries(before).flatMap(([file, content]) =>
      content.split('\n').flatMap((line, i) => (line.includes(marker) ? `${file}:${i + 1}` : [])),
    );
  const places = (all: { file?: string; line?: number }[]) => all.map(({ file, line }) => `${file}:${line}`).sort();
  assert.deepEqual({ ...before, ...Object.fromEntries(plan.edits.map((edit) => [edit.file, edit.after])) }, after);
  assert.deepEqual(places(plan.kept.filter(({ reason }) => reason !== 'text')), marked('@left').sort());
  assert.deepEqual(places(plan.gaps), marked('@gap').sort());
  return plan.edits.flatMap(({ file, movedTo }) => (movedTo ? `${file} -> ${movedTo}` : []));
}
