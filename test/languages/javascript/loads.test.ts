import assert from 'node:assert/strict';
import { blastRadius } from '../../../src/graph/queries/blast-radius';
import { changeOfFile } from '../../../src/graph/queries/edited-symbols';
import { check, MemoryGraph } from '../../support/graph';

const WIDGETS = `
      //- vite.config.js
      export default { resolve: { alias: { '@': '/src' } } };
      //- src/widgets/clock.js
      export function start() {} // @def clock
      //- src/widgets/_draft.js
      export function start() {} // @def draft
      //- src/widgets/clock.test.js
      //- src/widgets/more/map.js
      export function start() {} // @def map`;

async function testsOf(files: string, id: string) {
  const { graph } = await MemoryGraph.of(files);
  return blastRadius(graph, { edited: [graph.symbol(id)!] }, 6).tests.map(({ file }) => file);
}

describe('files that are loaded without a plain import', () => {
  it('follows globs, with negations, aliases and the root', () =>
    check(`${WIDGETS}
      //- src/main.js
      const all = import.meta.glob(['./widgets/*.js', '!**/_*', '!**/*.test.js'], { eager: true }); // @imports src/widgets/clock.js
      for (const each of Object.values(all)) each.start(); // @calls clock
      const lazy = import.meta.glob('@/widgets/**/map.js', { import: 'start' }); // @imports src/widgets/more/map.js
      import.meta.glob('/src/widgets/_*.js'); // @imports src/widgets/_draft.js
      import.meta.glob('./none/*.js');
      glob('./widgets/*.js'); // @unknown glob`));

  it('follows contexts, computed specifiers, URLs and resolved paths', () =>
    check(`${WIDGETS}
      //- src/main.js
      require.context('./widgets', false, /^\\.\\/[a-z]+\\.js$/); // @imports src/widgets/clock.js
      require.context('@/widgets/more'); // @imports src/widgets/more/map.js
      export const open = (name) => import(\`./widgets/c\${name}.js\`); // @imports src/widgets/clock.js
      export const need = (name) => require('./widgets/' + name + '/map').start(); // @imports src/widgets/more/map.js @calls map
      export function any(name) {
        const file = require('path').join(__dirname, 'widgets', 'more', name);
        return [require(file), require(name), require('./' + name)]; // @imports src/widgets/more/map.js
      }
      new Worker(new URL('./widgets/clock', import.meta.url)); // @imports src/widgets/clock.js
      new URL('widgets/clock.js', import.meta.url); // @imports src/widgets/clock.js
      new URL('./widgets/clock.js', location.href);
      require.resolve('./widgets/_draft'); // @imports src/widgets/_draft.js`));

  it('picks up a file and an export that are added later', async () => {
    const workspace = await MemoryGraph.of({ 'main.js': "import.meta.glob('./parts/**/*.js');" });
    const loaded = () =>
      workspace.graph.referencesIn('main.js').flatMap((it) => (it.type === 'loads' ? it.target : []));
    await workspace.change({ 'parts/a/b.js': '', 'other.js': '' });
    assert.deepEqual(loaded(), ['parts/a/b.js']);
    await workspace.change({ 'parts/a/b.js': 'export function go() {}\nfunction own() {}' });
    assert.deepEqual(loaded().sort(), ['parts/a/b.js', 'parts/a/b.js::function::go']);
  });

  it('leads from a loaded export, and from what a worker runs, to the tests of the loader', async () => {
    const files = `
      //- maths.js
      export function mean() {}
      export function sum() {}
      //- worker.js
      import { sum } from './maths';
      onmessage = () => sum();
      //- charts/bar.js
      import { mean } from '../maths';
      export default { draw() { mean(); } };
      //- charts/pie.js
      export class Pie { draw() {} }
      //- sort.js
      function sort() {}
      onmessage = () => sort();
      //- sort.test.ts
      import Sorter from './sort?worker';
      it('sorts', () => new Sorter());
      //- app.js
      export const crunch = () => new Worker(new URL('./worker.js', import.meta.url));
      export const chart = (name) => import(\`./charts/\${name}.js\`);
      //- crunch.test.js
      import { crunch } from './app';
      it('crunches', () => crunch());
      //- chart.test.js
      import { chart } from './app';
      it('draws', () => chart('bar'));`;
    assert.deepEqual(await testsOf(files, 'maths.js::function::sum'), ['crunch.test.js']);
    assert.deepEqual(await testsOf(files, 'maths.js::function::mean'), ['chart.test.js']);
    assert.deepEqual(await testsOf(files, 'charts/pie.js::method::Pie.draw'), ['chart.test.js']);
    assert.deepEqual(await testsOf(files, 'sort.js::function::sort'), ['sort.test.ts']);
  });

  it('follows mocks by path, to the module and to its manual mock', () =>
    check(`
      //- tax.js
      export function rate() {}
      //- __mocks__/tax.js
      //- a.test.js
      jest.mock('./tax'); // @imports tax.js __mocks__/tax.js
      jest.mock('./tax', () => ({})); // @imports tax.js
      jest.requireActual('./tax').rate(); // @imports tax.js @calls rate
      (await vi.importActual('./tax')).rate(); // @imports tax.js @calls rate
      //- b.test.js
      const jest = { mock() {} };
      jest.mock('./tax'); // @calls jest.mock`));

  it('finds who mocked, patched or globbed a deleted file', async () => {
    const workspace = await MemoryGraph.of(`
      //- parts/beacon.js
      //- parts/other.js
      //- all.test.js
      import.meta.glob('./parts/*.js');
      //- quiet.test.js
      vi.mock('./parts/beacon', () => ({}));
      //- other.test.js
      vi.mock('./parts/other');
      it('./parts/beacon');
      //- shop/__init__.py
      //- shop/orders.py
      from smtplib import SMTP
      //- test_orders.py
      def test_quiet(mocker): mocker.patch("shop.orders.SMTP")
      //- test_client.py
      def test_request(client): client.patch("shop.orders.SMTP")`);
    await workspace.change({ 'parts/beacon.js': undefined, 'shop/orders.py': undefined });
    const testsOfDeleted = (path: string) => {
      const change = changeOfFile(workspace.graph, path, { text: '', symbols: [] }, '');
      return blastRadius(workspace.graph, change, 3).tests.map(({ file }) => file);
    };
    assert.deepEqual(testsOfDeleted('parts/beacon.js'), ['all.test.js', 'quiet.test.js']);
    assert.deepEqual(testsOfDeleted('shop/orders.py'), ['test_orders.py']);
  });

  it('leads to the file of each platform under Expo, even without a plain file', () =>
    check(`
      //- package.json
      { "dependencies": { "expo": "52" } }
      //- map.native.ts
      export function show() {} // @def native
      //- map.web.tsx
      export function show() {} // @def web
      //- map.old.ts
      export function show() {} // @def old
      //- app.ts
      import { show } from './map'; // @imports map.native.ts map.web.tsx
      show(); // @calls native web`));
});
