// Parses a query, which may be a bare identifier, a question or a pasted error message. reports/ reads bug reports.
import { isFiller } from './associations';
import { COMMONPLACE, VERBS } from './vocabulary/english';
import { WORDS } from './weights';
import { compound, identifiersOf, termsOf, termsOfWord, wordsOf } from './words';

export interface SearchQuery {
  words: QueryWord[];
  /** Each pair of adjacent words, with the term that `compound` makes of them. */
  pairs: { term: string; parts: [QueryWord, QueryWord] }[];
  /** The names that are written as code, such as `parseHeaders` or the `save` of `Cart.save()`. */
  names: string[];
  /** The query is one name, which may be qualified, and nothing else. */
  isName: boolean;
  /** The query starts with a verb, so it asks for a function rather than for a type or a topic. */
  isAction: boolean;
  /** "Tests for the parser" wants tests. "The test client" only mentions them, and may mean production code. */
  tests: 'wanted' | 'mentioned' | 'unmentioned';
  wantsExamples: boolean;
  /** The places that a stack trace or a message points at, those nearest to the error first. */
  places: { path: string; line: number }[];
}

export interface QueryWord {
  /** The word as it was written, in lower case. */
  text: string;
  term: string;
  weight: number;
}

/** "Write a function to …" and "show me the code that …" say only that code is wanted. */
const REQUEST =
  /^(please )?(write|create|implement|find|show( me)?|where is|i need) (an?|the) (\w+ )?(function|method|program|script|code) (to|that|which|for)\b/i;
const NAME = /^[#$@]?[\p{L}_$][\p{L}\p{N}\p{M}_$]*((\.|::|#|->)[\p{L}_$][\p{L}\p{N}\p{M}_$]*)*(\(\))?$/u;
const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|_/u;
/** A name in backticks, after a dot or before parentheses. */
const MARKED_AS_CODE =
  /`([\p{L}\p{N}_$]+)`|\.([\p{L}_$][\p{L}\p{N}_$]*)(?![\p{L}\p{N}_$.:])|(?<![\p{L}\p{N}_$])([\p{L}\p{N}_$]+)\(/gu;
const PLACE = /(?<![\p{L}\p{N}\p{M}_./\\@-])([\p{L}\p{N}\p{M}_./\\@-]+\.\w+)(?::|", line |:line |\()(\d+)/gu;
const WANTS_TESTS =
  /^tests\b|\btests$|\b(tests?|specs?) (for|of|that|which|covering)\b|\b(unit|e2e|integration) tests?\b|\btest (cases?|suite)\b|\btested\b/i;
const MENTIONS_TESTS = /\b([Tt]ests?|[Tt]esting|[Ff]ixtures?|[Mm]ocks?)(?![a-z]| (if|whether)\b)|[a-z]Tests?\b/;
const EXAMPLES = /\b(examples?|demos?|samples?|tutorials?|benchmarks?)\b/i;
/** The first word of a query has extra weight. The extra has fallen to half after this many words. */
const LEAD_WORDS = 3;

/** The end of "whether it is empty or not", which negates nothing. */
const OR_NOT = / or not\b/g;

const verbs = new Set(identifiersOf(VERBS));
const commonplace = new Set(termsOf(COMMONPLACE));

export function readQuery(given: string): SearchQuery {
  const stripped = given.trim().replace(REQUEST, '').replace(OR_NOT, '');
  const text = termsOf(stripped).length > 0 ? stripped : given.trim();
  const [title = '', ...body] = text.split(/[\r\n]+/);
  const isName = NAME.test(text);
  const words = new Map<string, QueryWord>();
  const pairs = new Map<string, SearchQuery['pairs'][number]>();
  for (const [at, line] of [title, ...body].entries()) {
    let before: QueryWord | undefined;
    for (const written of identifiersOf(line).flatMap(wordsOf)) {
      for (const term of termsOfWord(written)) {
        const byPlace = at === 0 ? 1 + WORDS.lead / (1 + words.size / LEAD_WORDS) : WORDS.laterLines;
        const weight =
          byPlace * (isName ? 1 : isFiller(term) ? WORDS.filler : commonplace.has(term) ? WORDS.commonplace : 1);
        const word = words.get(term) ?? { text: written, term, weight };
        words.set(term, word);
        if (before)
          pairs.set(compound(before.term, term), { term: compound(before.term, term), parts: [before, word] });
        before = word;
      }
    }
  }
  return {
    words: [...words.values()],
    pairs: [...pairs.values()],
    names: isName ? identifiersOf(text).slice(-1) : namesIn(text),
    isName,
    isAction: !isName && startsWithVerb(title),
    tests: WANTS_TESTS.test(title) ? 'wanted' : MENTIONS_TESTS.test(title) ? 'mentioned' : 'unmentioned',
    wantsExamples: EXAMPLES.test(title),
    places: placesIn(text),
  };
}

function startsWithVerb(text: string): boolean {
  const [first = ''] = identifiersOf(text.toLowerCase());
  return [first, first.replace(/s$/, ''), first.replace(/es$/, ''), first.replace(/ies$/, 'y')].some((each) =>
    verbs.has(each),
  );
}

/** Python prints the frame of the error last, so its tracebacks are reversed. */
function placesIn(text: string): SearchQuery['places'] {
  const places = Array.from(text.matchAll(PLACE), ([, path, line]) => ({
    path: path!.replaceAll('\\', '/'),
    line: Number(line),
  }));
  return text.includes('most recent call last') ? places.reverse() : places;
}

function namesIn(text: string): string[] {
  const marked = Array.from(text.matchAll(MARKED_AS_CODE), ([, quoted, member, called]) => quoted ?? member ?? called!);
  return [...new Set([...identifiersOf(text).filter((each) => LOOKS_LIKE_CODE.test(each)), ...marked])];
}
