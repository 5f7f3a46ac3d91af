import assert from 'node:assert/strict';
import { openEngine } from '../../support/engine';
import { chainOfModules, SHOP, useProjects } from '../../support/project';
import { hub, STORES } from './samples';

const short = (id: string) => id.replace(/^.*::/, '');

describe('get_call_graph', () => {
  const project = useProjects();
  async function open(files: Record<string, string>) {
    const workspace = await openEngine(project(files));
    const edges = async (input = {}) =>
      (await workspace.call('get_call_graph', input)).edges.map(
        ({ source, target, type, confidence }) =>
          `${short(source)} ${type}${confidence === 'possible' ? '?' : ''} ${short(target)}`,
      );
    return { ...workspace, edges };
  }

  it('walks callees or callers to the depth, from a symbol or a file', async () => {
    const { edges } = await open(chainOfModules(6));
    assert.deepEqual(await edges({ entry_point: 'step3', depth: 2 }), ['step3 calls step2', 'step2 calls step1']);
    assert.deepEqual(await edges({ entry_point: 'm3.ts', direction: 'callers' }), [
      'step4 calls step3',
      'step5 calls step4',
    ]);
  });

  it('draws overrides as possible, as get_relationships does', async () => {
    const { edges, call } = await open(STORES);
    assert.deepEqual(await edges({ entry_point: 'persist' }), [
      'persist calls Store.save',
      'persist calls? Cloud.save',
      'persist calls? Disk.save',
      'persist calls? Zip.save',
      'Zip.save calls Disk.save',
    ]);
    assert.deepEqual(await edges({ entry_point: 'Zip.save', direction: 'callers' }), ['persist calls? Zip.save']);
    const { relationships } = await call('get_relationships', { filePath: 'cloud.ts', relationshipTypes: ['calls'] });
    assert.deepEqual(relationships.calls, [
      {
        source: 'app.ts::function::persist',
        target: 'cloud.ts::method::Cloud.save',
        type: 'calls',
        file: 'app.ts',
        line: 3,
        confidence: 'possible',
      },
    ]);
  });

  it('goes through returned and passed functions, ends in recursion, and admits unknown callees', async () => {
    const { edges, call } = await open({
      'a.js':
        'function tick(x) { tick(x); x.go(); }\nfunction make() {\n  return function made() { setTimeout(tick); };\n}\n',
    });
    assert.deepEqual(await edges({ entry_point: 'make' }), [
      'make uses make.made',
      'make.made uses tick',
      'tick calls tick',
    ]);
    assert.deepEqual((await call('get_call_graph', { entry_point: 'tick' })).nodes, [
      { id: 'a.js::function::tick', name: 'tick', file: 'a.js', line: 1, type: 'function', unresolved_calls: 1 },
    ]);
  });

  it('shows production code without a starting point, and says what max_nodes cut', async () => {
    const { call, envelope } = await open({
      ...SHOP,
      'src/tax.test.ts': "import { salesTax } from './tax';\nsalesTax(1);\n",
    });
    const { entry_points, mermaid_diagram } = await call('get_call_graph');
    assert.deepEqual(
      [entry_points, mermaid_diagram],
      [['src/cart.ts::function::total'], 'graph LR\n  n0["total"]\n  n1["salesTax"]\n  n0 --> n1'],
    );
    assert.deepEqual((await envelope('get_call_graph', { max_nodes: 1 })).metadata.truncated, [
      { field: 'nodes', shown: 1, total: 2 },
      { field: 'edges', shown: 0, total: 1 },
    ]);
  });
});

