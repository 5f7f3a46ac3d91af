// Orders versions by the rules of each ecosystem.
import * as pep440 from '@renovatebot/pep440';
import coerce from 'semver/functions/coerce';
import parseSemver from 'semver/functions/parse';
import { compareText } from '../../base/compare-text';
import type { Ecosystem } from './entry';

/** Negative if `a` is the earlier. NaN if either is not a version, so that no comparison with it holds. */
export type VersionOrder = (a: string, b: string) => number;

export const VERSION_ORDERS: Record<Ecosystem, VersionOrder> = {
  npm: compareSemantic,
  Go: compareSemantic,
  'crates.io': compareSemantic,
  NuGet: compareNuGet,
  Packagist: compareComposer,
  RubyGems: compareGems,
  PyPI: (a, b) => (pep440.valid(a) && pep440.valid(b) ? pep440.compare(a, b) : NaN),
  Maven: compareMaven,
};

/** Maven's qualifiers, in order. '' is a plain release, and any word that is not listed comes after all of these. */
const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const SYNONYMS = new Map(
  Object.entries({ a: 'alpha', b: 'beta', m: 'milestone', cr: 'rc', ga: '', final: '', release: '' }),
);

/** Composer's stabilities, in order. '' is a plain release. */
const STABILITIES = [['dev'], ['alpha', 'a'], ['beta', 'b'], ['rc'], ['', 'stable'], ['patch', 'pl', 'p']];

type VersionPart = number | string;

function compareSemantic(a: string, b: string): number {
  const [one, other] = [a, b].map((each) => parseSemver(each, { loose: true }) ?? coerce(each));
  return one && other ? one.compare(other) : NaN;
}

/** NuGet has semantic versions with up to four numbers, and ignores the case of their labels. */
function compareNuGet(a: string, b: string): number {
  const [one, other] = [a, b].map((each) => /^(\d+(?:\.\d+)*)(-[^+]*)?/.exec(each.toLowerCase()));
  if (!one || !other) return NaN;
  return compareNumbers(one[1]!, other[1]!) || compareSemantic(`0.0.0${one[2] ?? ''}`, `0.0.0${other[2] ?? ''}`);
}

function compareComposer(a: string, b: string): number {
  const [one, other] = [a, b].map((each) => /^v?(\d+(?:\.\d+)*)[._-]?([a-z]*)[.-]?([\d.]*)/.exec(each.toLowerCase()));
  if (!one || !other) return NaN;
  const rank = (word: string): number => STABILITIES.findIndex((spellings) => spellings.includes(word));
  return compareNumbers(one[1]!, other[1]!) || rank(one[2]!) - rank(other[2]!) || compareNumbers(one[3]!, other[3]!);
}

/** In RubyGems any word makes a pre-release, so words come before numbers. A hyphen stands for `.pre.`. */
function compareGems(a: string, b: string): number {
  if (![a, b].every((each) => /^\d/.test(each))) return NaN;
  const [one, other] = [a, b].map((each) => partsOf(each.replaceAll('-', '.pre.')));
  return compareLists(one!, other!, (first = 0, second = 0) => {
    if (typeof first === 'number') return typeof second === 'number' ? first - second : 1;
    return typeof second === 'number' ? -1 : compareText(first, second);
  });
}

/** Follows "Version Order Specification" in Maven's POM Reference, except that a hyphen is treated like a dot. */
function compareMaven(a: string, b: string): number {
  return compareLists(partsOf(a.toLowerCase(), SYNONYMS), partsOf(b.toLowerCase(), SYNONYMS), compareMavenParts);
}

function compareNumbers(a: string, b: string): number {
  return compareLists(a.split('.'), b.split('.'), (one = '', other = '') => Number(one) - Number(other));
}

function compareLists<Part>(one: Part[], other: Part[], compare: (a?: Part, b?: Part) => number): number {
  for (let index = 0; index < Math.max(one.length, other.length); index++) {
    const order = compare(one[index], other[index]);
    if (order !== 0) return order;
  }
  return 0;
}

/** Zeros at the end or before a qualifier are dropped, so `2.0.0-rc1` equals `2-rc1`. */
function partsOf(version: string, synonyms?: Map<string, string>): VersionPart[] {
  const parts: VersionPart[] = [];
  for (const [token] of version.matchAll(/\d+|[a-z]+/gi)) {
    const part = /\d/.test(token) ? Number(token) : (synonyms?.get(token) ?? token);
    while (typeof part === 'string' && parts.at(-1) === 0) parts.pop();
    parts.push(part);
  }
  while (parts.at(-1) === 0) parts.pop();
  return parts;
}

/** A missing part counts as 0 against a number, and as a plain release against a word. Numbers come after words. */
function compareMavenParts(given?: VersionPart, otherGiven?: VersionPart): number {
  const a = given ?? (typeof otherGiven === 'number' ? 0 : '');
  const b = otherGiven ?? (typeof given === 'number' ? 0 : '');
  if (typeof a === 'number') return typeof b === 'number' ? a - b : 1;
  if (typeof b === 'number') return -1;
  const rank = (word: string): number => (QUALIFIERS.includes(word) ? QUALIFIERS.indexOf(word) : QUALIFIERS.length);
  return rank(a) - rank(b) || compareText(a, b);
}
