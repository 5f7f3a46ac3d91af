import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';
import { topRegions } from './samples';

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');
const braces = (v: string, declare: string) => `{
  ${declare} ${v} = start(items.size() * 2);
  while (${v} < items.limit() && !items.closed()) {
    if (items.weight(${v}) > ${v} + 10) { report(items.label(${v}), ${v} - 1); }
    ${v} = advance(${v}, items.step() + 1);
  }
  return finish(${v} * items.scale(), items.unit());
}`;

describe('clones', () => {
  const project = useProjects();
  async function clones(files: Record<string, string>) {
    const { call } = await openEngine(project(files));
    const { items } = await call('list_findings', { family: 'clone' });
    return items.map((each) => [
      [each, ...each.related].map(({ file, line_start }) => `${file}:${line_start}`).join(' '),
      each.severity,
      each.reason,
    ]);
  }

  it('tells exact, renamed and edited copies apart, whatever their layout', async () => {
    const original = topRegions('top', 'rows');
    const saved = `\uFEFF${original.replace('totals = {}', 'totals = { }  # by region').replaceAll('\n', '\r\n')}`;
    assert.deepEqual(await clones({ 'a.py': original, 'b.py': saved }), [
      ['a.py:1 b.py:1', 'medium', 'The bodies are the same.'],
    ]);
    assert.deepEqual(
      await clones({ 'a.py': original, 'b.py': topRegions('best', 'sales').replaceAll('.net', '.gross') }),
      [['a.py:1 b.py:1', 'low', 'The bodies are the same but for names, types and literals.']],
    );
    const [[places, , reason]] = await clones({
      'a.py': original,
      'b.py': topRegions('best', 'sales', '        log(sale)\n'),
    });
    assert.equal(places, 'a.py:1 b.py:1');
    assert.match(reason, /edited copies, at least 9\d% alike/);
  });

  it('finds renamed copies in every language', async () => {
    const sources: Record<string, (name: string) => string> = {
      ts: (v) => `export function ${v}Of(items) ${braces(v, 'let')}`,
      java: (v) => `class X${v} { int ${v}Of(Items items) ${braces(v, 'int')} }`,
      cs: (v) => `class X${v} { int ${v}Of(Items items) ${braces(v, 'double')} }`,
      cpp: (v) => `int ${v}Of(Items items) ${braces(v, 'long')}`,
      go: (v) => `package p; func ${v}Of(items Items) int ${braces(v, 'var').replace('while', 'for')}`,
      rs: (v) => `fn ${v}Of(items: Items) -> i32 ${braces(v, 'let mut')}`,
    };
    for (const [extension, source] of Object.entries(sources)) {
      const found = await clones({ [`a.${extension}`]: source('a'), [`b.${extension}`]: source('b') });
      assert.deepEqual(
        found.map(([places]) => places),
        [`a.${extension}:1 b.${extension}:1`],
      );
    }
  });

  it('finds a long block in functions that differ otherwise', async () => {
    const block = lines(12, (n) => `    job.stage${n}(job.input${n} + offset, retries=limit)`);
    const other = (word: string) => lines(14, (n) => `    while ${word}.wait${word}${n}(): ${word}.poll${word}${n}()`);
    const found = await clones({
      'a.py': `def first():\n${other('a')}${block}`,
      'b.py': `def second():\n${block}${other('b')}`,
    });
    assert.deepEqual(found, [
      ['a.py:16 b.py:2', 'medium', 'The statements are the same but for local names, types and literals.'],
    ]);
  });

  it('finds none in tables, plain constructors, generated or vendored code, or between a test and production', async () => {
    const table = (name: string) => `${name} = {\n${lines(40, (n) => `    "key${n}": Style(${n}, bold=${name}),`)}}\n`;
    const choices = (name: string) =>
      `def ${name}(x):\n${lines(30, (n) => `    if x == ${n}:\n        return "${name}${n}"`)}`;
    const stores = (name: string) =>
      `class ${name}:\n  def __init__(self):\n${lines(12, (n) => `    self.f${n} = f${n}`)}`;
    const files = {
      'a.py': table('A') + choices('a') + stores('A') + topRegions('top', 'rows'),
      'b.py': table('B') + choices('b') + stores('B'),
      'api_pb2.py': topRegions('top', 'rows') + topRegions('best', 'rows'),
      'vendor/lib.py': topRegions('top', 'rows'),
      'tests/test_a.py': topRegions('expected', 'rows'),
    };
    assert.deepEqual(await clones(files), []);
  });

  it('rates copies among tests low, and leaves out a copy that a comment waives', async () => {
    const copy = topRegions('top', 'rows');
    const files = { 'test_a.py': copy, 'test_b.py': copy, 'test_c.py': `# plumbline-ignore clone\n${copy}` };
    assert.deepEqual(await clones(files), [['test_a.py:1 test_b.py:1', 'low', 'The bodies are the same.']]);
  });

  it('names the other copies in the blast radius, and the finding in the implementation context', async () => {
    const files = { 'a.py': `${topRegions('top', 'rows')}def other(): pass\n`, 'b.py': topRegions('best', 'sales') };
    const { call } = await openEngine(project(files));
    const siblings = async (input: object) => (await call('get_blast_radius', input)).clone_siblings;
    const sibling = { file: 'b.py', line_start: 1, line_end: 13, symbol: 'best', of: 'a.py::function::top' };
    assert.deepEqual(await siblings({ symbols: ['top'] }), [sibling]);
    assert.deepEqual(await siblings({ files: ['a.py'] }), [sibling]);
    assert.deepEqual([await siblings({ symbols: ['other'] }), await siblings({ symbols: ['top', 'best'] })], [[], []]);
    const { findings } = await call('get_implementation_context', { paths: ['b.py'] });
    assert.deepEqual(
      findings.map(({ family, symbol }) => [family, symbol]),
      [
        ['clone', 'top'],
        ['dead_code', 'best'],
      ],
    );
  });
});
