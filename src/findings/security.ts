// Turns the vulnerabilities that the security scan finds into findings.
import { groupBy } from '../base/collections';
import type { Severity } from '../base/finding-terms';
import { DEFAULT_THRESHOLD, scan } from '../security/scan';
import { servedTestFiles } from '../security/served-files';
import type { ScanFinding } from '../security/vulnerabilities';
import { hashOf } from '../workspace/files';
import type { FindingContext } from './context';
import type { DetectedFinding } from './finding';

/** At this confidence or above, nothing about a flow was guessed except the type of a receiver. */
const HIGH_CONFIDENCE = 0.85;
/** The lines that a vulnerability counts as in the health score. It is one line, but weighs like a large function. */
const WEIGHT_IN_LINES = 100;

export async function vulnerabilities(context: FindingContext): Promise<DetectedFinding[]> {
  const { graph, security: settings, pace } = context;
  const files = context.analysedFiles.filter(({ sourceKind }) => sourceKind !== 'test');
  const served = servedTestFiles(graph);
  const wanted = new Set([...files.map(({ path }) => path), ...served]);
  const { found } = await scan(graph, { settings, isWanted: (file) => wanted.has(file), pace });
  const confident = found.filter(({ vulnerability }) => vulnerability.confidence >= DEFAULT_THRESHOLD);
  const byFunctionAndType = groupBy(
    confident,
    ({ vulnerability, place }) => `${place.symbol?.id ?? place.file} ${vulnerability.type}`,
  );
  return [...byFunctionAndType.values()].flatMap((group) =>
    group.map((each, ordinal) => vulnerabilityFinding(context, each, ordinal, served)),
  );
}

function vulnerabilityFinding(
  context: FindingContext,
  { vulnerability, title, place, entries }: ScanFinding,
  ordinal: number,
  served: ReadonlySet<string>,
): DetectedFinding {
  const { type, cwe, sink, message, remediation, taint_flow: steps, source, built_at, also_from = [] } = vulnerability;
  const { file, line, symbol } = place;
  const enclosing = symbol && context.graph.symbol(symbol.id);
  const target = enclosing ? context.symbolTarget(enclosing) : context.fileTarget(file);
  // The second half tells the flaws in a file's unnamed handlers apart. A line with a secret is never hashed.
  const code = source ? hashOf(lineOf(context.graph.textOf(file) ?? '', line)).slice(0, 8) : '';
  const shape = hashOf(`${type} ${sink} ${source}`).slice(0, 8) + code;
  // The ordinal in the key makes a second vulnerability of one type in the same function a new finding.
  const sourceKind = served.has(file) ? 'production' : target.sourceKind;
  const identified = {
    ...target,
    sourceKind,
    key: `${target.key} ${type} ${ordinal}`,
    shape,
    line_start: line,
    line_end: line,
  };
  const way = built_at ? steps : steps.slice(0, -1);
  return {
    // The target counts once for each entry, so that a further way into code that was unsafe already is new too.
    targets: Array.from({ length: entries }, () => identified),
    related: [...(source ? way : []), ...also_from].map((step) => ({
      file: step.file,
      line_start: step.line,
      line_end: step.line,
    })),
    alsoWaivedAt: { file: vulnerability.file, line: vulnerability.line },
    severity: vulnerability.severity.toLowerCase() as Severity,
    confidence: vulnerability.confidence >= HIGH_CONFIDENCE ? 'high' : 'medium',
    title: `${title} (${cwe}): ${sink}`,
    reason: message,
    remediation,
    lines: WEIGHT_IN_LINES,
  };
}

function lineOf(text: string, line: number): string {
  return text.split(/\r\n?|\n/, line)[line - 1]?.replace(/[\s"'`;,]/g, '') ?? '';
}
