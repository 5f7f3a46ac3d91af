// Checks the plan of a rename against markers in the text.
import assert from 'node:assert/strict';
import { planRename } from '../../src/change/rename/plan';
import { readSource } from '../../src/languages/read-source';
import { filesOf, MemoryGraph } from './graph';

/** Plans the rename of a symbol to `fresh`. `«old»` marks each edit, `@left` a doubtful place and `@gap` a gap. */
export async function check(id: string, text: string) {
  const side = (replacement: string) => filesOf(text.replace(/«([^»]*)»/g, replacement));
  const [before, after] = [side('$1'), side('fresh')];
  const { graph } = await MemoryGraph.of(before);
  const host = { graph, read: (file: string) => before[file]!, parse: readSource, signal: AbortSignal.any([]) };
  const plan = await planRename(host, { symbol: graph.symbol(id)!, newName: 'fresh', also: new Set() });
  graph.close();
  const marked = (marker: string) =>
    Object.entries(before).flatMap(([file, content]) =>
      content.split('\n').flatMap((line, i) => (line.includes(marker) ? `${file}:${i + 1}` : [])),
    );
  const places = (all: { file?: string; line?: number }[]) => all.map(({ file, line }) => `${file}:${line}`).sort();
  assert.deepEqual({ ...before, ...Object.fromEntries(plan.edits.map((edit) => [edit.file, edit.after])) }, after);
  assert.deepEqual(places(plan.kept.filter(({ reason }) => reason !== 'text')), marked('@left').sort());
  assert.deepEqual(places(plan.gaps), marked('@gap').sort());
}
