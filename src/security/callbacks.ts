// Runs the functions that are passed to a library: the callback of a list's method, or the handler of a message.
import type { FlowCall, FlowName } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import type { CallSite, EvaluatedArgument } from './sinks';
import { CLEAN, isTainted, mergeAll, type TaintValue } from './taint';

/** A handler in another file is given this many arguments. */
const MAX_HANDLER_ARGUMENTS = 4;

/** Runs the functions among the arguments, with `item` as the first parameter, and returns their results. */
export function runCallbacks(interpreter: CallInterpreter, site: CallSite, item: TaintValue): TaintValue {
  const values = site.name.endsWith('.reduce') ? [CLEAN, item] : [item];
  // A top-level function is analysed by itself anyway, so it is only run here if it is passed tainted data.
  const callbacks = site.args.filter(({ value }) => isTainted(item) || (value.routine?.depth ?? 0) > 1);
  return mergeAll(callbacks.flatMap((each) => run(interpreter, site, each, values)));
}

/** If a framework calls the last argument with untrusted data, runs it with that and returns true. */
export function runHandlers(interpreter: CallInterpreter, call: FlowCall, site: CallSite): boolean {
  const handler = site.args.at(-1);
  if (!handler || site.matches.handlers.length === 0) return false;
  const unnamed: FlowName = { kind: 'name', name: '', variable: '', at: handler.at };
  const names =
    handler.value.routine?.parameters.map(({ name }) => name) ?? Array<FlowName>(MAX_HANDLER_ARGUMENTS).fill(unnamed);
  const values = interpreter.tracer.analysis.sources.argumentsOfCallback(interpreter.flowFile, call, names);
  return values !== undefined && run(interpreter, site, handler, values).length > 0;
}

/** Returns the results of what an argument may be: a function that is at hand, or one that it names in the workspace. */
function run(
  interpreter: CallInterpreter,
  site: CallSite,
  { term, value }: EvaluatedArgument,
  values: TaintValue[],
): TaintValue[] {
  if (value.routine) return [interpreter.enter(value.routine, values)];
  const { flowFile, tracer } = interpreter;
  if (term.kind !== 'name' && term.kind !== 'member') return [];
  const named = flowFile.functionsAt(term.at);
  const args = values.map((each) => ({ term, value: each, at: term.at }));
  return tracer.call(flowFile, { ...site, at: term.at, args, receiver: undefined }, named).map(({ result }) => result);
}
