// Builds the answer that security_scan and cross_file_security_scan share.
import * as z from 'zod';
import type { Severity } from '../../base/finding-terms';
import { condenseGaps, gapsField, type Gap } from '../../graph/gaps/gap';
import { DEFAULT_THRESHOLD, type ScanResult } from '../../security/scan';
import type { ScanCutoff, Vulnerability } from '../../security/vulnerabilities';

export const SCANNED_LANGUAGES = 'The security scan reads Python, JavaScript, TypeScript, Java, Go and C#.';

const SYNTAX_ERROR_NOTICE = 'The code has syntax errors, so parts of it may have been missed.';

/** The lowest confidence at which a vulnerability is still shown. */
export const thresholdParameter = z.number().min(0).max(1).default(DEFAULT_THRESHOLD);

export interface SecurityReport {
  vulnerabilities: Vulnerability[];
  summary: Record<Severity, number>;
  /** How many more vulnerabilities a lower threshold would show. */
  below_threshold: number;
  /** The places where the scan stopped early, at a limit or at code that it could not read. */
  cut: ScanCutoff[];
  gaps?: Gap[];
}

/** What the caller knows that the scan has missed, in addition to what the scan reports itself. */
interface KnownOmissions {
  /** The scanned files that have syntax errors. */
  misread: string[];
  gaps: Gap[];
}

export function reportOf(
  { found, cuts }: ScanResult,
  threshold: number,
  { misread, gaps }: KnownOmissions,
): SecurityReport {
  const vulnerabilities = found
    .map(({ vulnerability }) => vulnerability)
    .filter(({ confidence }) => confidence >= threshold);
  const count = (wanted: Vulnerability['severity']): number =>
    vulnerabilities.filter(({ severity }) => severity === wanted).length;
  return {
    vulnerabilities,
    summary: { critical: count('CRITICAL'), high: count('HIGH'), medium: count('MEDIUM'), low: count('LOW') },
    below_threshold: found.length - vulnerabilities.length,
    cut: [...misread.map((file) => ({ file, line: 1, reason: SYNTAX_ERROR_NOTICE })), ...cuts],
    ...gapsField(
      condenseGaps([
        ...gaps,
        ...misread.map((file): Gap => ({ kind: 'syntax_error', message: SYNTAX_ERROR_NOTICE, file })),
        ...cuts.map(({ file, line, reason }): Gap => ({ kind: 'not_checked', message: reason, file, line })),
      ]),
    ),
  };
}
