import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { Gap } from '../../../src/graph/gaps/gap';
import { openEngine } from '../../support/engine';
import { SHOP, useProjects } from '../../support/project';
import { posix } from '../../support/systems';

const TAX = { file_path: 'src/tax.ts', target_type: 'function', target_name: 'salesTax' };
const withRate = (rate: string) => `export function salesTax(amount: number) {\n  return amount * ${rate};\n}`;

describe('update_symbol', () => {
  const project = useProjects();

  async function open(files: Record<string, string | Buffer> = SHOP) {
    const shop = project(files);
    return { shop, ...(await openEngine(shop)), read: (file: string) => fs.readFileSync(shop.path(file), 'utf8') };
  }

  it('replaces a whole component, and checks its markup and its users', async () => {
    const { call, read } = await open({
      'Card.vue': '\uFEFF<script setup>\r\nconst a = 1;\r\n</script>\r\n',
      'Page.vue': '<script setup lang="ts">import Card from "./Card.vue";</script>\n<template><Card /></template>',
    });
    const target = { file_path: 'Card.vue', target_name: 'Card' };
    await assert.rejects(call('update_symbol', { ...target, new_code: '<template>{{ a + }}</template>' }), /line 1/i);
    const new_code = '<script setup lang="ts">defineProps<{ size: number }>();</script>\n<template>{{ a }}</template>';
    const { broken_references } = await call('update_symbol', { ...target, new_code });
    assert.deepEqual(
      broken_references.map(({ file, line }) => `${file}:${line}`),
      ['Card.vue:2', 'Page.vue:2'],
    );
    assert.equal(read('Card.vue'), `\uFEFF${new_code.replace('\n', '\r\n')}\r\n`);
    const { functions } = await call('analyze_code', { file_path: 'Card.vue' });
    assert.deepEqual(
      functions.map(({ name, parameters }) => [name, parameters]),
      [['Card', ['size']]],
    );
  });

  it('changes only the symbol, keeps a backup, and leaves the index current', async () => {
    const before = '\uFEFFclass Cart:\r\n    def sum(self):\r\n        return 0\r\n\r\n\r\ndef sum(): pass';
    const { call, read, engine } = await open({ 'a.py': before, 'a.py.bak': 'my own copy' });
    const target = { file_path: 'a.py', target_type: 'method', target_name: 'sum' };
    const new_code = 'def sum(self):\n    def part(): return 1\n    return part()\n';
    const { status, backup_path, lines_changed } = await call('update_symbol', { ...target, new_code });
    assert.deepEqual([status, lines_changed], ['updated', { before: [2, 3], after: [2, 4] }]);
    assert.equal(read('a.py'), before.replace('return 0', 'def part(): return 1\r\n        return part()'));
    assert.equal(fs.readFileSync(backup_path, 'utf8'), before);
    assert.deepEqual([fs.readdirSync(engine.root), read('a.py.bak')], [['a.py', 'a.py.bak'], 'my own copy']);
    assert.deepEqual(
      engine.graph.symbolsIn('a.py').map(({ qualifiedName }) => qualifiedName),
      ['Cart', 'Cart.sum', 'Cart.sum.part', 'sum'],
    );
  });

  it('reads and mends only the function that lacks a bracket', async () => {
    const [broken, rest] = ['def f():\n    return (1', '\n\ndef g():\n    return 2\n'];
    const { call, read } = await open({ 'a.py': broken + rest });
    const target = { file_path: 'a.py', target_type: 'function', target_name: 'f' };
    const { code, line_end, hash, gaps } = await call('extract_code', target);
    assert.deepEqual([code, line_end, gaps.map(({ kind }: Gap) => kind)], [broken, 2, ['syntax_error']]);
    const answer = await call('update_symbol', { ...target, new_code: `${broken})`, expected_hash: hash });
    assert.deepEqual([answer.lines_changed, read('a.py')], [{ before: [1, 2], after: [1, 2] }, `${broken})${rest}`]);
  });

  it('neither reads nor replaces a function whose end cannot be told', async () => {
    const text = 'function f() {\n  g();\n\nfunction g() {\n  return 2;\n}\n';
    const { refusal, read } = await open({ 'a.js': text });
    const target = { file_path: 'a.js', target_type: 'function', target_name: 'f' };
    assert.equal((await refusal('extract_code', target)).code, 'PARSE_ERROR');
    const edit = { ...target, new_code: 'function f() {}', allow_syntax_errors: true };
    assert.deepEqual([(await refusal('update_symbol', edit)).code, read('a.js')], ['PARSE_ERROR', text]);
  });

  it('names the way past the parser, and says what was then not checked', async () => {
    const { call, refusal, read } = await open();
    const new_code = withRate('rate |> round(%)');
    assert.match((await refusal('update_symbol', { ...TAX, new_code })).message, /allow_syntax_errors: true/);
    const { status, gaps } = await call('update_symbol', { ...TAX, new_code, allow_syntax_errors: true });
    assert.deepEqual(
      [status, gaps.map(({ kind, file, line }: Gap) => [kind, file, line])],
      ['updated', [['syntax_error', 'src/tax.ts', 2]]],
    );
    assert(read('src/tax.ts').includes(new_code));
  });

  it('previews what an edit would break, and writes nothing', async () => {
    const { call, read, shop } = await open();
    const new_code = 'export function salesTax(amount: number, rate: number) {\n  return amount * rate;\n}';
    const { status, broken_references } = await call('update_symbol', { ...TAX, new_code, dry_run: true });
    assert.deepEqual(
      [status, broken_references],
      ['preview', [{ file: 'src/cart.ts', line: 3, reason: 'salesTax is given nothing for rate.' }]],
    );
    assert.deepEqual(
      [read('src/tax.ts'), fs.readdirSync(shop.path('src'))],
      [SHOP['src/tax.ts'], ['cart.ts', 'tax.ts']],
    );
  });

  posix.it('keeps the mode, and writes through links', async () => {
    const { call, read, shop } = await open();
    fs.chmodSync(shop.path('src/tax.ts'), 0o751);
    fs.symlinkSync('tax.ts', shop.path('src/soft.ts'));
    await call('update_symbol', { ...TAX, file_path: 'src/soft.ts', new_code: withRate('0.3') });
    fs.linkSync(shop.path('src/tax.ts'), shop.path('../hard.ts'));
    await call('update_symbol', { ...TAX, new_code: withRate('1') });
    assert.deepEqual(['src/tax.ts', 'src/soft.ts', '../hard.ts'].map(read), Array(3).fill(`${withRate('1')}\n`));
    assert.equal(fs.readlinkSync(shop.path('src/soft.ts')), 'tax.ts');
    assert.equal(fs.statSync(shop.path('src/tax.ts')).mode & 0o777, 0o751);
  });

  it('refuses a stale hash, unsaved work, a read-only file and other encodings, and changes nothing', async () => {
    const latin = Buffer.from(`// caf\xE9\n${SHOP['src/tax.ts']}`, 'latin1');
    const { call, refusal, read, shop, engine } = await open({ ...SHOP, 'latin.ts': latin });
    const codeOf = async (more = {}) =>
      (await refusal('update_symbol', { ...TAX, new_code: withRate('1'), ...more })).code;
    const { hash } = await call('extract_code', TAX);
    shop.write({ 'src/tax.ts': withRate('0.5') });
    assert.equal(await codeOf({ expected_hash: hash }), 'CONFLICT');
    assert.equal(await codeOf({ file_path: 'latin.ts' }), 'PARSE_ERROR');
    assert.equal(await codeOf({ new_code: 'export function salesTax( {' }), 'SYNTAX_ERROR');

    engine.unsaved.set({}, ['src/cart.ts']);
    const total = { file_path: 'src/cart.ts', target_name: 'total', new_code: 'export function total() {}' };
    assert.equal(await codeOf(total), 'CONFLICT');
    assert.deepEqual((await refusal('rename_symbol', { ...TAX, new_name: 'duty' })).details, {
      unsaved: ['src/cart.ts'],
    });
    engine.unsaved.clear();

    fs.chmodSync(shop.path('src/cart.ts'), 0o444);
    assert.equal(await codeOf(total), 'READ_ONLY');
    assert.equal((await refusal('rename_symbol', { ...TAX, new_name: 'duty' })).code, 'READ_ONLY');
    assert.deepEqual(fs.readdirSync(shop.path('src')), ['cart.ts', 'tax.ts']);
    assert.deepEqual([read('src/tax.ts'), read('src/cart.ts')], [withRate('0.5'), SHOP['src/cart.ts']]);
    assert.deepEqual(fs.readFileSync(shop.path('latin.ts')), latin);
  });

  it('loses none of many edits to one file that arrive at once', async () => {
    const names = [...'abcdefgh'];
    const code = (name: string, lines: number) => `def ${name}():\n${'    print()\n'.repeat(lines)}`;
    const { call, read } = await open({ 'a.py': names.map((name) => code(name, 1)).join('') });
    const target = { file_path: 'a.py', target_type: 'function' };
    await Promise.all(
      names.map((name) => call('update_symbol', { ...target, target_name: name, new_code: code(name, 3) })),
    );
    assert.equal(read('a.py'), names.map((name) => code(name, 3)).join(''));
  });
});
