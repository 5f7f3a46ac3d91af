// Follows data into a function that is not called by a resolved name: one that a thread, a pool or a task queue runs,
// and the only method of its name, called on an object whose type is unknown.
import type { GraphSymbol } from '../graph/model';
import type { FlowCall, Term } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { calleeNameOf, receiverOf } from './callee';
import type { CallSite, EvaluatedArgument } from './sinks';
import { isTainted, mergeAll, scaleConfidence, type TaintValue } from './taint';

/** These run the function that they are given, with the arguments that follow it. */
const RUNS_ARGUMENT =
  /^(add_task|run_in_threadpool|to_thread|run_in_executor|submit|enqueue|partial|Thread|Process|spawn|start_background_task)$/;
/** These run their receiver, as Celery's tasks do. */
const RUNS_RECEIVER = /^(delay|apply_async|send|defer)$/;
/** A name of several words is seldom that of a library's method too. */
const DISTINCT_NAME = /[a-z][A-Z]|[a-z]_[a-z]/;
/** The factor on confidence for data that is followed into a method which is known only by its name. */
const NAME_CONFIDENCE = 0.85;

/** The result of the function that the call runs indirectly, or undefined if there is none. */
export function callIndirectly(interpreter: CallInterpreter, call: FlowCall, site: CallSite): TaintValue | undefined {
  if (!site.args.some(({ value }) => isTainted(value))) return undefined;
  const { flowFile, tracer } = interpreter;
  const name = calleeNameOf(call);
  const functionsAt = (term: Term | undefined): GraphSymbol[] =>
    term?.kind === 'name' || term?.kind === 'member' ? flowFile.functionsAt(term.at) : [];
  const run = (callees: GraphSymbol[], args: readonly EvaluatedArgument[]): TaintValue | undefined => {
    const outcomes = tracer.call(flowFile, { ...site, args, receiver: undefined }, callees);
    return outcomes.length > 0 ? mergeAll(outcomes.map(({ result }) => result)) : undefined;
  };
  const at = RUNS_ARGUMENT.test(name) ? site.args.findIndex(({ term }) => functionsAt(term).length > 0) : -1;
  if (at >= 0) return run(functionsAt(site.args[at]!.term), passedOn(site.args.slice(at + 1)));
  const task = RUNS_RECEIVER.test(name) ? functionsAt(receiverOf(call)) : [];
  if (task.length > 0) return run(task, passedOn(site.args));
  const isGuessable = DISTINCT_NAME.test(name) && receiverOf(call) && !site.matches.isCarrier;
  const lessSure = site.args.map((each) => ({ ...each, value: scaleConfidence(each.value, NAME_CONFIDENCE) }));
  return isGuessable ? run(flowFile.onlyMethodAt(call.at, name), lessSure) : undefined;
}

/** The arguments may be packed, as in `Thread(target=run, args=(name,))`. */
function passedOn(args: readonly EvaluatedArgument[]): EvaluatedArgument[] {
  return args.map((each) => (/^(kw)?args$/.test(each.key ?? '') ? { ...each, key: undefined, isSpread: true } : each));
}
