import assert from 'node:assert/strict';
import fs from 'node:fs';
import { CONFIG_PATH } from '../../src/config/config';
import { languageOf } from '../../src/languages/registry';
import { openEngine } from '../support/engine';
import { eventually, useProjects } from '../support/project';

const SHOP = {
  'tax.py': 'def vat(amount):\n    return amount\n\ndef unused_rate():\n    return 1\n',
  'bin/report':
    '#!/usr/bin/env python3\nfrom tax import vat\n\ndef show(amount):\n    print(vat(amount))\n\ndef forgotten():\n    pass\n\nshow(1)\n',
};

describe('scripts with a shebang', () => {
  const project = useProjects();

  it('have the language of their interpreter', () => {
    const expected = {
      '#!/usr/bin/python3.12 -u': 'python',
      '\uFEFF#! /usr/bin/env python\r': 'python',
      '#!/usr/bin/env -S uv run --with node --script': 'python',
      '#!/usr/bin/env -S poetry run python': 'python',
      '#!/usr/bin/env -S NODE_ENV=bash node --no-warnings': 'javascript',
      '#!/usr/bin/env -Snode --import tsx': 'javascript',
      '#!/usr/bin/env -S npx -y tsx': 'typescript',
      '#!/usr/bin/env -S deno run --allow-read': 'typescript',
      '#!/usr/bin/env bun': 'typescript',
      '#!/usr/bin/java --source 21': 'java',
      '#!/bin/bash -e': 'shell',
      '#!/opt/python/bin/ruby': 'ruby',
      '#!/usr/bin/perl -w': 'perl',
      '#!/usr/bin/make -f': undefined,
      '#!/usr/bin/env python3\nPK\u0003\u0004\0': undefined,
      '# python\n#!/bin/sh': undefined,
    };
    const found = Object.keys(expected).map((line) => [line, languageOf('bin/fix', `${line}\n`)?.id]);
    assert.deepEqual(Object.fromEntries(found), expected);
  });

  it('keep the language of an extension, and are not looked for in documents or credentials', () => {
    const paths = ['run.cgi', 'pip3.11', 'a.ts', 'notes.txt', '.envrc', 'deploy/credentials'];
    assert.deepEqual(
      paths.map((path) => languageOf(path, '#!/bin/sh\n')?.id),
      ['shell', 'shell', 'typescript', undefined, undefined, undefined],
    );
  });

  it('are renamed in, edited and searched', async () => {
    const shop = project({ ...SHOP, 'bin/release': '#!/bin/sh\ngit push --tags\n', LICENSE: 'vat\n' });
    fs.chmodSync(shop.path('bin/report'), 0o755);
    const mode = fs.statSync(shop.path('bin/report')).mode;
    const { call, find, files } = await openEngine(shop);
    assert.equal((await find('bin/release'))[0], 'bin/release');
    assert.deepEqual(files(), ['bin/release', 'bin/report', 'tax.py']);

    const target = { file_path: 'tax.py', target_type: 'function', target_name: 'vat' };
    assert.equal((await call('rename_symbol', { ...target, new_name: 'levy' })).status, 'renamed');
    const inScript = { file_path: 'bin/report', target_type: 'function', target_name: 'show' };
    await call('update_symbol', { ...inScript, new_code: 'def show(amount):\n    print(levy(amount), 2)' });
    await call('rename_symbol', { ...inScript, new_name: 'say' });
    assert.equal(
      fs.readFileSync(shop.path('bin/report'), 'utf8'),
      SHOP['bin/report'].replace('vat(amount)', 'vat(amount), 2').replaceAll('vat', 'levy').replaceAll('show', 'say'),
    );
    assert.equal(fs.statSync(shop.path('bin/report')).mode, mode);
    const { references } = await call('get_symbol_references', { symbol_name: 'bin/report:say' });
    assert.deepEqual(
      references.map(({ file, line }) => `${file}:${line}`),
      ['bin/report:10'],
    );
  });

  it('keep what they use alive, and have dead code of their own', async () => {
    const { call } = await openEngine(project(SHOP));
    const { items } = await call('list_findings', { family: 'dead_code' });
    assert.deepEqual(items.map(({ symbol }) => symbol).sort(), ['forgotten', 'unused_rate']);
  });

  it('are compared with their base in a review', async () => {
    const shop = project({ ...SHOP, 'bin/old': '#!/usr/bin/env node\nconsole.log(1);\n' });
    shop.commit();
    shop.write({ 'tax.py': 'def unused_rate():\n    return 1\n', 'bin/old': 'No longer a script.\n' });
    const { call } = await openEngine(shop);
    const { broken_references = [] } = await call('analyze_changed_paths');
    assert.deepEqual([...new Set(broken_references.map(({ file }) => file))], ['bin/report']);
  });

  it('enter and leave the index as their first line changes, also while no engine runs', async () => {
    const shop = project({ ...SHOP, tool: 'x = 1\n' });
    const first = await openEngine(shop);
    const languages = ({ engine }: typeof first) =>
      engine.graph.files().flatMap(({ path, language }) => (path === 'tool' ? language : []));
    await eventually(async () => (await first.engine.indexer.update(), first.engine.indexer.isWatching));
    for (const [text, expected] of [
      ['#!/usr/bin/env python\nx = 1\n', 'python'],
      ['#!/usr/bin/env node\nx = 1\n', 'javascript'],
      ['x = 1\n', ''],
    ] as const) {
      shop.write({ tool: text });
      await eventually(() => String(languages(first)) === expected && first.engine.indexer.isSettled);
    }
    await first.close();

    shop.write({ tool: '#!/bin/sh\n' });
    const second = await openEngine(shop);
    await second.engine.indexer.update(['']);
    assert.deepEqual([second.files(), [...second.engine.indexer.parsed]], [['bin/report', 'tax.py', 'tool'], ['tool']]);
  });

  it('follow the patterns of the config', async () => {
    const shop = project({ ...SHOP, [CONFIG_PATH]: '{ "analysis": { "include_patterns": ["*.py"] } }' });
    const { engine, files } = await openEngine(shop);
    await engine.indexer.update(['']);
    assert.deepEqual(files(), ['tax.py']);
    shop.write({ [CONFIG_PATH]: '{}' });
    await engine.indexer.update(['']);
    assert.deepEqual(files(), ['bin/report', 'tax.py']);
  });
});
