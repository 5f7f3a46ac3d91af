// The rows of the Bias view. Code is biased if a search finds it by its docs, comments and names more than by what it
// does, and an indicator is one sign of that in one symbol. Labels and tooltips are plain strings, so that names from
// the code are never markup.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../../base/plural';
import type { Indicator, IndicatorType } from '../../../search/bias/indicator';
import type { SymbolBias } from '../../../search/bias/report';
import type { BiasLevel } from '../../../search/bias/score';
import type { ToolData } from '../../../tools/registry';
import { folderOf } from '../../../workspace/paths';
import type { Folder } from '../../folder';
import { KIND_ICONS } from '../../icons';
import { openLinesCommand } from '../../lines';
import { noticeNode, paged, type TreeNode } from '../tree';

type BiasAnalysis = ToolData<'get_bias_analysis'>;

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const SCORE_MEANING = 'The share of what a search can find that would vanish with the docs, comments and own names.';

const LEVEL_ROWS: Record<BiasLevel, { title: string; colour: string }> = {
  high: { title: 'High', colour: 'charts.red' },
  medium: { title: 'Medium', colour: 'charts.yellow' },
  low: { title: 'Low', colour: 'charts.green' },
};

const GROUPS: Record<IndicatorType, { title: string; icon: string; meaning: string }> = {
  misleading_text: {
    title: 'Misleading text',
    icon: 'warning',
    meaning: 'The docs or the name claim what the code does not do.',
  },
  stale_comment: { title: 'Stale comments', icon: 'history', meaning: 'A change to the code left the comment behind.' },
  opaque_code: { title: 'Opaque code', icon: 'eye-closed', meaning: 'Much used, yet its text gives a search nothing.' },
  docstring_dependency: { title: 'Depends on docs', icon: 'book', meaning: 'A search finds it mostly by its docs.' },
  comment_over_reliance: {
    title: 'Depends on comments',
    icon: 'comment',
    meaning: 'A search finds it mostly by its comments.',
  },
  identifier_name_bias: {
    title: 'Depends on names',
    icon: 'tag',
    meaning: 'A search finds it mostly by the names that it was given.',
  },
};

const INDICATOR_TYPES = Object.keys(GROUPS) as IndicatorType[];
/** A folder's analysis has no other types. */
const FAULT_TYPES: IndicatorType[] = ['misleading_text', 'stale_comment', 'opaque_code'];

/** A folder's rows: a group for each type of fault, what was not checked, and the distribution of scores. */
export async function folderNodes(folder: Folder): Promise<TreeNode[]> {
  const analysis = await folder.call('get_bias_analysis', {});
  const id = folder.uri.fsPath;
  const groups = groupNodes(id, analysis, FAULT_TYPES, (groupId, indicators) =>
    indicatorsByFile(groupId, folder, indicators),
  );
  const gaps = (analysis.gaps ?? []).map(({ message }, at) => noticeNode(`${id}/gap/${at}`, message));
  return [...groups, ...gaps, distributionNode(`${id}/distribution`, folder, analysis)];
}

/** The row of one file, with its indicators and then all its functions and classes below it. */
export async function analysedFileNode(folder: Folder, file: string): Promise<TreeNode> {
  const analysis = await folder.call('get_bias_analysis', { filePath: file });
  const id = `analysed ${folder.uri.fsPath}/${file}`;
  const groups = groupNodes(id, analysis, INDICATOR_TYPES, (groupId, indicators) =>
    indicatorNodes(groupId, folder, indicators),
  );
  const symbols: TreeNode = {
    id: `${id}/symbols`,
    label: 'Symbols',
    description: 'most biased first',
    iconPath: new vscode.ThemeIcon('symbol-method'),
    collapsibleState: Collapsed,
    children: () => symbolNodes(`${id}/symbols`, folder, file, analysis.symbols),
  };
  return {
    ...fileNode(id, file, () => [...groups.filter((group) => group.collapsibleState !== None), symbols]),
    description: scoreText(analysis),
    collapsibleState: Expanded,
  };
}

