// Runs every family over one state of a workspace, and gives each finding its id and its priority.
import { compareText } from '../base/compare-text';
import { FAMILY_NAMES, type FamilyName } from '../base/finding-terms';
import { hashOf } from '../workspace/files';
import type { FindingContext } from './context';
import { FAMILIES } from './families';
import { locationOf, type DetectedFinding, type Finding } from './finding';
import { priorityOf, worstFirst } from './priority';

export function enabledFamilies({ disabled_families }: FindingContext['settings']): FamilyName[] {
  return FAMILY_NAMES.filter((family) => !disabled_families.includes(family));
}

/**
 * Returns the findings by priority, highest first. All are marked `new`; the caller compares them with the baseline.
 * `churn` is the number of recent commits to each file.
 */
export async function findingsOf(context: FindingContext, churn: ReadonlyMap<string, number>): Promise<Finding[]> {
  const findings: Finding[] = [];
  const repeats = new Map<string, number>();
  const dependents = await context.dependents();
  for (const family of enabledFamilies(context.settings)) {
    for (const { alsoWaivedAt, ...detected } of await FAMILIES[family].find(context)) {
      const { file, line_start } = detected.targets[0]!;
      if (context.isWaived(family, file, line_start)) continue;
      if (alsoWaivedAt && context.hasWaiver(family, alsoWaivedAt.file, alsoWaivedAt.line)) continue;
      // Two findings can have the same targets, as when two functions share several blocks, so the id has a counter.
      const identity = [family, ...detected.targets.map((each) => `${each.file}::${each.key}`).sort(compareText)].join(
        '\n',
      );
      repeats.set(identity, (repeats.get(identity) ?? 0) + 1);
      const id = hashOf(`${identity}\n${repeats.get(identity)}`).slice(0, 12);
      const highestAmongTargets = (counts: ReadonlyMap<string, number>): number =>
        detected.targets.reduce((top, each) => Math.max(top, counts.get(each.file) ?? 0), 0);
      // Dead code gets no boost for the files that depend on its file, since none of them uses it.
      const priority = priorityOf(
        detected,
        family === 'dead_code' ? 0 : highestAmongTargets(dependents),
        highestAmongTargets(churn),
      );
      findings.push(findingOf(detected, { id, family, priority }));
    }
  }
  return findings.sort(worstFirst);
}

function findingOf(
  { targets, related, ...rest }: DetectedFinding,
  computed: Pick<Finding, 'id' | 'family' | 'priority'>,
): Finding {
  const first = targets[0]!;
  return {
    ...computed,
    ...rest,
    ...locationOf(first),
    symbol: first.symbol,
    related: related ?? targets.slice(1).map(locationOf),
    source_kind: first.sourceKind,
    novelty: 'new',
    subjects: targets.map(({ file, key, shape }) => (shape ? { file, key, shape } : { file, key })),
  };
}
