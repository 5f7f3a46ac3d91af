// Checks which references a change is reported to break, against markers in the text that describes the change.
import assert from 'node:assert/strict';
import { brokenReferences } from '../../src/change/verify/broken-references';
import { readSource } from '../../src/languages/read-source';
import { languageOf } from '../../src/languages/registry';
import { filesOf, MemoryGraph } from './graph';

/**
 * `text` holds several files, in the form that `filesOf` reads. `«old¦new»` stands for an edit, and a file that is
 * blank on one side of the change does not exist there. `@broken` and `@doubtful` mark the lines that must be reported.
 *
 * The change is checked twice: as a proposal over a graph of the old files, and as a finished edit over a graph of the
 * new ones. Returns the reasons that were given for the broken references.
 */
export async function check(text: string) {
  const [before, after] = [1, 2].map((side) => {
    const files = Object.entries(filesOf(text)).map(([file, it]) => [
      file,
      it.replace(/«([^¦]*)¦([^»]*)»/g, `$${side}`),
    ]);
    return Object.fromEntries(files.filter(([, content]) => content.trim()));
  });
  const changed = Object.keys(filesOf(text)).filter((file) => before[file] !== after[file]);
  const texts = new Map(changed.map((file) => [file, { before: before[file], after: after[file] }]));
  const expected = Object.entries<string>(after).flatMap(([file, content]) =>
    content.split('\n').flatMap((line, i) => line.match(/@(broken|doubtful)/)?.[1].concat(` ${file}:${i + 1}`) ?? []),
  );
  let reasons: string[] = [];
  for (const [indexed, other] of [
    [before, after],
    [after, before],
  ]) {
    const { graph } = await MemoryGraph.of(indexed);
    const versions = changed.map(async (file) => {
      const facts = other[file] && languageOf(file, other[file]) && (await readSource(file, other[file])).facts;
      return [file, other[file] && { text: other[file], facts }] as const;
    });
    const overlay = await graph.viewWithOverlay(new Map(await Promise.all(versions)));
    const views =
      indexed === before ? { before: graph.view(), after: overlay } : { before: overlay, after: graph.view() };
    const found = await brokenReferences({
      ...views,
      texts,
      affected: overlay.affected,
      withImporters: overlay.withImporters,
    });
    const places = Object.entries(found).flatMap(([kind, all]) =>
      all.map(({ file, line }) => `${kind} ${file}:${line}`),
    );
    assert.deepEqual([...new Set(places)].sort(), expected.sort());
    reasons = found.broken.map(({ reason }) => reason);
    graph.close();
  }
  return reasons;
}
