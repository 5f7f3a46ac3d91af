// Scan for Vulnerabilities, and its view.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { affected, CRITICAL_VECTOR, OsvService } from '../../support/osv-service';
import { VULNERABLE_APP } from '../../support/vulnerable-app';
import { append, becomes, command, cursor, eventually, folder, openAt, ready, view, withFolder, write } from './driver';

const { tree, node, rows, click } = view('security');
const scan = (scope?: string) => command('plumbline.scanForVulnerabilities', scope);
const FLOW = 'SQL injection: request.args reaches sqlite3.connect().execute.';

describe('Scan for Vulnerabilities', () => {
  before(() => Object.entries(VULNERABLE_APP).forEach(([file, text]) => write(`site/${file}`, text)));
  withFolder('site');
  after(() => command('workbench.action.closePanel'));

  it('shows a flow across files, whose steps open their lines, and what was left out', async () => {
    await scan('workspace');
    await becomes(() => tree().view.visible, true);
    assert.deepEqual(await rows('site'), [`${FLOW} | store.py:4`, 'Not covered | 1']);
    assert.deepEqual(await rows('site', 'Not covered'), [
      ' | 1 file left out (the scan does not read rust): tool/main.rs',
    ]);
    const opened = [];
    for (const { command: open } of await tree().getChildren(await node('site', FLOW))) {
      await command(open.command, ...open.arguments);
      opened.push(cursor().join(': '));
    }
    assert.deepEqual(
      [...new Set(opened)],
      [
        'site/app/views.py: name = request.args["name"]',
        'site/app/views.py: return find(name)',
        `site/app/store.py: ${VULNERABLE_APP['app/store.py'].split('\n')[3].trim()}`,
      ],
    );
    assert.equal(tree().view.message, undefined);
    write('site/app/more.py', 'x = 1\n');
    await becomes(() => tree().view.message, 'The workspace has changed since this scan.');
  });

  it('offers the active file first, and scans its unsaved text', async () => {
    await append(await openAt('site/app/store.py'), '\ndef run(text):\n    eval(text)\n');
    let isDone = false;
    void scan().then(() => (isDone = true));
    await eventually(async () => {
      await command('workbench.action.acceptSelectedQuickOpenItem');
      assert(isDone);
    });
    assert.equal(tree().view.description, 'app/store.py');
    assert.deepEqual((await rows()).map((row) => row.split(':')[0]).sort(), ['Code injection', 'SQL injection']);
    await click('Code injection: parameter text reaches eval.');
    assert.deepEqual(cursor(), ['site/app/store.py', 'eval(text)']);
    await command('workbench.action.revertAndCloseActiveEditor');
  });

  it("looks up dependencies at the service in the user's settings", async () => {
    await scan('dependencies');
    assert.match((await rows('site'))[0], /Nothing was checked.*switched off/);
    let stop;
    const service = await OsvService.start({ onCleanUp: (task) => (stop = task) });
    const fixed = affected('PyPI', 'flask', { introduced: '0' }, { fixed: '2.2.5' });
    service.knows('PyPI flask 2.0.1', { id: 'A-1', summary: 'A leak', severity: [CRITICAL_VECTOR], affected: [fixed] });
    async function choose(url?: string) {
      const before = folder('site');
      await vscode.workspace.getConfiguration('plumbline').update('advisories.url', url, true);
      await eventually(() => assert(folder('site') !== before));
      await Promise.all([ready('site'), ready('rxjs')]);
    }
    try {
      await choose(service.url);
      await scan('dependencies');
      assert.deepEqual(await rows('site'), ['flask 2.0.1 | requirements.txt:1', 'Not covered | 2']);
      assert.deepEqual(await rows('site', 'flask 2.0.1'), [
        'A-1 | fixed in 2.2.5 · A leak',
        ' | Imported by 1 file.',
        'imports flask | views.py:1',
      ]);
    } finally {
      await choose(undefined);
      stop();
    }
  });
});