function distributionNode(id: string, folder: Folder, analysis: BiasAnalysis): TreeNode {
  const { distribution = { low: 0, medium: 0, high: 0 }, high_bias_files: high = [] } = analysis;
  const total = distribution.low + distribution.medium + distribution.high;
  if (total === 0) return noticeNode(id, 'There is no production code to analyze.');
  const highNode = ({ file, bias_score }: (typeof high)[number]): TreeNode => ({
    ...fileNode(`${id}/high/${file}`, file, async () => {
      const { symbols } = await folder.call('get_bias_analysis', { filePath: file });
      return symbolNodes(`${id}/high/${file}`, folder, file, symbols);
    }),
    description: [bias_score.toFixed(2), folderOf(file)].filter(Boolean).join(' · '),
    command: selectCommand(folder, { file, line_start: 1, line_end: 1 }),
  });
  const levels = (Object.keys(LEVEL_ROWS) as BiasLevel[]).map((level): TreeNode => ({
    id: `${id}/${level}`,
    label: LEVEL_ROWS[level].title,
    description: `${counted(distribution[level], 'file')} · ${Math.round((100 * distribution[level]) / total)}%`,
    iconPath: levelIcon(level),
    collapsibleState: level === 'high' && high.length > 0 ? Collapsed : None,
    children: level === 'high' ? () => paged(`${id}/high`, high, highNode) : undefined,
  }));
  return {
    id,
    label: 'Distribution',
    description: `average ${scoreText(analysis)}`,
    tooltip: `Production files by their bias score. ${SCORE_MEANING}`,
    iconPath: new vscode.ThemeIcon('graph'),
    collapsibleState: Collapsed,
    children: () => levels,
  };
}

function groupNodes(
  parentId: string,
  { indicators }: BiasAnalysis,
  types: readonly IndicatorType[],
  rowsOf: (id: string, indicators: Indicator[]) => TreeNode[],
): TreeNode[] {
  return types.map((type) => {
    const { title, icon, meaning } = GROUPS[type];
    const id = `${parentId}/${type}`;
    const found = indicators.filter((each) => each.type === type);
    return {
      id,
      label: title,
      description: found.length > 0 ? String(found.length) : 'none found',
      tooltip: meaning,
      iconPath: new vscode.ThemeIcon(icon),
      collapsibleState: found.length > 0 ? Collapsed : None,
      children: () => rowsOf(id, found),
    };
  });
}

/** The indicators come worst first, and so do the files. */
function indicatorsByFile(id: string, folder: Folder, indicators: Indicator[]): TreeNode[] {
  const byFile = new Map<string, Indicator[]>(indicators.map(({ file }) => [file, []]));
  for (const each of indicators) byFile.get(each.file)!.push(each);
  return paged(id, [...byFile], ([file, found]) => ({
    ...fileNode(`${id}/${file}`, file, () => indicatorNodes(`${id}/${file}`, folder, found)),
    description: [found.length, folderOf(file)].filter(Boolean).join(' · '),
    command: selectCommand(folder, found[0]!),
  }));
}

function indicatorNodes(id: string, folder: Folder, indicators: Indicator[]): TreeNode[] {
  return paged(id, [...indicators.entries()], ([at, indicator]) => ({
    id: `${id}/${at}`,
    label: indicator.symbol,
    description: `${indicator.severity} · line ${indicator.line_start}`,
    tooltip: `${indicator.description}\n${indicator.suggestion}`,
    iconPath: levelIcon(indicator.severity),
    command: selectCommand(folder, indicator),
  }));
}

function symbolNodes(id: string, folder: Folder, file: string, symbols: SymbolBias[] = []): TreeNode[] {
  if (symbols.length === 0) return [noticeNode(`${id}/none`, 'It has no functions or classes.')];
  return paged(id, symbols, (symbol) => ({
    id: `${id}/${symbol.id}`,
    label: symbol.name,
    description: scoreText(symbol),
    tooltip: SCORE_MEANING,
    iconPath: new vscode.ThemeIcon(KIND_ICONS[symbol.kind]),
    command: selectCommand(folder, { ...symbol, file }),
  }));
}

function fileNode(id: string, file: string, children: TreeNode['children']): TreeNode {
  const iconPath = new vscode.ThemeIcon(KIND_ICONS.file);
  return { id, label: posix.basename(file), tooltip: file, iconPath, collapsibleState: Collapsed, children };
}

function selectCommand(folder: Folder, lines: Pick<Indicator, 'file' | 'line_start' | 'line_end'>): vscode.Command {
  return openLinesCommand(folder.uriOf(lines.file), lines.line_start, lines.line_end);
}

function scoreText({ bias_score, level }: { bias_score: number; level: BiasLevel }): string {
  return `${bias_score.toFixed(2)} · ${level}`;
}

/** Light themes draw yellow and green much alike, so low differs in shape too. */
function levelIcon(level: BiasLevel): vscode.ThemeIcon {
  const shape = level === 'low' ? 'circle-outline' : 'circle-filled';
  return new vscode.ThemeIcon(shape, new vscode.ThemeColor(LEVEL_ROWS[level].colour));
}
