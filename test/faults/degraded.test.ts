import assert from 'node:assert/strict';
import fs from 'node:fs';
import { engineAddress } from '../../src/server/address';
import { connect, contentsOf, filesIn, startEngine } from '../support/faults';
import { eventually, SHOP, useProjects, type Project } from '../support/project';
import { linux, posix } from '../support/systems';

const SPARE = 'The cache folder cannot be written';
const NO_SNAPSHOT = 'The index cannot be saved';
const NO_WATCHES = 'Changes are not watched';
const gistOf = ({ metadata }) => (metadata.warnings ?? []).map((warning: string) => warning.split(',')[0]);

/** Fails all that would write below the cache folder, for as long as the file `broken` lies beside that. */
function failingCache(shop: Project, code: string) {
  shop.write({ '../broken': '' });
  return `
    const fs = require('node:fs');
    const fails = (name, file, flags) =>
      String(file).startsWith(${JSON.stringify(shop.cache)}) &&
      !(name === 'open' && (flags ?? 'r') === 'r') &&
      !(name === 'mkdir' && flags?.recursive && fs.existsSync(file)) &&
      fs.existsSync(${JSON.stringify(shop.path('../broken'))});
    const error = () => Object.assign(new Error('${code}'), { code: '${code}' });
    for (const name of ['mkdir', 'open', 'writeFile']) {
      const [plain, sync, promised] = [fs[name], fs[name + 'Sync'], fs.promises[name]];
      fs[name] = (...args) => (fails(name, ...args) ? process.nextTick(args.at(-1), error()) : plain(...args));
      fs.promises[name] = (...args) => (fails(name, ...args) ? Promise.reject(error()) : promised(...args));
      fs[name + 'Sync'] = (...args) => {
        if (fails(name, ...args)) throw error();
        return sync(...args);
      };
    }`;
}

/** Uses all that is kept in the cache: the index, runs, contexts, intents, locks, journals and a workflow's state. */
async function useEverything(shop: Project, { call, envelope }) {
  const { run_id } = await call('analyze_repository');
  const { context_id } = await call('get_implementation_context', { paths: ['src/tax.ts'] });
  const { intent_id } = await call('start_controlled_change', { scope: { allowed_files: ['src'] } });
  const target = { file_path: 'src/tax.ts', target_type: 'function', target_name: 'salesTax' };
  await call('rename_symbol', { ...target, new_name: 'duty' });
  await call('record_memory', { text: 'The duty is set by law.' });
  const results = {
    finished: (await call('finish_controlled_change', { intent_id })).status,
    run: (await call('get_run_summary', { run_id })).cache.freshness,
    page: (await call('get_implementation_context_page', { context_id, facet: 'callers' })).total,
    memory: (await call('query_memory')).records.length,
    workflow: (await call('execute_workflow', { workflow_name: 'wave-analysis' })).status,
  };
  assert.deepEqual(results, { finished: 'accepted', run: 'stale', page: 1, memory: 1, workflow: 'completed' });
  assert.equal(contentsOf(shop.root)['src/cart.ts'], SHOP['src/cart.ts'].replaceAll('salesTax', 'duty'));
  return gistOf(await envelope('query_code', { query: 'duty' }));
}

