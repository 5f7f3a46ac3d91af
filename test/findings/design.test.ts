import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';
import { nested } from './samples';

const range = (count: number) => Array.from({ length: count }, (_, n) => n);

describe('design findings', () => {
  const project = useProjects();
  async function findings(family: string, files: Record<string, string>, settings = {}) {
    const { call } = await openEngine(
      project({ ...files, '.plumbline/config.json': JSON.stringify({ findings: settings }) }),
    );
    return (await call('list_findings', { family })).items;
  }

  it('rates nesting above a flat list of cases, and obeys the thresholds', async () => {
    const flat = `function flat(x) { switch (x) { ${range(25)
      .map((n) => `case ${n}: return ${n};`)
      .join(' ')} } }`;
    const files = { 'a.py': nested('deep', 10) + nested('fair', 7) + nested('fine', 6), 'b.js': flat };
    const rated = async (settings = {}) =>
      (await findings('complexity', files, settings)).map(({ symbol, severity }) => `${symbol} ${severity}`);
    assert.deepEqual(await rated(), ['deep high', 'fair low', 'flat low']);
    assert.deepEqual(await rated({ max_cognitive: 40, max_cyclomatic: 30 }), ['deep medium']);
    assert.deepEqual(await rated({ disabled_families: ['complexity'] }), []);
  });

  it('names the import that is cheapest to cut, and takes no types, functions or main guards for a cycle', async () => {
    const [cycle, ...others] = await findings('cycle', {
      'a.ts': "import { b } from './b';\nexport const a = () => [b(), b(), b()];\n",
      'b.ts': "import { c } from './c';\nexport const b = () => [c(), c()];\n",
      'c.ts': "\nimport { a } from './a';\nexport const c = () => a();\n",
      't1.ts': "import { t2 } from './t2';\nexport class T1 { x = t2; }\n",
      't2.ts': "import { T1 } from './t1';\nexport let t2: T1;\n",
      'p.py': 'import q, r\n',
      'q.py': 'def f():\n  import p\n',
      'r.py': 'if __name__ == "__main__":\n  import p\n',
    });
    assert.deepEqual(others, []);
    assert.deepEqual(
      [cycle.file, cycle.line_start, cycle.related.map(({ file }) => file), cycle.reason],
      [
        'c.ts',
        2,
        ['a.ts', 'b.ts'],
        'The cheapest import to cut is that of a.ts in c.ts, which serves 1 reference. That ends the cycle.',
      ],
    );
  });

  it('cuts a cycle where a file imports its own barrel, not where the barrel offers that file', async () => {
    const cycles = await findings('cycle', {
      'web/index.ts': "export { stream } from './stream';\nexport { text } from './text';\n",
      'web/stream.ts': 'export function stream() {}\n',
      'web/plain.ts': 'export const PLAIN = 1;\n',
      'web/text.ts':
        "import { PLAIN } from './plain';\nimport {\n  stream,\n} from './';\nexport const text = () => stream(stream(PLAIN));\n",
      'pack/__init__.py': 'from .shared import check\nfrom .fields import field\n',
      'pack/shared.py': 'def check(): pass\n',
      'pack/fields.py': 'from pack import check\ndef field(): check()\n',
    });
    assert.deepEqual(cycles.map(({ file, line_start, remediation }) => [file, line_start, remediation]).sort(), [
      ['pack/fields.py', 1, 'Import straight from pack/shared.py.'],
      ['web/text.ts', 4, 'Import straight from web/stream.ts.'],
    ]);
  });

  it('counts the files that a file calls into, not those that it lists', async () => {
    const parts = Object.fromEntries(range(4).map((n) => [`p${n}.ts`, `export function p${n}() {}`]));
    const imports = range(4)
      .map((n) => `import { p${n} } from './p${n}';\n`)
      .join('');
    const files = {
      ...parts,
      'hub.ts': `${imports}export function all() { p0(); p1(); p2(); p3(); }`,
      'registry.ts': `${imports}export const ALL = [p0, p1, p2, p3];`,
    };
    const found = await findings('coupling', files, { max_dependencies: 3 });
    assert.deepEqual(
      found.map(({ file, title }) => [file, title]),
      [['hub.ts', 'Calls into 4 files, and is used by 0 files']],
    );
  });

  it('finds a class that is two, with or without `self`, unless a method joins them', async () => {
    const methods = (write: (field: string, n: number) => string) =>
      ['mail', 'disk'].flatMap((field) => range(5).map((n) => write(field, n))).join('\n');
    const python = methods((field, n) => `  def ${field}${n}(self): self.${field}.run()`);
    const found = await findings('cohesion', {
      'a.py': `class Split:\n${python}\nclass Joined:\n${python}\n  def both(self): self.mail.send(self.disk)\n`,
      'B.java': `class B { Job mail, disk;\n${methods((field, n) => `void ${field}${n}() { ${field}.run(); }`)} }`,
    });
    assert.deepEqual(found.map(({ title }) => title).sort(), [
      'B falls into 2 unrelated groups of methods',
      'Split falls into 2 unrelated groups of methods',
    ]);
  });
});
