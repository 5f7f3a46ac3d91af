// The text documents that have a tab. The editor's list of documents also holds those that were only read.
import * as vscode from 'vscode';

export function textTabs(): { tab: vscode.Tab; uri: string }[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) => (tab.input instanceof vscode.TabInputText ? { tab, uri: tab.input.uri.toString() } : []));
}
