// A file's profile is all that the findings need from its text. It is computed once, when the file is parsed, and is
// stored with the file as one array of integers, so that looking for findings parses nothing.
import { numbersIn, toBlob } from '../../graph/store/blobs';
import type { Complexity } from '../complexity';

/** The name under which the graph stores a file's profile. */
export const PROFILE = 'findings';

/** What the syntax tree says about a symbol, as bits. */
export const SymbolFlag = {
  /** A named function that is passed as an argument or stored at the place where it is written. */
  PassedAsValue: 1,
  /** A variable whose value is computed by a call, which may matter even if nobody reads it. */
  RunsCode: 2,
  /** Not a flag but a unit: the bits from here up count the symbol's bases that may call its methods. */
  OneBase: 4,
} as const;

/** The measurements of a routine: a named function, or a callback that is measured by itself. */
export interface RoutineProfile extends Complexity {
  /** The index of the routine's symbol. For a callback it is the index of the enclosing symbol, or -1. */
  symbol: number;
  /** 1 or 0. */
  isNamed: number;
  lineStart: number;
  lineEnd: number;
  /** The body's range among the file's chunks. The end is exclusive. */
  firstChunk: number;
  endChunk: number;
  tokens: number;
  /** The number of calls, operators and branches. A routine with few only stores or forwards values. */
  operations: number;
  /** The two hashes of the body that `TokenStream.fingerprints` describes. */
  exact: number;
  shape: number;
  /** The routine's range in the profile's `ownMembers`. */
  firstMember: number;
  endMember: number;
}

const ROUTINE_FIELDS = [
  ...['symbol', 'isNamed', 'lineStart', 'lineEnd', 'cyclomatic', 'cognitive', 'firstChunk', 'endChunk'],
  ...['tokens', 'operations', 'exact', 'shape', 'firstMember', 'endMember'],
] as (keyof RoutineProfile)[];
const LISTS = [
  'chunkHashes',
  'chunkTexts',
  'chunkPlaces',
  'symbolFlags',
  'mentions',
  'ownMembers',
  'ignores',
  'unknownFamilies',
] as const;

/**
 * An entry of `chunkPlaces` has the chunk's size in tokens in this many low bits, then a bit that is set if it starts a
 * statement, and its line above that. A chunk of size 0 is a separator between unrelated stretches of code.
 */
const SIZE_BITS = 6;

/**
 * `chunkHashes`, `chunkTexts` and `chunkPlaces` have an entry for each chunk, which is a statement or a part of a long
 * one (tokens.ts). `symbolFlags` has one for each symbol. mentions.ts describes `mentions` and `ownMembers`, and
 * ignores.ts `ignores` and `unknownFamilies`.
 */
export type Profile<List = Int32Array> = Record<(typeof LISTS)[number], List> & { routines: RoutineProfile[] };

/** Concatenates the profile's lists, each preceded by its length. */
export function packProfile(profile: Profile<number[]>): Uint8Array {
  const routines = profile.routines.flatMap((routine) => ROUTINE_FIELDS.map((field) => routine[field]));
  const lists = [routines, ...LISTS.map((name) => profile[name])];
  const numbers = new Int32Array(lists.reduce((sum, list) => sum + 1 + list.length, 0));
  let position = 0;
  for (const list of lists) {
    numbers[position] = list.length;
    numbers.set(list, position + 1);
    position += 1 + list.length;
  }
  return toBlob(numbers);
}

/** Returns an empty profile if there are no bytes. */
export function unpackProfile(bytes: Uint8Array = new Uint8Array()): Profile {
  const numbers = numbersIn(bytes);
  let position = 0;
  function next(): Int32Array {
    const start = position + 1;
    position = start + (numbers[position] ?? 0);
    return numbers.subarray(start, position);
  }
  const rows = next();
  const routines: RoutineProfile[] = [];
  for (let row = 0; row < rows.length; row += ROUTINE_FIELDS.length) {
    const routine = {} as RoutineProfile;
    ROUTINE_FIELDS.forEach((field, column) => (routine[field] = rows[row + column]!));
    routines.push(routine);
  }
  return { routines, ...Object.fromEntries(LISTS.map((name) => [name, next()])) } as Profile;
}

export function chunkPlace(line: number, size: number, isStatement: boolean): number {
  return (((line << 1) | Number(isStatement)) << SIZE_BITS) | size;
}

export function startsStatement({ chunkPlaces }: Profile, chunk: number): boolean {
  return (chunkPlaces[chunk]! & (1 << SIZE_BITS)) !== 0;
}

export function chunkSize({ chunkPlaces }: Profile, chunk: number): number {
  return chunkPlaces[chunk]! & ((1 << SIZE_BITS) - 1);
}

export function chunkLine({ chunkPlaces }: Profile, chunk: number): number {
  return chunkPlaces[chunk]! >>> (SIZE_BITS + 1);
}
