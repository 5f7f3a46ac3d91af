// Finds a file's indicators of bias: the functions that search would find by their text rather than their code, find
// wrongly, or not find at all. They are computed in the parse worker, and stored in the file's segment.
import { isDeclaredFunction } from '../../graph/symbol-kinds';
import type { Lines } from '../../syntax/lines';
import type { Span, SymbolFact } from '../../syntax/symbols';
import type { UnitTerms } from '../evidence/unit-terms';
import { Trust } from '../segment';
import { VAGUE } from '../vocabulary/english';
import { termsOf, wordsOf } from '../words';
import type { IndicatorType } from './indicator';
import { BIAS_LEVELS, percentOf, type EvidenceWeights, type BiasLevel } from './score';
import { hasBody, type TextAssessment } from './trust';

export type StoredType = Exclude<IndicatorType, 'stale_comment'>;

/** An indicator in its stored form. An `opaque_code` is reported only if the graph later shows that it is much used. */
export type StoredIndicator = [
  type: StoredType,
  severity: BiasLevel,
  symbol: number,
  lineStart: number,
  lineEnd: number,
  /** A share of the evidence in percent, or the false claim. */
  detail: number | string,
];

/** The share of a function's evidence, in percent, from which one source of text counts as relied on. */
const RELIED_ON = { docs: 50, comments: 35, names: 60 };
/**
 * The severity rises one level at this many percentage points above `RELIED_ON`, and one more if the code does not back
 * the text. Only such text can reach `high`.
 */
const SEVERITY_STEP = 20;
/** A function shorter than this is a getter or a forwarder, for which it is normal to be found by name alone. */
const FEWEST_LINES = 4;
/** Shorter words are abbreviations that nobody searches for. */
const SHORTEST_WORD = 3;

/** Words of one or two letters that every programmer reads at once. */
const KNOWN_SHORT_WORD = /^(id|db|ip|ui|io|os|fs|rw|tx|ms|px|md|js|ts|tz|ws|s3|qr|ai|pk|eq|ne|[gl][te]|[kmg]b)$/;
/** Words that are short or vague by a convention: of the language, of logic, of translation, of markup and of styles. */
const CONVENTIONAL_WORD =
  /^([thpelm]|cn|cx|tw|fn|el|tr|re|on|of|at|as|if|is|or|in|by|to|up|go|ok|no|me|it|values?|data|object|process|handler?|method)$/;

const vague = new Set(termsOf(VAGUE));

export interface AnalysedSymbol {
  position: number;
  symbol: SymbolFact;
  terms: UnitTerms;
  evidence: EvidenceWeights;
  assessment: TextAssessment;
}

export function indicatorsOf(
  { position, symbol, terms, evidence, assessment }: AnalysedSymbol,
  lines: Lines,
): StoredIndicator[] {
  if (!hasBody(terms.contents)) return [];
  const { comments } = terms.contents;
  const indicators: StoredIndicator[] = [];
  const nameSpan = { start: symbol.nameStart, end: symbol.nameStart + 1 };
  const note = (type: StoredType, severity: BiasLevel, { start, end }: Span, detail: StoredIndicator[5]): void =>
    void indicators.push([type, severity, position, lines.at(start), lines.at(end - 1), detail]);
  const noteShare = (type: StoredType, source: keyof typeof RELIED_ON, span: Span, isUnbacked = false): void => {
    const share = percentOf(evidence, source);
    const steps = Math.floor((share - RELIED_ON[source]) / SEVERITY_STEP) + Number(isUnbacked);
    if (steps >= 0) note(type, BIAS_LEVELS[Math.min(steps, isUnbacked ? 2 : 1)]!, span, share);
  };

  const { claim, trust } = assessment;
  if (claim?.by === 'name') note('misleading_text', 'high', nameSpan, `The name ${symbol.name} ${claim.text}.`);
  else if (claim && symbol.doc) {
    const severity = trust === Trust.Misleading ? 'high' : 'medium';
    note('misleading_text', severity, symbol.doc, `The docs of ${symbol.name} ${claim.text}.`);
  }
  if (isOpaque(symbol, terms)) note('opaque_code', 'medium', symbol, 0);
  if (symbol.doc) noteShare('docstring_dependency', 'docs', symbol.doc, trust !== Trust.Backed);
  if (comments[0])
    noteShare('comment_over_reliance', 'comments', { start: comments[0].start, end: comments.at(-1)!.end });
  const docLines =
    symbol.doc && symbol.doc.start > symbol.start ? lines.at(symbol.doc.end) - lines.at(symbol.doc.start) + 1 : 0;
  if (symbol.lineEnd - lines.at(symbol.nameStart) + 1 - docLines >= FEWEST_LINES) {
    noteShare('identifier_name_bias', 'names', nameSpan, evidence.body === 0);
  }
  return indicators;
}

/** Whether a function has no docs or comments, and a name of only short or vague words. */
function isOpaque(symbol: SymbolFact, { summary, details, comments }: UnitTerms): boolean {
  // A constructor has its class's name, and the language fixes names such as `__eq__` and `operator+`.
  if (symbol.kind === 'constructor' || /^__|\W/.test(symbol.name.replace(/^[#$]/, ''))) return false;
  if (summary.length + details.length + comments.length > 0) return false;
  const words = wordsOf(symbol.name);
  if (!isDeclaredFunction(symbol) || /^do$/i.test(symbol.name)) return false;
  if (words.every((word) => CONVENTIONAL_WORD.test(word))) return false;
  return words.every((word) => !KNOWN_SHORT_WORD.test(word) && !isTelling(word));
}

function isTelling(word: string): boolean {
  return word.replace(/\d+/, '').length >= SHORTEST_WORD && !termsOf(word).some((term) => vague.has(term));
}
