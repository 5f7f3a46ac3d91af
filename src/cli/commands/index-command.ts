// plumbline index: builds and saves the index, and prints what it holds.
import type { Command } from 'commander';
import { counted } from '../../base/plural';
import type { ToolData } from '../../tools/registry';
import { Invocation } from '../invocation';
import { columns } from '../terminal';

const FILES_SHOWN = 10;

export function addIndex(program: Command): void {
  program
    .command('index')
    .description('build the index, resolve every reference and save the snapshot')
    .option('--rebuild', 'parse every file again')
    .action(({ rebuild }: { rebuild?: boolean }, command: Command) => {
      const invocation = new Invocation(command);
      const input = { incremental: true, cache_policy: rebuild ? 'off' : 'reuse' } as const;
      // Only the JSON shows the run and the health. Computing them takes a good part of the time, so text skips that.
      const tool = invocation.wantsJson ? 'analyze_repository' : 'build_index';
      return invocation.show(tool, input, (report) => formatReport(invocation, report));
    });
}

function formatReport(invocation: Invocation, report: ToolData<'build_index'>): string {
  const number = (count: number): string => count.toLocaleString('en-US');
  const languages = Object.entries(report.languages).map(([language, files]) => `${language} ${number(files)}`);
  const unchanged = report.total_files - report.files_parsed;
  const rows: [string, string][] = [
    ['  Files', number(report.total_files) + (unchanged > 0 ? ` (${number(unchanged)} unchanged)` : '')],
    ['  Languages', languages.join(', ') || 'none'],
    ['  Symbols', number(report.symbols)],
    ['  Edges', number(report.edges)],
    ['  Search bias', `${report.average_bias_score} on average, high in ${counted(report.bias_detected, 'file')}`],
    ...labelledRows(
      '  To mend',
      report.bias_indicators > 0
        ? [`${counted(report.bias_indicators, 'bias indicator')}; plumbline bias lists them`]
        : [],
    ),
    ...labelledRows(
      '  Partly read',
      report.files_with_syntax_errors.map((file) => `${invocation.displayPath(file)}: syntax errors`),
    ),
    ...labelledRows(
      '  Skipped',
      report.skipped.map(({ file, reason }) => `${invocation.displayPath(file)}: ${reason}`),
    ),
  ];
  return `Indexed ${invocation.root} in ${process.uptime().toFixed(1)} s\n${columns(rows)}`;
}

function labelledRows(label: string, lines: string[]): [string, string][] {
  const more = lines.length > FILES_SHOWN ? [`${lines.length - FILES_SHOWN} more; --json lists them all`] : [];
  return [...lines.slice(0, FILES_SHOWN), ...more].map((line, index) => [index === 0 ? label : '', line]);
}
