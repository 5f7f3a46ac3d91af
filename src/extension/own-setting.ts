// Reads a setting that only the user may choose.
import * as vscode from 'vscode';

/** Not `get`, which would mix in the settings that a repository brings with it. */
export function ownSetting<Value = unknown>(name: string): Value | undefined {
  return vscode.workspace.getConfiguration().inspect<Value>(name)?.globalValue;
}
