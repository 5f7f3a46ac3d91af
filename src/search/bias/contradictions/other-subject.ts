// Finds docs that are about another symbol than their own: they start with another name, or were copied from a sibling
// and not adapted.
import { groupBy } from '../../../base/collections';
import { isDistinctive } from '../../../graph/gaps/mentions/words';
import { termsOf, wordsOf } from '../../words';
import type { Contradiction, DocumentedSymbol } from './contradiction';

/** A name and a verb in the third person, as in `Close releases`. */
const SUBJECT_AND_VERB = /^([A-Za-z]\w*) (?:is|has|will|[a-z]{2,}[^su\W]s|[a-z]+sses)\b/;
const NOT_A_NAME = /^(This|That|It|The|An?|Each|Every|All|Only|Note|TODO|Deprecated|These|Some|No|Helper|Function)$/i;
/** More symbols than this with one summary share it on purpose. */
const MOST_COPIES = 6;

/** For a language whose doc comments start with the name that they document. */
export function otherFirstName({ symbol, doc }: DocumentedSymbol, names: ReadonlySet<string>): Contradiction[] {
  const { text, line } = doc[0]!;
  const subject = SUBJECT_AND_VERB.exec(text)?.[1];
  if (subject === undefined || NOT_A_NAME.test(subject) || /^(field|variable)$/.test(symbol.kind)) return [];
  // A slip in the case of a letter misleads nobody, and a comment on a group may come to the name later.
  const own = symbol.name.toLowerCase();
  if (doc.some((each) => each.text.toLowerCase().split(/\W+/).includes(own))) return [];
  const isSibling = names.has(subject) && !symbol.qualifiedName.startsWith(`${subject}.`);
  // In `Parse returns` the first word is a name. In `Parse options` it is a verb, and only the next word tells.
  const isName =
    isDistinctive(subject) || /^\w+ (is (an?|the)|returns|represents|creates|implements|holds)\b/.test(text);
  if (!isName || wordsOf(symbol.name).includes(subject.toLowerCase())) return [];
  const description = `The doc comment of ${symbol.name} is about \`${subject}\`${isSibling ? ', which is another declaration' : ''}.`;
  const suggestion = `Start it with \`${symbol.name}\`, and check that the rest is true of it.`;
  return [{ isSerious: isSibling, line, description, suggestion }];
}

/**
 * Two symbols have the same summary, and it has the words that set one's name apart from the other's. The other has
 * those words nowhere in its code, and the summary has none of its own.
 */
export function copiedDocs(all: readonly DocumentedSymbol[], text: string): Map<DocumentedSymbol, Contradiction> {
  const found = new Map<DocumentedSymbol, Contradiction>();
  for (const [summary, alike] of groupBy(all, summaryOf)) {
    if (summary === '' || alike.length < 2 || alike.length > MOST_COPIES) continue;
    const said = new Set(termsOf(summary));
    for (const copy of alike) {
      const original = alike.find((other) => isCopyOf(copy, other, said, text));
      if (!original) continue;
      found.set(copy, {
        isSerious: true,
        line: copy.doc.find((each) => each.text !== '')!.line,
        description: `"${summary}" is copied from ${original.symbol.qualifiedName}, and describes that.`,
        suggestion: `Say what ${copy.symbol.name} is for.`,
      });
    }
  }
  return found;
}

function isCopyOf({ symbol }: DocumentedSymbol, other: DocumentedSymbol, said: Set<string>, text: string): boolean {
  if (symbol.kind !== other.symbol.kind || symbol.parent !== other.symbol.parent) return false;
  const [own, others] = [termsOf(symbol.name), termsOf(other.symbol.name)];
  const [onlyOwn, onlyOthers] = [own.filter((t) => !others.includes(t)), others.filter((t) => !own.includes(t))];
  const telling = onlyOthers.filter((term) => said.has(term));
  if (onlyOwn.length === 0 || telling.length === 0 || onlyOwn.some((term) => said.has(term))) return false;
  const { start, end, doc = { start, end: start } } = symbol;
  const inCode = new Set(termsOf(`${text.slice(start, doc.start)} ${text.slice(Math.max(start, doc.end), end)}`));
  return !telling.some((term) => inCode.has(term));
}

/** The first paragraph, without tags. */
function summaryOf({ doc }: DocumentedSymbol): string {
  const lines = doc.map(({ text }) => text.replace(/<\/?summary>/g, ''));
  const prose = lines.slice(Math.max(0, lines.findIndex(Boolean)));
  const end = prose.findIndex((text) => text === '' || /^[@:<]/.test(text));
  return prose.slice(0, end < 0 ? undefined : end).join(' ');
}
