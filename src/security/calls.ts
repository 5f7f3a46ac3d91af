// Evaluates a call for the taint interpreter. A call may be a sink, a sanitiser, a function of the workspace, or an
// outside function (outside-calls.ts).
import type { SanitiserRule } from '../languages/security-rules';
import { RECEIVER, describeTerm, type FlowCall, type Term } from '../syntax/flow';
import { runCallbacks, runHandlers } from './callbacks';
import { calleeNameOf, receiverOf } from './callee';
import { checkedResult, isConverted, parsedResult, replacedResult } from './checking-calls';
import type { CallInterpreter } from './call-interpreter';
import { fillArguments } from './fills';
import type { FlowFile } from './flow-file';
import type { Refinement } from './guards';
import { callIndirectly } from './indirect-calls';
import { PUTS, UNKNOWN_CALL_CONFIDENCE, callOutside } from './outside-calls';
import { placesEqualTo } from './places';
import { checkCallForSecrets } from './secrets';
import type { EvaluatedArgument, CallSite } from './sinks';
import { EXITED } from './state';
import type { Outcome } from './summaries';
import {
  ALL_KINDS,
  ANY_KEY,
  bitsOf,
  CLEAN,
  concatenate,
  isTainted,
  mapTaints,
  mergeValues,
  scaleConfidence,
  UNKNOWN_TEXT,
  withBuilder,
  type TaintValue,
} from './taint';

/** Stands for the path of any of the application's routes. */
const ANY_ROUTE = '/route\0';

export function evaluateCall(interpreter: CallInterpreter, call: FlowCall): TaintValue {
  const { flowFile, tracer } = interpreter;
  const { callee } = call;
  const receiver = callee.kind === 'member' ? interpreter.evaluate(callee.object) : undefined;
  const named = callee.kind === 'member' ? interpreter.member(callee, receiver!) : interpreter.evaluate(callee);
  const target = (callee.kind === 'name' && interpreter.sourceValue(callee)) || named;
  const args = call.args.map((entry): EvaluatedArgument => ({
    ...entry,
    term: entry.value,
    value: interpreter.evaluate(entry.value),
  }));
  if (!interpreter.state) return CLEAN;

  const site: CallSite = { at: call.at, name: describeTerm(callee), matches: flowFile.rulesFor(call), args, receiver };
  checkCallForSecrets(tracer, flowFile, call, site);
  const isSink = tracer.check(flowFile, { ...site, run: (routine) => interpreter.enter(routine, []) });
  if (site.matches.isExit || tracer.alwaysThrows(flowFile, call)) interpreter.state?.set(EXITED, CLEAN);
  fillArguments(interpreter, call, site);
  if (site.matches.sanitisers.some(({ isAssignment }) => !isAssignment)) return sanitiserResult(site);
  if (runHandlers(interpreter, call, site) || isConverted(call)) return CLEAN;
  // A nested function shares our variables, and one that the graph does not resolve has no summary. Both run inline.
  if (target.routine && (target.routine.depth > 1 || flowFile.symbolsAt(call.at, 'calls').length === 0)) {
    return interpreter.enter(
      target.routine,
      args.map(({ value }) => value),
    );
  }
  const inWorkspace = site.matches.sources.length > 0 ? undefined : callWorkspace(interpreter, call, site);
  if (inWorkspace) {
    const fromCallbacks = runCallbacks(interpreter, site, CLEAN);
    return checkedResult(
      interpreter,
      call,
      isTainted(fromCallbacks) ? mergeValues(inWorkspace, fromCallbacks) : inWorkspace,
    );
  }
  const checked =
    parsedResult(interpreter, call, site) ??
    replacedResult(interpreter, call, site) ??
    (isSink ? undefined : callIndirectly(interpreter, call, site));
  if (checked) return checked;
  const result = withBuilder(checkedResult(interpreter, call, callOutside(interpreter, call, site, target)), () =>
    flowFile.place(call.at),
  );
  // A sink returns the content of a file or a table, not the tainted name that it was asked for.
  return isSink && !site.matches.isCarrier ? scaleConfidence(result, UNKNOWN_CALL_CONFIDENCE) : result;
}

