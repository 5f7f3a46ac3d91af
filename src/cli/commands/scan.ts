// plumbline scan: runs the security scan of code or of dependencies, and prints it as text, JSON or SARIF.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { isAtLeast, SEVERITIES, type Severity } from '../../base/finding-terms';
import { counted } from '../../base/plural';
import { usageRows } from '../../tools/dependency-usage';
import type { Envelope } from '../../tools/envelope';
import {
  gapsInCodeScan,
  gapsInDependencyScan,
  type CodeScan,
  type DependencyScan,
  type ScanGap,
} from '../../tools/scan-gaps';
import { allowGapsOption, setGateStatus, type GateOptions } from '../gate';
import { Invocation } from '../invocation';
import { codeSarif, dependencySarif, type ScannedPlace } from '../scan-sarif';
import { columns, section } from '../terminal';

interface ScanCommandOptions extends GateOptions {
  security?: string;
  dependencies?: string;
  includePrivate?: boolean;
  confidence?: number;
  failOn?: Severity;
  format?: 'text' | 'json' | 'sarif';
}

type SeverityCounts = Record<Severity, number> & { unknown?: number };
type FormatLocation = (place: { file: string; line: number }) => string;

/** How the answer of one kind of scan is printed. */
interface ScanFormatter<Data> {
  gaps(data: Data): ScanGap[];
  findings(data: Data, formatLocation: FormatLocation): string[];
  total(data: Data): string;
  sarif(scanned: ScannedPlace, data: Data, gaps: ScanGap[]): string;
}

const CODE_FORMATTER: ScanFormatter<CodeScan> = {
  gaps: gapsInCodeScan,
  sarif: codeSarif,
  findings: ({ vulnerabilities }, formatLocation) =>
    vulnerabilities.map((found) => {
      const { severity, cwe, confidence, message, remediation, source, taint_flow } = found;
      const steps =
        source === null ? [] : columns(taint_flow.map((step) => [formatLocation(step), step.description])).split('\n');
      const heading = `${formatLocation(found)}  [${severity.toLowerCase()}, ${cwe}, confidence ${confidence}]`;
      return [heading, message, ...steps.map((step) => `  ${step}`), remediation].join('\n  ');
    }),
  total: (data) => `Scanned ${counted('files_scanned' in data ? data.files_scanned : 1, 'file')}`,
};

const DEPENDENCY_FORMATTER: ScanFormatter<DependencyScan> = {
  gaps: gapsInDependencyScan,
  sarif: dependencySarif,
  findings: ({ dependencies }, formatLocation) =>
    dependencies.flatMap((used) => {
      const others = used.other_files ? ` (and in ${counted(used.other_files.length, 'other file')})` : '';
      const rows = used.vulnerabilities.map(
        ({ id, severity, fixed, summary }) =>
          `${id}  [${severity.toLowerCase()}, ${fixed ? `fixed in ${fixed}` : 'no fix named'}]  ${summary}`,
      );
      if (!used.usage) return [];
      const users = usageRows(used.name, used.usage).map(({ text, place }) =>
        place ? `  ${formatLocation(place)}  ${text}` : `  ${text}`,
      );
      return section(`${formatLocation(used)}  ${used.name} ${used.version}${others}`, [
        ...rows,
        used.usage.message,
        ...users,
      ]);
    }),
  total: ({ summary }) => `Checked ${counted(summary.checked, 'package')}`,
};

export function addScan(program: Command): void {
  program
    .command('scan')
    .description('look for vulnerabilities in code, or in the packages that it depends on')
    .option('--security <path>', 'follow untrusted data through a file, or across the files of a folder')
    .addOption(
      new Option(
        '--dependencies <file>',
        "look up a manifest, a lock file or a folder's; names and versions of public packages are sent to OSV",
      ).conflicts(['security', 'confidence']),
    )
    .addOption(
      new Option('--include-private', 'also send the packages that may come from a private registry').conflicts(
        'security',
      ),
    )
    .option('--confidence <0..1>', 'the least confidence of a security finding (default: 0.7)', parseConfidence)
    .addOption(new Option('--fail-on <severity>', 'exit 3 if a finding is this bad or worse').choices(SEVERITIES))
    .addOption(allowGapsOption())
    .addOption(new Option('--format <format>', '(default: text)').choices(['text', 'json', 'sarif']))
    .action(async (options: ScanCommandOptions, command: Command) => {
      const given = options.security ?? options.dependencies;
      if (given === undefined) command.error('error: give --security <path> or --dependencies <file>');
      const invocation = new Invocation(command);
      const target = invocation.toolPath(given);
      if (options.security === undefined) {
        const input = { path: target, include_private: options.includePrivate };
        return printScan(invocation, await invocation.call('scan_dependencies', input), DEPENDENCY_FORMATTER, {
          ...options,
          target,
        });
      }
      const threshold = { confidence_threshold: options.confidence };
      const envelope = invocation.isFolder(target)
        ? await invocation.call('cross_file_security_scan', { project_root: target, ...threshold })
        : await invocation.call('security_scan', { file_path: target, ...threshold });
      printScan(invocation, envelope, CODE_FORMATTER, { ...options, target });
    });
}

function printScan<Data extends { summary: SeverityCounts } & Pick<CodeScan, 'gaps'>>(
  invocation: Invocation,
  envelope: Envelope<Data>,
  formatter: ScanFormatter<Data>,
  { failOn, format, allowGaps, target }: ScanCommandOptions & { target: string },
): void {
  const formatLocation: FormatLocation = ({ file, line }) => `${invocation.displayPath(file)}:${line}`;
  function asText(data: Data): string {
    const gaps = formatter.gaps(data);
    if (format === 'sarif') return formatter.sarif({ root: invocation.root, target }, data, gaps);
    const gapRows = gaps.map(({ text, place }) => (place ? `${formatLocation(place)}  ${text}` : text));
    const total = `${formatter.total(data)}: ${countsOf(data.summary)}${data.gaps ? ', but not everything was covered' : ''}.`;
    return [...formatter.findings(data, formatLocation), ...section('Not covered', gapRows), total].join('\n\n');
  }
  invocation.print(envelope, asText);
  const { data } = envelope;
  if (failOn && data) setGateStatus(failsGate(data.summary, failOn), data.gaps, { allowGaps });
}

/** An advisory with no severity fails every gate, because it cannot be shown to be mild enough. */
function failsGate(summary: SeverityCounts, failOn: Severity): boolean {
  return (
    Boolean(summary.unknown) || SEVERITIES.some((severity) => isAtLeast(severity, failOn) && summary[severity] > 0)
  );
}

function countsOf(summary: SeverityCounts): string {
  const counts = [...SEVERITIES, 'unknown' as const].flatMap((each) =>
    summary[each] ? `${summary[each]} ${each}` : [],
  );
  return counts.join(', ') || 'nothing found';
}

function parseConfidence(text: string): number {
  if (!/^(0?\.\d+|0|1(\.0+)?)$/.test(text)) throw new InvalidArgumentError('Expected a number from 0 to 1.');
  return Number(text);
}
