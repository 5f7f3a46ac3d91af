// Show Graph and Show Blast Radius: work out what the user means, and hand it to the graph's tab.
import * as vscode from 'vscode';
import type { PictureMode } from '../../graph/pictures/picture';
import type { Folder } from '../folder';
import type { Folders } from '../folders';
import type { Subject } from '../graph/viewpoint';
import { outlineOf } from '../outline';
import type { Plumbline } from '../plumbline';
import { symbolAt } from '../symbols';

interface Meant {
  folder: Folder;
  subject: Subject;
}

/**
 * Of the symbol at the cursor, or else its file, or with no source file the workspace. The Explorer's menu gives the
 * chosen file or folder and then the list of all that are selected; the editor's menu gives only its file.
 */
export function showPicture(mode: PictureMode) {
  return async ({ folders, graph }: Plumbline, given?: unknown, selected?: unknown): Promise<void> => {
    const editor = vscode.window.activeTextEditor;
    const isChosen =
      given instanceof vscode.Uri && (Array.isArray(selected) || given.toString() !== editor?.document.uri.toString());
    const meant = isChosen
      ? await chosen(folders, given)
      : ((await atCursor(folders, editor)) ?? (await whole(folders)));
    if (meant) await graph.show(meant.folder, mode, meant.subject);
  };
}

async function chosen(folders: Folders, uri: vscode.Uri): Promise<Meant> {
  const root = folders.required().find((folder) => folder.uri.fsPath === uri.fsPath);
  if (root) return { folder: root, subject: { path: '', isFile: false } };
  const [place] = folders.holding(uri);
  if (!place) throw new Error(`${uri.fsPath} is in no folder that Plumbline indexes.`);
  const { type } = await vscode.workspace.fs.stat(uri);
  return { folder: place.folder, subject: { path: place.file, isFile: !(type & vscode.FileType.Directory) } };
}

async function atCursor(folders: Folders, editor: vscode.TextEditor | undefined): Promise<Meant | undefined> {
  const [place] = editor ? folders.holding(editor.document.uri) : [];
  if (!editor || !place) return undefined;
  const { folder, file } = place;
  // The tab says why it has to wait, which is better than a command that seems to do nothing.
  const symbols = folder.status.state === 'ready' ? await outlineOf(place, editor.document) : [];
  if (!symbols) return undefined;
  const indexed = symbols.filter(({ is_indexed }) => is_indexed);
  const symbol = symbolAt(indexed, editor.selection.active.line + 1)?.id;
  return { folder, subject: { path: file, isFile: true, symbol } };
}

async function whole(folders: Folders): Promise<Meant | undefined> {
  const folder = await folders.pick('The folder to draw');
  return folder && { folder, subject: { path: '', isFile: false } };
}
