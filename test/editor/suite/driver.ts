// What the tests do to the editor, and how they read what it shows.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const PATIENCE_MS = 60_000;

export const extension = vscode.extensions.getExtension('plumbline.plumbline');
export const commandsRun = new Set();
const scratch = path.dirname(vscode.workspace.workspaceFolders[0].uri.fsPath);

before(async () => {
  await extension.activate();
  await ready('rxjs');
});

afterEach(async () => {
  await command('workbench.action.closeQuickOpen');
  await command('workbench.action.closeAllEditors');
});

export function command(id, ...given) {
  commandsRun.add(id);
  return vscode.commands.executeCommand(id, ...given);
}

/** Repeats the assertions until they hold, and throws their last failure if they never do. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function becomes(read, expected) {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

/** The editor refuses to show a dialog in tests, so this stands in for the person who presses a button, or none. */
export function answering(button, action) {
  const press = async (_message, _options, ...offered) => offered.find((each) => each === button);
  return withWindow({ showWarningMessage: press, showInformationMessage: press }, action);
}

/** Replaces some of the window's questions while the action runs. */
export async function withWindow(answers, action) {
  const own = Object.fromEntries(Object.keys(answers).map((name) => [name, vscode.window[name]]));
  Object.assign(vscode.window, answers);
  try {
    await action();
  } finally {
    Object.assign(vscode.window, own);
  }
}

/** `file` starts with its folder's name. */
export function uriOf(file) {
  return vscode.Uri.file(path.join(scratch, file));
}

export function folder(name) {
  return extension.exports.folders.all.find((each) => each.name === name);
}

export function ready(name) {
  return becomes(() => folder(name)?.status.state, 'ready');
}

export async function stats(name) {
  return folder(name).call('get_system_stats', {});
}

/** The symbols named `query` that a search finds. What else ranks is not the editor's matter. */
export async function search(name, query) {
  const { results } = await folder(name).call('query_code', { query });
  return results.filter((result) => result.name === query).map(({ id }) => id);
}

/** Adds the folder to the workspace for the tests of the enclosing `describe`. */
export function withFolder(name) {
  before(async () => {
    await addFolder(uriOf(name));
    await ready(name);
  });
  after(removeLastFolder);
}

export function addFolder(uri) {
  return changeFolders(() => [vscode.workspace.workspaceFolders.length, 0, { uri }]);
}

export function removeLastFolder() {
  return changeFolders(() => [vscode.workspace.workspaceFolders.length - 1, 1]);
}

/** The editor refuses a change while the one before it is still being written to the workspace file. */
async function changeFolders(splice) {
  let listener;
  const changed = new Promise((resolve) => (listener = vscode.workspace.onDidChangeWorkspaceFolders(resolve)));
  await eventually(() => assert(vscode.workspace.updateWorkspaceFolders(...splice())));
  await changed;
  listener.dispose();
}

/** Opens the file with the cursor at the first place that holds `text`. */
export async function openAt(file, text = '') {
  const document = await vscode.workspace.openTextDocument(uriOf(file));
  assert(document.getText().includes(text), `${file} does not hold ${text}`);
  const position = document.positionAt(document.getText().indexOf(text));
  return vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
}

export function append(editor, text) {
  return editor.edit((edit) => edit.insert(new vscode.Position(editor.document.lineCount, 0), text));
}

export function write(file, text) {
  fs.mkdirSync(path.dirname(uriOf(file).fsPath), { recursive: true });
  fs.writeFileSync(uriOf(file).fsPath, text);
}

/** The active editor's file and the text of the cursor's line. */
export function cursor() {
  const { document, selection } = vscode.window.activeTextEditor;
  const file = path.relative(scratch, document.uri.fsPath).replaceAll(path.sep, '/');
  return [file, document.lineAt(selection.active).text.trim()];
}

export const { tree, node, rows, click } = view('relationships');

export function view(name) {
  const tree = () => extension.exports.views[name].tree;

  /** The node that these labels lead to. */
  async function node(...labels) {
    let found;
    for (const label of labels) {
      const children = await tree().getChildren(found);
      found = children.find((child) => child.label === label);
      assert(found, `No ${label} among: ${children.map((child) => child.label).join(', ')}`);
    }
    return found;
  }

  /** The rows below that node, as they read. */
  async function rows(...labels) {
    const children = await tree().getChildren(await node(...labels));
    return children.map(({ label, description }) => `${label} | ${description}`);
  }

  async function click(...labels) {
    const target = await eventually(() => node(...labels));
    await command(target.command.command, ...target.command.arguments);
  }
  return { tree, node, rows, click };
}

/** Calls a tool as Copilot would, and returns the envelope. */
export async function callAsAgent(name, input = {}) {
  const tool = await eventually(() => {
    const found = vscode.lm.tools.find((each) => new RegExp(`^mcp_plumbline\\w*_${name}$`).test(each.name));
    assert(found, `The editor has no tool ${name}`);
    return found;
  });
  const { content } = await vscode.lm.invokeTool(tool.name, { input, toolInvocationToken: undefined });
  return JSON.parse(content[0].value);
}
