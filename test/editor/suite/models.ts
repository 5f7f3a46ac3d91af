// Models in the editor: the user's settings, the secret storage, the language-model API and the agents' server.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ModelService } from '../../support/model-service';
import {
  becomes,
  callAsAgent,
  command,
  eventually,
  extension,
  folder,
  ready,
  uriOf,
  withFolder,
  withWindow,
  write,
} from './driver';

const QUERY = 'zeppelin price after discount';
const [LABEL, CALC] = ['label.ts::function::zeppelinPriceAfterDiscount', 'calc.ts::function::f'];
const describeCode = ({ code }) =>
  JSON.stringify({ description: code.includes('1 - r') ? QUERY : 'Formats a number.' });

const configure = (key, value) =>
  vscode.workspace.getConfiguration('plumbline.models').update(key, value, vscode.ConfigurationTarget.Global);

async function search() {
  await ready('priced');
  const { results, reranking } = await folder('priced').call('query_code', { query: QUERY });
  return { ids: results.map(({ id }) => id), by: reranking?.described_by, warnings: folder('priced').warnings };
}

const OFFLINE = { ids: [LABEL, CALC], by: undefined, warnings: [] };
const rerankedBy = (model) => ({ ids: [CALC, LABEL], by: [model], warnings: [] });

const setKey = (service, key) =>
  withWindow({ showQuickPick: async () => service, showInputBox: async () => key }, () =>
    command('plumbline.setModelKey'),
  );

describe('models', () => {
  const cleanUps = [];
  let service;

  before(async () => {
    service = await ModelService.start({ onCleanUp: (task) => cleanUps.push(task) });
    service.reply = describeCode;
    write(
      'priced/label.ts',
      'export function zeppelinPriceAfterDiscount(price: number) {\n  return `${price} EUR`;\n}\n',
    );
    write('priced/calc.ts', 'export function f(price: number, r: number) {\n  return price * (1 - r);\n}\n');
    const models = { chat: ['custom/theirs'], urls: { custom: service.url } };
    const flat = { 'plumbline.models.chat': models.chat, 'plumbline.models.urls': models.urls };
    write('priced/.vscode/settings.json', JSON.stringify({ ...flat, 'plumbline.models': models }));
  });
  withFolder('priced');
  afterEach(async () => {
    await configure('chat', undefined);
    await becomes(search, OFFLINE);
  });
  after(async () => {
    await configure('urls', undefined);
    for (const task of cleanUps) task();
  });

  it("are not switched on by a folder's or the workspace's settings", async () => {
    const file = vscode.workspace.workspaceFile.with({ scheme: 'file' });
    const before = await vscode.workspace.fs.readFile(file);
    const settings = {
      'plumbline.models': { chat: ['custom/theirs'], urls: { custom: service.url } },
      'editor.tabSize': 7,
    };
    await vscode.workspace.fs.writeFile(file, Buffer.from(JSON.stringify({ ...JSON.parse(`${before}`), settings })));
    await becomes(() => vscode.workspace.getConfiguration().get('editor.tabSize'), 7);
    // A change of the user's own shows that the settings have been read since.
    await configure('timeout_seconds', 60);
    await becomes(() => extension.exports.models.settings, { chat: [], timeoutSeconds: 60, problems: [] });
    assert.deepEqual([await search(), service.requests], [OFFLINE, []]);
    await vscode.workspace.fs.writeFile(file, before);
    await becomes(() => vscode.workspace.getConfiguration().get('editor.tabSize'), 4);
  });

  it("are switched on by the user's settings, with a key from the secret storage, for the editor's agents too", async () => {
    await configure('urls', { openai: service.url });
    await setKey('openai', ' stored-key ');
    await configure('chat', ['openai/m']);
    await becomes(search, rerankedBy('openai/m'));

    // Another model has nothing in the cache, so the agent's server must send the key itself.
    await configure('chat', ['openai/n']);
    await eventually(async () => {
      await command('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      assert.equal(folder('priced').status.agents, 1);
      const { data } = await callAsAgent('query_code', { query: QUERY, repositoryPath: uriOf('priced').fsPath });
      assert.deepEqual(data.reranking?.described_by, ['openai/n']);
    });
    assert.deepEqual(
      service.requests.map(({ body, headers }) => `${body.model} ${headers.authorization}`),
      ['m', 'm', 'n', 'n'].map((model) => `${model} Bearer stored-key`),
    );

    await configure('chat', undefined);
    await setKey('openai', '');
    await eventually(async () => {
      const { data } = await callAsAgent('query_code', { query: QUERY, repositoryPath: uriOf('priced').fsPath });
      assert.equal(data.reranking, undefined);
    });
  });

  describe("of the editor's own", () => {
    const asked = [];
    before(() => {
      const facts = { version: '1', maxInputTokens: 8000, maxOutputTokens: 1000, capabilities: {} };
      const provider = vscode.lm.registerLanguageModelChatProvider('stand-in', {
        provideLanguageModelChatInformation: () =>
          ['spent', 'able'].map((id) => ({ id, name: id, family: id, ...facts })),
        provideTokenCount: async () => 1,
        async provideLanguageModelChatResponse({ id }, messages, _options, progress) {
          if (id === 'spent') throw vscode.LanguageModelError.Blocked('No quota.');
          const data = JSON.parse(messages[1].content[0].value);
          asked.push(data);
          for (const part of describeCode(data).split(/(?=:)/)) progress.report(new vscode.LanguageModelTextPart(part));
        },
      });
      cleanUps.push(() => provider.dispose());
    });

    it('rerank Search Code, through the language-model API', async () => {
      await configure('chat', ['vscode/able']);
      await becomes(() => extension.exports.models.settings.chat.length, 1);
      await ready('priced');
      await command('plumbline.searchCode', QUERY);
      await eventually(() => assert(asked.some(({ code }) => code.includes('1 - r'))));
      await eventually(() =>
        assert(vscode.window.visibleTextEditors.some(({ document }) => document.uri.path.endsWith('/calc.ts'))),
      );
      assert.deepEqual(await search(), rerankedBy('vscode/able'));
    });

    it('fall back to the offline result when missing or spent', async () => {
      await configure('chat', ['vscode/absent', 'vscode/spent']);
      const reasons = "vscode/absent is not among the editor's models (spent, able). vscode/spent is over its quota.";
      await becomes(search, { ...OFFLINE, warnings: [`These are the offline results. ${reasons}`] });
    });
  });
});
