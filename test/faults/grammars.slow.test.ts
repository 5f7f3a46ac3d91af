import assert from 'node:assert/strict';
import fs from 'node:fs';
import { shippedFile } from '../../src/base/installation';
import { LANGUAGES } from '../../src/languages/registry';
import { notebook } from '../support/notebooks';
import { serve } from '../support/product';
import { useProjects } from '../support/project';

const BRACES = 'void callee() {}\nvoid caller() { callee(); }\n';
const SCRIPT = 'export function callee() {}\nexport function caller() { callee(); }\n';

/** By grammar: the extension, and a function that calls another. */
const PROGRAMS = {
  'c-sharp': ['cs', `class Code {\n${BRACES}}\n`],
  cpp: ['cpp', BRACES],
  go: ['go', 'package code\n\nfunc callee() {}\nfunc caller() { callee() }\n'],
  java: ['java', `class Code {\n${BRACES}}\n`],
  javascript: ['js', SCRIPT],
  python: ['py', 'def callee(): pass\ndef caller(): callee()\n'],
  rust: ['rs', 'fn callee() {}\nfn caller() { callee(); }\n'],
  tsx: ['tsx', `${SCRIPT}export const page = <p />;\n`],
  typescript: ['ts', `${SCRIPT}export const cast = <number>1;\n`],
};
/** The languages that borrow one of those. */
const BORROWERS = [
  ['c', BRACES],
  ['ipynb', PROGRAMS.python[1]],
  ...['vue', 'svelte', 'astro', 'html', 'md'].map((end) => [
    end,
    `<script${end === 'md' ? ' setup' : ''}>\n${SCRIPT}</script>\n`,
  ]),
  ['mdx', SCRIPT],
];
const FILES = Object.fromEntries(
  [...Object.values(PROGRAMS), ...BORROWERS].map(([end, text]) => [`${end}/code.${end}`, text]),
);

describe(`all grammars in one process, on Node ${process.versions.node}`, () => {
  const project = useProjects();

  it('load, index and resolve, in the workers and in the engine itself', async () => {
    const shipped = fs
      .readdirSync(shippedFile('wasm'))
      .flatMap((name) => /^tree-sitter-(.+)\.wasm$/.exec(name)?.[1] ?? []);
    assert.deepEqual(Object.keys(PROGRAMS), shipped.sort());
    // V8 optimises WebAssembly once it has run for a while, and that is where other tools have seen it fail.
    const bulk = Object.entries(FILES).map(([file, text]) => [
      `bulk-${file}`,
      text
        .replace(/^package.*/, '')
        .replaceAll('calle', 'other')
        .repeat(150),
    ]);
    const saved = ([file, text]: string[]) => [file, file.endsWith('.ipynb') ? notebook(text) : text];
    const server = await serve(project(Object.fromEntries([...Object.entries(FILES), ...bulk].map(saved))));
    const pid = await server.enginePid();

    const { data } = await server.envelope('analyze_repository');
    assert.deepEqual(
      [Object.keys(data.languages).sort(), data.total_files, data.skipped, data.files_with_syntax_errors],
      [LANGUAGES.flatMap(({ id, syntax }) => (syntax ? id : [])).sort(), 2 * bulk.length, [], []],
    );
    for (const file of Object.keys(FILES)) {
      const { references } = (
        await server.envelope('get_symbol_references', { symbol_name: 'callee', file_path: file })
      ).data;
      const calls = references.filter(({ type }) => type === 'calls');
      assert.deepEqual(
        calls.map((each) => [each.file, each.confidence]),
        [[file, 'resolved']],
      );
      assert.equal((await server.envelope('analyze_code', { file_path: `bulk-${file}` })).error, null);
    }
    assert.equal(await server.enginePid(), pid);
  });
});
