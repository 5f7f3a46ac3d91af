// Lists the steps that lead from a candidate to other code, and to it: calls, requests, templates, middleware and uses.
import { isCall, isInheritance, isShownType, isUse, type EdgeType } from '../graph/edge-types';
import { unknownUsesOf } from '../graph/gaps/unknown-uses';
import type { Graph } from '../graph/graph';
import type { Confidence, GraphSymbol, Link, UnknownSite } from '../graph/model';
import { perRevision } from '../graph/per-revision';
import { linksWithOverrides } from '../graph/queries/dispatch';
import { isProduction, sourceKindAt } from '../graph/queries/file-selection';
import { membersOf } from '../graph/queries/nesting';
import { linksAt, sourceOf, targetOf, type GraphNode } from '../graph/queries/nodes';
import { requestsIn, type Request } from '../graph/queries/routes';
import { isCallable, isType } from '../graph/symbol-kinds';
import { groupBy } from '../base/collections';
import { contentsOf, outerOf, type Candidate, type Candidates } from './candidates';
import { holdsLine } from './source-file';

export interface Step {
  source: Candidate;
  target: Candidate;
  type: EdgeType;
  /** A line of the source. */
  line: number;
  confidence: Confidence;
  /** The source only registers the target, or links or redirects to it. A form's action is not counted as a link. */
  isDeferred: boolean;
}

/** More users than this are not listed: such code is a utility, and none of its users is likelier than another. */
const MOST_USERS = 40;
/** Middleware that runs with more handlers than this tells nothing about one of them. */
const MOST_HANDLERS = 12;

const known = new WeakMap<Candidate, readonly Step[]>();
const requestsByLine = perRevision((graph) => groupBy(requestsIn(graph), ({ file, line }) => `${line} ${file}`));

export function stepsFrom(candidates: Candidates, source: Candidate): readonly Step[] {
  const steps =
    known.get(source) ??
    [
      ...linksFrom(candidates, source).flatMap((link) =>
        targetsOf(candidates, link).map((target) => stepOf(candidates.graph, link, source, target)),
      ),
      ...stepsInto(candidates, source),
      ...guessedSteps(candidates, source),
    ].filter(({ target }) => target !== source);
  known.set(source, steps);
  return steps;
}

/** The steps from production code. */
export function stepsTo(candidates: Candidates, target: Candidate): Step[] {
  const { graph } = candidates;
  const nodes = target.symbol ? candidates.symbolsOf(target) : [target];
  const links = nodes.flatMap((node) => usersOf(graph, node));
  if (links.length > MOST_USERS) return [];
  return links
    .filter((link) => target.symbol !== undefined || targetsOf(candidates, link).includes(target))
    .map((link) => stepOf(graph, link, candidates.at(sourceOf(link), link.line), target))
    .filter(({ source }) => source !== target);
}

/** How many places in production code lead to a node. */
export function userCountOf(graph: Graph, { id, file }: GraphNode): number {
  const users = linksAt(graph, { id, file }, 'incoming').filter((link) => isStep(link) && !isFromTest(graph, link));
  return new Set(users.map(({ source }) => source)).size;
}

/** Whether the step is a tag in markup, such as `<Button>`. */
export function isTag({ type, line, source, target: { symbol } }: Step): boolean {
  return type === 'calls' && symbol !== undefined && source.source.line(line).includes(`<${symbol.name}`);
}

function isStep({ type }: Link): boolean {
  return isUse(type) || isInheritance(type);
}

function isForAllHandlers(graph: Graph, link: Link): boolean {
  return link.type === 'runs_with' && userCountOf(graph, targetOf(link)) > MOST_HANDLERS;
}

function isFromTest(graph: Graph, link: Link): boolean {
  return sourceKindAt(graph, sourceOf(link)) === 'test';
}

function usersOf(graph: Graph, node: GraphNode): Link[] {
  return linksWithOverrides(graph, node, 'incoming').filter((link) => isStep(link) && !isFromTest(graph, link));
}

