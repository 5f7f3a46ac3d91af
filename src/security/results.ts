// Makes sites of a function's `return`, for the rules that take its result: as a page, an address or a context.
import { describeTerm, EMPTY, type FlowEntry, type Routine, type Term } from '../syntax/flow';
import type { FlowFile } from './flow-file';
import type { MatchedRules } from './rulebook';
import type { CallSite, EvaluatedArgument } from './sinks';
import { CLEAN, withField, type TaintValue } from './taint';

/** A `return`, with a function that evaluates a term there. */
export interface Return {
  routine: Routine;
  value: TaintValue;
  at: number;
  evaluate: (term: Term) => TaintValue;
}

/** Returns a site for the function's name, and one for each decorator, if a rule for results matches it. */
export function resultSites(flowFile: FlowFile, { routine, value, at, evaluate }: Return): CallSite[] {
  const site = (matches: MatchedRules, given: readonly FlowEntry[]): CallSite[] => {
    if (!matches.sinks.some(({ isResult }) => isResult)) return [];
    const parameters = routine.parameters.reduce(
      (all, { name, declared }) =>
        withField(
          all,
          declared.replace(/^./, (initial) => initial.toLowerCase()),
          evaluate(name),
        ),
      CLEAN,
    );
    const own = Object.entries({ result: value, parameters }).map(([key, each]) => ({
      key,
      term: EMPTY,
      value: each,
      at,
    }));
    const args = [...given.map(writtenArgument), ...own];
    return [{ at, name: "the handler's response", matches: { ...matches, patterns: [] }, args, isResult: true }];
  };
  const symbol = flowFile.functionAt(routine.start) ?? flowFile.functionAt(at);
  const isNamed = symbol && flowFile.routineOf(symbol) === routine;
  return [
    ...(isNamed ? site(flowFile.rulebook.matching([`?${symbol.qualifiedName}`]), []) : []),
    ...routine.decorators.flatMap((each) => site(flowFile.rulesFor(each), each.kind === 'call' ? each.args : [])),
  ];
}

function writtenArgument({ key, value: term, at }: FlowEntry): EvaluatedArgument {
  return { key, term, at, value: { taints: [], text: term.kind === 'literal' ? term.text : describeTerm(term) } };
}
