// The Knowledge view and its commands.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import * as vscode from 'vscode';
import {
  answering,
  becomes,
  command,
  cursor,
  eventually,
  extension,
  folder,
  openAt,
  uriOf,
  withFolder,
  write,
} from './driver';

const TAX = 'def rate():\n    return 0.2\n\ndef total(net):\n    return net * (1 + rate())\n';

async function node(...labels) {
  let found;
  for (const label of ['team', ...labels]) {
    const children = await extension.exports.views.knowledge.tree.getChildren(found);
    found = children.find((child) => child.label === label);
    assert(found, `No ${label} among: ${children.map((child) => child.label).join(', ')}`);
  }
  return found;
}

async function rows(...labels) {
  return (await (await node(...labels)).children()).map(({ label, description }) => `${label} | ${description}`);
}

async function click(...labels) {
  const target = (await eventually(() => node(...labels))).command;
  await command(target.command, ...target.arguments);
}

const activeFile = () => vscode.window.activeTextEditor?.document.uri.path.split('/team/')[1];

describe('the Knowledge view', () => {
  before(async () => {
    write('team/tax.py', TAX);
    write('team/processes/review.md', '---\nname: Code Review\ndescription: How changes are read\n---\nRead it.\n');
    write('team/checklists/release.md', '- [ ] Tag\n');
  });
  withFolder('team');
  before(() => command('plumbline.knowledge.focus'));

  it('lists processes and checklists, and opens them', async () => {
    await becomes(() => rows('Processes'), ['Code Review | How changes are read']);
    await click('Checklists', 'release');
    await becomes(activeFile, 'checklists/release.md');
  });

  it('Open Process opens the one that is picked', async () => {
    void command('plumbline.openProcess');
    await becomes(
      async () => (await command('workbench.action.acceptSelectedQuickOpenItem'), activeFile()),
      'processes/review.md',
    );
  });

  it("Record Memory ties a person's words to the selection, which go stale with it until they are confirmed", async () => {
    await openAt('team/tax.py', 'return 0.2');
    await command('plumbline.recordMemory', 'Fixed by law.');
    await becomes(() => rows('Memory'), ['Fixed by law | Constraint']);
    write('team/tax.py', `import os\n${TAX.replace('0.2', '0.25')}`);
    await becomes(() => rows('Stale', 'Fixed by law'), [' | rate in tax.py has changed.', 'rate | tax.py']);
    await command('plumbline.confirmMemory', await node('Stale', 'Fixed by law'));
    await becomes(() => rows('Memory'), ['Fixed by law | Constraint']);
    await click('Memory', 'Fixed by law', 'rate');
    await becomes(cursor, ['team/tax.py', 'def rate():']);
  });

  it('Record Memory takes each symbol of a wider selection', async () => {
    const editor = await openAt('team/tax.py');
    editor.selection = new vscode.Selection(0, 0, editor.document.lineCount - 1, 0);
    await command('plumbline.recordMemory', 'Both round.');
    await becomes(() => rows('Memory', 'Both round'), ['rate | tax.py', 'total | tax.py']);
  });

  it("offers an agent's draft and its proposal for approval", async () => {
    const { id } = await folder('team').call('record_memory', { text: 'Totals are net.' });
    await becomes(() => rows('To Approve'), ['Totals are net | draft · Detail']);
    assert.equal(extension.exports.views.knowledge.tree.view.badge.value, 1);
    await command('plumbline.approveMemory', await node('To Approve', 'Totals are net'));
    await eventually(() => node('Memory', 'Totals are net'));

    await folder('team').call('update_memory', { id, text: 'Totals are gross.' });
    await becomes(() => rows('To Approve', 'Totals are net'), ['Totals are gross. | proposed by agent']);
    await command('plumbline.approveMemory', await node('To Approve', 'Totals are net', 'Totals are gross.'));
    await eventually(() => node('Memory', 'Totals are gross'));
  });

  it('edits a record as its file, and deletes it', async () => {
    await command('plumbline.editMemory', await node('Memory', 'Both round'));
    const editor = vscode.window.activeTextEditor;
    await editor.edit((edit) =>
      edit.insert(editor.document.positionAt(editor.document.getText().indexOf('round.')), 'never '),
    );
    await editor.document.save();
    const row = await eventually(() => node('Memory', 'Both never round'));
    await answering(undefined, () => command('plumbline.deleteMemory', row));
    assert.ok(fs.existsSync(editor.document.uri.fsPath));
    await answering('Delete', () => command('plumbline.deleteMemory', row));
    await becomes(() => fs.existsSync(editor.document.uri.fsPath), false);
    await becomes(() => rows('Memory'), ['Fixed by law | Constraint', 'Totals are gross | Detail']);
  });

  it('says which file it cannot read', async () => {
    write('team/.plumbline/memory/later.md', '---\nversion: 2\n---\nText.');
    await command('plumbline.refreshKnowledge');
    await eventually(async () => assert.match((await rows())[0], /later.md is left out: its version 2 needs a newer/));
    fs.rmSync(uriOf('team/.plumbline/memory/later.md').fsPath);
  });

  it('Run Workflow shows each step, and its records can be refreshed and read as a page', async () => {
    write('team/cart.py', 'import tax\n');
    await openAt('team/tax.py');
    assert.equal((await command('plumbline.runWorkflow', 'wave-analysis')).status, 'completed');
    await becomes(
      async () => (await rows('wave-analysis')).slice(0, 3),
      [
        'extract | skipped',
        'extract_chats | skipped',
        'analyze | Found 2 components, and the code of 0 of 0 decisions.',
      ],
    );
    await becomes(() => rows('Generated'), ['tax.py | draft · Component', 'team | draft · Project']);
    write('team/tax.py', `${TAX}\ndef refund():\n    pass\n`);
    await becomes(async () => (await rows('Generated'))[0], 'tax.py | stale · draft · Component');
    assert.equal((await command('plumbline.refreshStaleRecords')).refreshed.length, 1);
    await command('plumbline.showDocumentation');
    assert.match(vscode.window.activeTextEditor.document.getText(), /^# team\n[^]*It is used by:/);
    await command('workbench.action.revertAndCloseActiveEditor');
  });

  it('a running workflow can be cancelled from its row', async () => {
    const silent = http.createServer(() => undefined);
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    const setting = (url) => vscode.workspace.getConfiguration().update('plumbline.workflows.searxngUrl', url, true);
    write('team/.plumbline/workflows/wait.json', '{"steps": [{"name": "web_search", "input": {"queries": ["tax"]}}]}');
    try {
      await setting(`http://127.0.0.1:${silent.address().port}`);
      await openAt('team/tax.py');
      const running = command('plumbline.runWorkflow', 'wait');
      await becomes(() => rows('wait'), ['web_search | running']);
      await command('plumbline.cancelWorkflow', await node('wait'));
      assert.equal((await running).status, 'cancelled');
      await becomes(() => rows('wait'), ['web_search | cancelled']);
    } finally {
      await setting(undefined);
      silent.close().closeAllConnections();
    }
  });
});