function linksFrom({ graph, joinsParts }: Candidates, candidate: Candidate): Link[] {
  const { symbol } = candidate;
  if (!symbol) return linksInPassage(graph, candidate);
  // The methods of a type are candidates of their own, but its fields are not.
  const parts = isType(symbol)
    ? [symbol, ...membersOf(graph, symbol).filter(({ kind }) => kind === 'field' || kind === 'constructor')]
    : contentsOf(graph, symbol);
  const inside = new Set(joinsParts ? parts.map(({ id }) => id) : []);
  return (joinsParts ? parts : [symbol])
    .flatMap((node) => linksWithOverrides(graph, node, 'outgoing'))
    .filter((link) => isStep(link) && link.sourceFile === symbol.file && !inside.has(link.target))
    .filter((link) => !joinsParts || !isForAllHandlers(graph, link));
}

/** What is declared in a function or a component may be run by a framework, with no reference that leads to it. */
function stepsInto(candidates: Candidates, source: Candidate): Step[] {
  const { graph, joinsParts } = candidates;
  const { symbol } = source;
  if (joinsParts || !symbol || isType(symbol) || symbol.kind === 'namespace') return [];
  return contentsOf(graph, symbol)
    .filter((inner) => outerOf(graph, inner) === symbol)
    .map((inner) => candidates.ofSymbol(inner))
    .map((target) => ({ source, target, type: 'uses', line: target.first, confidence: 'resolved', isDeferred: false }));
}

/** A call on a value of unknown type may well mean the one function that has its name. */
function guessedSteps(candidates: Candidates, source: Candidate): Step[] {
  const { graph, joinsParts } = candidates;
  if (!joinsParts || (source.symbol && isType(source.symbol))) return [];
  return graph
    .unknownCallsIn(source.file)
    .filter(({ line }) => holdsLine(source, line))
    .flatMap((site) => {
      const [only] = meaningsOf(graph, site, 1);
      if (!only) return [];
      const target = candidates.ofSymbol(only);
      return { source, target, type: 'calls', line: site.line, confidence: 'possible', isDeferred: false };
    });
}

/** The functions of production code that an unknown call may mean. There are none if more than `most` have its name. */
export function meaningsOf(graph: Graph, site: UnknownSite, most: number): GraphSymbol[] {
  const namesakes = graph.symbolsNamed(site.name).filter((each) => isCallable(each) && isProduction(graph, each.file));
  const isMeant = (symbol: GraphSymbol): boolean =>
    unknownUsesOf(graph, symbol).some(({ file, offset }) => file === site.file && offset === site.offset);
  return namesakes.length <= most ? namesakes.filter(isMeant) : [];
}

/** A link has only the line of its first reference, which may lie outside the passage. */
function linksInPassage(graph: Graph, passage: Candidate): Link[] {
  const references = graph.referencesFrom(passage.id).filter(({ line }) => holdsLine(passage, line));
  const byTarget = groupBy(references, ({ type, target }) => `${type} ${target}`);
  return linksAt(graph, passage, 'outgoing')
    .filter(isStep)
    .flatMap((link) => {
      const [first] = byTarget.get(`${link.type} ${link.target}`) ?? [];
      return first ? { ...link, line: first.line } : [];
    });
}

/** A request for a handler without a name ends at its file, so the route has to say which part of the file is meant. */
function targetsOf(candidates: Candidates, link: Link): Candidate[] {
  const { graph } = candidates;
  if (link.targetFile === '') return [];
  if (link.target !== link.targetFile || link.type === 'renders') return [candidates.at(targetOf(link))];
  return requestsAt(graph, link)
    .flatMap((request) => graph.wiring().table.match(request, request.file))
    .filter(({ route }) => route.handler === link.target)
    .map(({ route }) => candidates.handlerOf(route));
}

function requestsAt(graph: Graph, { type, line, sourceFile }: Link): Request[] {
  return type === 'requests' ? (requestsByLine(graph).get(`${line} ${sourceFile}`) ?? []) : [];
}

function stepOf(graph: Graph, link: Link, source: Candidate, target: Candidate): Step {
  const { type, line, confidence } = link;
  const isSubmitted = requestsAt(graph, link).some(({ method }) => method !== undefined && method !== 'GET');
  const isDeferred = link.isDeferred && !isSubmitted;
  return { source, target, type: isShownType(type) ? type : 'uses', line, confidence, isDeferred };
}

/** Whether the source makes the target run. */
export function runsTarget({ type, isDeferred }: Step): boolean {
  return isCall(type) && !isDeferred;
}
