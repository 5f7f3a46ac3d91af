// The rows of the Vulnerabilities view.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { SEVERITIES } from '../../../base/finding-terms';
import { counted } from '../../../base/plural';
import { usageRows, type UsageRow } from '../../../tools/dependency-usage';
import {
  gapsInCodeScan,
  gapsInDependencyScan,
  type CodeScan,
  type DependencyScan,
  type ScanGap,
} from '../../../tools/scan-gaps';
import type { Folder } from '../../folder';
import { severityIcon } from '../../icons';
import { openLinesCommand } from '../../lines';
import { noticeNode, paged, type TreeNode } from '../tree';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
/** With more findings than this, they start collapsed, or their steps would push the list out of sight. */
const MOST_UNFOLDED = 3;

export function codeNodes(folder: Folder, id: string, scan: CodeScan): TreeNode[] {
  const { vulnerabilities } = scan;
  const rows = paged(id, [...vulnerabilities.entries()], ([index, found]) => {
    const { severity, cwe, confidence, message, remediation, source, taint_flow } = found;
    const own = `${id}/${index}`;
    const steps = taint_flow.map((step, at) => {
      const icon = at === 0 ? 'debug-step-into' : at === taint_flow.length - 1 ? 'target' : 'arrow-small-down';
      return { ...lineNode(folder, `${own}/${at}`, step.description, step), iconPath: new vscode.ThemeIcon(icon) };
    });
    const folding = vulnerabilities.length > MOST_UNFOLDED ? Collapsed : Expanded;
    return {
      ...lineNode(folder, own, message, found),
      tooltip: `${message}\n${found.file}:${found.line}\n${severity.toLowerCase()}, ${cwe}, confidence ${confidence}\n\n${remediation}`,
      iconPath: iconOf(severity),
      // Only a finding with a source of untrusted data has a flow to list below it.
      ...(source !== null && { collapsibleState: folding, children: () => steps }),
    };
  });
  const scanned = counted('files_scanned' in scan ? scan.files_scanned : 1, 'file');
  return withGaps(folder, id, rows, nothingIn(scanned, scan), gapsInCodeScan(scan));
}

export function dependencyNodes(folder: Folder, id: string, scan: DependencyScan): TreeNode[] {
  const vulnerable = scan.dependencies.filter(({ vulnerabilities }) => vulnerabilities.length > 0);
  const rows = paged(id, [...vulnerable.entries()], ([index, used]) => ({
    ...lineNode(folder, `${id}/${index}`, `${used.name} ${used.version}`, used),
    iconPath: iconOf(used.vulnerabilities[0]!.severity),
    collapsibleState: vulnerable.length > MOST_UNFOLDED ? Collapsed : Expanded,
    children: () => [
      ...used.vulnerabilities.map((advisory) => ({
        ...lineNode(folder, `${id}/${index}/${advisory.id}`, advisory.id, used),
        description: `${advisory.fixed ? `fixed in ${advisory.fixed}` : 'no fix named'} · ${advisory.summary}`,
        tooltip: [advisory.summary, advisory.severity.toLowerCase(), ...advisory.aliases].join('\n'),
        iconPath: iconOf(advisory.severity),
      })),
      ...[{ text: used.usage!.message }, ...usageRows(used.name, used.usage!)].map((row, at) =>
        noteNode(folder, `${id}/${index}/usage ${at}`, row),
      ),
    ],
  }));
  return withGaps(
    folder,
    id,
    rows,
    nothingIn(counted(scan.summary.checked, 'package'), scan),
    gapsInDependencyScan(scan),
  );
}

function nothingIn(covered: string, { gaps }: CodeScan | DependencyScan): string {
  return `Nothing found in ${covered}${gaps ? ', but not everything was covered' : ''}.`;
}

function withGaps(folder: Folder, id: string, rows: TreeNode[], ifEmpty: string, gaps: ScanGap[]): TreeNode[] {
  const gapNode = ([index, gap]: [number, ScanGap]): TreeNode => noteNode(folder, `${id}/gaps/${index}`, gap);
  const group = {
    id: `${id}/gaps`,
    label: 'Not covered',
    description: String(gaps.length),
    iconPath: new vscode.ThemeIcon('eye-closed'),
    collapsibleState: rows.length > 0 ? Collapsed : Expanded,
    children: () => paged(`${id}/gaps`, [...gaps.entries()], gapNode),
  };
  const findings = rows.length > 0 ? rows : [noticeNode(`${id}/none`, ifEmpty)];
  return gaps.length > 0 ? [...findings, group] : findings;
}

function noteNode(folder: Folder, id: string, { text, place }: ScanGap | UsageRow): TreeNode {
  return place ? lineNode(folder, id, text, place) : noticeNode(id, text);
}

function lineNode(folder: Folder, id: string, label: string, { file, line }: { file: string; line: number }): TreeNode {
  return {
    id,
    label,
    description: `${posix.basename(file)}:${line}`,
    // A string, unlike Markdown, keeps names as text.
    tooltip: `${label}\n${file}:${line}`,
    command: openLinesCommand(folder.uriOf(file), line),
  };
}

function iconOf(rating: string): vscode.ThemeIcon {
  const severity = SEVERITIES.find((each) => each === rating.toLowerCase());
  return severity ? severityIcon(severity) : new vscode.ThemeIcon('question');
}
