import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BASELINE_PATH } from '../../../src/findings/baseline';
import { nested, topRegions } from '../../findings/samples';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

const used = (name: string) => `${nested(name)}${name}(1)\n`;
const manyFiles = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`m${n}.py`, used(`f${n}`)]));

describe('triage and runs', () => {
  const project = useProjects();

  it('gives varied hotspots from production code, and counts the rest', async () => {
    const shop = project({
      ...manyFiles(12),
      'old.py': `def _old():\n${'    pass\n'.repeat(20)}`,
      'test_a.py': nested('test_deep'),
    });
    const { call } = await openEngine(shop);
    const { hotspots, in_focus, outside_focus } = await call('get_production_triage');
    assert.deepEqual(
      hotspots.map(({ family }) => family),
      ['dead_code', ...Array(9).fill('complexity')],
    );
    assert.deepEqual([in_focus, outside_focus], [{ complexity: 12, dead_code: 1 }, { test: 1 }]);
    const rest = (await call('get_production_triage', { offset: 10 })).hotspots;
    assert.equal(new Set([...hotspots, ...rest].map(({ id }) => id)).size, 13);
  });

  it('puts first what changes often, and what much depends on', async () => {
    const shop = project({ ...manyFiles(3), 'user.py': 'import m2\n' });
    shop.commit();
    for (const n of [1, 2, 3]) {
      shop.write({ 'm1.py': `${used('f1')}# ${n}\n` });
      shop.commit();
    }
    const { call } = await openEngine(shop);
    assert.deepEqual(
      (await call('get_production_triage')).hotspots.map(({ file }) => file),
      ['m1.py', 'm2.py', 'm0.py'],
    );
  });

  it('scores health by the share of the code that has findings, in the workspace or in a folder', async () => {
    const shop = project({ 'bad/a.py': `${used('f')}${'\n'.repeat(989)}`, 'good/b.py': '\n'.repeat(1000) });
    const { call } = await openEngine(shop);
    const part = async (folder: string) =>
      (await call('get_run_summary', { root: shop.path(folder) })).health.parts.complexity;
    assert.deepEqual(
      [await part('bad'), await part(''), await part('good')],
      [10 / 1000, 10 / 2000, 0].map((share) => Math.floor(100 * 0.5 ** (share / 0.3))),
    );
    assert.deepEqual((await call('analyze_repository')).health, (await call('get_run_summary')).health);
  });

  it('filters findings, and pages through them without a gap even when the answer is cut', async () => {
    const shop = project({
      ...manyFiles(9),
      'lib/[id]/a.py': 'def _old(): pass\n',
      '.plumbline/config.json': '{"output": {"max_answer_kb": 2}}',
    });
    const { call, refusal } = await openEngine(shop);
    const seen = [];
    for (let offset: number | null = 0; offset !== null;) {
      const page = await call('list_findings', { offset });
      assert.ok(page.items.length < 9);
      seen.push(...page.items.map(({ id }) => id));
      offset = page.next_offset;
    }
    assert.equal(new Set(seen).size, 10);
    const filters = [
      { path: 'lib' },
      { path: 'lib/[id]/a.py' },
      { path: 'm[12].py' },
      { severity: 'low' },
      { novelty: 'known' },
    ];
    assert.deepEqual(
      await Promise.all(filters.map(async (each) => (await call('list_findings', each)).total)),
      [1, 1, 2, 1, 0],
    );
    assert.equal((await refusal('list_findings', { path: '../x' })).code, 'PATH_OUTSIDE_WORKSPACE');
  });

  it("keeps the last 8 runs and the pinned ones across a restart, but not the editor's", async () => {
    const shop = project({});
    const first = await openEngine(shop);
    const ids: string[] = [];
    first.engine.triage.pinWith(() => ids.slice(0, 1));
    for (let count = 1; count <= 10; count++) {
      shop.write(manyFiles(count));
      ids.push((await first.call('analyze_repository')).run_id);
    }
    shop.write({ 'late.py': '' });
    await first.engine.indexer.update(['']);
    await first.envelope('get_production_triage', {}, { session: { editor: true } });
    shop.remove('late.py');
    await first.close();

    const { envelope } = await openEngine(shop);
    const read = async (run_id: string) => {
      const { data, error } = await envelope('list_findings', { run_id });
      return error?.code ?? data.total;
    };
    assert.deepEqual(await Promise.all([...ids, '../index.snapshot'].map(read)), [
      1,
      'RUN_NOT_FOUND',
      3,
      4,
      5,
      6,
      7,
      8,
      9,
      10,
      'RUN_NOT_FOUND',
    ]);
    const freshness = async (run_id: string) => (await envelope('get_run_summary', { run_id })).data.cache.freshness;
    assert.deepEqual([await freshness(ids[8]), await freshness(ids[9])], ['stale', 'fresh']);
  });

  it('gives after updates what a fresh engine gives, also when they come in during an analysis', async () => {
    const shop = project({ ...manyFiles(40), 'a.py': topRegions('top', 'rows') });
    const { call, engine, close } = await openEngine(shop);
    await engine.indexer.update(['']);
    const during = engine.triage.present();
    shop.write({ 'b.py': topRegions('best', 'sales'), 'm1.py': 'import a\na.top()\n' });
    await Promise.all([during, engine.indexer.update([''])]);
    const updated = await call('list_findings', { limit: 100 });
    await close();
    fs.rmSync(shop.cache, { recursive: true });
    assert.deepEqual(await (await openEngine(shop)).call('list_findings', { limit: 100 }), updated);
  });
});

