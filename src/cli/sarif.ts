// Writes the findings of a triage or a review as SARIF.
import type { FamilyName } from '../base/finding-terms';
import type { CodeLocation, ShownFinding } from '../findings/finding';
import type { Gap } from '../graph/gaps/gap';
import { sarifLog, type SarifNotice, type SarifPlace, type SarifResult, type SarifSubject } from './sarif-log';

const RULES: Record<FamilyName | 'broken_reference', string> = {
  clone: 'Code that is copied, renamed or lightly edited.',
  dead_code: 'Code that nothing uses.',
  complexity: 'A function with too many paths or too much nesting.',
  coupling: 'A file that depends on too many others.',
  cohesion: 'A class whose methods fall into unrelated groups.',
  cycle: 'Files that import each other as they load.',
  security: 'Untrusted data that reaches a dangerous call, a secret in the code, or an unsafe setting.',
  broken_reference: 'A reference that the change has broken.',
};

export interface ReportedBrokenReference {
  file: string;
  line: number;
  reason: string;
}

export function sarifOf(
  subject: SarifSubject,
  findings: readonly ShownFinding[],
  gaps: readonly Gap[] = [],
  broken: readonly ReportedBrokenReference[] = [],
): string {
  const rules = Object.entries(RULES).map(([id, text]) => ({
    id,
    title: text,
    help: text,
    security: id === 'security' ? { tags: [] } : undefined,
  }));
  const results = [...broken.map(brokenResult), ...findings.map(findingResult)];
  return sarifLog(subject, { rules, results, notices: gaps.map(noticeOf) });
}

function noticeOf({ message, file, line = 1 }: Gap): SarifNotice {
  return { text: message, place: file === undefined ? undefined : { file, line } };
}

function findingResult(finding: ShownFinding): SarifResult {
  const { id, family, severity, confidence, source_kind, title, reason, remediation, symbol, related } = finding;
  return {
    ruleId: family,
    severity,
    message: `${title}. ${reason} ${remediation}`,
    place: placeOf(finding),
    symbol,
    related: related.map(placeOf),
    identity: id,
    fingerprints: { 'plumblineId/v1': id },
    details: {
      baselineState: finding.novelty === 'new' ? 'new' : 'unchanged',
      rank: finding.priority,
      properties: { severity, confidence, source_kind },
    },
  };
}

function brokenResult({ file, line, reason }: ReportedBrokenReference): SarifResult {
  const about = { message: reason, place: { file, line }, identity: reason };
  return { ruleId: 'broken_reference', severity: 'high', ...about, details: { baselineState: 'new' } };
}

function placeOf({ file, line_start, line_end }: CodeLocation): SarifPlace {
  return { file, line: line_start, endLine: line_end };
}
