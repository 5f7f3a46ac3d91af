// Computes the fingerprint by which GitHub's code scanning follows an alert from commit to commit, its
// `primaryLocationLineHash`. GitHub defines it in src/fingerprints.ts of https://github.com/github/codeql-action.
//
// Spaces and tabs are dropped, each line end becomes one line feed, and U+FFFF marks the end of the file. A line's hash
// takes the 100 UTF-16 code units from its start, padded with zeros, as the digits of a number in base 37, modulo 2^64.
// After a colon follows the count of the lines so far that have this hash.
import { withPlainLineEnds } from '../base/line-ends';

const HASHED_UNITS = 100;
const BASE = 37n;
/** This many digits fit into a plain number, which saves most of the slow steps with `bigint`. */
const UNITS_AT_ONCE = 5;
const STEP = BASE ** BigInt(UNITS_AT_ONCE);
const END_OF_FILE = '\uFFFF';

/** The fingerprints of the first `count` lines. `text` must still have its BOM, since GitHub hashes that too. */
export function lineHashesOf(text: string, count = Infinity): string[] {
  const units = withPlainLineEnds(text).replace(/[ \t]/g, '') + END_OF_FILE;
  const hashes: string[] = [];
  const occurrences = new Map<string, number>();
  let start = 0;
  do {
    const hash = hashOfUnits(units.slice(start, start + HASHED_UNITS).padEnd(HASHED_UNITS, '\0'));
    occurrences.set(hash, (occurrences.get(hash) ?? 0) + 1);
    hashes.push(`${hash}:${occurrences.get(hash)}`);
    start = units.indexOf('\n', start) + 1;
  } while (start > 0 && hashes.length < count);
  return hashes;
}

function hashOfUnits(units: string): string {
  let hash = 0n;
  for (let start = 0; start < units.length; start += UNITS_AT_ONCE) {
    let digits = 0;
    for (let at = start; at < start + UNITS_AT_ONCE; at++) digits = digits * Number(BASE) + units.charCodeAt(at);
    hash = BigInt.asUintN(64, hash * STEP + BigInt(digits));
  }
  return hash.toString(16);
}
