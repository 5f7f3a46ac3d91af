import assert from 'node:assert/strict';
import { referencesTo } from '../../src/graph/queries/references';
import { MemoryGraph } from '../support/graph';

const callsOfFar = ({ graph }: MemoryGraph) =>
  referencesTo(graph, graph.symbolsNamed('far')[0]!, [])
    .filter(({ type }) => type === 'calls')
    .map(({ file, reason }) => [file, reason ?? 'resolved']);

describe('a file whose resolution throws', () => {
  const MAIN = "import { far } from 'end';\nexport function start() { far(); }";
  const WARNING = 'app/main.ts could not be resolved (the disk failed), so the targets of its references are unknown.';

  /** Reading the config of `app` throws until `mend` is called. */
  async function open(more = {}) {
    const workspace = await MemoryGraph.of({});
    workspace.files.get = (path) => {
      if (path === 'app/tsconfig.json') throw new Error('the disk failed');
      return Map.prototype.get.call(workspace.files, path);
    };
    await workspace.change({
      ...more,
      'app/tsconfig.json': '{ "compilerOptions": { "baseUrl": "../lib" } }',
      'app/main.ts': MAIN,
      'lib/end.ts': 'export function far() {}',
      'lib/other.ts': "import { far } from './end';\nfar();",
    });
    return { workspace, mend: () => delete workspace.files.get };
  }

  it('costs no other file, is told, and is tried again', async () => {
    const { workspace, mend } = await open();
    assert.deepEqual(workspace.graph.warnings, [WARNING]);
    assert.deepEqual(callsOfFar(workspace), [
      ['lib/other.ts', 'resolved'],
      ['app/main.ts', 'unknown_target'],
    ]);
    assert.deepEqual(
      workspace.graph.edgesIn('app/main.ts').map(({ type, target }) => [type, target]),
      [['exports', 'app/main.ts::function::start']],
    );

    await workspace.restart();
    assert.equal(await workspace.change({}), 1);
    assert.deepEqual(workspace.graph.warnings, [WARNING]);

    mend();
    assert.equal(await workspace.change({}), 1);
    assert.deepEqual(workspace.graph.warnings, []);
    assert.deepEqual(callsOfFar(workspace), [
      ['app/main.ts', 'resolved'],
      ['lib/other.ts', 'resolved'],
    ]);
  });

  it('is told once for many files, and no longer when they are gone', async () => {
    const { workspace } = await open({ 'app/second.ts': MAIN });
    assert.deepEqual(workspace.graph.warnings, [`${WARNING} The same goes for 1 other file.`]);
    await workspace.change({ 'app/main.ts': undefined, 'app/second.ts': undefined });
    assert.deepEqual(workspace.graph.warnings, []);
  });
});

describe('a long chain', () => {
  it('of modules that each pass on the next is unknown from afar, and overflows no stack', async () => {
    const chain = Array.from({ length: 3000 }, (_, at) => [`m${at + 1}.ts`, `export * from './m${at}';`]);
    const workspace = await MemoryGraph.of({
      ...Object.fromEntries(chain),
      'm0.ts': 'export function far() {}',
      'near.ts': "import { far } from './m200';\nfar();",
      'afar.ts': "import { far } from './m3000';\nfar();",
    });
    assert.deepEqual(workspace.graph.warnings, []);
    assert.deepEqual(callsOfFar(workspace), [
      ['near.ts', 'resolved'],
      ['afar.ts', 'unknown_target'],
    ]);
  });

  it('of variables is followed for a rename or a review as it is for the graph', async () => {
    const links = Array.from({ length: 400 }, (_, at) => `v${at + 1} = v${at}`);
    const { graph } = await MemoryGraph.of({
      'chain.py': ['class Cart:', '    def save(self): pass', 'v0 = Cart()', ...links].join('\n'),
      'user.py': 'from chain import v400\nv400.save()',
    });
    const call = graph
      .view()
      .outcomesIn('user.py')
      .find(({ kind }) => kind === 'call');
    assert.deepEqual([call.state, call.targets.map(({ id }) => id)], ['declared', ['chain.py::method::Cart.save']]);
  });
});
