// Matches the current findings with earlier ones, from a base commit or the baseline, to tell which are new and which
// are resolved.
//
// Findings are compared by their targets (the field `subjects`), never by line or id. First, each target that is new is
// paired with an earlier one that no longer exists, using `RENAME_CLUES` from the most reliable to the least, so that
// renamed and moved code keeps its findings. Then a current finding is known if a single earlier finding of its family
// has all of its targets. An earlier finding is resolved unless some current finding still has two of its targets, or
// its only one. So a further copy makes a clone new, while a clone or a cycle that has lost a member is neither new nor
// resolved.
import { groupBy } from '../base/collections';
import type { Graph } from '../graph/graph';
import { symbolAt } from '../graph/queries/nodes';
import type { Finding, TargetIdentity } from './finding';

/** A finding of a base commit or of the baseline. */
export interface EarlierFinding {
  family: string;
  subjects: TargetIdentity[];
}

export interface FindingMatches<Old> {
  added: Finding[];
  resolved: Old[];
}

/** What the key of a vulnerability has after that of its function: its type and its ordinal. */
const VULNERABILITY_SUFFIX = / [A-Z_]+ \d+$/;

/** `graph` is the current graph. It tells whether an earlier target still exists. */
export function matchFindings<Old extends EarlierFinding>(
  earlier: readonly Old[],
  present: readonly Finding[],
  graph: Graph,
): FindingMatches<Old> {
  const renames = renamesOf(earlier, present, graph);
  const earlierIdOf = (family: string, target: TargetIdentity): string => {
    const id = targetId(family, target);
    return renames.get(id) ?? id;
  };
  const entries = earlier.flatMap((old) => old.subjects.map((each) => ({ old, id: targetId(old.family, each) })));
  const byTarget = groupBy(entries, ({ id }) => id);
  const byFile = groupBy(
    earlier.flatMap(({ subjects }) => subjects),
    ({ file }) => file,
  );
  const continued = new Set<Old>();
  const added = present.filter(({ family, subjects }) => {
    if (subjects.some((each) => takesPlaceOfAnother(each, byFile.get(each.file) ?? []))) return true;
    // For each earlier finding, how many of this finding's targets it has.
    const covered = new Map<Old, number>();
    for (const [id, sameTargets] of groupBy(subjects, (each) => earlierIdOf(family, each))) {
      const earlierFindings = new Set(byTarget.get(id)?.map(({ old }) => old));
      for (const old of earlierFindings) covered.set(old, (covered.get(old) ?? 0) + sameTargets.length);
    }
    for (const [old, count] of covered) if (count >= Math.min(2, old.subjects.length)) continued.add(old);
    // A target counts once for each time that it occurs, so a further block in the same function exceeds the earlier
    // finding's size and makes this one new.
    return ![...covered].some(([old, count]) => count === subjects.length && count <= old.subjects.length);
  });
  return { added, resolved: earlier.filter((old) => !continued.has(old)) };
}

/**
 * A vulnerability outside any named function has only an ordinal in its file, which a new one inherits if the old one is
 * mended. Its shape tells, unless the earlier one was stored with a shorter kind of shape.
 */
function takesPlaceOfAnother({ key, shape = '' }: TargetIdentity, earlier: readonly TargetIdentity[]): boolean {
  const isUnnamed = key !== '' && key.replace(VULNERABILITY_SUFFIX, '') === '';
  const other = isUnnamed && earlier.find((each) => each.key === key);
  return other ? other.shape?.length === shape.length && !earlier.some((each) => each.shape === shape) : false;
}

function targetId(family: string, { file, key }: TargetIdentity): string {
  return `${family} ${file}::${key}`;
}

/** Maps the id of each new target that seems to be a renamed or moved one to the id that it had before. */
function renamesOf(earlier: readonly EarlierFinding[], present: readonly Finding[], graph: Graph): Map<string, string> {
  const targetsOf = (findings: readonly EarlierFinding[]): Map<string, TargetIdentity & { family: string }> =>
    new Map(
      findings.flatMap(({ family, subjects }) => subjects.map((each) => [targetId(family, each), { ...each, family }])),
    );
  const [before, now] = [targetsOf(earlier), targetsOf(present)];
  const exists = ({ file, key: whole }: TargetIdentity): boolean => {
    const key = whole.replace(VULNERABILITY_SUFFIX, '');
    return (key === '' ? graph.file(file) : symbolAt(graph, { id: `${file}::${key}`, file })) !== undefined;
  };
  const gone = new Map([...before].filter(([id, target]) => !now.has(id) && !exists(target)));
  const appeared = new Map([...now].filter(([id]) => !before.has(id)));
  const renames = new Map<string, string>();
  for (const clueOf of RENAME_CLUES) {
    const byClue = groupBy(gone, ([, target]) => `${target.family} ${clueOf(target)}`);
    for (const [id, target] of appeared) {
      const clue = clueOf(target);
      // `shift` takes the earlier target out, so that it is paired only once.
      const [oldId] = (clue !== undefined && byClue.get(`${target.family} ${clue}`)?.shift()) || [];
      if (oldId === undefined) continue;
      renames.set(id, oldId);
      gone.delete(oldId);
      appeared.delete(id);
    }
  }
  return renames;
}

const withoutOverload = (key: string): string => key.replace(/(\[.*\])?(#\d+)?$/s, '');

/** Each gives a text that one kind of change leaves the same, or undefined if it does not apply to the target. */
const RENAME_CLUES: ((target: TargetIdentity) => string | undefined)[] = [
  // A symbol moved with its name and code unchanged, or a file moved with its base name unchanged.
  ({ file, key, shape }) => (key === '' ? file.slice(file.lastIndexOf('/') + 1) : `${key} ${shape}`),
  // A function's parameters changed, or a callback was edited.
  ({ file, key }) => `${file} ${withoutOverload(key)}`,
  // A symbol was renamed within its file.
  ({ file, shape }) => shape && `${file} ${shape}`,
  // A symbol was moved and edited, or a file was renamed.
  ({ key }) => (key.startsWith('callback::') ? undefined : key),
];