describe('the baseline', () => {
  const project = useProjects();

  it('is one line a finding, and still knows them after lines move and files and functions are renamed', async () => {
    const shop = project({
      'a.py': used('f'),
      'b.py': `${nested('g', 9)}g(1)\n`,
      'p.py': 'import q\n',
      'q.py': 'import p\n',
    });
    const { call } = await openEngine(shop);
    assert.deepEqual(await call('write_baseline'), { file: BASELINE_PATH, findings: 3, added: 3, removed: 0 });
    assert.equal(
      fs.readFileSync(shop.path(BASELINE_PATH), 'utf8'),
      `{
  "version": 1,
  "findings": [
    {"family":"complexity","subjects":[{"file":"a.py","key":"function::f","shape":"0a24268a"}]},
    {"family":"complexity","subjects":[{"file":"b.py","key":"function::g","shape":"901c1205"}]},
    {"family":"cycle","subjects":[{"file":"p.py"},{"file":"q.py"}]}
  ]
}
`,
    );
    const saved = `\uFEFF${fs.readFileSync(shop.path(BASELINE_PATH), 'utf8').replaceAll('\n', '\r\n')}`;
    for (const file of ['a.py', 'q.py']) shop.remove(file);
    shop.write({
      [BASELINE_PATH]: saved,
      'lib/z.py': `\n\n${used('f')}`,
      'b.py': `${nested('h', 9)}h(1)\n`,
      'p.py': 'import r\n',
      'r.py': 'import p\n',
      'c.py': used('fresh'),
    });
    await call('analyze_repository');
    assert.deepEqual(
      (await call('list_findings', { novelty: 'new' })).items.map(({ symbol }) => symbol),
      ['fresh'],
    );
    assert.equal((await call('get_run_summary')).findings.known, 3);
  });

  for (const [text, cause] of [
    ['{"version": 1, "findings": [', 'is not valid JSON'],
    ['<<<<<<< ours\n{}\n=======\n', 'markers of a merge conflict'],
    ['{"version": 2}', 'needs a newer Plumbline'],
    ['{"version": 1, "findings": [{"family": "clone"}]}', 'findings[0].subjects'],
  ]) {
    it(`says that it is damaged (${cause}), and replaces it only when told to`, async () => {
      const shop = project({ 'a.py': used('f'), [BASELINE_PATH]: text });
      const { call, envelope, refusal } = await openEngine(shop);
      const { data, metadata } = await envelope('get_run_summary');
      assert.deepEqual([data.baseline.state, data.findings.new, metadata.warnings.length], ['damaged', 1, 1]);
      assert.ok(metadata.warnings[0].includes(cause), metadata.warnings[0]);
      assert.equal((await refusal('write_baseline')).code, 'CONFLICT');
      assert.equal(fs.readFileSync(shop.path(BASELINE_PATH), 'utf8'), text);
      await call('write_baseline', { force: true });
      assert.equal((await call('get_run_summary')).findings.known, 1);
    });
  }
});
