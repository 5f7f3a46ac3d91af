// Fills a number of bytes with the most valuable lines of some candidates, and turns them into pieces.
//
// This is a knapsack problem, solved by Lagrangian relaxation: bytes get a price, each candidate chooses the lines that
// are worth it, and the price is bisected until the whole fits. What room is left goes to the candidates in turn.
import { sumOf } from '../base/collections';
import { isDeepStrictEqual } from 'node:util';
import { jsonBytes, type CodePiece } from './answer';
import type { Candidate } from './candidates';
import type { LineChoice } from './line-choice';
import { holdsRange, lengthOf, type LineRange } from './source-file';

/** The lines that are shown of each candidate. One that is not shown has no entry. */
export type Packing = Map<Candidate, LineRange[]>;

/** The bounds of the price of a byte. At the lower one, all lines of any value are shown. */
const [LOWEST_PRICE, HIGHEST_PRICE] = [1e-5, 1];
const BISECTIONS = 14;
/** The shares of the price at which the candidates are offered what room is left. */
const DISCOUNTS = [0.9, 0.75, 0.5, 0.25, 0.05];
/** At a lower share only what is shown already may grow, or the last bytes would go to any trifle that fits. */
const LEAST_FOR_NEW = 0.5;

/** `choices` come best first. */
export function pack(choices: readonly LineChoice[], room: number): Packing {
  const fits = (packing: Packing): boolean => fewestBytesOf(packing) <= room && jsonBytes(piecesOf(packing)) <= room;
  const packingAt = (price: number): Packing =>
    new Map(choices.map((each) => [each.candidate, each.rangesAt(price)] as const).filter(([, own]) => own.length > 0));
  let [low, high] = [LOWEST_PRICE, HIGHEST_PRICE];
  let packing: Packing = new Map();
  for (let round = 0; round < BISECTIONS; round++) {
    const price = Math.sqrt(low * high);
    const tried = packingAt(price);
    if (fits(tried)) [high, packing] = [price, tried];
    else low = price;
  }
  for (const discount of DISCOUNTS) {
    for (const choice of choices) {
      if (discount < LEAST_FOR_NEW && !packing.has(choice.candidate)) continue;
      const ranges = choice.rangesAt(Math.max(LOWEST_PRICE, high * discount));
      const grown = ranges.length > 0 && new Map(packing).set(choice.candidate, ranges);
      if (grown && !isDeepStrictEqual(ranges, packing.get(choice.candidate)) && fits(grown)) packing = grown;
    }
  }
  return packing;
}

/** No line is in two pieces, though one candidate may lie in another. The pieces are in the order of `packing`. */
export function piecesOf(packing: Packing): CodePiece[] {
  const entries = [...packing].filter(([candidate]) => !isShownWithin(packing, candidate));
  const owners = new Map<string, Map<number, Candidate>>();
  // The innermost candidate gets a line that several have chosen, since it is written last.
  for (const [candidate, ranges] of entries.toSorted(([a], [b]) => lengthOf(b) - lengthOf(a))) {
    const inFile = owners.get(candidate.file) ?? new Map<number, Candidate>();
    owners.set(candidate.file, inFile);
    for (const line of ranges.flatMap(linesIn)) inFile.set(line, candidate);
  }
  return entries.flatMap(([candidate, ranges]) => {
    const inFile = owners.get(candidate.file)!;
    const { source } = candidate;
    const isWhole = linesIn(candidate).every((line) => inFile.has(line) || source.line(line).trim() === '');
    const own = ranges.flatMap(linesIn).filter((line) => inFile.get(line) === candidate);
    return runsOf(own)
      .filter((run) => source.textOf(run).trim() !== '')
      .map((run) => pieceOf(candidate, run, isWhole));
  });
}

/** Whether a longer candidate shows all of this one. */
export function isShownWithin(packing: Packing, inner: Candidate): boolean {
  return [...packing].some(
    ([outer, shown]) =>
      outer.file === inner.file && lengthOf(outer) > lengthOf(inner) && shown.some((range) => holdsRange(range, inner)),
  );
}

/** A quick lower bound. Candidates of one file may overlap, so only the largest of each file counts. */
function fewestBytesOf(packing: Packing): number {
  const byFile = new Map<string, number>();
  for (const [{ file, source }, ranges] of packing)
    byFile.set(file, Math.max(byFile.get(file) ?? 0, sumOf(ranges.map((range) => source.textOf(range).length))));
  return sumOf(byFile.values());
}

function pieceOf({ file, symbol, source, first, last }: Candidate, run: LineRange, isWhole: boolean): CodePiece {
  return {
    file,
    line_start: run.first,
    line_end: run.last,
    ...(symbol && { symbol: symbol.qualifiedName }),
    ...(!isWhole && { part_of: [first, last] }),
    text: source.textOf(run),
  };
}

function linesIn({ first, last }: LineRange): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function runsOf(lines: readonly number[]): LineRange[] {
  const runs: LineRange[] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.last === line - 1) run.last = line;
    else runs.push({ first: line, last: line });
  }
  return runs;
}
