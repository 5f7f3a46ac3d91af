// Reports production code that nothing reaches, with a confidence and a reason.
//
// The search works like the mark phase of a garbage collector, and prefers missing dead code to reporting live code:
// 1. Every production symbol is a candidate (candidates.ts). Those that a convention or a framework uses, and the
//    public API (public-api.ts), are implicitly used.
// 2. References are followed from these, from tests and examples, and from top-level code (reachability.ts).
// 3. Of what is left, whatever may be used unseen is marked too: possible overrides of outside methods, the exports of
//    modules that are imported whole, and symbols whose name is mentioned somewhere (by-name.ts).
// 4. The rest is dead. `doubtOf` lowers the confidence where there is still a way that it could be used. Only the
//    outermost dead symbol is reported, not its members.
import { isDependency, isInheritance } from '../../graph/edge-types';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { groupBy } from '../../base/collections';
import type { Certainty } from '../../base/finding-terms';
import { counted } from '../../base/plural';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { sourceKindAt } from '../../graph/queries/file-selection';
import { linksAt, nameOf, sourceOf } from '../../graph/queries/nodes';
import { languageOf } from '../../languages/registry';
import { lengthOf, type FindingContext } from '../context';
import type { DetectedFinding } from '../finding';
import { isReferredTo, reachedByName } from './by-name';
import { candidatesOf, hasOutsideBase, isMember, isRegistered, type DeadCodeCandidate } from './candidates';
import { publicApiOf } from './public-api';
import { Reachability } from './reachability';

/** Dead code of high confidence has medium severity from this length on. */
const MEDIUM_FROM_LINES = 20;

/** Matches the key of a setter or a second definition of a name. The finding for the first definition covers it. */
const REPEATED_KEY = /#\d+$/;

type UsageDoubt = [confidence: Certainty, reason: string];

export async function deadCode(context: FindingContext): Promise<DetectedFinding[]> {
  const project = context.graph.project();
  const candidates = await candidatesOf(context, project);
  for (const candidate of await publicApiOf(context, candidates, project)) candidate.isImplicitlyUsed = true;
  const reachability = new Reachability(context, candidates);
  const unreached = (): DeadCodeCandidate[] =>
    [...candidates.values()].filter(({ isLive, isImplicitlyUsed }) => !isLive && !isImplicitlyUsed);
  await reachability.start();
  for (const method of possibleOutsideOverrides(context, unreached())) reachability.markImplicitlyUsed(method);
  for (const candidate of exportsImportedWhole(context.graph, unreached())) reachability.markImplicitlyUsed(candidate);
  await reachability.propagate();
  for (const candidate of await reachedByName(context, unreached())) reachability.markImplicitlyUsed(candidate);
  await reachability.propagate();

  const doubts = new Map<DeadCodeCandidate, UsageDoubt | undefined>();
  for (const candidate of unreached()) {
    doubts.set(candidate, doubtOf(context, candidate));
    await context.pace();
  }
  // Code that only doubtful code uses is just as doubtful, and would repeat that finding. So it is marked as live.
  const isOutermost = ({ owner }: DeadCodeCandidate): boolean => !owner || owner.isLive;
  const doubtful = [...doubts].flatMap(([each, doubt]) => (doubt && isOutermost(each) ? each : []));
  const certain = new Set(unreached().filter((each) => !doubts.get(each) && isOutermost(each)));
  for (const each of doubtful) reachability.markLive(each);
  for (const [each, doubt] of doubts) if (doubt) reachability.markImplicitlyUsed(each);
  await reachability.propagate();
  const reported = [...doubtful, ...[...certain].filter(({ isLive }) => !isLive)];
  return reported
    .filter(({ symbol }) => !REPEATED_KEY.test(symbol.key) && sourceKindAt(context.graph, symbol) === 'production')
    .map((each) => deadCodeFinding(context, each.symbol, doubts.get(each)));
}

/** Returns the public methods that may override a method of a class outside the workspace. */
function possibleOutsideOverrides(context: FindingContext, unreached: DeadCodeCandidate[]): DeadCodeCandidate[] {
  const publicMembers = unreached.filter((each) => isMember(each) && each.symbol.exported);
  return [...groupBy(publicMembers, ({ owner }) => owner!.symbol.id).values()].flatMap((members) =>
    hasOutsideBase(context, members[0]!.owner!.symbol) ? members : [],
  );
}

