// A new user's first hour, in a browser, with the extension installed from its .vsix. Each test goes on from the last.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { SHOP, writeFiles } from '../workspace.mjs';
import { openWindow, PATIENCE_MS } from './window.mjs';

const MARKUP = '<img src=x onerror=alert(1)>.ts';
const FILES = {
  ...SHOP,
  [`src/${MARKUP}`]: "import { checkout } from './cart';\ncheckout(undefined, undefined);\n",
  // Only dead code of some length is a hotspot.
  'src/unused.ts': `import './legacy';\nfunction forgotten() {${'\n'.repeat(40)}}\n`,
  'processes/release.md': '---\nname: Release\ndescription: How we ship\n---\nTag it.\n',
  '.cursor/mcp.json': '{\n  // Mine.\n  "mcpServers": { "other": { "command": "other" } }\n}\n',
};
const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'security.workspace.trust.startupPrompt': 'never',
  'plumbline.codeLens': true,
};

async function becomes(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

describe('the installed extension', function () {
  this.timeout(4 * PATIENCE_MS);
  this.bail(true);
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-browser-')));
  const folder = path.join(scratch, 'shop');
  const agents = [];
  let editor;
  let hasFailed = false;

  const row = (view, name) => editor.view(view).getByRole('treeitem', { name }).first();
  const tab = (name) => editor.page.locator('.tab.active').filter({ hasText: name });
  const cards = () => editor.graph.locator('.card .label').allTextContents();
  const press = (name) => editor.graph.getByRole('button', { name, exact: true }).click();
  const cursorsLine = async () =>
    /Ln (\d+)/.exec(await editor.page.locator('[id="status.editor.selection"]').innerText())[1];

  /** As Cursor would start it, but with no Node on the path. */
  async function startAgent() {
    const settings = fs.readFileSync(path.join(folder, '.cursor', 'mcp.json'), 'utf8');
    const { command, args } = JSON.parse(settings.replace('// Mine.', '')).mcpServers.plumbline;
    const agent = new Client({ name: 'agent', version: '1' });
    agents.push(agent);
    const env = { HOME: path.join(scratch, 'home'), PATH: path.join(scratch, 'nothing') };
    await agent.connect(new StdioClientTransport({ command, args, env }));
    const { content } = await agent.callTool({ name: 'query_code', arguments: { query: 'GiftCart' } });
    assert.equal(JSON.parse(content[0].text).data.results[0].id, 'src/gift.ts::class::GiftCart');
    return agent;
  }

  before(async () => {
    writeFiles(folder, FILES);
    const git = (...args) => execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH, HOME: scratch } });
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-q', '-m', 'Work');
    editor = await openWindow(folder, { scratch, settings: SETTINGS, asksForTrust: true });
  });

  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    hasFailed = true;
    await editor?.page.screenshot({ path: path.join(scratch, 'failure.png') });
  });

  after(async () => {
    for (const agent of agents) await agent.close();
    await editor?.close();
    if (hasFailed) console.error(`A screenshot and the editor's logs are kept in ${scratch}`);
    else fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 20, retryDelay: 200 });
  });

  describe('in Restricted Mode', () => {
    it('indexes the folder, and searches it as words are typed', async () => {
      await editor.page.locator('[id="status.workspaceTrust"]').waitFor();
      await editor.indexed();
      await editor.run('Plumbline: Search Code');
      await editor.picker.getByPlaceholder('Search code by name').pressSequentially('gift cart');
      await editor.picker.locator('.monaco-list-row.focused').filter({ hasText: 'src/gift.ts:3' }).waitFor();
      await editor.page.keyboard.press('Enter');
      await tab('gift.ts').waitFor();
      await becomes(cursorsLine, '3');
    });

    it('shows the relationships of the symbol at the cursor, and opens a caller', async () => {
      await editor.open('src/tax.ts', 2);
      await editor.run('Plumbline: Show Relationships');
      await row('Relationships', /^function salesTax|salesTax\(amount/).waitFor();
      await editor.view('Relationships').getByText('Cart.total').first().click();
      await tab('cart.ts').waitFor();
      await becomes(cursorsLine, '5');
    });

    it('shows callers and tests above a function', async () => {
      await editor.open('src/tax.ts', 2);
      await editor.page
        .locator('.codelens-decoration')
        .filter({ hasText: /2\scallers.*1\stest\sfile/ })
        .waitFor();
    });

    it('shows findings, and opens one', async () => {
      await row('Triage', /^Health \d+/).waitFor();
      await row('Triage', /forgotten is never used/).click();
      await tab('unused.ts').waitFor();
      await becomes(cursorsLine, '2');
    });

    it('lists the processes, and opens one', async () => {
      await row('Knowledge', /Release/).click();
      await tab('release.md').waitFor();
    });

    it('shows the bias of a file and of the folder', async () => {
      await editor.open('src/cart.ts');
      await editor.run('Plumbline: Analyze Bias');
      await editor.view('Bias').getByText('cart.ts').first().waitFor();
      await editor.view('Bias').getByText('Distribution').waitFor();
    });

    it('leaves git alone until the folder is trusted', async () => {
      await editor.run('View: Close All Editors');
      await editor.run('Plumbline: Show Blast Radius');
      await editor.graph.getByRole('status').filter({ hasText: /trust/ }).waitFor();
      await editor.run('Workspaces: Manage Workspace Trust');
      await editor.page
        .getByRole('button', { name: /^Trust/ })
        .first()
        .click();
      await editor.page.locator('[id="status.workspaceTrust"]').waitFor({ state: 'hidden' });
      await editor.run('View: Close All Editors');
      await editor.run('Plumbline: Show Blast Radius');
      await editor.graph.getByRole('status').filter({ hasText: 'Nothing has changed.' }).waitFor();
    });
  });

  describe('the graph', () => {
    it('draws the modules', async () => {
      await press('Modules');
      await becomes(
        async () => (await cards()).sort(),
        [MARKUP, 'cart.ts', 'gift.ts', 'legacy.ts', 'tax.ts', 'unused.ts'],
      );
    });

    it("is opened from the Explorer's menu", async () => {
      await editor.open('src/tax.ts', 2);
      await editor.run('File: Reveal Active File in Explorer View');
      // A menu closes when the focus moves.
      await editor.page.locator('.explorer-folders-view .monaco-list:focus .focused').getByText('tax.ts').waitFor();
      await editor.page.locator('.explorer-folders-view').getByText('gift.ts').click({ button: 'right' });
      await editor.pickFromMenu('Plumbline', 'Show Graph');
      await becomes(cards, ['gift.ts', 'cart.ts']);
    });

    it('expands, filters, and keeps a name that looks like markup as text', async () => {
      await editor.open('src/tax.ts', 2);
      await editor.run('Plumbline: Show Graph');
      await becomes(cards, ['salesTax', 'total', 'tax.test.ts']);
      await editor.graph.getByLabel('Tests').uncheck();
      await press('Expand total');
      await press('Expand checkout');
      await becomes(cards, ['salesTax', 'total', 'checkout', 'total', MARKUP]);
      assert.equal(await editor.graph.locator('img').count(), 0);
      await editor.graph.getByLabel('Inheritance').uncheck();
      await becomes(cards, ['salesTax', 'total', 'checkout', MARKUP]);
    });

    it('opens the reference of an arrow, and the code of a box', async () => {
      const card = (label) => editor.graph.locator('.card').filter({ hasText: label }).first();
      const [from, to] = [await card('total').boundingBox(), await card('salesTax').boundingBox()];
      await editor.page.mouse.click((from.x + from.width + to.x) / 2, to.y + to.height / 2);
      await editor.page
        .locator('.editor-group-container')
        .nth(1)
        .locator('.breadcrumbs-control')
        .getByText('cart.ts')
        .waitFor();
      await card('salesTax').locator('.open').press('Enter');
      await tab('tax.ts').waitFor();
    });

    it('follows the theme, and breaks none of its own policy', async () => {
      const brightness = () =>
        editor.graph
          .locator('.label')
          .first()
          .evaluate((label) => {
            const { color } = label.ownerDocument.defaultView.getComputedStyle(label);
            return Number(/\d+/.exec(color)[0]) > 128 ? 'light text' : 'dark text';
          });
      assert.equal(await brightness(), 'light text');
      await editor.run('Preferences: Toggle between Light/Dark Themes');
      await becomes(brightness, 'dark text');
      assert.deepEqual(editor.complaints, []);
      const policy = await editor.graph.locator('meta[http-equiv]').getAttribute('content');
      assert.match(policy, /^default-src 'none'; base-uri 'none'; style-src 'nonce-\w+'; script-src 'nonce-\w+'$/);
    });
  });

  describe('Connect an Agent', () => {
    it('shows the entry, writes it when asked to, and counts the agent that uses it', async () => {
      const file = path.join(folder, '.cursor', 'mcp.json');
      await editor.run('Plumbline: Connect an Agent');
      await editor.pick('Cursor');
      const dialog = editor.page.getByRole('dialog').filter({ hasText: file }).filter({ hasText: '"plumbline"' });
      await dialog.waitFor();
      assert.equal(fs.readFileSync(file, 'utf8'), FILES['.cursor/mcp.json']);
      await dialog.getByRole('button', { name: 'Connect' }).click();
      await editor.page.locator('.notifications-toasts').getByText('Cursor is set up.').waitFor();

      const agent = await startAgent();
      await editor.status.filter({ hasText: '1 agent' }).waitFor();
      await agent.close();
    });

    it('still works once the editor is closed and the extension has been updated', async () => {
      await editor.close();
      editor = undefined;
      const extensions = path.join(scratch, 'extensions');
      const installed = fs.readdirSync(extensions).find((name) => name.startsWith('plumbline.plumbline-'));
      fs.renameSync(path.join(extensions, installed), path.join(extensions, 'plumbline.plumbline-99.0.0'));
      await startAgent();
    });
  });
});
