// Connect an Agent. That the written entry really starts a server is tested in the browser, on the installed extension.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { answering, command, openAt, uriOf, withFolder, write } from './driver';

const FILE = 'shop/.cursor/mcp.json';
const BEFORE = '{\n  // Mine.\n  "mcpServers": { "other": { "command": "other" } }\n}\n';
const read = () => fs.readFileSync(uriOf(FILE).fsPath, 'utf8');

describe('Connect an Agent', () => {
  withFolder('shop');
  const homes = { HOME: process.env.HOME, USERPROFILE: process.env.USERPROFILE };

  beforeEach(async () => {
    // The launcher goes into the home folder, which in a desktop editor is the developer's own.
    process.env.HOME = process.env.USERPROFILE = uriOf('agents-home').fsPath;
    write(FILE, BEFORE);
    await openAt('shop/src/tax.ts');
  });

  afterEach(() => {
    for (const [name, value] of Object.entries(homes)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    for (const made of ['shop/.cursor', 'agents-home']) fs.rmSync(uriOf(made).fsPath, { recursive: true, force: true });
  });

  it('writes nothing unless the user agrees', async () => {
    await answering(undefined, () => command('plumbline.connectAgent', 'cursor'));
    assert.deepEqual([read(), fs.existsSync(uriOf('agents-home').fsPath)], [BEFORE, false]);
  });

  it('adds its entry beside the others', async () => {
    await answering('Connect', () => command('plumbline.connectAgent', 'cursor'));
    const { mcpServers } = JSON.parse(read().replace('// Mine.', ''));
    assert.match(read(), /\/\/ Mine\./);
    assert.deepEqual(Object.keys(mcpServers), ['plumbline', 'other']);
    assert.deepEqual(mcpServers.plumbline.args.slice(-3), ['serve', '--root', uriOf('shop').fsPath]);
  });
});
