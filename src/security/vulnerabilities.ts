// Collects what a scan finds, keeps the strongest evidence for each weakness, and writes the messages. A weakness is
// known by its sink's line and by the function that builds the unsafe text, so two queries that share a helper are two.
import { compareText } from '../base/compare-text';
import { SEVERITIES, type Severity } from '../base/finding-terms';
import { credentialsByFormat } from '../credentials/formats';
import type { PatternKind } from '../languages/security-rules';
import type { ScannedFile } from './scanned-file';
import type { Sink } from './sinks';
import { byStrength, type CodePlace, type FlowStep, type Taint } from './taint';
import { weaknessOf, type Weakness, type WeaknessKind } from './weaknesses';

export interface Vulnerability extends Omit<Weakness, 'title'> {
  message: string;
  /** The file and line of the sink. */
  file: string;
  line: number;
  /** The qualified name of the function around the sink. */
  function: string | null;
  /** Null for a weakness that needs no untrusted data, such as a hard-coded secret. */
  source: string | null;
  sink: string;
  taint_flow: FlowStep[];
  confidence: number;
  /** Where the unsafe text is built, if that is in another function than the sink. */
  built_at?: { file: string; line: number; function: string | null };
  /** The first of the other places that hand untrusted data to the same code. */
  also_from?: { file: string; line: number }[];
}

/** A vulnerability with the further details that are needed to make a finding of it. */
export interface ScanFinding {
  vulnerability: Vulnerability;
  title: string;
  /** The code to mend: where the unsafe text is built, or else the sink. */
  place: CodePlace;
  /** How many places hand untrusted data to that code. It is 1 for a pattern. */
  entries: number;
}

/** A place where the scan stopped short, because it reached a limit or could not read a file. */
export interface ScanCutoff {
  file: string;
  line: number;
  reason: string;
}

interface WeaknessEvidence {
  flowFile: ScannedFile;
  at: number;
  name: string;
  kind: WeaknessKind;
  confidence: number;
  /** The name of the source. Absent for a pattern or a secret. */
  origin?: string;
  steps: readonly FlowStep[];
  /** Set if the text is built in another function than the sink's. */
  builtAt?: CodePlace | undefined;
  /** The call or the sink to which the function that has the untrusted data hands it. */
  entry?: FlowStep;
}

/** A sink's name is shortened to its last characters, this many of them. */
const MAX_NAME = 120;
const MAX_OTHER_ENTRIES = 10;
/** The confidence, from 0 to 1, that a vulnerability needs to be shown. */
export const DEFAULT_THRESHOLD = 0.7;

export class ScanReport {
  /** For each weakness, the strongest evidence from each entry. */
  private readonly evidence = new Map<string, Map<string, WeaknessEvidence>>();
  private readonly cutoffsByLine = new Map<string, ScanCutoff>();

  addFlow({ rule, flowFile, at, name }: Sink, taint: Taint, entry: FlowStep): void {
    const { origin, confidence, steps } = taint;
    const builtAt = taint.builtAt?.scope === flowFile.place(at).scope ? undefined : taint.builtAt;
    const product = confidence * (rule.confidence ?? 1);
    this.add({
      flowFile,
      at,
      name,
      kind: rule.kind,
      confidence: product,
      origin: origin as string,
      steps,
      builtAt,
      entry,
    });
  }

  addPattern(evidence: Omit<WeaknessEvidence, 'origin' | 'steps'> & { kind: PatternKind }): void {
    this.add({ ...evidence, steps: [] });
  }

  addCutoff(cutoff: ScanCutoff): void {
    this.cutoffsByLine.set(`${cutoff.file}:${cutoff.line}`, cutoff);
  }

  /** Returns all vulnerabilities, the worst first. */
  all(): ScanFinding[] {
    const rank = ({ vulnerability }: ScanFinding): number =>
      SEVERITIES.indexOf(vulnerability.severity.toLowerCase() as Severity);
    return [...this.evidence.values()]
      .map((each) => describeAll([...each.values()]))
      .sort((a, b) => {
        const [one, other] = [a.vulnerability, b.vulnerability];
        return (
          rank(a) - rank(b) ||
          other.confidence - one.confidence ||
          byPlace(one, other) ||
          compareText(one.type, other.type) ||
          byPlace(a.place, b.place)
        );
      });
  }

  cutoffs(): ScanCutoff[] {
    return [...this.cutoffsByLine.values()].sort(byPlace);
  }

  private add(evidence: WeaknessEvidence): void {
    const { file, line } = evidence.flowFile.step(evidence.at, '');
    const key = `${weaknessOf(evidence.kind).cwe} ${line} ${file} ${evidence.builtAt?.scope}`;
    const byEntry = this.evidence.get(key) ?? new Map<string, WeaknessEvidence>();
    const entry = `${evidence.entry?.line} ${evidence.entry?.file}`;
    const known = byEntry.get(entry);
    if (!known || byStrength(evidence, known) < 0) this.evidence.set(key, byEntry.set(entry, evidence));
  }
}

function looksRandom(word: string): boolean {
  return credentialsByFormat(word).length > 0 || (word.match(/\d+/g)?.length ?? 0) > 1;
}

function byPlace(a: Omit<ScanCutoff, 'reason'>, b: Omit<ScanCutoff, 'reason'>): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

/** Describes a weakness by its strongest evidence, and lists the other entries unless they are much less sure. */
function describeAll(evidence: WeaknessEvidence[]): ScanFinding {
  const [best, ...rest] = evidence.sort(byStrength) as [WeaknessEvidence, ...WeaknessEvidence[]];
  const others = rest.flatMap(({ confidence, entry }) =>
    entry && confidence >= Math.min(best.confidence, DEFAULT_THRESHOLD) ? { file: entry.file, line: entry.line } : [],
  );
  const finding = describe(best);
  if (others.length > 0) finding.vulnerability.also_from = others.sort(byPlace).slice(0, MAX_OTHER_ENTRIES);
  return { ...finding, entries: 1 + others.length };
}

function describe(evidence: WeaknessEvidence): Omit<ScanFinding, 'entries'> {
  const { flowFile, at, name, kind, confidence, origin, steps, builtAt } = evidence;
  const { title, ...weakness } = weaknessOf(kind);
  // A key in a config file may itself be a token.
  const shown = kind === 'secret' ? name.replace(/[\w-]{20,}/g, (word) => (looksRandom(word) ? '…' : word)) : name;
  const sink = shown.length > MAX_NAME ? `…${shown.slice(-MAX_NAME)}` : shown;
  const last = flowFile.step(at, origin ? `reaches ${sink}` : `used in ${sink}`);
  const first = { ...last, description: kind === 'secret' ? `${sink} is written here (masked)` : 'set here' };
  const place = flowFile.place(at);
  const built = builtAt && { file: builtAt.file, line: builtAt.line, function: builtAt.symbol?.qualifiedName ?? null };
  const vulnerability = {
    ...weakness,
    message: origin
      ? `${title}: ${origin} reaches ${sink}${built ? `, in text that is built at ${built.file}:${built.line}` : ''}.`
      : `${title}: ${sink}${kind === 'secret' ? ' (masked)' : ''}.`,
    file: last.file,
    line: last.line,
    function: place.symbol?.qualifiedName ?? null,
    source: origin ?? null,
    sink,
    taint_flow: origin
      ? [...steps, last]
      : [first, kind === 'secret' ? { ...last, description: 'anyone who can read the code has it' } : last],
    confidence: Math.round(confidence * 100) / 100,
    ...(built && { built_at: built }),
  };
  return { vulnerability, title, place: builtAt ?? place };
}
