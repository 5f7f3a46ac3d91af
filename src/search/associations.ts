// The terms that a word is associated with in any workspace: its synonyms, and the behaviours that it describes. A
// behaviour is something that code can be seen to do, such as sorting (vocabulary/behaviours.ts).
import { MEANINGS } from './vocabulary/behaviours';
import { AGENT_NOUNS, FILLER, SYNONYMS } from './vocabulary/english';
import { MARK, termsOf } from './words';

export interface Association {
  term: string;
  /** A word `names` a behaviour, or is only `related` to it. */
  by: 'synonym' | 'agentNoun' | 'names' | 'related';
}

export function associationsOf(term: string): readonly Association[] {
  return byTerm.get(term) ?? [];
}

export function isFiller(term: string): boolean {
  return filler.has(term);
}

const filler = new Set(termsOf(FILLER));
const byTerm = new Map<string, Association[]>();

function associate(words: string, association: Association): void {
  for (const term of termsOf(words)) {
    const known = associationsOf(term);
    if (term === association.term || known.some((each) => each.term === association.term)) continue;
    byTerm.set(term, [...known, association]);
  }
}

for (const pair of AGENT_NOUNS.trim().split(/\s+/))
  for (const term of termsOf(pair)) associate(pair, { term, by: 'agentNoun' });
for (const line of SYNONYMS.split('\n')) for (const term of termsOf(line)) associate(line, { term, by: 'synonym' });
for (const [behaviour, { words, relatedWords }] of MEANINGS) {
  associate(words, { term: MARK.behaviour + behaviour, by: 'names' });
  associate(relatedWords, { term: MARK.behaviour + behaviour, by: 'related' });
}
