// Reads a commit's message for what was decided, and why.
import { mayHoldSecret, withoutSecretSentences } from '../../credentials/redaction';
import { truncateAtWord } from '../text-search';
import { CHOICE, REASON, statesChoice, weightOfReason } from './reasons';

/** In characters, as is the next. */
const LONGEST_TITLE = 120;
const LONGEST_REASON = 600;
/** A shorter paragraph that gives no reason is a remark, such as `add tests`, unless it follows a choice. */
const FEWEST_WORDS = 8;
/** Only the start of a message is read. What comes later is mostly pasted output. */
const READ_CHARACTERS = 5000;

/** Matches the `type(scope)!: ` with which Conventional Commits begins a subject. */
const CONVENTIONAL = /^([a-z]+)(?:\(([^()]{1,60})\))?(!)?: +/;
/** Matches the lines of metadata in a message, such as `Signed-off-by:` and `Closes #12`. */
const TRAILER =
  /^([\w-]+-by|change-id|closes?|fix(es)?|resolves?|refs?|see):? +(\S*#\d+|gh-\d+|https?:\S+|.*<\S+@\S+>|I[\da-f]{40})\.?$|^(closes|fixes|resolves)( +(#\d+,?|and)){2,9}\.?$|^-{5,}$|^\(cherry picked from|^this reverts commit/i;
const BREAKING = /^BREAKING[ -]CHANGE/m;
const FIX = /^(fix|bug ?fix|hot ?fix)(e[sd])?\b/i;
const LIST_ITEM = /^[*-] +/;
const MAINTENANCE_TYPE = /^(docs?|tests?|style|ci|deps(-dev)?|release)$/;

export interface ParsedMessage {
  /** The subject without its type and its pull request's number. Empty if it may hold a credential. */
  title: string;
  /** The paragraphs of the body that say most about why. */
  reason: string;
  /** How strongly the message reads like a decision, or 0 if it does not at all. */
  weight: number;
  /** Set for a revert. It holds the id and the subject of the reverted commit, as far as the message gives them. */
  reverts?: { id?: string; subject?: string };
}

export function subjectOf(message: string): string {
  return message.trimStart().split('\n', 1)[0]!.trim();
}

export function readMessage(message: string): ParsedMessage {
  const [first = '', ...body] = paragraphsOf(message.slice(0, READ_CHARACTERS));
  // A squashed merge has the subject of what it merged further down.
  const subject = /^merge (commit|pull request|branch)\b/i.test(first)
    ? (body.shift()?.replace(LIST_ITEM, '') ?? first)
    : first;
  const [, type = '', scope, bang] = CONVENTIONAL.exec(subject) ?? [];
  const bare = withoutDecoration(subject);
  if (mayHoldSecret(subject.replace(/^\w+: /, '')))
    return { title: '', reason: '', weight: 0, reverts: revertedBy(subject, message) };
  const isChoice = statesChoice(bare) || bang !== undefined || BREAKING.test(message);
  // A squashed commit with one part repeats its subject in its body.
  const rest = body.filter((each) => withoutDecoration(each.replace(LIST_ITEM, '')) !== bare);
  const paragraphs = bestReasons(explanationsIn(rest, isChoice).map(withoutSecretSentences).filter(Boolean));
  const isUpkeep = [type, scope ?? ''].some((each) => MAINTENANCE_TYPE.test(each));
  return {
    title: truncateAtWord(scope ? `${scope}: ${bare}` : bare, LONGEST_TITLE),
    reason: paragraphs.join('\n\n'),
    weight: isUpkeep ? 0 : weightOfReason({ subject: bare, paragraphs, isChoice, isFix: FIX.test(subject) }),
    reverts: revertedBy(subject, message),
  };
}

function revertedBy(subject: string, message: string): ParsedMessage['reverts'] {
  if (!/^(\w+(\(.*?\))?: +)?revert(ed|s)?\b/i.test(subject)) return undefined;
  const id = /\breverts commit ([\da-f]{7,64})\b/i.exec(message)?.[1];
  return { id, subject: /"(.+)"/.exec(subject)?.[1]?.trim() };
}

/** Splits a message into paragraphs, without trailers and code blocks. Each list item is a paragraph of its own. */
function paragraphsOf(message: string): string[] {
  const [subject = '', ...lines] = message.trim().split(/\r\n?|\n/);
  const body = lines
    .filter((line) => !TRAILER.test(line.trim()))
    .join('\n')
    .replace(/```[^]*?(```|$)/g, '');
  return [subject, ...body.split(/\n\s*\n|\n(?= {0,3}[*-] )/)]
    .map((each) => each.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

/**
 * Picks the paragraphs that explain the commit. Lists, and the lines that lead into one, are mostly details. A squashed
 * commit lists the subjects of its parts with stars, and one part may have undone another, so from such a message only
 * whole sentences that give a reason are kept.
 */
function explanationsIn(body: string[], isChoice: boolean): string[] {
  const isSquashed = body.filter((each) => each.startsWith('* ')).length > 1;
  return body.flatMap((paragraph) => {
    if (CONVENTIONAL.test(paragraph.replace(LIST_ITEM, '')) || paragraph.endsWith(':')) return [];
    const givesReason = REASON.test(paragraph) || CHOICE.test(paragraph) || BREAKING.test(paragraph);
    if (isSquashed) return givesReason && !LIST_ITEM.test(paragraph) && paragraph.endsWith('.') ? paragraph : [];
    const isProse = !LIST_ITEM.test(paragraph) && (isChoice || paragraph.split(' ').length >= FEWEST_WORDS);
    return givesReason || isProse ? paragraph.replace(LIST_ITEM, '') : [];
  });
}

function withoutDecoration(subject: string): string {
  return subject
    .replace(CONVENTIONAL, '')
    .replace(/\.(?= \(#\d)/, '')
    .replace(/( *\(#\d+\))+$|[.:]$/, '')
    .trim();
}

/** Picks the paragraphs that best give a reason, up to the length limit and in their original order. */
function bestReasons(paragraphs: string[]): string[] {
  const reasonScore = (text: string): number =>
    Number(REASON.test(text) || BREAKING.test(text)) * 2 + Number(CHOICE.test(text));
  const chosen = new Set<string>();
  let length = 0;
  for (const paragraph of paragraphs.toSorted((a, b) => reasonScore(b) - reasonScore(a))) {
    if (chosen.size > 0 && length + paragraph.length > LONGEST_REASON) break;
    chosen.add(paragraph);
    length += paragraph.length;
  }
  return [...new Set(paragraphs)]
    .filter((each) => chosen.has(each))
    .map((each) => truncateAtWord(each, LONGEST_REASON));
}
