// What a condition tells of the types of its variables, for languages in which that narrows them.
import { union, type Expression } from '../syntax/expressions';

/** What a condition says of a variable or a dotted path, should it be true. */
export interface TypeTest {
  path: string;
  type: Expression;
  isNegated: boolean;
}

/** A longer condition is not searched for type tests. Doing so at each link of a chain would take quadratic time. */
export const MAX_CONDITION = 600;

/** What holds when both sides do, or when it is not known which does: then a path has one of the types that each gives. */
export function joinTests(left: readonly TypeTest[], right: readonly TypeTest[], bothHold: boolean): TypeTest[] {
  if (bothHold) return [...left, ...right];
  return left.flatMap((one) => {
    const other = right.find(({ path, isNegated }) => path === one.path && !isNegated && !one.isNegated);
    return other ? [{ ...one, type: union([one.type, other.type]) }] : [];
  });
}
