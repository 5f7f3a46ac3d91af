// A program for the test of memory leaks. It makes 10,000 file updates in the empty folder that its argument names, and
// prints the engine's memory use before and after as JSON.
import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Engine } from '../../src/services/engine';
import { callTool } from '../../src/tools/call';
import { dataOf } from '../../src/tools/envelope';

const [WARM_UP, UPDATES, AT_ONCE] = [1500, 10_000, 10];
const root = process.argv[2];

/** Each module has new names in its code and its comment, so a table that never forgets a name shows as growth. */
function moduleFor(n: number) {
  const word = n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
  return `import { hub } from './hub';\nimport 'package${n % 50}';\n/** About ${word}ish things. */\nexport function do${word}(it) { hub(); it.ask${word}(); }\n`;
}

/** Half of the updates rewrite a file, and the others move one to a new name. */
function change(n: number) {
  const nameAt = (at: number) => (at % 2 ? `moved${at}.ts` : `kept${at % AT_ONCE}.ts`);
  fs.writeFileSync(`${root}/${nameAt(n)}`, moduleFor(n));
  const written = { filePath: nameAt(n), changeType: 'modified' };
  if (n % 2 === 0 || n < AT_ONCE) return [written];
  fs.rmSync(`${root}/${nameAt(n - AT_ONCE)}`);
  return [written, { filePath: nameAt(n - AT_ONCE), changeType: 'deleted' }];
}

async function sizeOf(engine: Engine) {
  const database = await engine.indexer.betweenUpdates(() => {
    const { database: tables, blobs } = engine.graph.export();
    return blobs.reduce((sum, { length }) => sum + length, tables.length);
  });
  for (let round = 0; round < 3; round++) await setImmediate().then(() => gc());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { heap: heapUsed, buffers: arrayBuffers, database };
}

async function main() {
  fs.writeFileSync(`${root}/hub.ts`, 'export function hub() {}\n');
  const engine = await Engine.open({ root });
  // All calls share one signal, as those of one connection do, so that leaked abort listeners show as growth too.
  const caller = { engine, session: {}, signal: new AbortController().signal };
  const call = async (tool: string, input: object) => dataOf(await callTool(tool, input, caller));
  const sizes = [];
  for (let done = 0; done < WARM_UP + UPDATES;) {
    await call('update_files', { files: Array.from({ length: AT_ONCE }, () => change(done++)).flat() });
    // The search runs often at first, so that its code has been compiled before the heap is measured.
    if (done % 100 === 0 || done < WARM_UP) await call('query_code', { query: moduleFor(done - 1) });
    if (done % 100 === 0) await call('get_blast_radius', { symbols: ['hub'] });
    if (done % 500 === 0) await call('get_production_triage', {});
    if (done === WARM_UP || done === WARM_UP + UPDATES) sizes.push(await sizeOf(engine));
  }
  await engine.close();
  console.log(JSON.stringify(sizes));
}

void main();
