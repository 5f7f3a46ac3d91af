// The taint interpreter's state: the values of a function's variables at one point in it.
import { CLEAN, allTaints, isCovered, isTainted, keyOf, mergeValues, type TaintValue } from './taint';

/** The state is undefined where code is unreachable. An unlisted variable has its top-level value, or else is clean. */
export type TaintState = Map<string, TaintValue> | undefined;

/**
 * A state has this variable after a call that is not meant to return. Such a branch is not merged back. Code that follows
 * the call is still run, since in some versions of a library the call only makes what is then thrown.
 */
export const EXITED = ' exited';

/**
 * Merges the states of two paths of control flow. It reuses `a` or `b`, so neither may be used afterwards. `outer` has
 * the values of the variables that a state does not list.
 */
export function mergeStates(a: TaintState, b: TaintState, outer: ReadonlyMap<string, TaintValue>): TaintState {
  if (!a || !b) return a ?? b;
  if (a.has(EXITED) !== b.has(EXITED)) return a.has(EXITED) ? b : a;
  for (const [variable, value] of a)
    if (!b.has(variable)) a.set(variable, mergeValues(value, outer.get(variable) ?? CLEAN));
  for (const [variable, value] of b)
    a.set(variable, mergeValues(a.get(variable) ?? outer.get(variable) ?? CLEAN, value));
  return a;
}

/** Whether any variable has a taint in `after` that it lacks in `before`. */
export function addsTaint(before: TaintState, after: TaintState): boolean {
  return [...(after ?? [])].some(([variable, value]) => !isCovered(value, before?.get(variable) ?? CLEAN));
}

/** Lists the tainted variables, each with the kinds for which it is safe, so that two states can be compared. */
export function taintedVariables(state: TaintState): string {
  const tainted = [...(state ?? [])].filter(([, value]) => isTainted(value));
  return tainted.map(([variable, value]) => `${variable}:${allTaints(value).map(keyOf).join()}`).join();
}
