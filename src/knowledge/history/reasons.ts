// Judges whether a commit's message says why a change was made, and whether that reason will matter to a later change.
// Most messages only say what was done, which the code shows better. The phrases are English.
import { anyPattern } from '../../base/patterns';
import { significantTerms } from '../similarity';

/** Matches the phrases that state a choice between alternatives. */
export const CHOICE =
  /\b(instead of|rather than|in favou?r of|switch(ed|es|ing)? (to|from|back)|migrat(e|ed|es|ing) (to|from)|replac(e|ed|es|ing) .{1,80} (with|by)|(drop|remove)(ped|d|s)? support|decided?|decision|cho(se|sen|ose)|adopt(ed|s)?|deprecate[ds]?(?! \w)|^deprecate|as deprecated|by default|deliberately|intentionally|on purpose)\b/i;
/** Matches the subjects that take something away or forbid it, which someone may later be tempted to undo. */
const RESTRICTION =
  /^(remove|drop|disable|disallow|forbid|require|reject|restrict|limit|pin|keep|stop|avoid|prevent|never|don't|do not)\b/i;
/** Matches what introduces a cause or a purpose. */
export const REASON =
  /\b(because|so that|in order to|to (avoid|prevent|keep|reduce|ensure|protect|comply)|otherwise|the reason|(this|which) (avoids|prevents|ensures|means)|since (?!\d|version|last|v\d|then)|due to|as (it|they|we)\b|unfortunately|the (problem|downside|trade-?off))/i;
/** These more often announce a feature than justify a choice, so they count only where one was made. */
const BENEFIT = /\b(to (allow|support)|(this|which) (allows|makes|lets))\b/i;
/** Matches what is at stake if the decision is undone. */
const STAKES = anyPattern([
  /\b(secur(e|ity)|insecure|attack\w*|vulnerab\w+|enumeration|leak\w*|spoof\w*|xss|csrf|ssrf|privacy|abuse|dangerous|unsafe)\b/i,
  /\b(deadlock\w*|race|data loss|corrupt\w*|crash\w*|hangs?|out of memory|orders? of magnitude|non-deterministic)\b/i,
  /\b((in)?compatib\w+|unmaintained|abandoned|no longer (maintained|supported)|licen[cs]e|the law|rfc ?\d+|spec(ification)?)\b/i,
  /\b((does|do|did)(n't| not) (work|support|allow|handle)|(not |un)supported|can(no|')t|breaks?|broke|buggy|workaround)\b/i,
  /\b(safari|firefox|android|ios|windows|mysql|sqlite|mariadb|prox(y|ies)|screen readers?)\b/i,
]);
/** Matches the reasons of a tidying, which binds nobody. */
const TIDINESS =
  /\b(readab\w+|clear(er|ness)|clarity|clean(er|up)|simpl(er|if\w+)|shorter|idiomatic|conventions?|(more|for) consisten\w+|typos?|error.prone|duplication|unused|unnecessary|superseded|useless|redundant|dead code|no need|allocations?|marginal\w*|slightly|a (bit|tad|little)|lint\w*|warnings?|failing tests?)\b/i;
/** Matches the subjects of upkeep and of releases, whose bodies list other commits. */
export const UPKEEP =
  /^((mark|release|prepare|bump|version)\b.{0,30}\d\.\d|v?\d+\.\d+|(bump|squashed|merge|polish|tidy|clean ?up|reformat|wip)\b|(update|upgrade)d? (the )?(dep|changelog|readme|\S+$|\S+ to (version )?v?\d))|\b(typos?|translations?|spelling|tweaks|lint(er|ing)?)\b/i;
/** Matches the subjects that announce something new. Their reason is mostly just what it is for. */
const FEATURE =
  /^([\w-]+: )?(add(s|ed|ing)?\b|introduc|implement|support|show|allow|improv|updat|upgrad|refactor|extract)/i;
/** Matches a paragraph that goes on to tell what was done. */
const NARRATION =
  /^(also,? )?(this (commit|patch|pr|change)\b|(add|use|replace|remove|move|rename|update|refactor|change|switch|introduce|migrate|make|fix|implement|extract|convert|see)(s|e?d|es)?\b)/i;

/** A reason in a body has at least this many words that matter and that the subject lacks. */
const FEWEST_NEW_TERMS = 2;
/** A choice that is explained has this many points, and so has a stated cause, unless it is that of a feature or a fix. */
const LEAST_POINTS = 3;

export interface Explanation {
  subject: string;
  /** The paragraphs of the body that are quoted. */
  paragraphs: string[];
  /** Whether the subject states a choice, or the change is marked as breaking. */
  isChoice: boolean;
  /** A fix's "instead of" and "because" mostly describe the fault, and not a choice. */
  isFix: boolean;
}

/** How much the message reads like a lasting decision, or 0 if it gives no reason that would matter later. */
export function weightOfReason(explanation: Explanation): number {
  const { subject, paragraphs, isChoice, isFix } = explanation;
  const body = paragraphs.join(' ');
  const whole = `${subject} ${body}`;
  if (UPKEEP.test(subject) || !givesReason(explanation)) return 0;
  const isFeature = FEATURE.test(subject);
  const hasStakes = STAKES.test(whole);
  const points =
    1 +
    (isChoice ? 2 : Number(!isFeature && CHOICE.test(body))) +
    (REASON.test(whole) ? 2 - Number(isFeature) : 0) +
    2 * Number(hasStakes) -
    3 * Number(isFix) -
    (TIDINESS.test(whole) ? (hasStakes ? 2 : 4) : 0);
  return points < LEAST_POINTS ? 0 : points + Math.min(1, body.length / 200);
}

export function statesChoice(subject: string): boolean {
  return CHOICE.test(subject) || RESTRICTION.test(subject);
}

function givesReason({ subject, paragraphs, isChoice }: Explanation): boolean {
  const statesReason = (text: string): boolean => REASON.test(text) || (isChoice && BENEFIT.test(text));
  const known = significantTerms(subject);
  const isNew = (text: string): boolean =>
    [...significantTerms(text.replace(/https?:\S+/g, ''))].filter((term) => !known.has(term)).length >=
    FEWEST_NEW_TERMS;
  // After a choice, "Floats lose cents" is a reason without any word that says so.
  const explains = (text: string): boolean => statesReason(text) || (isChoice && !NARRATION.test(text));
  return statesReason(subject) || paragraphs.some((text) => explains(text) && isNew(text));
}
