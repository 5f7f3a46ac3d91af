// Chooses the hotspots: the findings that are most worth acting on, with no lines named twice.
import { isAtLeast, type FamilyName } from '../base/finding-terms';
import { countsForHealth, type CodeLocation, type Finding } from './finding';
import { worstFirst } from './priority';

/** Picking a hotspot multiplies the priority of other findings in its family, and in its file, by these factors. */
const REPEAT_PENALTY = { family: 0.8, file: 0.7 };
/** The families whose findings ask for a stretch of code to be rewritten or removed, which is done only once. */
const ABOUT_LINES = new Set<FamilyName>(['dead_code', 'clone', 'complexity']);

/**
 * Returns the findings that may be hotspots, of which a sound project has none. `findings` must be sorted worst first,
 * and so is the result.
 */
export function worthActingOn(findings: readonly Finding[]): Finding[] {
  const serious = findings.filter((each) => countsForHealth(each) && isAtLeast(each.severity, 'medium'));
  const named = new Map<string, CodeLocation[]>();
  const isNamed = (place: CodeLocation): boolean =>
    named.get(place.file)?.some((each) => overlap(each, place)) ?? false;
  const repeats = new Set<Finding>();
  // Dead code goes first, since what can be deleted need not be improved.
  const isDead = ({ family }: Finding): number => Number(family === 'dead_code');
  for (const finding of serious.toSorted((a, b) => isDead(b) - isDead(a))) {
    if (!ABOUT_LINES.has(finding.family)) continue;
    const places = [finding, ...finding.related];
    if (isNamed(finding) || 2 * places.filter(isNamed).length >= places.length) repeats.add(finding);
    else for (const place of places) if (!named.get(place.file)?.push(place)) named.set(place.file, [place]);
  }
  return serious.filter((finding) => !repeats.has(finding));
}

/**
 * Returns one page of hotspots: the worst findings, picked greedily so that no one family or file fills the page.
 * `findings` must be sorted worst first, and so is the result.
 */
export function hotspotsOf(findings: readonly Finding[], offset: number, limit: number): Finding[] {
  const remaining = [...findings];
  if (offset === 0 && remaining.length <= limit) return remaining;
  const picked: Finding[] = [];
  const families = new Map<FamilyName, number>();
  const files = new Map<string, number>();
  const adjustedPriority = ({ priority, family, file }: Finding): number =>
    priority * (families.get(family) ?? 1) * (files.get(file) ?? 1);
  while (picked.length < offset + limit && remaining.length > 0) {
    const best = remaining.reduce(
      (top, each, index) => (adjustedPriority(each) > adjustedPriority(remaining[top]!) ? index : top),
      0,
    );
    const finding = remaining.splice(best, 1)[0]!;
    families.set(finding.family, (families.get(finding.family) ?? 1) * REPEAT_PENALTY.family);
    files.set(finding.file, (files.get(finding.file) ?? 1) * REPEAT_PENALTY.file);
    picked.push(finding);
  }
  return picked.slice(offset).sort(worstFirst);
}

/** Whether two places in one file share more than half of the shorter one. */
function overlap(a: CodeLocation, b: CodeLocation): boolean {
  const shared = Math.min(a.line_end, b.line_end) - Math.max(a.line_start, b.line_start) + 1;
  return 2 * shared > Math.min(a.line_end - a.line_start, b.line_end - b.line_start) + 1;
}
