// The parts of the running extension that every command is given.
import type * as vscode from 'vscode';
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
  views: Views;
}
