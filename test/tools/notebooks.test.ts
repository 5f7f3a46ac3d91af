import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openEngine } from '../support/engine';
import { LAYOUTS, linesWith, notebook, notebookJson, type Cell } from '../support/notebooks';
import { useProjects } from '../support/project';

const TAX = 'def vat(amount):\n    return amount\n\ndef unused_rate():\n    return 1\n';
const SHOW = 'def show(amount):\n    print("é < 😀\\t", vat(amount), vat(0))';
const LARGE_OUTPUT = 'iVBORw0KGgo'.repeat(1_000_000);

function study(show = SHOW, vat = 'vat'): Cell[] {
  return [
    { markdown: 'See vat(1) and "show".\n' },
    `%matplotlib inline\nfrom tax import ${vat}\n`,
    { code: show.replaceAll('vat', vat), output: 'vat(1) ["source"] \\' },
    '',
    `total = ${vat}(2)\n%time show(total)`,
  ];
}

describe('tools on notebooks', () => {
  const project = useProjects();
  const show = { file_path: 'study.ipynb', target_type: 'function', target_name: 'show' };
  const vat = { file_path: 'tax.py', target_type: 'function', target_name: 'vat' };

  for (const [name, write] of Object.entries(LAYOUTS))
    it(`read and edit cells, and keep all else: ${name}`, async () => {
      const shop = project({ 'tax.py': TAX, 'study.ipynb': write(study()) });
      const read = () => fs.readFileSync(shop.path('study.ipynb'), 'utf8');
      const { call } = await openEngine(shop);
      const { code, line_start, line_end, hash } = await call('extract_code', show);
      assert.deepEqual(
        [code, line_start, line_end],
        [SHOW, ...linesWith(read(), 'def show'), ...linesWith(read(), 'vat(0)')],
      );

      const longer = 'def show(amount):\n    """A "ü" < b\\\\."""\n    for _ in [1]:\n        print(vat(amount), "😁")';
      const updated = await call('update_symbol', { ...show, new_code: longer, expected_hash: hash });
      assert.equal(read(), write(study(longer)));
      assert.deepEqual(
        [updated.lines_changed.after, updated.hash, updated.gaps],
        [[line_start, ...linesWith(read(), 'vat(amount)')], (await call('extract_code', show)).hash, undefined],
      );

      assert.equal((await call('rename_symbol', { ...vat, new_name: 'größe' })).status, 'renamed');
      assert.equal(read(), write(study(longer, 'größe')));
      await call('update_symbol', { ...show, new_code: 'def show(amount): pass' });
      assert.equal(read(), write(study('def show(amount): pass', 'größe')));
    });

  it('refuse an edit that would split a cell or lose a character', async () => {
    const text = notebook('def show():\n    return 1, "\u2028", 2');
    const shop = project({ 'study.ipynb': text });
    const { refusal } = await openEngine(shop);
    for (const new_code of ['def show():\n    return 3, " ", 4', 'def show():\n    x = 1\n# %% [#2]\n    return x'])
      await refusal('update_symbol', { ...show, new_code });
    assert.equal(fs.readFileSync(shop.path('study.ipynb'), 'utf8'), text);
  });

  it('find references, dead code and search results, however large the outputs', async () => {
    const text = notebook(...study(), { code: 'def forgotten(): pass\nshown = 1', output: LARGE_OUTPUT });
    const shop = project({
      'tax.py': TAX,
      'study.ipynb': text,
      '.ipynb_checkpoints/study-checkpoint.ipynb': notebook(''),
    });
    const { call, files } = await openEngine(shop);
    const { references } = await call('get_symbol_references', { symbol_name: 'vat' });
    assert.deepEqual(
      [...new Set(references.map(({ file, line }) => `${file}:${line}`))].sort(),
      ['import vat', 'vat(0)', 'vat(2)'].map((part) => `study.ipynb:${linesWith(text, part)[0]}`).sort(),
    );
    assert.deepEqual(files(), ['study.ipynb', 'tax.py']);
    const { items } = await call('list_findings', { family: 'dead_code' });
    assert.deepEqual(items.map(({ symbol }) => symbol).sort(), ['forgotten', 'unused_rate']);
    const { results } = await call('query_code', { query: 'forgotten' });
    assert.deepEqual(
      results.map(({ id, line_start }) => [id, line_start]),
      [['study.ipynb::function::forgotten', ...linesWith(text, 'def forgotten')]],
    );
  });

  it('report what a change breaks in a notebook, and nothing for new outputs', async () => {
    const broken = async (files: Record<string, string>) => {
      const big = { code: 'pass', output: LARGE_OUTPUT };
      const shop = project({
        'tax.py': TAX,
        'study.ipynb': notebook(big, ...study()),
        'b.ipynb': notebook('%run study'),
      });
      shop.commit();
      shop.write(files);
      const { broken_references = [] } = await (await openEngine(shop)).call('analyze_changed_paths');
      return [...new Set(broken_references.map(({ file }) => file))];
    };
    assert.deepEqual(await broken({ 'tax.py': '' }), ['study.ipynb']);
    assert.deepEqual(await broken({ 'study.ipynb': notebook(...study(), 'display(_)\n!ls $HOME') }), []);
    assert.deepEqual(await broken({ 'study.ipynb': notebook(...study(), 'shwo(1)') }), ['study.ipynb']);
  });

  it('check a controlled change: a deleted file that is run, and JSON that no longer parses', async () => {
    const shop = project({ 'tax.py': TAX, 'a.ipynb': notebook('%run tax.py'), 'b.ipynb': notebook('x = 1') });
    const { call } = await openEngine(shop);
    const { intent_id } = await call('start_controlled_change', { scope: { allowed_files: ['**'] } });
    shop.remove('tax.py');
    shop.write({ 'b.ipynb': notebook('x = 1').slice(0, -9) });
    const { status, verification } = await call('finish_controlled_change', { intent_id });
    assert.deepEqual(
      [status, ...[verification!.broken_references, verification!.syntax_errors].flat().map(({ file }) => file)],
      ['violated', 'a.ipynb', 'b.ipynb'],
    );
  });

  it("rename a notebook's function, though an unknown value has a method of its name", async () => {
    const cells = (name: string) => [`def ${name}(wave):\n    return wave.make_spectrum()`, `${name}(1)`];
    const shop = project({ 'study.ipynb': notebook(...cells('make_spectrum')) });
    await (await openEngine(shop)).call('rename_symbol', { ...show, target_name: 'make_spectrum', new_name: 'plot' });
    assert.equal(fs.readFileSync(shop.path('study.ipynb'), 'utf8'), notebook(...cells('plot')));
  });

  it('scan cells for unsafe flows, and take no repeated set-up for a clone', async () => {
    const setUp = Array.from({ length: 30 }, (_, n) => `x${n + 1} = plot(x${n}.step(${n}) + 1)`).join('\n');
    const unsafe = notebook(setUp, 'import os\nfrom flask import request', '!ls\nos.system(request.args["name"])');
    const { call } = await openEngine(project({ 'a.ipynb': unsafe, 'b.ipynb': notebook(setUp) }));
    const { vulnerabilities, gaps } = await call('cross_file_security_scan');
    assert.deepEqual([vulnerabilities.map(({ line }) => line), gaps], [linesWith(unsafe, 'os.system'), undefined]);
    assert.deepEqual((await call('list_findings', { family: 'clone' })).items, []);
  });

  it('say that a notebook of another kernel is not checked, and hold back a rename that it may use', async () => {
    const deno = JSON.stringify(notebookJson(["import { vat } from './tax.ts';"], { language: 'typescript' }), null, 1);
    const shop = project({ 'tax.ts': 'export function vat() {}\n' });
    shop.commit();
    shop.write({ 'deno.ipynb': deno });
    const { call } = await openEngine(shop);
    const { gaps } = await call('analyze_changed_paths');
    assert.deepEqual(
      gaps?.map(({ kind, file }) => `${kind} ${file}`),
      ['unsupported_language deno.ipynb'],
    );
    const { status, not_renamed } = await call('rename_symbol', { ...vat, file_path: 'tax.ts', new_name: 'levy' });
    assert.deepEqual([status, not_renamed.map(({ line }) => line)], ['preview', linesWith(deno, 'vat')]);
  });
});
