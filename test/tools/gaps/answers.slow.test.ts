import assert from 'node:assert/strict';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { runCli } from '../../support/product';
import { useProjects } from '../../support/project';

const placesOf = (gaps) => gaps?.map(({ kind, file, line }) => [kind, file, line].filter(Boolean).join(' '));

const SHOP = filesOf(`
  //- shop/cart.py
  class Cart:
      def badge_text(self):
          return "3 items"
      def weigh(self):
          return 1
      def _spare(self):
          return 2
  //- shop/templates/cart.html
  <b>{{ cart.badge_text }}</b> weigh _spare
  //- shop/post.py
  def postage(parcel):
      return parcel.weigh()
  //- shop/jobs.py
  from some_queue import App
  app = App()
  def _parse(body):
      return body
  @app.on_message("orders")
  def take_order(body):
      return _parse(body)
  def _unused():
      return 1
  //- web/scale.js
  export function show(it) { return it._spare(); }
  //- README.md
  Call _spare and _unused.
  //- data/cities.json
  ["Oslo"]
`);

describe('gaps in references and blast radii', () => {
  const project = useProjects();

  it('names what may use a symbol unseen, and has none where nothing may', async () => {
    const { call } = await openEngine(project(SHOP));
    async function answers(symbol: string) {
      const references = await call('get_symbol_references', { symbol_name: symbol });
      const { risk, gaps } = await call('get_blast_radius', { symbols: [symbol] });
      return [placesOf(references.gaps), risk, placesOf(gaps)];
    }
    const both = (gap: string) => [[gap], 'unknown', [gap]];
    assert.deepEqual(await answers('badge_text'), both('mention shop/templates/cart.html 1'));
    assert.deepEqual(await answers('weigh'), both('unknown_target shop/post.py 2'));
    assert.deepEqual(await answers('take_order'), both('outside_caller shop/jobs.py 5'));
    assert.deepEqual(await answers('_parse'), [undefined, 'unknown', ['outside_caller shop/jobs.py 5']]);
    assert.deepEqual(await answers('_spare'), [undefined, 'low', undefined]);
    assert.deepEqual(await answers('_unused'), [undefined, 'low', undefined]);
  });

  it('lists a mention among the references, and follows an edit of its file', async () => {
    const shop = project(SHOP);
    const { call } = await openEngine(shop);
    const { references, unresolved_same_name } = await call('get_symbol_references', { symbol_name: 'badge_text' });
    const [file, text] = ['shop/templates/cart.html', '<b>{{ cart.badge_text }}</b> weigh _spare'];
    assert.deepEqual(references, [
      { file, line: 1, type: 'uses', confidence: 'possible', reason: 'mention', source: file, text },
    ]);
    assert.equal(unresolved_same_name, 1);
    shop.write({ [file]: 'Empty\n' });
    const after = await call('get_symbol_references', { symbol_name: 'badge_text' });
    assert.deepEqual([after.references, 'gaps' in after], [[], false]);
  });

  it('does not know the risk of a file that is not in the graph, unless it is a document or data', async () => {
    const { call } = await openEngine(project({ ...SHOP, 'lib/till.ex': 'defmodule Till do\nend\n' }));
    const risks = {};
    for (const file of ['lib/till.ex', 'shop/templates/cart.html', 'README.md', 'data/cities.json'])
      risks[file] = (await call('get_blast_radius', { files: [file] })).risk;
    assert.deepEqual(risks, {
      'lib/till.ex': 'unknown',
      'shop/templates/cart.html': 'unknown',
      'README.md': 'low',
      'data/cities.json': 'low',
    });
  });

  it('knows that a file is named by its path, and that a removed method is still named', async () => {
    const shop = project({
      ...SHOP,
      'tools/seed.js': 'console.log(1);\n',
      'package.json': '{"scripts": {"seed": "node tools/seed.js"}}',
    });
    shop.commit();
    const { call } = await openEngine(shop);
    assert.deepEqual(placesOf((await call('get_blast_radius', { files: ['tools/seed.js'] })).gaps), [
      'mention package.json 1',
    ]);
    shop.write({ 'shop/cart.py': SHOP['shop/cart.py'].replace('badge_text', 'label') });
    const { risk, gaps } = await call('get_blast_radius');
    assert.deepEqual([risk, placesOf(gaps)], ['unknown', ['mention shop/templates/cart.html 1']]);
  });

  it('knows of names that are put together, and of pages that a framework loads', async () => {
    const { call } = await openEngine(
      project(
        filesOf(`
      //- app/events.py
      class Events:
          def take(self, kind):
              return getattr(self, "on_" + kind)(), queue(f"app.jobs.{kind}"), print("once" + kind)
          def on_refund(self): ...
          def once_more(self): ...
      //- app/jobs.py
      def purge(): ...
      //- app/other.py
      def on_sale(): ...
      //- web/package.json
      { "private": true, "dependencies": { "next": "15.0.0" } }
      //- web/app/page.tsx
      export default function Home() { return null; }
      //- web/lib/spare.ts
      export default function Spare() { return null; }
    `),
      ),
    );
    const gaps = {};
    for (const symbol_name of ['on_refund', 'once_more', 'purge', 'on_sale', 'Home', 'Spare'])
      gaps[symbol_name] = placesOf((await call('get_symbol_references', { symbol_name })).gaps);
    assert.deepEqual(gaps, {
      on_refund: ['mention app/events.py 3'],
      once_more: undefined,
      purge: ['mention app/events.py 3'],
      on_sale: undefined,
      Home: ['outside_caller web/app/page.tsx 1'],
      Spare: undefined,
    });
  });

  it('searches a source file in UTF-16 for names', async () => {
    const user = Buffer.from('\uFEFFfrom a import old\nold()\n', 'utf16le');
    const { call } = await openEngine(project({ 'a.py': 'def old(): ...\ndef other(): ...\n', 'b.py': user }));
    assert.deepEqual(placesOf((await call('get_symbol_references', { symbol_name: 'old' })).gaps), [
      'skipped_file b.py 1',
    ]);
    assert.equal((await call('get_symbol_references', { symbol_name: 'other' })).gaps, undefined);
  });
});

