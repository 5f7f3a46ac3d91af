// Reduces a question in English to the words that code may have.
import { termsOf } from '../search/words';

/** The phrases that make a sentence a question about a flow, whatever its subject is. */
const FRAMING = new RegExp(
  [
    /\bwhat (?:happens|goes on)\b/,
    /(?<=\b(?:when|after|before|if|once|does|do|can|may) )(?:an?|the) (?:new )?(?:user|person|system|app|application|code|server)(?= (?!is|was|has|gets|be\b)\w)/,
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

/** Code writes these as one word, and a search would drop their second half as a stop word. */
const PHRASAL_VERB = /\b(sign|log|check|set|look|opt|clean|back)(?:s|ed|ing|ged|ging|ting)?[ -](up|in|out|on)\b/gi;
const ONE_WORD = new Set(
  'signup signin signout login logon logout checkout setup lookup optin optout cleanup backup'.split(' '),
);

export function topicOf(question: string): string {
  const joined = question.replace(PHRASAL_VERB, (written, verb: string, particle: string) =>
    ONE_WORD.has((verb + particle).toLowerCase()) ? verb + particle : written,
  );
  const topic = joined.replace(FRAMING, '');
  // One word that is left is too little to go by, so the others come after it, where they count less.
  return termsOf(topic).length > 1 ? topic : `${topic} ${joined.match(/\buser\b/i)?.[0] ?? ''}`.trim() || joined;
}
