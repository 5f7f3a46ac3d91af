// Tells whether a function of the workspace may send a request, whatever its arguments are. Most cannot, and so need not
// be read again at each of their calls.
import type { Call, Callback } from '../../frameworks/wiring/constant';
import { callbacksOf, hasApiPath, isElement } from '../../frameworks/wiring/values';
import { foldValue } from '../resolution/constants';
import type { Context } from '../resolution/context';
import { FoldedCallback } from '../resolution/folded-values';
import type { PlatformRules } from './rulebook';

/** `depth` is how many further functions of the workspace may lie between this one and the client. */
export function maySend(context: Context, rules: PlatformRules, callback: Callback, depth: number): boolean {
  if (!(callback instanceof FoldedCallback)) return true;
  const { node } = callback;
  const isWayToClient = (call: Call): boolean => {
    if (isElement(call) || rules.methods.has(call.name) || rules.calls.some(({ rule }) => hasApiPath(call, rule.match)))
      return true;
    if (call.callee.kind === 'reference' && call.callee.isParameter) return true;
    return depth > 0 && callbacksOf(call.callee).some((each) => maySend(context, rules, each, depth - 1));
  };
  // The function is folded afresh, so that the answer does not depend on the call that first led to it.
  const compute = (): boolean => callbacksOf(foldValue(context, node)).some((each) => each.calls().some(isWayToClient));
  return context.project.memo(`may send ${depth} ${node.place} ${node.file.path}`, compute) ?? true;
}