export function sanitise(value: TaintValue, rules: readonly SanitiserRule[]): TaintValue {
  return mapTaints(value, (taint) => {
    const applying = rules.filter(({ after }) => after?.test(taint.textBefore) ?? true);
    const kinds = applying.reduce((bits, { clears }) => bits | (clears ? bitsOf(clears) : ALL_KINDS), 0);
    return { ...taint, clearedKinds: taint.clearedKinds | kinds };
  });
}

function sanitiserResult({ matches, args, receiver = CLEAN }: CallSite): TaintValue {
  const inputs = [...args.map(({ value }) => value), ...(isTainted(receiver) ? [receiver] : [])];
  const result = sanitise(concatenate(inputs), matches.sanitisers);
  return matches.sanitisers.some(({ givesRoute }) => givesRoute) ? { ...result, text: ANY_ROUTE } : result;
}

/** Applies the callee's effects and returns its result, or undefined if the workspace does not have its code. */
function callWorkspace(interpreter: CallInterpreter, call: FlowCall, site: CallSite): TaintValue | undefined {
  // In `super(...)` or `this(...)` the callee is the receiver itself.
  const isOnSelf = call.callee.kind === 'name' && call.callee.variable === RECEIVER;
  const owner = isOnSelf ? call.callee : receiverOf(call);
  const outcomes = interpreter.tracer.call(
    interpreter.flowFile,
    isOnSelf ? { ...site, receiver: interpreter.evaluate(call.callee) } : site,
  );
  const key = PUTS.has(calleeNameOf(call)) && site.args.length === 2 ? site.args[0]!.value.text : undefined;
  for (const { effects } of outcomes) {
    for (const [argument, value] of effects) {
      const place = argument?.term ?? startOfChain(interpreter.flowFile, call) ?? owner;
      if (place) interpreter.mutate(place, (old) => mergeValues(old, key === undefined ? value : underKey(value, key)));
    }
  }
  // Of several possible callees, one may check nothing.
  const proofs = outcomes.length === 1 ? outcomes[0]!.proofs : undefined;
  const proven = (outcome: Outcome): Refinement[] =>
    (proofs?.(outcome) ?? []).flatMap(([argument, constraint]) => {
      const passed = argument?.term ?? owner;
      return passed ? placesEqualTo(passed, interpreter.definitions).map((place) => ({ place, constraint })) : [];
    });
  interpreter.proofs.set(call, (outcome) => proven(`${outcome}`));
  interpreter.refine(proven('any'));
  return outcomes.length > 0 ? outcomes.map(({ result }) => result).reduce(mergeValues) : undefined;
}

/** A summary does not know the key that `set("name", value)` is given. This puts it in place of the unknown one. */
function underKey(value: TaintValue, key: string): TaintValue {
  const fields = [...(value.fields ?? [])].map(([name, part]): [string, TaintValue] =>
    name === ANY_KEY ? [key, part] : [name, underKey(part, key)],
  );
  return fields.length > 0 && !key.includes(UNKNOWN_TEXT) ? { ...value, fields: new Map(fields) } : value;
}

/** Returns the `query` of `query.where(a).orderBy(b)`. A method between two of one class is taken to return its receiver. */
function startOfChain(flowFile: FlowFile, call: FlowCall): Term | undefined {
  const classAt = (at: number): string | undefined =>
    flowFile
      .symbolsAt(at, 'calls')
      .find(({ kind }) => kind === 'method')
      ?.qualifiedName.replace(/[^.]*$/, '');
  let place = receiverOf(call);
  while (place?.kind === 'call' && classAt(call.at) && classAt(place.at) === classAt(call.at))
    place = receiverOf(place);
  return place;
}
