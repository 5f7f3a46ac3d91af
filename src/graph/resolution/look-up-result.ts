// The result of looking a name up, and the ways to combine several results.
//
// A look-up is definite if it found a declaration, or a value such as a module. It is missing if the name is surely not
// there. Between the two are the doubtful results: the name may be in a place that cannot be seen, such as a base class
// that did not resolve, or in one outside the workspace. A search goes on past a doubtful result, and falls back on it
// if nothing definite follows.
import type { Semantics } from '../../languages/semantics';
import type { Node } from './code';
import { NO_ENV, OUTSIDE, UNKNOWN, type Env, type Value } from './values';

/** A name to look up, and the language of the code that asks. */
export interface MemberQuery {
  name: string;
  /** The kinds of name that match: a mask of `Flag.Value`, `Flag.Type` and `Flag.Method`. */
  space: number;
  from: Semantics;
}

export interface LookUpResult {
  /** A build tool imports the name, or an application registers it. */
  isAutoImported?: boolean;
  /** The declarations, which are usually bindings. Several are alternatives, unless `isMerged` is set. */
  members: readonly Member[];
  /** What else the name may stand for, with no declaration: something unknown, something outside, or a module. */
  otherValues: readonly Value[];
  /** The members are parts of one thing. */
  isMerged?: boolean;
  /** One of the members is meant, but which cannot be told. */
  isUncertain?: boolean;
  /** The name is surely not declared in the workspace, even if its value is unknown. */
  isOutside?: boolean;
  /** Set for a member that a framework's description gives. It lists the declarations that the member is made from. */
  origins?: readonly MemberOrigin[] | undefined;
}

/** A declaration from which a framework generates a member, as the field `status` is for `get_status_display`. */
export interface MemberOrigin {
  node: Node;
  /** The member's name is made from the declaration's, and so has to change with it. */
  givesName: boolean;
}

export interface Member {
  node: Node;
  /** What `self` and the type parameters of the member's class stand for. */
  env: Env;
  /** For a member that is read through a class: an instance of that class. */
  ownerClass?: Value | undefined;
  /** The functions that the member's value goes through in turn. See `Protocol.mapped`. */
  mappings?: readonly Value[];
}

/** A look-up's result after imports and other aliases have been followed to what they stand for. */
export interface Declarations {
  /** The declarations. None of them is an alias. */
  members: Member[];
  /** What else the name may stand for, with no declaration. */
  otherValues: Value[];
  /** The prototypes through which the members were reached. */
  prototypes?: Member[];
  /** The aliases that were followed, in that order. */
  aliases?: ReadonlySet<Node>;
  /** The name may also stand for a declaration that could not be found. */
  isUnknown: boolean;
  isUncertain: boolean;
}

export const MISSING: LookUpResult = { members: [], otherValues: [] };
export const FOUND_UNKNOWN: LookUpResult = { members: [], otherValues: [UNKNOWN] };

export function foundNode(node: Node): LookUpResult {
  return { members: [{ node, env: NO_ENV }], otherValues: [] };
}

export function foundValue(value: Value): LookUpResult {
  return { members: [], otherValues: [value] };
}

export function foundOutside(value: Value = OUTSIDE): LookUpResult {
  return { members: [], otherValues: [value], isOutside: true };
}

export function foundGenerated(value: Value, origins: readonly MemberOrigin[]): LookUpResult {
  return { members: [], otherValues: [value], isOutside: true, origins };
}

export function isMissing(found: LookUpResult): boolean {
  return found.members.length === 0 && found.otherValues.length === 0;
}

/** Whether a search can stop at this result, because it says more than that the name may be somewhere unseen. */
export function isDefinite(found: LookUpResult): boolean {
  return found.members.length > 0 || (!found.isOutside && found.otherValues.some(({ kind }) => kind !== 'unknown'));
}

/** The first definite result, or else the doubtful one that `doubtRankOf` ranks highest. */
export function firstOf<T>(places: Iterable<T>, lookUp: (place: T) => LookUpResult): LookUpResult {
  let doubt = MISSING;
  for (const place of places) {
    const found = lookUp(place);
    if (isDefinite(found)) return found;
    if (doubtRankOf(found) > doubtRankOf(doubt)) doubt = found;
  }
  return doubt;
}

/**
 * Ranks the doubtful results. An unknown place ranks highest, since it may be in the workspace. Next is an outside
 * value with a name or a description, and last an outside base class, which is only assumed to have the member.
 */
function doubtRankOf(doubt: LookUpResult): number {
  if (isMissing(doubt)) return 0;
  if (!doubt.isOutside) return 3;
  return doubt.origins || doubt.otherValues.some((value) => value.kind === 'outside' && value.name !== '') ? 2 : 1;
}

/** Combines the results for alternatives, such as those of a union, any of which may be meant. */
export function anyOf(alternatives: readonly LookUpResult[]): LookUpResult {
  const present = alternatives.filter((found) => !isMissing(found));
  if (present.length <= 1) return present[0] ?? MISSING;
  return {
    members: present.flatMap(({ members }) => members),
    otherValues: present.flatMap(({ otherValues }) => otherValues),
    isUncertain: present.some(({ isUncertain }) => isUncertain),
    isOutside: present.every(({ otherValues, isOutside }) => isOutside || otherValues.length === 0),
    origins: present.some(({ origins }) => origins) ? present.flatMap(({ origins = [] }) => origins) : undefined,
  };
}
