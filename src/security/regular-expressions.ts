// Works out the kinds of sink for which a text is safe, from a regular expression that it matches or lacks.
//
// A repository's expression is never run as a whole. Each of its character classes is tried on single characters.
import type { FlowKind } from '../base/finding-terms';
import { ALL_KINDS, FACTS, NEEDS_OBJECT, bitsOf } from './taint';

/** An injection of each kind needs one of these characters. */
const NEEDED: [kinds: FlowKind[], characters: string][] = [
  [['sql'], `'"(; `],
  [['xpath', 'nosql_text'], `'"(;`],
  [['command'], ';|&$`<>"\'('],
  [['code', 'template'], '({"\'`'],
  [['xss'], '<"'],
  [['ldap'], '*('],
];
/** An escape, a class, the start of a group, or one other character. */
const TOKEN = /\\[pP]\{\w{1,20}\}|\\[^]|\[\^?(?:\\[^]|[^\]\\]){0,400}\]|\(\?(?:P?<\w{1,40}>|<?[=!]|\w{0,5}:?)|[^]/g;
const CLASS = /^(\[|\.$|\\[wWsSdDpP])/;
const OPERATOR = /^([(){}*+?|^$]|\\[AZzb]$)/;
/** The start of a pattern for a path on the same site, or for an address whose host is written out. */
const FIXED_START =
  /^\\?\/(\w|\\w|\(\?!\\?\/|\(\?!\[[^\]]*\/|\[\^[^\]]*\/|\[[\w-]+\])|^https?\??:\\?\/\\?\/(\w|\\?[.-])+\\?\//;
const MAX_LENGTH = 1000;
const DESTINATIONS = bitsOf(['request', 'redirect']);

export type Anchoring = 'none' | 'start' | 'whole';

/** For a text that matches. `anchoring` is what the matching function adds, as Python's `match` adds the start. */
export function kindsSafeIfMatching(written: string, anchoring: Anchoring): number {
  const source = sourceOf(written);
  const branches = branchesOf(source.match(TOKEN) ?? []);
  if (source.length > MAX_LENGTH) return 0;
  return branches.reduce((bits, tokens) => {
    const hasStart = anchoring !== 'none' || /^(\^|\\A)$/.test(tokens[0] ?? '');
    const hasEnd = anchoring === 'whole' || /^(\$|\\[Zz])$/.test(tokens.at(-1) ?? '');
    const isFixed = hasStart && FIXED_START.test(tokens.join('').replace(/^(\^|\\A)/, ''));
    return bits & (NEEDS_OBJECT | (isFixed ? DESTINATIONS : 0) | (hasStart && hasEnd ? kindsSafeWith(tokens) : 0));
  }, ALL_KINDS);
}

/** For a text in which the expression occurs nowhere, because a test has failed or each match was replaced. */
export function kindsSafeWithout(written: string): number {
  const source = sourceOf(written);
  const branches = branchesOf(source.length > MAX_LENGTH ? [] : (source.match(TOKEN) ?? []));
  const single = branches.flatMap(([first, repeat = '+', ...rest]) =>
    first && /^[+*]$/.test(repeat) && rest.length === 0 ? first : [],
  );
  const has = (character: string): boolean => !single.some((token) => fits(token, character));
  return kindsSafeFor(has, has('.'));
}

/** For a text in which every occurrence of a plain string has been replaced. */
export function kindsSafeWithoutText(text: string): number {
  return kindsEscapedBy((character) => character !== text);
}

export function isRegexLiteral(text: string): boolean {
  return /^\/.+\/[a-z]*$/s.test(text);
}

/** What follows from the lack of the one character that opens a tag, ends a string or separates folders. */
function kindsEscapedBy(has: (character: string) => boolean): number {
  const gains = { '<': FACTS.noTag, '"': FACTS.noHtmlQuote, "'": FACTS.noSqlQuote, '/': bitsOf(['path']) };
  return Object.entries(gains).reduce((bits, [character, gain]) => bits | (has(character) ? 0 : gain), 0);
}

function kindsSafeWith(tokens: string[]): number {
  const matching = tokens.filter((token) => CLASS.test(token) || !OPERATOR.test(token));
  const hasFreeDots = matching.some((token) => CLASS.test(token) && fits(token, '.'));
  return kindsSafeFor((character) => matching.some((token) => fits(token, character)), hasFreeDots);
}

/** `hasFreeDots` says whether dots may stand anywhere, as they must for `..` or for the name of another host. */
function kindsSafeFor(has: (character: string) => boolean, hasFreeDots: boolean): number {
  const kinds = NEEDED.flatMap(([each, characters]) => ([...characters].some(has) ? [] : each));
  if (!hasFreeDots) kinds.push('request');
  if (!hasFreeDots || !has('/')) kinds.push('path', 'redirect');
  if (!has('(') && !has('/') && !has('!')) kinds.push('deserialisation');
  return bitsOf(kinds) | kindsEscapedBy(has);
}

function fits(token: string, character: string): boolean {
  if (!CLASS.test(token)) return token.at(-1) === character;
  // Unicode's classes of letters and digits have no punctuation, like `\w`.
  const simplified = token.replace(/\\p\{(L|N|Al)\w*\}/g, '\\w');
  if (/\\[pP]\{/.test(simplified)) return true;
  try {
    return new RegExp(simplified).test(character);
  } catch {
    // Another language's notation may match anything.
    return true;
  }
}

/** The alternatives at the top of an expression, each of which has anchors of its own. */
function branchesOf(tokens: string[]): string[][] {
  const branches: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += token.startsWith('(') ? 1 : token === ')' ? -1 : 0;
    if (token === '|' && depth === 0) branches.push([]);
    else branches.at(-1)!.push(token);
  }
  return branches;
}

/** Takes off a literal's slashes and flags, or else the doubling of backslashes in a string. */
function sourceOf(written: string): string {
  if (isRegexLiteral(written)) return written.slice(1, written.lastIndexOf('/'));
  return written.replace(/^\(\?[a-z]+\)/, '').replace(/\\\\/g, '\\');
}
