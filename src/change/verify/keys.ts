// Judges whether a literal, a JSX element or the call of a generated constructor still fits its expected type.
import { counted } from '../../base/plural';
import type { ExpectedKeys } from '../../graph/resolution/declared-types';
import type { LiteralSite } from '../../graph/resolution/literals';
import type { ReferenceFault } from './file-change';

interface LiteralProblem extends ReferenceFault {
  /** The id is the same for the same problem, wherever the literal stands. */
  id: string;
  /** The literal has a key that the type lacks. */
  isSurplus?: boolean;
}

/** What is wrong with a literal, whether or not it was wrong before. Of a union, the closest alternative counts. */
export function problemsOf(literal: LiteralSite): LiteralProblem[] {
  const { expectedKeys } = literal;
  if (!expectedKeys) return [];
  const lacking = expectedKeys.map((each) => missingValuesOf(literal, each));
  const nearest = lacking.toSorted((a, b) => a.length - b.length)[0]!;
  const isChecked =
    !literal.mayHaveOthers && expectedKeys.every((each) => each.otherKeys === 'rejected' && !each.isPattern);
  const others = isChecked ? otherKeys(literal) : [];
  return [
    ...others.map((key) => ({ ...problem(literal, expectedKeys[0]!, `has no ${key}`), isSurplus: true })),
    ...nearest,
  ];
}

/** `oldProblems` has the ids of the problems that the changed files had, since code can move between them. */
export function faultOfLiteral(
  literal: LiteralSite,
  was: LiteralSite | undefined,
  oldProblems: ReadonlySet<string>,
  isEnforced: () => boolean,
): ReferenceFault | undefined {
  const known = was ? new Set(problemsOf(was).map(({ id }) => id)) : oldProblems;
  const fresh = problemsOf(literal).filter(({ id }) => !known.has(id));
  if (fresh.length > 0 && isEnforced()) return fresh[0];
  // Where no compiler enforces the types, a surplus key does no harm, and a type may ask for more than is needed.
  const lack = fresh.find(({ isSurplus }) => !isSurplus);
  if (lack) return { ...lack, isSure: was?.expectedKeys !== undefined };
  return was && faultOfLostKey(literal, was);
}

function missingValuesOf(literal: LiteralSite, expectedKeys: ExpectedKeys): LiteralProblem[] {
  const { count, keys } = literal;
  const { positions } = expectedKeys;
  if (positions && count > positions.length) {
    const taken = counted(positions.length, literal.kind === 'function' ? 'argument' : 'value');
    const text =
      literal.kind === 'function'
        ? `is declared to take ${taken}, and needs ${count}`
        : `takes ${taken}, and is given ${count}`;
    return [problem(literal, expectedKeys, text)];
  }
  if (literal.isPartlyKnown || expectedKeys.isPattern || (count > 0 && !positions)) return [];
  const filled = new Set([...keys.keys(), ...(positions ?? []).slice(0, count)]);
  const missing = [...expectedKeys.keys].filter(([key, isRequired]) => isRequired && !filled.has(key));
  return missing.map(([key]) => problem(literal, expectedKeys, `is given nothing for ${key}`));
}

/** The literal's keys that none of its expected types has. */
function otherKeys({ keys, expectedKeys = [] }: LiteralSite): string[] {
  return [...keys].flatMap(([key, isOwn]) => (isOwn && !expectedKeys.some((each) => each.keys.has(key)) ? key : []));
}

/** Reports a key that the type had and has lost, where no compiler or constructor is known to reject it. */
function faultOfLostKey(literal: LiteralSite, was: LiteralSite): ReferenceFault | undefined {
  const [expectedKeys] = literal.expectedKeys ?? [];
  const had = (key: string): boolean => was.expectedKeys?.some((each) => each.keys.has(key)) ?? false;
  const lost = otherKeys(literal).find(had);
  if (!expectedKeys || lost === undefined) return undefined;
  const reason = `${subjectOf(literal, expectedKeys)} no longer takes ${lost}.`;
  if (!expectedKeys.isPattern && !literal.mayHaveOthers)
    return { reason, isSure: expectedKeys.otherKeys === 'ignored' };
  // An attribute that is no prop falls through to an element, or is dropped.
  if (literal.kind === 'tag') return { reason, isSure: false };
  // A key that is no longer read does no harm, unless it was renamed, which a new key in the type suggests.
  const gained = [...expectedKeys.keys].filter(([key]) => !had(key) && !literal.keys.has(key));
  if (gained.length === 0) return undefined;
  const isNeeded = gained.some(([, isRequired]) => isRequired) && !literal.isPartlyKnown;
  return { reason, isSure: isNeeded && expectedKeys.otherKeys === 'rejected' };
}

function problem(literal: LiteralSite, expectedKeys: ExpectedKeys, text: string): LiteralProblem {
  return { id: text, reason: `${subjectOf(literal, expectedKeys)} ${text}.`, isSure: true };
}

function subjectOf({ name }: LiteralSite, { type }: ExpectedKeys): string {
  return type || name || 'The type';
}