describe('get_project_map', () => {
  const project = useProjects();
  const map = async (files: Record<string, string>, input = {}) =>
    (await openEngine(project(files))).call('get_project_map', input);

  it("lists a small project's files, with what they need and offer", async () => {
    const { languages, modules } = await map({
      ...SHOP,
      'test/cart.test.ts': "import 'mocha';\nimport '../src/cart';\n",
    });
    const module = { source_kind: 'production', files: 1, dependencies: [], packages: [] };
    assert.deepEqual(languages, { typescript: { files: 3, lines: 9 } });
    assert.deepEqual(modules, [
      { ...module, path: 'src/cart.ts', lines: 4, dependencies: ['src/tax.ts'], key_symbols: ['total'] },
      { ...module, path: 'src/tax.ts', lines: 3, key_symbols: ['salesTax'] },
      {
        ...module,
        path: 'test/cart.test.ts',
        source_kind: 'test',
        lines: 2,
        dependencies: ['src/cart.ts'],
        packages: ['mocha'],
        key_symbols: [],
      },
    ]);
  });

  it("groups a larger one's by folder, and looks closer on request", async () => {
    const folder = (name: string) =>
      Object.entries(chainOfModules(25)).map(([file, text]) => [`src/${name}/${file}`, text]);
    const files = Object.fromEntries([...folder('a'), ...folder('b'), ...folder('c')]);
    assert.deepEqual(
      (await map(files)).modules.map(({ path }) => path),
      ['src/a', 'src/b', 'src/c'],
    );
    assert.equal((await map(files, { project_root: 'src/a' })).modules.length, 25);
  });

  it('finds the entry points of each language', async () => {
    const { entry_points } = await map({
      'web/package.json':
        '\uFEFF{ "name": "@shop/web", "bin": "dist/cli.js", "scripts": { "start": "node server.js" }, "exports": { ".": "./dist/index.js", "./ui": "./dist/ui.js", "./*": "./*" } }',
      ...Object.fromEntries(
        ['src/cli.ts', 'src/index.ts', 'src/ui.ts', 'src/inner.ts', 'server.js'].map((file) => [`web/${file}`, '']),
      ),
      'py/pyproject.toml': '[project.scripts]\r\nshop = "shop.cli:run [extra]"\r\n',
      'py/setup.cfg':
        '[options.entry_points]\r\nconsole_scripts =\r\n  # gone = shop.cli:run\r\n  admin = shop.admin:go\r\npytest11 =\r\n  plugin = shop.job:job\r\n',
      'py/shop/__init__.py': '',
      'py/shop/__main__.py': '',
      'py/shop/cli.py': 'def run():\n    pass\n',
      'py/shop/admin.py': 'def go():\n    pass\n',
      'py/shop/job.py': "def job():\n    pass\n\nif __name__ == '__main__':\n    job()\n",
      'broken/pyproject.toml': '[project',
      'App.java':
        'class App {\n  public static void main(String[] args) {}\n  static class Decoy { int main(int a) { return a; } }\n}\n',
      'main.go': 'package main\n\nfunc main() {}\n',
      'Tool.cs': 'class Tool { static void Main() {} }\n',
      'crate/Cargo.toml': '[package]\nname = "my-crate"\n',
      'crate/src/lib.rs': '',
      'crate/src/main.rs': 'fn main() {}\n',
      'tool.c': 'int main(void) { return 0; }\n',
    });
    assert.deepEqual(entry_points.map((each) => Object.values(each).join(' ')).sort(), [
      'library crate/src/lib.rs my_crate',
      'library py/shop/__init__.py shop',
      'library web/src/index.ts @shop/web',
      'library web/src/ui.ts @shop/web/ui',
      'program App.java App.main',
      'program Tool.cs Tool.Main',
      'program crate/src/main.rs main',
      'program main.go main',
      'program py/shop/__main__.py python -m shop',
      'program py/shop/admin.py admin go',
      'program py/shop/cli.py shop run',
      'program py/shop/job.py',
      'program tool.c main',
      'program web/server.js npm run start',
      'program web/src/cli.ts web',
    ]);
  });

  it('reports run-time cycles only, each in the order of its imports', async () => {
    const { circular_imports } = await map({
      'a.js': "import './c.js';\n",
      'b.js': "import './a.js';\n",
      'c.js': "import './b.js';\n",
      'lazy.js': "export const load = () => import('./eager.js');\n",
      'eager.js': "import './lazy.js';\n",
      'pkg/__init__.py': 'from .fine import x\nfrom .needy import y\nNAME = 1\n',
      'pkg/fine.py': 'from . import sibling\nx = 1\n',
      'pkg/sibling.py': '',
      'pkg/needy.py': 'from . import NAME\ny = 1\n',
      'A.java': 'package a;\nimport b.B;\npublic class A { B b; }\n',
      'B.java': 'package b;\nimport a.A;\npublic class B { A a; }\n',
    });
    assert.deepEqual(circular_imports, [
      ['pkg/__init__.py', 'pkg/needy.py'],
      ['a.js', 'c.js', 'b.js'],
    ]);
  });
});

