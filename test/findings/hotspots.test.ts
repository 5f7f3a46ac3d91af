import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';
import { nested, topRegions } from './samples';

const repeated = (count: number, text: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => text(n)).join('');
const deep = (name: string) => `${nested(name)}${name}(1)\n`;
const deepScript = (name: string) => `export function ${name}(x) { ${'if (x) '.repeat(8)}return; }\n${name}(1);\n`;

describe('hotspots', () => {
  const project = useProjects();
  async function triage(files: Record<string, string>) {
    const { call } = await openEngine(project(files));
    const names = (findings) =>
      findings.map(({ family, file, line_start }) => `${family} ${file}:${line_start}`).sort();
    const { items } = await call('list_findings', { limit: 50 });
    const listed = (wanted: string) => items.filter(({ family }) => family === wanted);
    return { hotspots: names((await call('get_production_triage')).hotspots), names, listed };
  }

  it('has none for a little dead code, a function barely over the limit, or copies that differ in much', async () => {
    const mirror = (verb: string) => `def ${verb}(user, other):
    found = User.query.filter_by(name=other).first()
    if found is None:
        return redirect(url_for("index", error="${verb}"))
    user.${verb}(found)
    db.session.commit()
    return redirect(url_for("user", name=other, done="${verb}"))
${verb}(1, 2)
`;
    const { hotspots, listed } = await triage({
      'a.py': `${mirror('follow')}${mirror('unfollow')}${nested('fair', 7)}fair(1)\ndef _old(): pass\n`,
    });
    assert.deepEqual(
      [hotspots, ['clone', 'complexity', 'dead_code'].map((each) => listed(each).length)],
      [[], [1, 1, 1]],
    );
  });

  it('names the same lines once, whatever the families', async () => {
    const both = (name: string) =>
      `${topRegions(name, 'rows', repeated(7, (n) => `${'    '.repeat(n + 2)}if sale.flag${n}:\n`) + `${'    '.repeat(9)}log(sale)\n`)}${name}([], 1)\n`;
    const { hotspots, listed } = await triage({ 'a.py': both('a'), 'b.py': both('b') });
    assert.deepEqual([listed('clone').length, listed('complexity').length], [1, 2]);
    assert.deepEqual(
      hotspots.map((each) => each.split(' ')[1]),
      [...new Set(hotspots.map((each) => each.split(' ')[1]))],
    );
  });

  it('leaves out migrations, scaffolded components and compiled files, but not code that is only named like them', async () => {
    const { hotspots } = await triage({
      'shop/migrations/0002_prices.py': deep('forwards'),
      'alembic/versions/ae1027a6acf_prices.py': deep('upgrade'),
      'shop/migrations/runner.py': deep('run'),
      'web/components.json': '{"aliases": {"components": "@/components"}}',
      'web/src/components/ui/chart.tsx': deepScript('Chart'),
      'admin/components/ui/table.tsx': deepScript('Table'),
      'money.ts': deepScript('round'),
      'money.js': deepScript('round'),
      'setup.ts': 'export function prepare() {}\nprepare();\n',
      'setup.js': deepScript('install'),
    });
    assert.deepEqual(hotspots, [
      'complexity admin/components/ui/table.tsx:1',
      'complexity money.ts:1',
      'complexity setup.js:1',
      'complexity shop/migrations/runner.py:1',
    ]);
  });

  it('measures the handlers that a function registers apart, but not the bodies of its loops', async () => {
    const handlers = repeated(12, (n) => `socket.on('e${n}', (a) => { if (a.x) return; if (a.y) f${n}(); });\n`);
    const tangled = `socket.on('bad', (x) => { ${'if (x) '.repeat(8)}return; });\n`;
    const { listed, names } = await triage({
      'a.js': `export function listen(io) {\nio.on('connection', (socket) => {\n${tangled}${handlers}});\n}\n`,
      'b.js': `export function sum(rows) {\n${handlers.replaceAll(/socket.on\('e\d+', /g, 'rows.forEach(')}}\n`,
    });
    assert.deepEqual(names(listed('complexity')), ['complexity a.js:3', 'complexity b.js:1']);
  });

  it('takes the implementation of an overloaded function for the function', async () => {
    const stubs = 'from typing import overload\n@overload\ndef f(x: int): ...\n@overload\ndef f(x: str): ...\n';
    const { listed } = await triage({ 'a.py': stubs + deep('f') });
    assert.deepEqual(
      listed('complexity').map(({ title }) => title),
      ['f is complex (cognitive 36, cyclomatic 9)'],
    );
  });

  it("reports no cycle for a framework's layout, a mild one for a barrel, and a real one among them", async () => {
    const entity = (own: string, other: string) => `import { Entity, ManyToOne } from 'typeorm';
import { ${other} } from './${other}';
@Entity() export class ${own} { @ManyToOne(() => ${other}) other: ${other}; }\n`;
    const module = (own: string, other: string) => `import { Module, forwardRef } from '@nestjs/common';
import { ${other} } from './${other}';
@Module({ imports: [forwardRef(() => ${other})] }) export class ${own} {}\n`;
    const { hotspots, listed } = await triage({
      'app/__init__.py': 'from flask import Flask\nserver = Flask(__name__)\nfrom app import price, tax\n',
      'app/price.py': 'from app import server\nfrom app.tax import rate\ndef price(): return rate(server)\n',
      'app/tax.py': 'from app import server\nfrom app.price import price\ndef rate(x): return price(server, price)\n',
      'User.ts': entity('User', 'Post'),
      'Post.ts': entity('Post', 'User'),
      'Shop.ts': module('Shop', 'Cart'),
      'Cart.ts': module('Cart', 'Shop'),
      'ui/index.ts': "export * from './button';\nexport * from './form';\n",
      'ui/button.ts': 'export function button() {}\n',
      'ui/form.ts': "import { button } from '.';\nexport const form = () => button();\n",
      'knot/index.ts': "export * from './a';\nexport * from './b';\n",
      'knot/a.ts': "import { b } from '.';\nexport const a = () => b();\n",
      'knot/b.ts': "import { a } from '.';\nexport const b = () => a();\n",
    });
    assert.deepEqual(
      listed('cycle')
        .map(({ file, severity }) => `${file.split('/')[0]} ${severity}`)
        .sort(),
      ['app medium', 'knot medium', 'ui low'],
    );
    assert.equal(hotspots.length, 2);
  });

  it('calls nothing dead that a Dockerfile copies into place, or that completes a protocol', async () => {
    const { listed } = await triage({
      'package.json': '{"private": true, "dependencies": {"next": "16"}}',
      Dockerfile:
        '\uFEFFFROM node\r\n# COPY deploy/old.ts src\r\nCOPY --chown=a \\\r\n ["deploy/proxy.ts", "./src"]\r\nCOPY extra/ /app/src/\r\nCOPY lib lib\r\n',
      'deploy/proxy.ts': 'export default function gate() {}\n',
      'deploy/old.ts': 'export function retired() {}\n',
      'extra/pages/about.tsx': 'export default function About() {}\n',
      'lib/left.ts': 'export function left() {}\n',
      'log.py': `class Tee:
    def write(self, text): pass
    def writelines(self, lines): pass
    def rotate(self): pass
class Door:
    def truncate(self): pass
print(Door(), file=Tee())
Tee().write("")
`,
    });
    assert.deepEqual(
      listed('dead_code')
        .map(({ symbol }) => symbol)
        .sort(),
      ['Door.truncate', 'Tee.rotate', 'left', 'retired'],
    );
  });
});
