// The Bias view and Analyze Bias, on a small project with known indicators.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { becomes, command, eventually, folder, openAt, uriOf, view, withFolder, write } from './driver';

const { tree, node, rows, click } = view('bias');

const LYING = `/** Sorts the invoices by date. */
export function tidy(invoices: number[]) {
  return invoices.length;
}
`;
const user = (name) => `import { fx } from './fx';\nexport function ${name}() {\n  return fx(1, 2);\n}\n`;
const FILES = {
  'invoices.ts': LYING,
  'fx.ts': 'export function fx(a: number, b: number) {\n  const c = a * 31;\n  return c ^ b;\n}\n',
  'a.ts': user('one'),
  'b.ts': user('two'),
  'c.ts': user('three'),
};

const analysis = (input = {}) => folder('biased').call('get_bias_analysis', input);
const labels = async (...path) => (await rows(...path)).map((row) => row.split(' | ')[0]);

describe('the Bias view', () => {
  before(() => Object.entries(FILES).forEach(([file, text]) => write(`biased/src/${file}`, text)));
  withFolder('biased');
  beforeEach(async () => {
    await command('plumbline.analyzeBias');
    await eventually(() => node('biased', 'Distribution'));
  });

  it("gives each folder's faults, then its distribution", async () => {
    assert.equal(tree().view.visible, true);
    assert.deepEqual(await labels(), ['rxjs', 'biased']);
    const { bias_score, level, distribution, high_bias_files } = await analysis();
    assert.deepEqual(await rows('biased'), [
      'Misleading text | 1',
      'Stale comments | none found',
      'Opaque code | 1',
      `Distribution | average ${bias_score.toFixed(2)} · ${level}`,
    ]);
    const figures = (await rows('biased', 'Distribution')).map((row) => row.match(/\d+/g).map(Number));
    assert.deepEqual(
      figures,
      [distribution.high, distribution.medium, distribution.low].map((count) => [count, 20 * count]),
    );
    assert.deepEqual(
      await labels('biased', 'Distribution', 'High'),
      high_bias_files.map(({ file }) => file.replace('src/', '')),
    );
  });

  it('lists files and symbols by indicator, with advice, and opens their lines', async () => {
    assert.deepEqual(await rows('biased', 'Opaque code'), ['fx.ts | 1 · src']);
    assert.match(
      (await node('biased', 'Opaque code', 'fx.ts', 'fx')).tooltip,
      /^fx is used in 3 places.*\nRename it for what it does/,
    );
    const { line_start, line_end } = (await analysis()).indicators.find(({ type }) => type === 'misleading_text');
    await click('biased', 'Misleading text', 'invoices.ts', 'tidy');
    const { document, selection } = vscode.window.activeTextEditor;
    assert.deepEqual(
      [document.uri.fsPath, document.getText(selection)],
      [
        uriOf('biased/src/invoices.ts').fsPath,
        LYING.split('\n')
          .slice(line_start - 1, line_end)
          .join('\n'),
      ],
    );
  });

  it('puts the active file first, or says why it cannot', async () => {
    await openAt('biased/src/fx.ts');
    await command('plumbline.analyzeBias');
    assert.deepEqual(await labels(), ['fx.ts', 'rxjs', 'biased']);
    assert.deepEqual(await labels('fx.ts'), ['Opaque code', 'Symbols']);
    const [{ bias_score, level }] = (await analysis({ filePath: 'src/fx.ts' })).symbols;
    assert.deepEqual(await rows('fx.ts', 'Symbols'), [`fx | ${bias_score.toFixed(2)} · ${level}`]);

    write('biased/notes.txt', 'Not code.\n');
    await command('plumbline.analyzeBias', uriOf('biased/notes.txt'));
    assert.match((await rows())[0], /^ \| .*notes\.txt/);
  });

  it('follows a change on disk', async () => {
    write('biased/src/invoices.ts', LYING.replace('Sorts the invoices by date', 'Counts the invoices'));
    await becomes(async () => (await rows('biased'))[0], 'Misleading text | none found');
  });
});