function isPrivate(symbol: GraphSymbol): boolean {
  return /^(#|__)/.test(symbol.name) || hasModifier(symbol, Modifier.Private);
}

/** Returns the strongest reason to think that an unreached symbol is used after all, or undefined if there is none. */
function doubtOf(context: FindingContext, candidate: DeadCodeCandidate): UsageDoubt | undefined {
  const { graph } = context;
  const { symbol, exposure, usage } = candidate;
  const isClass = symbol.kind === 'class';
  if (exposure === 'likely') return ['low', 'It is public in a package that others may import.'];
  if (isClass && hasOutsideBase(context, symbol))
    return ['low', 'Its base is outside the workspace, and may register it.'];
  if (symbol.exported && usage.isStructural && isMember(candidate) && isRegistered(candidate.owner!)) {
    return ['low', 'Its class has a decorator, whose framework may call it.'];
  }
  if (isMember(candidate) && !isPrivate(symbol) && hasOutsideBase(context, candidate.owner!.symbol)) {
    return ['low', 'It may override a method of a base outside the workspace.'];
  }
  if (languageOf(symbol)?.resolution !== 'full') return ['medium', 'Calls in this language are only partly resolved.'];
  if (context.files.get(symbol.file)!.syntaxErrors > 0) return ['medium', 'A part of its file could not be parsed.'];
  if (isMember(candidate) && symbol.exported) return ['medium', 'Outside code that is given the object may call it.'];
  if (exposure === 'possible') return ['medium', 'It is public, so another project could import it.'];
  if (exposure && !isImported(graph, symbol.file) && usage.isStructural) {
    return ['medium', 'Nothing imports its file, which a tool may load; if so, add it to findings.entry_patterns.'];
  }
  if (isMember(candidate) && usage.isStructural && !isPrivate(symbol) && hasUsedNamesake(graph, symbol)) {
    return ['medium', 'A method of the same name is used, and this class could stand in for that one.'];
  }
  if (isClass && linksAt(graph, symbol, 'outgoing').some(({ type }) => isInheritance(type))) {
    return ['medium', 'A search for the subclasses of its base may find it.'];
  }
  return undefined;
}

function isImported(graph: Graph, file: string): boolean {
  return graph.links(file, 'incoming').some(({ type, sourceFile }) => isDependency(type) && sourceFile !== file);
}

/**
 * Returns the exports of modules that some file imports without naming anything in them. Such a file passes the whole
 * module on, as `lazy(() => import('./page'))` does, so any export may be used.
 */
function exportsImportedWhole(graph: Graph, unreached: DeadCodeCandidate[]): DeadCodeCandidate[] {
  const exported = unreached.filter(({ exposure, owner }) => exposure && !owner);
  return [...groupBy(exported, ({ symbol }) => symbol.file)].flatMap(([file, exports]) => {
    // A test that only mocks the module never gets it.
    const dependencies = graph
      .links(file, 'incoming')
      .filter(({ type }) => isDependency(type) && type !== 'renders')
      .filter(({ timing, sourceFile }) => timing !== 'types' || graph.file(sourceFile)?.sourceKind !== 'test');
    const byImporter = groupBy(dependencies, ({ sourceFile }) => sourceFile);
    return [...byImporter.values()].some((links) => links.every(({ type }) => type === 'imports')) ? exports : [];
  });
}

function hasUsedNamesake(graph: Graph, symbol: GraphSymbol): boolean {
  return graph.symbolsNamed(symbol.name).some((other) => other !== symbol && isReferredTo(graph, other));
}

function deadCodeFinding(
  context: FindingContext,
  symbol: GraphSymbol,
  [confidence, doubt]: UsageDoubt = ['high', ''],
): DetectedFinding {
  const { graph } = context;
  const routine = context.files
    .get(symbol.file)!
    .profile.routines.find((each) => each.isNamed && graph.symbolsIn(symbol.file)[each.symbol] === symbol);
  const target = context.symbolTarget(symbol, routine?.shape);
  const user = linksAt(graph, symbol, 'incoming').find(
    ({ type, source, sourceFile, line }) =>
      source !== sourceFile &&
      type !== 'overrides' &&
      !(sourceFile === symbol.file && line >= symbol.lineStart && line <= symbol.lineEnd),
  );
  const evidence = user
    ? `Only unused code refers to it, such as ${nameOf(graph, sourceOf(user))}.`
    : 'No code, test, string or template refers to it.';
  const lines = lengthOf(target);
  return {
    targets: [target],
    severity: confidence === 'high' && lines >= MEDIUM_FROM_LINES ? 'medium' : 'low',
    confidence,
    title: `${symbol.qualifiedName} is never used (${symbol.kind}, ${counted(lines, 'line')})`,
    reason: `${evidence} ${doubt}`.trim(),
    remediation: 'Delete it, or if something outside uses it, mark it with a plumbline-ignore comment.',
    lines,
  };
}
