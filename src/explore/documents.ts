// Takes the hits from documents, such as messages, schemas and config, into an exploration.
import type { SearchHit } from '../search/hit';
import { focusOn, type Candidate, type Candidates } from './candidates';
import { candidateOf } from './seeds';
import { LINES, QUESTION } from './weights';

/** A passage of at most this many lines, such as a table, is shown whole if the query names it. */
const LONGEST_WHOLE = 60;

/**
 * Source is shown as the file has it, so a setting that may hold a credential is left out. If it is the best hit, the
 * answer says where it is.
 */
export function withoutCredentials(all: readonly SearchHit[]): { hits: SearchHit[]; withheld?: { message: string } } {
  const hits = all.filter(({ fromDocument }) => !fromDocument?.holdsSecret);
  const [best] = all;
  if (!best || best === hits[0]) return { hits };
  const message = `${best.file.path}:${best.lineStart} matches best, but may hold a credential. query_code shows it masked.`;
  return { hits, withheld: { message } };
}

/**
 * A document that the query quotes or names, and the users of a message, need not have the query's words. So they keep
 * the search's order, and the lines that matched are favoured. Returns whether there are any.
 */
export function seedExactMatches(
  candidates: Candidates,
  hits: readonly SearchHit[],
  seeds: Map<Candidate, number>,
): boolean {
  const exact = hits.filter(({ fromDocument }) => fromDocument?.isExact);
  for (const hit of exact) {
    const candidate = candidateOf(candidates, hit);
    seeds.set(candidate, Math.max(seeds.get(candidate) ?? 0, (hit.score / hits[0]!.score) ** QUESTION.scorePower));
    for (const region of hit.regions) focusOn(candidate, region.line_start, LINES.named);
    if (hit.symbol || hit !== hits[0] || hit.lineEnd - hit.lineStart >= LONGEST_WHOLE) continue;
    for (let line = hit.lineStart; line <= hit.lineEnd; line++) focusOn(candidate, line, LINES.named);
  }
  return exact.length > 0;
}
