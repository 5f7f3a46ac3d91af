// The three forms of a finding: as a family detects it (`DetectedFinding`), as a run stores it (`Finding`), and as a
// tool's answer shows it (`ShownFinding`). A family is one kind of finding, such as clones or dead code.
import type { Certainty, FamilyName, Severity } from '../base/finding-terms';
import type { SourceKind } from '../workspace/source-kind';

/** A group of clones can have hundreds of members, and an answer has to stay small. */
const MOST_RELATED = 20;

export interface CodeLocation {
  file: string;
  line_start: number;
  line_end: number;
}

/**
 * Identifies the function, class or file that a finding is about. It has no line number, so it survives moved lines.
 */
export interface TargetIdentity {
  file: string;
  /** The symbol's id without its file, such as `function::total`. It is empty if the target is a whole file. */
  key: string;
  /** A hash of the target's code with the names left out, by which the target is recognised after a rename. */
  shape?: string;
}

/** The code that a finding is about, with its current location. */
export interface FindingTarget extends TargetIdentity, CodeLocation {
  /** The qualified name of the symbol, or null for a file or its top-level code. */
  symbol: string | null;
  sourceKind: SourceKind;
}

interface Assessment {
  severity: Severity;
  confidence: Certainty;
  title: string;
  /** The evidence. If the confidence is not high, it also says why the finding may be wrong. */
  reason: string;
  remediation: string;
}

export interface DetectedFinding extends Assessment {
  /** The finding is shown at the first target. */
  targets: FindingTarget[];
  /** Other places to show. The default is the targets after the first. */
  related?: CodeLocation[];
  /** A further place at which a comment waives the finding, as the sink of an injection that is built elsewhere. */
  alsoWaivedAt?: { file: string; line: number };
  /** How many lines the finding counts as in the health score, before the factor for its severity. */
  lines: number;
}

export interface ShownFinding extends CodeLocation, Assessment {
  id: string;
  family: FamilyName;
  symbol: string | null;
  related: CodeLocation[];
  source_kind: SourceKind;
  /** A finding is known if the baseline or the base commit already has it. */
  novelty: 'new' | 'known';
  /** From 0 to 100. */
  priority: number;
}

export interface Finding extends ShownFinding {
  /** The identities of the targets. The baseline file and the stored runs use this field name. */
  subjects: TargetIdentity[];
  /** Set in a review, on a new finding of which the change has made only a small share. It fails no gate. */
  isInherited?: true;
  lines: number;
}

export function toShownFinding(finding: Finding): ShownFinding {
  const { id, family, severity, title, file, line_start, line_end, symbol, related } = finding;
  const { source_kind, confidence, novelty, priority, reason, remediation } = finding;
  return {
    ...{ id, family, severity, title, file, line_start, line_end, symbol, related: related.slice(0, MOST_RELATED) },
    ...{ source_kind, confidence, novelty, priority, reason, remediation },
  };
}

export function locationOf({ file, line_start, line_end }: CodeLocation): CodeLocation {
  return { file, line_start, line_end };
}

/** Whether any target of the finding lies in a file that `isWanted` accepts. */
export function touchesFile({ subjects }: Finding, isWanted: (file: string) => boolean): boolean {
  return subjects.some(({ file }) => isWanted(file));
}

/** Whether a finding counts for health and hotspots: it must be in production code, and not of low confidence. */
export function countsForHealth({ source_kind, confidence }: ShownFinding): boolean {
  return source_kind === 'production' && confidence !== 'low';
}
