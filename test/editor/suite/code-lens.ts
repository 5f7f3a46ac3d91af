// The callers and tests above each function.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { becomes, command, openAt, uriOf, withFolder } from './driver';

const lensesOf = (file) => command('vscode.executeCodeLensProvider', uriOf(file), 100);
const titlesOf = async (file) =>
  (await lensesOf(file)).map((each) => `${each.range.start.line + 1}: ${each.command.title}`);
const turn = (value) => vscode.workspace.getConfiguration().update('plumbline.codeLens', value, true);

describe('the lens above a function', () => {
  withFolder('shop');
  afterEach(() => turn(undefined));

  it('is off until it is turned on, and then leads to the callers', async () => {
    await openAt('shop/src/tax.ts');
    assert.deepEqual(await titlesOf('shop/src/tax.ts'), []);
    await turn(true);
    await becomes(() => titlesOf('shop/src/tax.ts'), ['1: 2 callers', '1: 1 test file']);
    const [callers] = await lensesOf('shop/src/tax.ts');
    assert.deepEqual(
      callers.command.arguments[2].map(
        ({ uri, range }) => `${vscode.workspace.asRelativePath(uri)}:${range.start.line + 1}`,
      ),
      ['shop/src/cart.ts:5', 'shop/test/tax.test.ts:3', 'shop/test/tax.test.ts:4'],
    );
  });

  it('moves with its function while the file is not saved', async () => {
    await turn(true);
    const editor = await openAt('shop/src/gift.ts');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'function draft() {}\n'));
    await becomes(() => titlesOf('shop/src/gift.ts'), ['5: no known caller, 1 possible', '5: no known test']);
    await command('workbench.action.files.revert');
  });
});
