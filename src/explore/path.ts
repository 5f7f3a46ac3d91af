// Answers how one symbol leads to another, with the shortest way between them and its code.
//
// The search is Dijkstra's. A resolved call, request or template is one step, and anything less sure counts for more, so
// that a way through a possible edge is given only if it is clearly shorter, or the only one.
import { counted } from '../base/plural';
import type { Graph } from '../graph/graph';
import { callGraphRootsOf } from '../graph/queries/call-graph';
import { withContents } from '../graph/queries/nesting';
import { nameOf, symbolAt, type GraphNode } from '../graph/queries/nodes';
import { isCallable, isType } from '../graph/symbol-kinds';
import type { Route } from '../graph/wiring/routes';
import { jsonBytes, type Exploration } from './answer';
import { edgeOf } from './flow';
import { Candidates, type Candidate } from './candidates';
import { compose, type Chosen, type ExploreOptions } from './compose';
import { gapsOfMissingPath } from './gaps';
import { QueryWords } from './query-words';
import { runsTarget, stepsFrom, stepsTo, type Step } from './steps';
import { PATH } from './weights';
import { holdsLine } from './source-file';

/** A route tells which part of a file is meant if its handler has no name. */
export type PathEnd = GraphNode | Route;

const COSTS = { step: 2, possible: 3, notRun: 3 };
/** A search ends after so many candidates, and the answer then says so. */
const MOST_REACHED = 20_000;
/** So many of the candidates that lead to the end are compared with the unknown calls on the way. */
const MOST_LEADING = 300;
/** The commas and braces that `compose` keeps room for. */
const FLOW_MARGIN = 4;

export function explorePath<Memory = never>(
  graph: Graph,
  from: PathEnd,
  to: PathEnd,
  options: ExploreOptions<Memory>,
): Exploration<Memory> {
  const candidates = new Candidates(graph);
  const [start, end] = [from, to].map((each) => ('handler' in each ? candidates.handlerOf(each) : candidates.at(each)));
  const chosen = choosePath(candidates, start!, end!);
  for (const candidate of chosen.candidates) candidate.relevance = 1;
  if (jsonBytes({ flow: chosen.steps.map(edgeOf) }) >= options.bytes - FLOW_MARGIN)
    chosen.message = `The way has ${counted(chosen.steps.length, 'step')}, and only the first fit. Raise budget_kb.`;
  return compose(chosen, { graph, words: new QueryWords([]), profile: PATH, quoted: new Set() }, options);
}

function choosePath(candidates: Candidates, start: Candidate, end: Candidate): Chosen {
  const { steps, reached } = shortestPath(candidates, start, end);
  if (steps) {
    const onPath = steps.length > 0 ? [steps[0]!.source, ...steps.map(({ target }) => target)] : [start];
    return { candidates: onPath, steps, isPath: true };
  }
  const { graph } = candidates;
  const [from, to] = [nameOf(graph, start), nameOf(graph, end)];
  const isPart = partsOf(candidates, start).includes(end);
  const back = shortestPath(candidates, end, start).steps;
  const message = [
    isPart
      ? `${to} is part of ${from}, and no known way leads to it from the rest.`
      : `No known way leads from ${from} to ${to}.`,
    ...(reached.length >= MOST_REACHED ? [`The search ended after ${MOST_REACHED} symbols.`] : []),
    ...(back ? [`${to} leads to ${from}, in ${counted(back.length, 'step')}.`] : []),
  ].join(' ');
  const gaps = gapsOfMissingPath(graph, reached, leadingTo(candidates, end));
  return { candidates: [...new Set([start, end])], steps: [], isPath: true, message, gaps };
}

function shortestPath(
  candidates: Candidates,
  start: Candidate,
  end: Candidate,
): { steps?: Step[]; reached: Candidate[] } {
  if (start === end) return { steps: [], reached: [start] };
  const isEnd = endTest(candidates.graph, end);
  const starts = partsOf(candidates, start);
  /** The candidates that wait, by the cost of the way to them. */
  const queue: ({ candidate: Candidate; step?: Step }[] | undefined)[] = [starts.map((candidate) => ({ candidate }))];
  const arrivals = new Map<Candidate, Step | undefined>();
  // The queue grows while it is iterated.
  for (const [cost, waiting = []] of queue.entries()) {
    for (const { candidate, step } of waiting) {
      if (step && isEnd(candidate)) return { steps: wayTo(step, arrivals), reached: [] };
      if (arrivals.has(candidate) || arrivals.size >= MOST_REACHED) continue;
      arrivals.set(candidate, step);
      for (const next of stepsFrom(candidates, candidate)) {
        // Through the links of a page's menu, every page would lead to every other.
        if (next.isDeferred && step) continue;
        if (isEnd(next.target) || isPassable(next))
          (queue[cost + costOf(next)] ??= []).push({ candidate: next.target, step: next });
      }
    }
  }
  return { reached: [...arrivals.keys()] };
}

/** A way may start at any method of a class, and at any function of a file. */
function partsOf(candidates: Candidates, start: Candidate): Candidate[] {
  const parts = callGraphRootsOf(candidates.graph, start).flatMap((node) => symbolAt(candidates.graph, node) ?? []);
  const inside = parts.filter(({ lineStart }) => start.symbol ?? holdsLine(start, lineStart));
  return [...new Set([start, ...inside.map((part) => candidates.ofSymbol(part))])];
}

/** A way to a class or a file may end at anything in it. */
function endTest(graph: Graph, end: Candidate): (candidate: Candidate) => boolean {
  if (!end.symbol) return ({ file, first }) => file === end.file && holdsLine(end, first);
  const ids = new Set((isCallable(end.symbol) ? [end.symbol] : withContents(graph, end.symbol)).map(({ id }) => id));
  return ({ id }) => ids.has(id);
}

/** To name a type is not to run anything of it. */
function isPassable(step: Step): boolean {
  return runsTarget(step) || !step.target.symbol || !isType(step.target.symbol);
}

function costOf(step: Step): number {
  return COSTS.step + (step.confidence === 'possible' ? COSTS.possible : 0) + (runsTarget(step) ? 0 : COSTS.notRun);
}

function wayTo(last: Step, arrivals: ReadonlyMap<Candidate, Step | undefined>): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = arrivals.get(step.source)) steps.push(step);
  return steps.reverse();
}

function leadingTo(candidates: Candidates, end: Candidate): Candidate[] {
  const leading = new Set(partsOf(candidates, end));
  // The set grows while it is iterated.
  for (const candidate of leading) {
    if (leading.size >= MOST_LEADING) break;
    for (const { source, isDeferred } of stepsTo(candidates, candidate)) if (!isDeferred) leading.add(source);
  }
  return [...leading];
}
