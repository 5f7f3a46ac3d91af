// Finds a name that the workspace offers without declaring it, such as a type that it passes on from a library.
import type { SearchQuery } from './query';
import type { Scoring } from './scoring';
import { unitOf } from './segment';
import type { TermIndex } from './term-index';
import { SIGNALS } from './weights';
import { MARK, nameTerm } from './words';

/** At most this many names of a query are looked up. */
const MOST_NAMES = 32;

/** Where the workspace does declare a name, the declaration is the answer, and its re-exports gain nothing. */
export function scoreReExports({ names, isName }: SearchQuery, index: TermIndex, scoring: Scoring): void {
  const weight = SIGNALS.reExport * (isName ? SIGNALS.exactName : SIGNALS.quotedName);
  for (const term of new Set(names.slice(0, MOST_NAMES).map(nameTerm))) {
    if (index.has(term)) continue;
    index.visit(MARK.reExport + term, (file, slot) => {
      const score = weight * index.rarity(MARK.reExport + term).unit;
      for (const posting of file.segment.postingsOf(slot))
        scoring.add({ file, unit: unitOf(posting) }, 'textual', score, 'it re-exports a name that the query has');
    });
  }
}
