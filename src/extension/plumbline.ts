// The parts of the running extension that every command is given.
import type * as vscode from 'vscode';
import type { Runtime } from '../connect/launcher';
import type { Folders } from './folders';
import type { GraphPanel } from './graph/panel';
import type { ModelChoice } from './models/choice';
import type { Reports } from './reports';
import type { Views } from './views';

export interface Plumbline {
  folders: Folders;
  graph: GraphPanel;
  log: vscode.LogOutputChannel;
  models: ModelChoice;
  reports: Reports;
  /** The editor's own Node, and the command line that ships with the extension. */
  runtime: Runtime;
  views: Views;
}
