import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { useProjects } from '../support/project';
import { openWorkflows } from '../support/workflows';

/** A project with what release 0.1.0 wrote into it. Never change it. */
const STORED = path.join(__dirname, 'stored-0.1.0');
const MONEY = 'money-is-parsed-in-one-module-only-b93fa55a';

describe('the memory that release 0.1.0 stored', () => {
  const newProject = useProjects();

  async function open() {
    const project = newProject();
    fs.cpSync(STORED, project.root, { recursive: true });
    const opened = await openWorkflows(project);
    const stale = async () => (await opened.records()).flatMap(({ id, stale }) => (stale ? id.slice(-8) : [])).sort();
    return { ...opened, stale, money: fs.readFileSync(project.path('shop/money.py'), 'utf8') };
  }

  it('opens whole, is as fresh or as stale as it was, and is not rewritten by reading', async () => {
    const { envelope, records, stale, store } = await open();
    const before = store();
    assert.equal((await envelope('query_memory', { limit: 50 })).metadata.warnings, undefined);
    assert.deepEqual([(await records()).length, await stale()], [12, ['072dde22', '9d342c35', 'e39fabf7']]);
    assert.deepEqual(store(), before);
  });

  it("follows a file by its old hash, and sees the order of the file's lines once the anchor is renewed", async () => {
    const { records, change, call, file, money } = await open();
    const isStale = async () => (await records({ id: MONEY }))[0].stale;
    const reversed = `${money.trimEnd().split('\n').reverse().join('\n')}\n`;
    await change({ 'shop/money.py': null, 'shop/cash.py': reversed });
    assert.equal(await isStale(), false);
    await call('update_memory', { id: MONEY, reanchor: true });
    assert.match(file(MONEY), /path: shop\/cash.py\n +hash: v2-/);
    await change({ 'shop/cash.py': money });
    assert.equal(await isStale(), true);
  });

  it('still has its generated records renewed', async () => {
    const { run, stale } = await open();
    await run();
    assert.deepEqual(await stale(), ['e39fabf7']);
  });
});