describe('gaps in triage', () => {
  const project = useProjects();
  const PHP = `<?php\n${'echo 1;\n'.repeat(50)}`;

  it('gives no marks for code that is mostly not parsed', async () => {
    const shop = project({ 'app/a.php': PHP, 'app/b.php': PHP, 'web/main.js': 'console.log(1);\n' });
    const { call } = await openEngine(shop);
    const { health, gaps } = await call('get_production_triage');
    assert.deepEqual([health.score, health.grade, new Set(Object.values(health.parts))], [null, null, new Set([null])]);
    const message = 'PHP is not parsed, so it gets no findings: app/a.php, app/b.php.';
    assert.deepEqual(gaps, [{ kind: 'unsupported_language', message, file: 'app/a.php', count: 2 }]);
    const web = await call('get_production_triage', { root: shop.path('web') });
    assert.deepEqual([web.health.score, web.gaps], [100, undefined]);
    const gate = (...more: string[]) => runCli(shop, ['triage', '--fail-on', 'low', ...more]).status;
    assert.deepEqual([gate(), gate('--allow-gaps')], [4, 0]);
  });

  it('gives none for security in a language that is not scanned, and lets a gate on other families pass', async () => {
    const shop = project({ 'main.rs': 'fn main() {}\n', 'deploy.sh': 'echo 1\n'.repeat(50) });
    const { health, gaps } = await (await openEngine(shop)).call('get_production_triage');
    assert.deepEqual([health.score, health.parts.security, health.parts.clone], [100, null, 100]);
    assert.deepEqual(gaps, [
      { kind: 'not_checked', message: 'Rust is not checked for security findings.', file: 'main.rs' },
    ]);
    const gate = (family: string) => runCli(shop, ['triage', '--fail-on', 'low', '--family', 'clone', family]).status;
    assert.deepEqual([gate('security'), gate('cycle')], [4, 0]);
  });
});
