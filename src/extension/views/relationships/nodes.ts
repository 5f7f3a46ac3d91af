// Draws subjects, groups and rows as tree nodes. Labels and tooltips are plain strings, so names stay text.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { folderOf } from '../../../workspace/paths';
import { KIND_ICONS } from '../../icons';
import { endOf, type End } from '../../symbols';
import { note, paged, type TreeNode } from '../tree';
import type { FileContext, FileContexts } from './contexts';
import { GROUPS, groupsFor, rowsOf, testRows, type Group, type Row } from './rows';

export interface RowNode extends TreeNode {
  row: Row;
  contexts: FileContexts;
}

/** Where in the tree a list of rows stands. */
interface Branch {
  id: string;
  group: Group;
  contexts: FileContexts;
  /** The ids of the ends above, to stop at a cycle. */
  path: string[];
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const POSSIBLE = 'Possible, not certain: the call may reach an override, or its receiver’s type is unknown.';
const LINES_IN_TOOLTIP = 12;
/** A longer list starts folded, or it would push the other groups out of sight. */
const MOST_ROWS_UNFOLDED = 15;

/** The symbol, if there is one, and then its file. */
export function subjectNodes(contexts: FileContexts, context: FileContext, symbolId?: string): TreeNode[] {
  const ids = symbolId === undefined ? [context.file] : [symbolId, context.file];
  return ids.map((id, index) => subjectNode(contexts, context, endOf(id), index === 0));
}

function subjectNode(contexts: FileContexts, context: FileContext, subject: End, isFirst: boolean): TreeNode {
  // The editor remembers what is unfolded by id, and a file below a symbol should not repeat the symbol's callers.
  const id = `${isFirst ? 'first' : 'below'} ${contexts.folder.uri.fsPath}/${subject.id}`;
  const isFile = subject.kind === 'file';
  const branchOf = (group: Group): Branch => ({ id: `${id}/${group.title}`, group, contexts, path: [subject.id] });
  async function groups(): Promise<TreeNode[]> {
    const [lists, tests, namesakes] = await Promise.all([
      listsOf(subject, context),
      contexts.testsOf(subject),
      isFile ? [] : namesakeNodes(branchOf(GROUPS.namesakes), subject),
    ]);
    // What nothing calls, such as a type or a callback, shows its other uses instead.
    const users = lists.find(
      ({ group, rows }) => rows.length > 0 && (group === GROUPS.callers || group === GROUPS.uses),
    );
    const nodes = lists.map(({ group, rows }) => {
      const isOpen = isFirst && group === users?.group && rows.length <= MOST_ROWS_UNFOLDED;
      return groupNode(branchOf(group), group.onlyTests ? testRows(subject, rows, tests) : rows, isOpen);
    });
    return [...nodes, ...namesakes];
  }
  // These say where the answer may fall short, such as how many calls have an unknown target.
  const notes = isFile ? context.recommendations.map((text, index) => note(`${id}/note ${index}`, text)) : [];
  return {
    id,
    label: subject.name,
    description: isFile ? folderOf(subject.file) : subject.kind,
    tooltip: isFile ? context.summary : context.components.find((each) => each.id === subject.id)?.signature,
    iconPath: new vscode.ThemeIcon(KIND_ICONS[subject.kind]),
    collapsibleState: Expanded,
    children: async () => [...(await groups()), ...notes],
  };
}

/** A hub has ten thousand edges, and other extensions get a turn between the groups. */
async function listsOf(subject: End, { edges }: FileContext): Promise<{ group: Group; rows: Row[] }[]> {
  const lists = [];
  for (const group of groupsFor(subject)) {
    await sleep();
    lists.push({ group, rows: rowsOf(subject, group, edges) });
  }
  return lists.filter(({ group, rows }) => rows.length > 0 || !group.hideIfEmpty);
}

function groupNode(branch: Branch, rows: Row[], isOpen: boolean): TreeNode {
  const possible = rows.filter((row) => row.isPossible).length;
  const counts = [rows.length - possible, possible && `${possible} possible`].filter(Boolean);
  return {
    id: branch.id,
    label: branch.group.title,
    description: counts.join(' + ') || 'none found',
    tooltip: branch.group.meaning,
    iconPath: new vscode.ThemeIcon(branch.group.icon),
    collapsibleState: rows.length === 0 ? None : isOpen ? Expanded : Collapsed,
    children: () => paged(branch.id, rows, (row) => rowNode(branch, row)),
  };
}

/** A common name has thousands, so they are fetched only when the group is opened. */
async function namesakeNodes(branch: Branch, subject: End): Promise<TreeNode[]> {
  const { count, edges } = await branch.contexts.namesakesOf(subject);
  const children = async (): Promise<TreeNode[]> =>
    paged(branch.id, rowsOf(subject, branch.group, await edges()), (row) => rowNode(branch, row));
  return count === 0
    ? []
    : [{ ...groupNode(branch, [], false), description: `${count} unresolved`, collapsibleState: Collapsed, children }];
}

function rowNode(branch: Branch, row: Row): RowNode {
  const { end, isPossible } = row;
  const id = `${branch.id}/${row.direction} ${end.id}`;
  const isCycle = branch.path.includes(end.id);
  const next = isCycle ? undefined : nextGroup(branch.group, row);
  const remarks = [isPossible && 'possible', isCycle && 'cycle', relation(branch.group, row), place(row)];
  const node: RowNode = {
    id,
    row,
    contexts: branch.contexts,
    label: end.name,
    description: remarks.filter(Boolean).join(' · '),
    tooltip: tooltip(row),
    iconPath: isPossible
      ? new vscode.ThemeIcon('question', new vscode.ThemeColor('list.warningForeground'))
      : new vscode.ThemeIcon(KIND_ICONS[end.kind]),
    contextValue: row.lines.length > 1 ? 'severalPlaces' : undefined,
    collapsibleState: next ? Collapsed : None,
    children: next && (() => furtherRows({ ...branch, id, group: next, path: [...branch.path, end.id] }, end)),
  };
  node.command = { command: 'plumbline.openRelationship', title: 'Open', arguments: [node] };
  return node;
}

async function furtherRows(branch: Branch, subject: End): Promise<TreeNode[]> {
  const { edges } = await branch.contexts.of(subject.file);
  const rows = rowsOf(subject, branch.group, edges);
  if (rows.length === 0) return [note(`${branch.id}/none`, `${branch.group.title}: none found`)];
  return paged(branch.id, rows, (row) => rowNode(branch, row));
}

/** A row expands one more step the same way: a caller to its callers, a subclass to its subclasses. */
function nextGroup(group: Group, { end, direction }: Row): Group | undefined {
  if (end.kind === 'package' || group.onlyTests) return undefined;
  // Nothing calls the statements at a file's top level.
  if (end.kind === 'file' && !group.byFile) return undefined;
  return group === GROUPS.uses || group === GROUPS.namesakes ? GROUPS.callers : { ...group, directions: [direction] };
}

function relation(group: Group, { type, direction, distance = 0 }: Row): string | undefined {
  if (distance > 1) return `${distance} steps away`;
  if (group.title !== GROUPS.inheritance.title) return undefined;
  if (type === 'extends') return direction === 'outgoing' ? 'supertype' : 'subtype';
  return direction === 'outgoing' ? 'interface' : 'implementation';
}

/** Where a click leads. */
function place({ end, direction, file, lines }: Row): string {
  if (end.kind === 'package') return 'package';
  const times = lines.length > 1 ? ` +${lines.length - 1}` : '';
  if (direction === 'outgoing') return end.kind === 'file' ? folderOf(end.file) : endOf(end.file).name;
  return end.kind === 'file' ? `${file}:${lines[0]}${times}` : `${endOf(file).name}:${lines[0]}${times}`;
}

function tooltip({ end, file, lines, isPossible }: Row): string {
  const shown = lines.slice(0, LINES_IN_TOOLTIP).join(', ') + (lines.length > LINES_IN_TOOLTIP ? ', …' : '');
  const isSymbol = end.kind !== 'file' && end.kind !== 'package';
  return [
    isSymbol ? `${end.kind} ${end.name} in ${end.file}` : end.id,
    `${lines.length > 1 ? 'Lines' : 'Line'} ${shown} of ${file}`,
    ...(isPossible ? [POSSIBLE] : []),
  ].join('\n');
}
