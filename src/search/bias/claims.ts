// Finds claims in a function's name or docs that its code cannot be fulfilling, such as a `sortUsers` that compares
// nothing. It reports only what is certain.
import type { InternedName } from '../evidence/lexicon';
import type { UnitTerms } from '../evidence/unit-terms';
import type { Behaviour } from '../vocabulary/behaviours';
import { SYSTEMS } from '../vocabulary/systems';
import { identifiersOf, termsOf, termsOfWord, wordsOf } from '../words';

export interface FalseClaim {
  by: 'docs' | 'name';
  /** The claim is about the function's purpose, not about a detail such as an error. */
  isCentral?: boolean;
  /** Completes "The docs of f …" or "The name f …". */
  text: string;
}

const ARITHMETIC: Behaviour[] = ['add', 'subtract', 'multiply', 'divide', 'remainder', 'bits', 'charCode', 'formula'];

/** Actions that cannot be done without a visible trace, each with the behaviours that would be such a trace. */
const CHECKABLE: [words: string, traces: Behaviour[]][] = [
  ['sort', ['sort', 'heap', 'swap', 'compare', 'bisect', 'subtract', 'minimum', 'maximum']],
  ['reverse', ['reverse', 'palindrome', 'swap', 'slice', 'descending', 'second', 'replace', ...ARITHMETIC]],
  ['hash checksum digest', ['hash', 'sign', 'password', 'sum', ...ARITHMETIC]],
  ['encrypt decrypt', ['encrypt', 'replace', ...ARITHMETIC]],
  ['compress decompress', ['compress', 'replace', 'erase', 'filter', 'group', ...ARITHMETIC]],
  [
    'sanitize escape',
    ['escape', 'replace', 'erase', 'filter', 'regex', 'url', 'trim', 'string', 'format', 'encode', 'serialize'],
  ],
  ['average mean', ['average', 'divide', 'halve', 'median']],
  ['retry', ['retry', 'recurse', 'catch']],
  ['download upload', ['http', 'socket']],
];
const TRACES_BY_ACTION = new Map(CHECKABLE.flatMap(([words, traces]) => termsOf(words).map((term) => [term, traces])));

/** After these, the next word is what the function claims to do. */
const COMPUTES = new Set(termsOf('compute calculate'));
/** Before these, the first word of a name or a summary is a noun: a sort key is not sorted. */
const MAKES_A_NOUN = new Set(
  termsOf(`key order index level name type kind mode count code size length limit delay policy option flag id value
    function algorithm sequence character map table method field column direction state status path url enabled`),
);

const DOCUMENTED_ERROR = /(?:@throws|:raises?|^\W*Raises:?|^\W*Throws)\s+\{?([A-Z]\w*(?:Error|Exception))/m;

/** Requires a function that has a body. `source` is the function's text. */
export function falseClaimOf(terms: UnitTerms, source: string): FalseClaim | undefined {
  const { contents } = terms;
  if (!isSelfContained(terms)) return undefined;
  const inDocs = unfulfilledAction(identifiersOf(terms.summaryText).flatMap(wordsOf), terms);
  if (inDocs) return { by: 'docs', isCentral: true, text: `say "${inDocs}", and nothing in its code does that` };
  const inName = contents.symbol?.kind === 'function' && unfulfilledAction(wordsOf(contents.name), terms);
  if (inName) return { by: 'name', isCentral: true, text: `says "${inName}", and nothing in its code does that` };
  const error = DOCUMENTED_ERROR.exec(contents.doc)?.[1];
  // Any call, member access, index or division might raise the error, so only code without them is reported.
  const cannotFail =
    contents.symbol?.kind === 'function' &&
    contents.callees.length + contents.members.length === 0 &&
    !source.includes('[');
  if (!error || !cannotFail || contents.behaviours.has('validate') || contents.behaviours.has('divide'))
    return undefined;
  return { by: 'docs', text: `say that it raises ${error}, and its code raises nothing` };
}

/**
 * Whether all that the function does is visible in its own lines: it is no stub, has no loop, and calls nothing
 * unknown.
 */
function isSelfContained({ contents }: UnitTerms): boolean {
  if (contents.loops || contents.behaviours.has('raise')) return false;
  const isKnown = ({ behaviours }: InternedName): boolean =>
    behaviours.length > 0 && behaviours.every((each) => !(each in SYSTEMS));
  return (
    contents.callees.every(isKnown) && contents.variables.every((name) => contents.locals.has(name) || isKnown(name))
  );
}

/** Returns the first word of a phrase, if that is a checkable action and the code shows no sign of it. */
function unfulfilledAction(phrase: string[], terms: UnitTerms): string | undefined {
  const words = phrase.flatMap((word) => termsOfWord(word).map((term) => ({ word, term })));
  const [action, next] = words.slice(COMPUTES.has(words[0]?.term ?? '') ? 1 : 0);
  const traces = action && TRACES_BY_ACTION.get(action.term);
  if (!traces || (next && MAKES_A_NOUN.has(next.term)) || /ed$/.test(action.word)) return undefined;
  const isShown = terms.bodyWords().has(action.term);
  return isShown || traces.some((trace) => terms.contents.behaviours.has(trace)) ? undefined : action.word;
}
