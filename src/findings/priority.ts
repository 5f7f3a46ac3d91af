// Ranks findings by their priority. docs/triage.md gives the formula.
import { compareText } from '../base/compare-text';
import type { Certainty, Severity } from '../base/finding-terms';
import type { DetectedFinding, Finding } from './finding';

/** The base priority in points. It is multiplied by the factor for the confidence, and by the boosts. */
const BY_SEVERITY: Record<Severity, number> = { critical: 50, high: 38, medium: 24, low: 10 };
const BY_CONFIDENCE: Record<Certainty, number> = { high: 1, medium: 0.7, low: 0.3 };
/**
 * Each count raises the priority by a fraction that approaches `share`, and is half of `share` when the count equals
 * `half`. The shares add up to 1, so together they can double the priority.
 */
const BOOSTS = {
  dependents: { share: 0.35, half: 10 },
  commits: { share: 0.35, half: 5 },
  lines: { share: 0.3, half: 100 },
};

export function priorityOf(
  { severity, confidence, lines }: DetectedFinding,
  dependents: number,
  commits: number,
): number {
  const boost = (count: number, { share, half }: typeof BOOSTS.lines): number => (share * count) / (count + half);
  const factor = 1 + boost(dependents, BOOSTS.dependents) + boost(commits, BOOSTS.commits) + boost(lines, BOOSTS.lines);
  return Math.round(10 * BY_SEVERITY[severity] * BY_CONFIDENCE[confidence] * factor) / 10;
}

export function worstFirst(a: Finding, b: Finding): number {
  return (
    b.priority - a.priority ||
    b.lines - a.lines ||
    compareText(a.file, b.file) ||
    a.line_start - b.line_start ||
    compareText(a.id, b.id)
  );
}