describe('get_implementation_context', () => {
  const project = useProjects();

  it('gathers each facet', async () => {
    const user = "import { total } from './cart';\nit('adds', () => total(1));\n";
    const { call } = await openEngine(project({ ...SHOP, 'src/cart.test.ts': user }));
    const { context_id, ...context } = await call('get_implementation_context', { paths: ['src/cart.ts'] });
    assert.match(context_id, /^[\da-f-]+$/);
    assert.deepEqual(
      [context.modules, context.callers, context.callees, context.blast_radius, context.tests],
      [
        [
          {
            file: 'src/cart.ts',
            language: 'typescript',
            source_kind: 'production',
            lines: 4,
            symbols: 1,
            exports: ['total'],
          },
        ],
        [{ id: 'src/cart.test.ts', line: 2, confidence: 'resolved', calls: ['total'] }],
        [
          {
            id: 'src/tax.ts::function::salesTax',
            line: 1,
            confidence: 'resolved',
            signature: 'export function salesTax(amount: number)',
          },
        ],
        [
          {
            file: 'src/cart.test.ts',
            distance: 1,
            confidence: 'resolved',
            via: 'src/cart.ts::function::total',
            line: 2,
          },
        ],
        [{ file: 'src/cart.test.ts', distance: 1, confidence: 'resolved', line: 2 }],
      ],
    );
  });

  it('pages through what was saved, after an edit and a restart too', async () => {
    const folder = project(hub(30));
    const first = await openEngine(folder);
    const { context_id, callers } = await first.call('get_implementation_context', { paths: ['hub.ts'] });
    await first.close();
    folder.write({ 'hub.ts': '' });
    const { call } = await openEngine(folder);
    const page = (more = {}) => call('get_implementation_context_page', { context_id, facet: 'callers', ...more });
    assert.deepEqual(await page(), { status: 'ok', items: callers.slice(0, 20), total: 30, next_offset: 20 });
    assert.deepEqual(await page({ offset: 20 }), {
      status: 'ok',
      items: callers.slice(20),
      total: 30,
      next_offset: null,
    });
    assert.equal((await page({ root: folder.path('users') })).status, 'mismatch');
    assert.equal((await page({ context_id: '../index.snapshot' })).status, 'not_found');
  });
});

describe('answers about a hub', () => {
  const project = useProjects();

  it('stay small, say what was cut, and keep the outline before the edges', async () => {
    const outline = Array.from({ length: 25 }, (_, n) => `export function part${n}() {}\n`).join('');
    const { envelope, call } = await openEngine(
      project({ ...hub(300), 'hub.ts': `export function hub() {}\n${outline}` }),
    );
    const asks = {
      get_symbol_references: { symbol_name: 'hub' },
      get_blast_radius: { files: ['hub.ts'] },
      get_call_graph: { entry_point: 'hub', direction: 'callers' },
      get_project_map: {},
      get_implementation_context: { paths: ['hub.ts'] },
    };
    for (const [tool, input] of Object.entries(asks)) {
      const answer = await envelope(tool, input);
      assert.ok(Buffer.byteLength(JSON.stringify(answer)) <= 8192, tool);
      assert.ok(
        answer.metadata.truncated?.some(({ total }) => total >= 300),
        tool,
      );
    }
    assert.equal((await call('get_file_context', { filePath: 'hub.ts' })).components.length, 26);
  });
});
