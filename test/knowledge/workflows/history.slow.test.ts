import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Project, useProjects } from '../../support/project';
import { CART, commit, DECIMALS, EXACT_TAX, openWorkflows, outcomes, SHOP, TAX } from '../../support/workflows';

const DECISION = 'Use Decimal instead of float for the rate (2024-02-01)';
const ROUNDING = 'Round down rather than to even in the cart\n\nThe auditors ask for it, because the law does.';
const ROUNDED_CART = CART.replace('net * (1 + rate())', 'round_down_to_cents(net * (1 + rate()))');

describe('the analysis workflows', () => {
  const newProject = useProjects();

  async function shop() {
    const project = newProject();
    commit(project, '2024-01-01', 'Begin', SHOP);
    const evidence = commit(project, '2024-02-01', DECIMALS, { 'src/tax.py': EXACT_TAX });
    commit(project, '2024-02-02', 'Fix a typo', { 'NOTES.md': 'Notes\n' });
    return { ...(await openWorkflows(project)), evidence };
  }

  it('record the project, its components and a decision, each with its evidence', async () => {
    const { run, records, evidence } = await shop();
    const result = await run();
    assert.deepEqual(
      Object.entries(outcomes(result)).filter(([, status]) => status !== 'completed'),
      [
        ['extract_chats', 'skipped'],
        ['web_search', 'skipped'],
      ],
    );
    assert.deepEqual(result.records, { created: 4, updated: 0, unchanged: 0, kept: 0, removed: 0 });
    const [cart, tax, decision, project] = await records();
    const common = { origin: 'workflow', status: 'draft', stale: false, stale_reason: null };
    assert.deepEqual(tax, {
      ...common,
      id: tax.id,
      type: 'Component',
      title: 'src/tax.py',
      text: [
        '`src/tax.py`. Its docs say: Works out what the state is owed.',
        'It is used by:',
        '- `src/cart.py`, for `rate`',
        '```mermaid\ngraph LR\n  n0["src/tax.py"]\n  n1["src/cart.py"]\n  n1 --> n0\n```',
      ].join('\n\n'),
      anchors: [{ path: 'src/tax.py' }, { path: 'src/tax.py', symbol: 'rate', line: 4 }],
      observations: [
        { text: 'The description is from its own docs.', evidence: ['src/tax.py'] },
        {
          text: 'Its routes, models and users are those that the graph has resolved, so there may be more.',
          evidence: ['src/tax.py::function::rate'],
        },
      ],
      relations: [{ type: 'part_of', target: project.id }],
    });
    assert.deepEqual(cart.relations, [
      { type: 'part_of', target: project.id },
      { type: 'depends_on', target: tax.id },
    ]);
    assert.deepEqual(decision, {
      ...common,
      id: decision.id,
      type: 'Decision',
      title: DECISION,
      text: 'Use Decimal instead of float for the rate.\n\nFloats lose cents, because a tenth has no binary form.',
      anchors: [{ path: 'src/tax.py', symbol: 'rate', line: 4 }],
      observations: [
        { text: 'Committed on 2024-02-01. The lines that it added are still there.', evidence: [evidence] },
      ],
      relations: [{ type: 'affects', target: tax.id }],
    });
    assert.match(project.text, /^Its README says: Sells socks to sailors\.\n\nThe component that most others use/);
  });

  it('change no byte in a second run', async () => {
    const { run, store } = await shop();
    await run();
    const first = store();
    assert.deepEqual((await run()).records, { created: 0, updated: 0, unchanged: 4, kept: 0, removed: 0 });
    await run('incremental-analysis');
    assert.deepEqual(store(), first);
  });

  it('never change or remove what a person wrote, edited, approved or built on', async () => {
    const { run, callPrivate, titled, file, project, store, change, record } = await shop();
    await run();
    const [cart, tax, decision] = await Promise.all(['src/cart.py', 'src/tax.py', DECISION].map(titled));
    project.write({ [`.plumbline/memory/${tax.id}.md`]: `${file(tax.id)}\nAsk finance.\n` });
    await callPrivate('approve', { id: decision.id });
    const own = await callPrivate('record', { text: 'The cart is due for a rewrite.', paths: ['src/cart.py'] });
    const built = await record('Coupons are applied elsewhere.', { relations: [{ type: 'about', target: cart.id }] });
    const before = store();
    await change({ 'src/cart.py': null, 'src/tax.py': TAX });
    assert.deepEqual((await run()).records, { created: 0, updated: 1, unchanged: 0, kept: 3, removed: 0 });
    for (const id of [cart.id, tax.id, decision.id, own.id, built]) assert.equal(file(id), before[`${id}.md`]);
  });

  it('remove the page of a component that is gone', async () => {
    const { run, titles, change } = await shop();
    await run();
    await change({ 'src/cart.py': null, 'src/till.py': CART });
    assert.equal((await run('incremental-analysis')).records.removed, 1);
    assert.deepEqual(await titles('Component'), ['src/tax.py', 'src/till.py']);
  });

  it('read only what came since the checkpoint', async () => {
    const { run, step, titles, titled, project, callPrivate } = await shop();
    await run();
    await callPrivate('delete', { id: (await titled(DECISION)).id });
    commit(project, '2024-03-01', ROUNDING, { 'src/cart.py': ROUNDED_CART });
    const { steps } = await run('incremental-analysis');
    assert.equal(steps[0].summary, 'Read 1 commit: 1 decision, 0 reverts, 0 pairs of files that change together.');
    assert.equal(steps[2].summary, 'Found 2 components (1 changed), and the code of 1 of 1 decision.');
    assert.deepEqual(await titles('Decision'), ['Round down rather than to even in the cart (2024-03-01)']);
    assert.match((await step('extract', 'incremental-analysis')).summary, /^Read 0 commits/);
  });

  it('keep the checkpoint for a workflow that only looks, and ignore it once the memory is gone', async () => {
    const { run, step, define, project } = await shop();
    await run();
    commit(project, '2024-03-01', ROUNDING, { 'src/cart.py': ROUNDED_CART });
    define('look', { steps: [{ name: 'git_history', input: { since: 'checkpoint' } }] });
    await run('look');
    assert.match((await step('extract', 'incremental-analysis')).summary, /^Read 1 commit:/);
    project.remove('.plumbline/memory');
    assert.match((await step('extract', 'incremental-analysis')).summary, /^Read 4 commits:/);
  });

  it('follow a decision into the file that its code has moved to, and say when its lines are gone', async () => {
    const { run, titled, change, project } = await shop();
    await change({ 'src/tax.py': null, 'src/duty.py': EXACT_TAX });
    commit(project, '2024-03-01', 'Rename');
    await run();
    assert.deepEqual((await titled(DECISION)).anchors, [{ path: 'src/duty.py', symbol: 'rate', line: 4 }]);
    await change({ 'src/duty.py': TAX });
    await run();
    assert.equal(
      (await titled(DECISION)).observations[0].text,
      'Committed on 2024-02-01. Most of the lines that it added have been changed since, so it may no longer hold.',
    );
  });

  it('put a revert in the place of its decision, until that is applied again', async () => {
    const { run, titles, project } = await shop();
    const found = async () => (await run('incremental-analysis'), [await titles('Decision'), await titles('Risk')]);
    const revert = (ref, date) => {
      project.git('revert', '--no-edit', ref);
      project.git('commit', '--amend', '--no-edit', `--date=${date}T12:00:00Z`);
    };
    assert.deepEqual(await found(), [[DECISION], []]);
    revert('HEAD~1', '2024-03-01');
    assert.deepEqual(await found(), [[], ['Reverted: Use Decimal instead of float for the rate (2024-03-01)']]);
    revert('HEAD', '2024-03-02');
    await run();
    assert.deepEqual(await found(), [[DECISION], []]);
  });

  it('keep one record through a rebase, and drop that of a commit which is gone', async () => {
    const { run, step, records, project } = await shop();
    await run();
    const [{ id }] = await records({ type: 'Decision' });
    project.git('reset', '--hard', 'HEAD~2');
    commit(project, '2024-01-15', 'Prepare');
    const rebased = commit(project, '2024-02-01', DECIMALS, { 'src/tax.py': EXACT_TAX });
    assert.match((await step('extract', 'incremental-analysis')).summary, /^Read 2 commits.*was rewritten/);
    assert.deepEqual(
      (await records({ type: 'Decision' })).map((each) => [each.id, each.observations[0].evidence]),
      [[id, [rebased]]],
    );

    project.git('reset', '--hard', 'HEAD~1');
    project.git('reflog', 'expire', '--expire=now', '--all');
    project.git('gc', '--prune=now');
    assert.match((await step('extract', 'incremental-analysis')).summary, /checkpoint's commit is gone/);
    assert.deepEqual(await records({ type: 'Decision' }), []);
  });

  it('find files that change together, but not a file and its own test', async () => {
    const project = newProject();
    commit(project, '2024-01-01', 'Begin', { ...SHOP, 'src/app.py': 'import android\nimport ios\n' });
    const ids = [2, 3, 4].map((day) =>
      commit(project, `2024-01-0${day}`, 'Work', {
        'src/ios.py': `v = ${day}\n`,
        'src/android.py': `v = ${day}\n`,
      }),
    );
    for (const day of [5, 6, 7])
      commit(project, `2024-01-0${day}`, 'Work', {
        'src/cart.py': `${CART}# ${day}\n`,
        'tests/test_cart.py': `# ${day}\n`,
      });
    const { run, records } = await openWorkflows(project);
    await run();
    assert.deepEqual(
      (await records({ type: 'Pattern' })).map(({ text, observations }) => [text, observations[0].evidence]),
      [
        [
          'When you change `src/android.py`, look at `src/ios.py` too: 3 of its last 3 commits, which go back to 2024-01-02, changed both. The graph has no reference between the two.',
          ids.toReversed(),
        ],
      ],
    );
    const android = (await records({ type: 'Component' })).find(({ title }) => title === 'src/android.py');
    const ios = (await records({ type: 'Component' })).find(({ title }) => title === 'src/ios.py');
    const predicted = android.relations.filter((each) => each.predicted);
    assert.deepEqual(
      predicted.map(({ type, target }) => [type, target]),
      [['related_to', ios.id]],
    );
    assert.ok(predicted[0].confidence >= 0.9);
    assert.match(
      android.observations.at(-1).text,
      /^A guess: this may bear on "src\/ios.py", as 3 commits changed both/,
    );
  });

  it('leave out the pairs that the code, a tool or a convention explains', async () => {
    const project = newProject();
    const groups: Record<string, string>[] = [
      { 'src/tax.py': TAX, 'src/cart.py': CART },
      { 'web/package.json': '{}', 'web/package-lock.json': '{}', 'web/main.js': '' },
      { 'src/menu.py': '', 'locales/en.json': '{}', 'locales/de.json': '{}' },
      { 'ui/button.js': '', 'ui/button.css': '' },
      { Makefile: 'run: tools/deploy.py', 'tools/deploy.py': '' },
      { 'api/a.py': '', 'api/b.py': '', 'api/c.py': '' },
      { 'db/mysql/schema.sql': '', 'db/postgres/schema.sql': '' },
    ];
    for (const [at, files] of [...groups, ...groups, ...groups].entries()) {
      const edited = Object.entries(files).map(([file, text]) => [file, text + '\n'.repeat(at + 1)]);
      commit(project, '2024-01-01', 'Work', Object.fromEntries(edited));
    }
    const { run, titles } = await openWorkflows(project);
    await run();
    assert.deepEqual(await titles('Pattern'), ['db/mysql/schema.sql changes with db/postgres/schema.sql']);
  });

  it("say a component's routes, models and users, and give no page to one that is tied to nothing", async () => {
    const { run, records } = await openWorkflows(
      newProject({
        'models.py': 'from django.db import models\n\nclass Sock(models.Model): ...\n\nclass Entity: ...\n',
        'views.py': 'from models import Sock\n\ndef socks(request):\n    return Sock.objects.all()\n',
        'urls.py': 'from django.urls import path\nimport views\n\nurlpatterns = [path("socks/", views.socks)]\n',
        'alone.py': 'def nothing():\n    return 1\n',
      }),
    );
    await run();
    const pages = await records({ type: 'Component' });
    assert.deepEqual(pages.map(({ text }) => text.split('\n\n```')[0].replaceAll('\n\n', ' ')).sort(), [
      '`models.py`. Its model is `Sock` (used in 1 other file). It is used by: - `views.py`, for `Sock`',
      '`views.py`. It serves 1 route: `ANY /socks/`. It uses `models.py`. It is used by: - `urls.py`, for `socks`',
    ]);
  });

  it('note that a changelog is kept, but not what the log shows at a glance', async () => {
    const project = newProject();
    for (let day = 10; day < 30; day++)
      commit(project, `2024-01-${day}`, `${day % 4 ? 'fix' : 'feat'}(cart): step ${day}`, {
        'src/cart.py': `v = ${day}\n`,
        ...(day % 2 && { 'CHANGELOG.md': `${day}\n` }),
      });
    const { run, texts } = await openWorkflows(project);
    await run();
    assert.deepEqual(
      [...(await texts({ type: 'Convention' })), ...(await texts({ type: 'Risk' }))],
      ['A change to the code often comes with an entry in `CHANGELOG.md`: 10 of the last 20 such commits changed it.'],
    );
  });

  it('say that a clone is shallow, and keep what the whole history gave', async () => {
    const { run, project, store } = await shop();
    await run();
    const clone: Project = newProject();
    clone.git('clone', '--depth=1', `file://${project.root}`, '.');
    fs.cpSync(project.path('.plumbline'), clone.path('.plumbline'), { recursive: true });
    const shallow = await openWorkflows(clone);
    assert.match((await shallow.step('extract')).summary, /^Read 1 commit: 0 decisions.*shallow clone/);
    assert.deepEqual(shallow.store(), store());
  });

  it('skip the history where there is none', async () => {
    const project = newProject(SHOP);
    const { step, titles } = await openWorkflows(project);
    const skipped = async () => Object.values(await step('extract')).slice(1, 3);
    assert.deepEqual(await skipped(), ['skipped', 'The workspace is not in a git repository.']);
    project.git('init');
    assert.deepEqual(await skipped(), ['skipped', 'The branch has no commits yet.']);
    assert.deepEqual(await titles(), ['project', 'src/cart.py', 'src/tax.py']);
  });

  it("leave out a commit's secrets, keep its markup as text, and run nothing of the repository's", async () => {
    const project = newProject();
    const message = `Use the vault instead of <img src=x onerror=y>\n\nBecause it leaked, see [this](http://x.example). It had password=hunter22.\n\nSigned-off-by: A <a@example.com>`;
    commit(project, '2024-01-01', message, { ...SHOP, '.gitattributes': '* diff=mine\n' });
    commit(project, '2024-01-02', 'Switch to DB_PASS=marmalade because it is shorter', { 'src/db.py': 'port = 1\n' });
    for (const key of ['diff.mine.textconv', 'diff.mine.command', 'diff.external'])
      project.git('config', key, `touch ${project.path('ran')}; cat`);
    const { run, texts } = await openWorkflows(project);
    await run();
    assert.deepEqual(await texts({ type: 'Decision' }), [
      'Use the vault instead of `<img` src=x `onerror=y>`.\n\nBecause it leaked, see `[this](http://x.example)`.',
    ]);
    assert.ok(!fs.existsSync(project.path('ran')));
  });

  it("give a decision one of the team's own classes, and leave out one that a person has recorded", async () => {
    const { run, titles, project, callPrivate, step } = await shop();
    project.write({
      '.plumbline/ontology.json': JSON.stringify({ classes: [{ name: 'Money', keywords: ['cents', 'rate'] }] }),
    });
    commit(project, '2024-03-01', ROUNDING, { 'src/cart.py': ROUNDED_CART });
    await callPrivate('record', {
      title: 'Mine',
      type: 'Decision',
      text: 'Round down rather than to even in the cart: the auditors ask for it, because the law does!',
    });
    assert.equal((await step('dedup')).summary, '1 of 2 statements repeated another record.');
    await run();
    assert.deepEqual([await titles('Money'), await titles('Decision')], [[DECISION], ['Mine']]);
  });
});
