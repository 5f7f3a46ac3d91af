// The Triage view, the Problems panel, and the review commands.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { topRegions } from '../../findings/samples';
import { answering, becomes, command, cursor, eventually, extension, openAt, uriOf, withFolder, write } from './driver';

const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd: uriOf('sales').fsPath,
  });

async function node(...labels) {
  let found;
  for (const label of ['sales', ...labels]) {
    const children = await extension.exports.views.triage.tree.getChildren(found);
    found = children.find((child) => child.label.startsWith(label));
    assert(found, `No ${label} among: ${children.map((child) => child.label).join(', ')}`);
  }
  return found;
}

async function rows(...labels) {
  return (await (await node(...labels)).children()).map(({ label, description }) => `${label} | ${description}`);
}

const problems = (file) =>
  vscode.languages
    .getDiagnostics(uriOf(file))
    .filter(({ source }) => source === 'Plumbline')
    .map(({ code, range }) => `${code} ${range.start.line + 1}`);

describe('the Triage view', () => {
  before(() => {
    write('sales/a.py', topRegions('top_regions', 'rows'));
    write('sales/b.py', `import os\n\n${topRegions('best_areas', 'sales')}`);
    write('sales/main.py', 'import a, b\n\na.top_regions([], 1)\nb.best_areas([], 1)\n\ndef _old():\n    pass\n');
    git('init', '-b', 'main');
    git('add', '-A');
    git('commit', '-m', 'Start');
  });
  withFolder('sales');
  before(() => command('plumbline.triage.focus'));

  it('shows health, the hotspots and the families, and opens a finding', async () => {
    await becomes(() => rows(), ['Health 97 (A) | 2 new', 'Hotspots | 1 new', 'Clones | 1 new', 'Dead code | 1 new']);
    assert.deepEqual(await rows('Hotspots'), ['top_regions has a copy (13 lines) | a.py:1']);
    const { command: click } = await node('Dead code', '_old');
    await command(click.command, ...click.arguments);
    assert.deepEqual(cursor(), ['sales/main.py', 'def _old():']);
  });

  it('shows the copies of a clone side by side', async () => {
    await command('plumbline.compareClones', await eventually(() => node('Clones', 'top_regions')));
    const { label, input } = vscode.window.tabGroups.activeTabGroup.activeTab;
    const sides = await Promise.all(
      [input.original, input.modified].map((uri) => vscode.workspace.openTextDocument(uri)),
    );
    assert.deepEqual(
      [label, ...sides.map((side) => side.getText())],
      ['a.py:1 ↔ b.py:3', topRegions('top_regions', 'rows'), topRegions('best_areas', 'sales')],
    );
  });

  it('lists hotspots as problems, and other places only while their file is open', async () => {
    await becomes(() => ['a.py', 'b.py', 'main.py'].map((file) => problems(`sales/${file}`)), [['clone 1'], [], []]);
    await openAt('sales/b.py');
    await becomes(() => problems('sales/b.py'), ['clone 3']);
  });

  it('reviews the changes, and copies their summary', async () => {
    write('sales/c.py', topRegions('leaders', 'items'));
    await openAt('sales/c.py');
    await command('plumbline.reviewChanges', 'main');
    await becomes(async () => (await rows())[1], 'Review: regressed | 1 file since main');
    assert.deepEqual(await rows('Review'), [
      'top_regions has 2 copies (13 lines) | a.py:1',
      'leaders is never used (function, 13 lines) | c.py:1',
    ]);
    await command('plumbline.copyPrSummary');
    assert.match(
      await vscode.env.clipboard.readText(),
      /^## Plumbline review: regressed\n[^]*### Source files \(1\)\n\n- `c\.py` \(added\)\n/,
    );
    write('sales/c.py', '');
    await becomes(async () => (await rows())[1], 'Review: regressed | out of date');
  });

  it('lists an agent’s intent with its scope and changes, and releases it', async () => {
    const folder = extension.exports.folders.all.at(-1);
    const scope = { allowed_files: ['c.py'], forbidden: ['main.py'] };
    await folder.call('start_controlled_change', { scope, intent: 'Add a note', owner: 'agent' });
    await becomes(() => rows('Intents'), ['Add a note | agent, 0 files changed']);
    write('sales/c.py', '# A note.\n');
    await becomes(() => rows('Intents', 'Add a note'), ['c.py | allowed', 'main.py | forbidden', 'c.py | changed']);
    const row = await node('Intents', 'Add a note');
    await answering(undefined, () => command('plumbline.releaseIntent', row));
    assert.equal((await folder.call('list_intents', {})).intents.length, 1);
    await answering('Release', () => command('plumbline.releaseIntent', row));
    assert.deepEqual((await folder.call('list_intents', {})).intents, []);
    await becomes(async () => (await rows()).filter((row) => row.startsWith('Intents')), []);
  });

  it('tells known findings from new ones, and keeps them out of the problems', async () => {
    await extension.exports.folders.all.at(-1).call('write_baseline', {});
    await becomes(async () => (await rows())[0], 'Health 97 (A) | 0 new, 2 known');
    assert.deepEqual(problems('sales/a.py'), []);
  });
});
