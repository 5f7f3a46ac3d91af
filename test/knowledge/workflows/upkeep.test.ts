import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { useProjects } from '../../support/project';
import { CART, openWorkflows, SHOP, TAX } from '../../support/workflows';

describe('keeping and showing what workflows wrote', () => {
  const newProject = useProjects();

  it('predict relates files by their words, and not by their extension', async () => {
    const { run, records } = await openWorkflows(
      newProject({
        'main.py': 'import p, q, cat, dog\n',
        'p.py': 'print(1)\n',
        'q.py': 'print(2)\n',
        'cat.py': '"""Refunds invoices."""\n',
        'dog.py': '"""Refunds invoices."""\n',
      }),
    );
    await run();
    const all = await records();
    const guesses = all.flatMap(({ title, relations = [] }) =>
      relations.flatMap((each) => (each.predicted ? `${title} ${all.find(({ id }) => id === each.target).title}` : [])),
    );
    assert.deepEqual(guesses.sort(), ['cat.py dog.py', 'dog.py cat.py']);
  });

  it('quality rejects fragments, generic text and what does not exist', async () => {
    const { define, run, texts } = await openWorkflows(newProject(SHOP));
    const GOOD = ['Deprecate `old_rate`.', 'Node.js 18 is too old for src/tax.py.', '税率は法律で決まっている。'];
    const BAD = [
      'Use Redis',
      'Refunds are slow because',
      'Various minor fixes and improvements.',
      'Rates are in `rates.py` now.',
    ];
    const records = [...GOOD, ...BAD].map((text, at) => ({ key: `n${at}`, text }));
    records.push(
      { key: 'x', text: 'Refunds need a ledger.', anchors: [{ path: 'src/tax.py', symbol: 'refund' }] },
      { key: 'y', text: 'Hosts need a ledger.', anchors: [{ path: '../cache' }] },
    );
    define('check', {
      steps: [
        { name: 'quality', input: { records } },
        { name: 'persist', depends_on: ['quality'], input: { records: '{{quality.records}}' } },
      ],
    });
    await run('check');
    assert.deepEqual(await texts(), GOOD);
  });

  it('refresh_entity writes generated records anew, and only advises on the others', async () => {
    const { run, call, change, record, callPrivate, store, titled, step, define } = await openWorkflows(
      newProject({ ...SHOP, 'src/old.py': 'def old():\n    pass\n', 'src/main.py': 'import old\n' }),
    );
    await run('wave-analysis', { diagram: 'plantuml' });
    const agents = await record('The rate is fixed by law.', { symbols: ['rate'] });
    const persons = (await callPrivate('record', { text: 'Nobody calls this any more.', symbols: ['old'] })).id;
    await record('Totals include tax.', { symbols: ['total'] });
    const [tax, old] = [(await titled('src/tax.py')).id, (await titled('src/old.py')).id];
    await change({ 'src/tax.py': TAX.replace('the state', 'the town').replace('0.2', '1 / 5'), 'src/old.py': null });
    define('check', { steps: [{ name: 'validation' }] });
    assert.match((await step('validation', 'check')).summary, /^4 stale records: regenerate component-src-old/);

    const before = store();
    const brief = ({ refreshed, recommendations }) => [
      refreshed.map(({ id, outcome }) => [id, outcome]),
      recommendations.map(({ id, action, reason }) => [id, action, reason]),
    ];
    const expected = [
      [
        [old, 'removed'],
        [tax, 'updated'],
      ],
      [
        [persons, 'delete', 'old is gone, with src/old.py.'],
        [agents, 'confirm', 'rate in src/tax.py has changed.'],
      ],
    ];
    assert.deepEqual(brief(await call('refresh_entity', { dry_run: true })), expected);
    assert.deepEqual(store(), before);
    assert.deepEqual(brief(await call('refresh_entity')), expected);
    const changed = Object.keys(before).filter((name) => before[name] !== store()[name]);
    assert.deepEqual(changed, ['.generated', `${old}.md`, `${tax}.md`]);
    const { stale, text } = await titled('src/tax.py');
    assert.ok(!stale && text.includes('the town is owed') && text.includes('@startuml'));
    assert.deepEqual(brief(await call('refresh_entity', { id: tax })), [[[tax, 'unchanged']], []]);
  });

  it('a controlled change does not ask its agent to look after generated records', async () => {
    const { run, call, project } = await openWorkflows(newProject(SHOP));
    await run();
    const { intent_id, memory } = await call('start_controlled_change', { scope: { allowed_files: ['src/cart.py'] } });
    assert.deepEqual(
      memory.map(({ text }) => text),
      ['`src/cart.py`. It uses `src/tax.py`.'],
    );
    project.write({ 'src/cart.py': CART.replace('1 +', '1.0 +') });
    assert.deepEqual((await call('finish_controlled_change', { intent_id })).stale_memory, []);
  });

  it('generate_documentation gives a record with its neighbours, in either kind of diagram', async () => {
    const { run, call, titled } = await openWorkflows(newProject(SHOP));
    await run();
    const { id } = await titled('src/tax.py');
    assert.equal(
      (await call('generate_documentation', { id, diagram: 'plantuml' })).content,
      [
        '# src/tax.py',
        'Component, draft, by workflow. About `src/tax.py`, `src/tax.py:rate`.',
        '`src/tax.py`. Its docs say: Works out what the state is owed.',
        'It is used by:',
        '- `src/cart.py`, for `rate`',
        '**Observations**',
        '- The description is from its own docs. (`src/tax.py`)\n- Its routes, models and users are those that the graph has resolved, so there may be more. (`src/tax.py::function::rate`)',
        '**Relations**',
        '- part of project',
        '**Related**',
        '- src/cart.py: depends on this',
        '```plantuml\n@startuml\nleft to right direction\ncomponent "src/tax.py" as n0\ncomponent "src/cart.py" as n1\ncomponent "project" as n2\nn1 --> n0 : depends on\nn0 --> n2 : part of\n@enduml\n```\n',
      ].join('\n\n'),
    );
    const { content } = await call('generate_documentation');
    assert.deepEqual(content.match(/^#.*|```mermaid/gm), [
      '# project',
      '```mermaid',
      '## Project',
      '### project',
      '## Component',
      '### src/cart.py',
      '### src/tax.py',
    ]);
  });

  it("generate_documentation keeps a record's words as words, and says when it is cut", async () => {
    const { call, envelope, record } = await openWorkflows(newProject(SHOP));
    assert.equal(
      (await call('generate_documentation')).message,
      'The memory is empty. The workflow wave-analysis fills it.',
    );
    const title = 'a" as b %getenv(X) <img src=x> ``` **b**';
    const id = await record('Heading\n===\n![x](http://x.example/y)\n```mermaid\nclick n0 call x()\n```\n<script>', {
      title,
    });
    for (const diagram of ['mermaid', 'plantuml']) {
      const { content } = await call('generate_documentation', { id, diagram });
      const html = new MarkdownIt({ html: true, linkify: true }).render(content);
      assert.deepEqual(
        [...new Set(html.match(/<\w[^>]*>/g))],
        ['<h1>', '<code>', '<p>', '<pre>', `<code class="language-${diagram}">`],
      );
      assert.doesNotMatch(content.slice(content.lastIndexOf(`\`\`\`${diagram}`)), /%getenv|<img|a" as/);
    }
    for (const word of ['alpha', 'beta', 'gamma']) await record(`${word} `.repeat(800));
    const { data, metadata } = await envelope('generate_documentation');
    assert.ok(JSON.stringify(data).length <= 8192);
    assert.deepEqual(metadata.truncated, [{ field: 'content', shown: 2, total: 4 }]);
  });
});