describe('a cache folder that cannot be written', () => {
  const project = useProjects();

  it('costs only the snapshot, and each answer says so, when it lies below a file', async () => {
    const shop = project({ ...SHOP, '../cache': 'a file, not a folder' });
    assert.deepEqual(await useEverything(shop, connect(shop)), [SPARE, NO_SNAPSHOT]);
  });

  for (const code of ['ENOSPC', 'EROFS']) {
    it(`does the same when it was in use before it fails with ${code}, and is used again once it can be`, async () => {
      const shop = project(SHOP);
      const engine = await startEngine(shop, { preload: failingCache(shop, code) });
      shop.remove('../broken');
      await engine.call('analyze_repository');
      const { intent_id } = await engine.call('start_controlled_change', { scope: { allowed_files: ['docs'] } });
      shop.write({ '../broken': '', 'src/more.ts': '' });
      await engine.call('finish_controlled_change', { intent_id, abandon: true });
      assert.deepEqual(await useEverything(shop, engine), [SPARE, NO_SNAPSHOT]);

      shop.remove('../broken');
      shop.write({ 'src/most.ts': '' });
      assert.deepEqual(gistOf(await engine.envelope('analyze_repository')), []);
      assert.deepEqual((await engine.call('list_intents')).intents, []);
    });
  }

  posix.it('leaves reading at work when no file anywhere can grow, and refuses writes with the cause', async () => {
    const shop = project(SHOP);
    const { call, envelope, pid } = await startEngine(shop, { ulimit: '-f 0' });
    const analysis = await envelope('analyze_repository');
    assert.deepEqual(gistOf(analysis), ['Runs cannot be saved', NO_SNAPSHOT]);
    assert.equal((await call('get_run_summary', { run_id: analysis.data.run_id })).cache.freshness, 'fresh');
    const context = await envelope('get_implementation_context', { paths: ['src/tax.ts'] });
    assert.equal(gistOf(context).at(-1), 'Contexts cannot be saved');
    const page = await call('get_implementation_context_page', {
      context_id: context.data.context_id,
      facet: 'callers',
    });
    assert.deepEqual(page.items, context.data.callers);

    const target = { file_path: 'src/tax.ts', target_type: 'function', target_name: 'salesTax', new_name: 'duty' };
    const writes = {
      rename_symbol: target,
      record_memory: { text: 'The duty is set by law.' },
      write_baseline: {},
      start_controlled_change: { scope: { allowed_files: ['src'] } },
    };
    for (const [tool, input] of Object.entries(writes)) {
      const { error } = await envelope(tool, input);
      assert.match(
        `${error?.code} ${error?.message}`,
        /^SERVICE_UNAVAILABLE The cache folder .*EFBIG.*Make room/,
        tool,
      );
    }
    assert.deepEqual([contentsOf(shop.root), (await call('get_system_stats')).pid], [SHOP, pid]);
    assert.deepEqual(
      filesIn(shop.cache).filter((file) => !/engines|swept/.test(file)),
      [],
    );
  });
});

describe('the lock for starting an engine', () => {
  const project = useProjects();

  // The fault is ENOTDIR, which Windows does not give for removing a file as a folder.
  posix.it('is done without when it cannot be made', async () => {
    const shop = project(SHOP);
    const lock = `${engineAddress(shop.root).lock}.lock`;
    fs.writeFileSync(lock, 'a file, not a folder');
    fs.utimesSync(lock, 1, 1);
    shop.onCleanUp(() => fs.rmSync(lock));
    assert.equal((await connect(shop).envelope('help')).error, null);
  });
});

linux.describe('a system that has no file watches left', () => {
  const project = useProjects();
  const failingWatch = (code: string, allowed: number) => `
    const fs = require('node:fs');
    const { watch } = fs;
    let watches = 0;
    fs.watch = (...args) => {
      if (++watches <= ${allowed}) return watch(...args);
      throw Object.assign(new Error('${code}: the limit of file watchers is reached'), { code: '${code}' });
    };`;

  // The project has two folders, so the third watch is that of a folder which is made later.
  for (const [code, allowed] of [
    ['EMFILE', 0],
    ['ENOSPC', 1],
    ['ENOSPC', 2],
  ] as const) {
    it(`has each call check every file, and says so, after ${code} at watch ${allowed + 1}`, async () => {
      const shop = project(SHOP);
      const { call, envelope } = await startEngine(shop, { preload: failingWatch(code, allowed) });
      const search = (query: string) => envelope('query_code', { query, kind: 'function' });
      if (allowed === 2) await eventually(async () => (await search('tax'), (await call('get_system_stats')).watching));
      shop.write({ 'lib/first.ts': '' });
      await eventually(async () => gistOf(await search('tax')).length > 0);
      for (const [file, name] of [
        ['src/tax.ts', 'alpha'],
        ['lib/first.ts', 'bravo'],
        ['new/deep/a.ts', 'delta'],
      ]) {
        shop.write({ [file]: `export function ${name}() {}\n` });
        const answer = await search(name);
        assert.deepEqual(
          [answer.data.results.map(({ id }) => id), gistOf(answer)],
          [[`${file}::function::${name}`], [NO_WATCHES]],
        );
      }
      assert.equal((await call('get_system_stats')).watching, false);
    });
  }
});
