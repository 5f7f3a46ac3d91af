// Finds functions with too many paths, or too much nesting.
import type { Severity } from '../../base/finding-terms';
import { labelOf, lengthOf, type FindingContext } from '../context';
import type { DetectedFinding } from '../finding';

/**
 * The severity of a function whose cognitive complexity reaches `times` multiplied by the limit. A function that is
 * barely over it, or that only has many paths in a flat list, as in a `switch`, stays `low`.
 */
const SEVERITY_FROM: [times: number, Severity][] = [
  [6, 'critical'],
  [2, 'high'],
  [1.2, 'medium'],
];

export function complexFunctions(context: FindingContext): DetectedFinding[] {
  const { max_cyclomatic, max_cognitive } = context.settings;
  return context.analysedFiles.flatMap(({ path, profile }) =>
    profile.routines
      .filter(({ cyclomatic, cognitive }) => cyclomatic > max_cyclomatic || cognitive > max_cognitive)
      .map((routine): DetectedFinding => {
        const { cyclomatic, cognitive } = routine;
        const target = context.routineTarget(path, routine);
        const isNested = cognitive > cyclomatic;
        return {
          targets: [target],
          severity: SEVERITY_FROM.find(([times]) => cognitive >= times * max_cognitive)?.[1] ?? 'low',
          confidence: 'high',
          title: `${labelOf(target)} is complex (cognitive ${cognitive}, cyclomatic ${cyclomatic})`,
          reason: `The limits are ${max_cognitive} and ${max_cyclomatic}.`,
          remediation: isNested
            ? 'Return early, and move the deepest branches into functions of their own.'
            : 'Split it by its steps, or replace a run of like branches with a table.',
          lines: lengthOf(target),
        };
      }),
  );
}
