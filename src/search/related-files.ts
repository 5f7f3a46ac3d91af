// Adjusts the best results by how their files relate to one another.
//
// The code for one topic lies in files that refer to each other, whereas a chance match stands alone. So each file gains
// from the other matching files that it uses or is used by. As in the normalised adjacency matrix of a graph, a link is
// divided by the square roots of the degrees of its ends, so that a file which everything uses gains no more than others.
//
// A file loses if a later version of its folder matches too, as when an API is kept in `v3/` beside `v4/`.
import type { Graph } from '../graph/graph';
import type { Direction } from '../graph/model';
import { perRevision } from '../graph/per-revision';
import type { SearchQuery } from './query';
import { byScore, scaled, type RankedUnit } from './ranking';
import { PRIORS, SIGNALS } from './weights';
import { memoized } from './words';

/** The files of this many results are compared, however many are asked for, so that a limit does not change the order. */
export const MOST_COMPARED = 30;

const VERSION_FOLDER = /(?<=^|\/)v(\d+)\//;

/** `ranked` has the best first, and so has the result. */
export function weighRelatedFiles(graph: Graph, ranked: readonly RankedUnit[], query: SearchQuery): RankedUnit[] {
  const shares = new Map<string, number>();
  for (const { file, score } of ranked.slice(0, MOST_COMPARED)) {
    const { path, sourceKind } = file.record;
    if (sourceKind === 'production' && !shares.has(path)) shares.set(path, score / ranked[0]!.score);
  }
  const support = supportAmong(graph, shares);
  const versions = [...shares.keys()].flatMap((path) => versionOf(path) ?? []);
  return ranked
    .map((result) => {
      const { path } = result.file.record;
      const prior = isSuperseded(path, versions, query) ? PRIORS.superseded : 1;
      return scaled(result, prior * (1 + SIGNALS.linkedFiles * (support.get(path) ?? 0)));
    })
    .sort(byScore);
}

/** `shares` has each file's best score, as a share of the best of all. */
function supportAmong(graph: Graph, shares: ReadonlyMap<string, number>): Map<string, number> {
  const { incoming, outgoing } = linkedProductionFiles(graph);
  const support = new Map<string, number>();
  for (const [user, userShare] of shares) {
    for (const [used, usedShare] of shares) {
      if (!outgoing(user).has(used)) continue;
      const strength = 1 / Math.sqrt(outgoing(user).size * incoming(used).size);
      support.set(used, (support.get(used) ?? 0) + strength * userShare);
      support.set(user, (support.get(user) ?? 0) + strength * usedShare);
    }
  }
  return support;
}

const linkedProductionFiles = perRevision((graph) => {
  const inDirection = (direction: Direction): ((path: string) => Set<string>) =>
    memoized(
      (path) =>
        new Set(
          graph.linkedFiles(path, direction).flatMap((file) => (file.sourceKind === 'production' ? file.path : [])),
        ),
    );
  return { incoming: inDirection('incoming'), outgoing: inDirection('outgoing') };
});

interface FolderVersion {
  /** The path up to the folder that is named for the version. */
  parent: string;
  number: number;
}

function versionOf(path: string): FolderVersion | undefined {
  const match = VERSION_FOLDER.exec(path);
  return match ? { parent: path.slice(0, match.index), number: Number(match[1]) } : undefined;
}

function isSuperseded(path: string, others: readonly FolderVersion[], { words }: SearchQuery): boolean {
  const own = versionOf(path);
  if (!own || words.some(({ text }) => text === `v${own.number}`)) return false;
  return others.some(({ parent, number }) => parent === own.parent && number > own.number);
}
