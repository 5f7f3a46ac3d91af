// Reduces a question in English to the words that code may have.
import { termsOf } from '../search/words';

/** The phrases that make a sentence a question about a flow, whatever its subject is. */
const FRAMING = new RegExp(
  [
    /\bwhat (?:happens|goes on)\b/,
    /\b(?:walk|take) me through\b/,
    /\b(?:end[ -]to[ -]end|step by step|under the hood|behind the scenes|in (?:this|the) (?:app|application|code ?base|project|repo))\b/,
    /^(?:please )?(?:explain|describe|trace|show me|tell me)\b/,
    /\b(?:works?|flow)(?=\s?(?:[?,.]|$|from\b|and\b))/,
    /\b(?:comes? in|gets?(?= \w+ed\b)|decided?s?|determined?s?|exactly|actually|somebody|someone|(?:them|it|him|her)sel(?:f|ves))\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** Whoever acts, as in "when an admin bans a link", is not what the question is about. */
const ACTOR =
  /(?<=\b(?:when|after|before|if|once|does|do|can|may) )(?:an?|the) (?:new )?(?:user|admin|customer|visitor|agent|person|system|app|application|code|server)(?= (?!(?:is|was|has|gets?|be)\b)\w)/i;

/** Code writes these as one word, and a search would drop their second half as a stop word. */
const PHRASAL_VERB = /\b(sign|log|check|set|look|opt|clean|back)(?:s|ed|ing|ged|ging|ting)?[ -](up|in|out|on)\b/gi;
const ONE_WORD = new Set(
  'signup signin signout login logon logout checkout setup lookup optin optout cleanup backup'.split(' '),
);

/** A capital that begins no question, or a quotation, is the sign of a message, which is found by its very words. */
const MESSAGE =
  /^(?!(?:How|Wh\w+|Is|Are|Does|Do|Can|May|Explain|Describe|Trace|Show|Tell|Walk|Take)\b)\p{Lu}[^?]*$|["“]/u;

export function topicOf(question: string): string {
  if (MESSAGE.test(question)) return question;
  const joined = question.replace(PHRASAL_VERB, (written, verb: string, particle: string) =>
    ONE_WORD.has((verb + particle).toLowerCase()) ? verb + particle : written,
  );
  const topic = joined.replace(ACTOR, '').replace(FRAMING, '');
  return termsOf(topic).length > 0 ? topic : joined;
}
