// Judges a change that is written as one text, and compares what is reported with the markers in it.
import assert from 'node:assert/strict';
import { brokenReferences } from '../../src/change/verify/broken-references';
import { readSource } from '../../src/languages/read-source';
import { languageOf } from '../../src/languages/registry';
import { filesOf, MemoryGraph } from './graph';

/**
 * `«old¦new»` is the edit, and a file that is left blank does not exist. `@broken` and `@doubtful` mark the lines that
 * are to be reported. The change is judged both before it is made and afterwards. Gives the reasons.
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
  for (const [present, other] of [
    [before, after],
    [after, before],
  ]) {
    const { graph } = await MemoryGraph.of(present);
    const versions = changed.map(async (file) => {
      const facts = other[file] && languageOf(file) && (await readSource(file, other[file])).facts;
      return [file, other[file] && { text: other[file], facts }] as const;
    });
    const supposed = await graph.supposing(new Map(await Promise.all(versions)));
    const views =
      present === before ? { before: graph.view(), after: supposed } : { before: supposed, after: graph.view() };
    const found = await brokenReferences({
      ...views,
      texts,
      affected: supposed.affected,
      withImporters: supposed.withImporters,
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
