// Says whether a symbol is a hook: something that the language, a framework or an outside base class calls by its name.
// The graph has no edge for such a call, so a hook looks unused, and renaming it silently breaks it.
//
// A hook is "required", which means that its name must not change, if a rule of its language or framework says so for
// certain, or if it overrides a method that is declared outside the workspace. It is only possible if there are weaker
// signs: a rule that is not certain, a base class whose members are unknown, or an object of its class that is passed
// to outside code.
import { conventionsFor } from '../../frameworks/registry';
import type { HookRule } from '../../languages/hooks';
import { languageOf } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { declaredTypesOf } from '../../syntax/symbols';
import { showsTargetIsNeeded } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { perRevision } from '../per-revision';
import { overriddenBy } from '../queries/dispatch';
import { hierarchyOf } from '../queries/hierarchy';
import { isLocal, membersOf, ownerOf } from '../queries/nesting';
import { linksAt } from '../queries/nodes';
import { isType } from '../symbol-kinds';
import { outsideRecipientsOf } from './outside-arguments';

export interface Hook {
  /** True if outside code surely depends on the name, and false if it only may. */
  isRequired: boolean;
  /** A sentence that says who calls it. */
  reason: string;
}

/** A symbol, with the facts about it that hook rules test. */
interface HookCandidate {
  symbol: GraphSymbol;
  owner: GraphSymbol | undefined;
  /** Where the symbol is declared: at the top of a file, as a member, or inside a function. */
  level: HookRule['level'] | 'local';
  /** The outside bases of its class, and of the subclasses of that class, which matter if the class is a mixin. */
  bases: string[];
}

/** Libraries so often call methods with these names that one may be a hook even if the workspace calls it too. */
const USUAL_HOOKS =
  /^(on(_|\p{Lu})|(before|after|pre|post)(_|\p{Lu}))|^(run|call|handle|execute|process|render|dispatch|validate|clean|save|load|parse|format|encode|decode|convert|invoke|apply|emit|read|write|open|close|start|stop|setup|init|initialize|reset|update|forward|fit|transform|predict|default)$/u;

/** The methods that outside code commonly calls on a file-like object, a filter or a proxy handler that it is given. */
const PROTOCOL_METHODS = /^(flush|readline|seek|tell|filter|get|set|has)$/;

const viewOf = perRevision((graph) => graph.view());
const projectOf = perRevision((graph) => graph.project());

/** Returns undefined if the symbol is no hook. Registration by a decorator does not count: see `outside-callers.ts`. */
export function hookOf(graph: Graph, symbol: GraphSymbol): Hook | undefined {
  if (symbol.kind === 'constructor') return undefined;
  const candidate = hookCandidateOf(graph, symbol);
  // A method that overrides a required hook is required too.
  const inherited = overriddenBy(graph, symbol).map((each) => hookCandidateOf(graph, each.symbol));
  const required = [candidate, ...inherited].map((each) => requiredHookReason(graph, each)).find(Boolean);
  if (required) return { isRequired: true, reason: required };
  const possible = possibleHookReason(graph, candidate);
  return possible === undefined ? undefined : { isRequired: false, reason: possible };
}

/** Says who would surely call the symbol if it had the given name, which a rename could make happen by accident. */
export function callerUnderName(graph: Graph, symbol: GraphSymbol, name: string): string | undefined {
  return certainCallerOf(graph, { ...hookCandidateOf(graph, symbol), symbol: withName(symbol, name) });
}

/** A sentence that says what may derive its name from a class, such as a database table, if anything does. */
export function derivedNameReason(graph: Graph, symbol: GraphSymbol): string | undefined {
  if (!isType(symbol)) return undefined;
  const candidate = { ...hookCandidateOf(graph, symbol), bases: viewOf(graph).outsideBasesOf(symbol) };
  const [rule] = matchingRules(graph, candidate, conventionsFor(symbol).hooks?.namedAfter ?? []);
  return rule && `${rule.caller} may be named after ${symbol.qualifiedName}.`;
}

export function withName(symbol: GraphSymbol, name: string): GraphSymbol {
  const qualifiedName = symbol.qualifiedName.slice(0, -symbol.name.length) + name;
  return { ...symbol, name, qualifiedName };
}

function hookCandidateOf(graph: Graph, symbol: GraphSymbol): HookCandidate {
  const owner = ownerOf(graph, symbol);
  const isInType = owner !== undefined && isType(owner);
  const isMember = isInType || symbol.kind === 'method' || symbol.kind === 'field';
  if (!isMember) return { symbol, owner, level: isLocal(graph, symbol) ? 'local' : 'top', bases: [] };
  const classes = [...(isType(symbol) ? [] : [symbol]), ...(isInType ? hierarchyOf(graph, owner, 'incoming') : [])];
  const bases = classes.flatMap((each) => viewOf(graph).outsideBasesOf(each));
  return { symbol, owner, level: 'member', bases: [...new Set(bases)] };
}

function requiredHookReason(graph: Graph, candidate: HookCandidate): string | undefined {
  const { symbol, bases } = candidate;
  const name = symbol.qualifiedName;
  const caller = certainCallerOf(graph, candidate);
  if (caller) return `${caller} uses ${name} by its name.`;
  const extendsOutside = bases.length > 0 && viewOf(graph).callsOutsideNamesake(symbol, bases);
  return extendsOutside || marksOutsideOverride(graph, candidate)
    ? `${name} overrides a method that is declared outside the workspace.`
    : undefined;
}

function certainCallerOf(graph: Graph, candidate: HookCandidate): string | undefined {
  const { isMain, isScript } = conventionsFor(candidate.symbol);
  // A script runs from its first line, so in a language with scripts the runtime does not call `main`.
  if (!isScript && isMain?.(candidate.symbol)) return 'The runtime';
  return matchingRules(graph, candidate).find(({ doubt }) => !doubt)?.caller;
}

/** Whether a member is marked as an override although it overrides nothing in the workspace. */
function marksOutsideOverride(graph: Graph, { symbol, owner, level }: HookCandidate): boolean {
  if (level !== 'member' || overriddenBy(graph, symbol).length > 0) return false;
  const { editing, conventions } = languageOf(symbol)!;
  const isMarked =
    symbol.kind === 'method' && owner?.kind !== 'interface' && conventions?.hooks?.marksOverride?.(symbol);
  return Boolean(isMarked || editing?.claimsOverride?.(symbol));
}

function possibleHookReason(graph: Graph, candidate: HookCandidate): string | undefined {
  const { symbol, owner, level } = candidate;
  const name = symbol.qualifiedName;
  const isUnused = !hasVisibleUse(graph, symbol);
  // A rule with the doubt `unused` applies only to a symbol that the workspace does not use.
  const rule = matchingRules(graph, candidate).find(({ doubt }) => doubt === 'possible' || isUnused);
  if (rule) return `${rule.caller} may use ${name} by its name.`;
  if (level !== 'member' || isPrivate(symbol)) return undefined;
  const base = unknownBaseOf(candidate);
  const isUsual = USUAL_HOOKS.test(symbol.name);
  const mayOverride = conventionsFor(symbol).hooks?.mayOverride?.(symbol, graph.symbolsIn(symbol.file));
  const isUnlisted = base !== undefined && conventionsFor(symbol).hooks?.isUnlistedBase?.(base);
  if (base !== undefined && (isUnused || isUsual || mayOverride || isUnlisted))
    return `${base || 'A base class that could not be resolved'} may use ${name} by its name.`;
  if (symbol.kind !== 'method') return undefined;
  if (owner && isType(owner)) return recipientReason(graph, symbol, owner, isUnused);
  const mayBeCalled = isUnused || (isUsual && owner !== undefined && isPassedOn(graph, owner));
  return mayBeCalled && overriddenBy(graph, symbol).length === 0
    ? `Code that is given the object may use ${name} by its name.`
    : undefined;
}

/**
 * A sentence that names outside code which is given an object of the class, if there is a sign that it calls the
 * method.
 */
function recipientReason(graph: Graph, method: GraphSymbol, owner: GraphSymbol, isUnused: boolean): string | undefined {
  // Outside code does not call a private `_name`, or an unexported method in Go (which `beforeInterfaceAssertion`
  // marks).
  if (method.name.startsWith('_') || (conventionsFor(method).hooks?.beforeInterfaceAssertion && !method.exported))
    return undefined;
  const isLikely = isUnused || USUAL_HOOKS.test(method.name.toLowerCase()) || PROTOCOL_METHODS.test(method.name);
  const recipient = outsideRecipientsOf(graph, viewOf(graph), owner).find(
    // A method whose parameters come from the recipient's package was written for it.
    ({ name, isInterface }) => isLikely || isInterface || takesTypeFrom(method, name.split('.')[0]!),
  );
  return recipient && `${recipient.name} is given a ${owner.name}, and may use ${method.qualifiedName} by its name.`;
}

function takesTypeFrom(method: GraphSymbol, module: string): boolean {
  return declaredTypesOf(method).some((type) => type.includes(`${module}.`));
}

function matchingRules(
  graph: Graph,
  { symbol, owner, level, bases }: HookCandidate,
  rules = conventionsFor(symbol).hooks?.rules ?? [],
): HookRule[] {
  const isInFile = (rule: HookRule): boolean => {
    const exporters = linksAt(graph, symbol, 'incoming').filter(({ type }) => type === 'exports');
    return [symbol.file, ...exporters.map((each) => each.sourceFile)].some((file) =>
      rule.inFile!(file, projectOf(graph)),
    );
  };
  const members = (): GraphSymbol[] => (owner ? membersOf(graph, owner) : []);
  return rules.filter(
    (rule) =>
      rule.level === level &&
      rule.names.test(symbol.name) &&
      (!rule.base || bases.some((base) => rule.base!.test(base))) &&
      (!rule.siblingMember || members().some(({ name }) => rule.siblingMember!.test(name))) &&
      (!rule.when || rule.when(symbol, owner, members)) &&
      (!rule.inFile || isInFile(rule)),
  );
}

/** The first outside base whose hooks are not known. An empty name means a base that could not be resolved. */
function unknownBaseOf({ symbol, bases }: HookCandidate): string | undefined {
  const { hooks, usage } = conventionsFor(symbol);
  return bases.find((base) => !hooks?.knownBases?.test(base) && !usage?.plainBases?.test(base.split('.').at(-1)!));
}

/**
 * Whether the workspace has a use for the symbol: code refers to it or to what it overrides, or a decorator registers
 * it.
 */
function hasVisibleUse(graph: Graph, symbol: GraphSymbol): boolean {
  const { plainDecorators } = conventionsFor(symbol).usage ?? {};
  const isReferredTo = (each: GraphSymbol): boolean =>
    linksAt(graph, each, 'incoming').some(
      ({ type, source, isDirect }) => showsTargetIsNeeded(type) && source !== each.id && !isDirect,
    );
  return (
    (symbol.decorators ?? []).some((name) => !plainDecorators?.test(name.split('.').at(-1)!)) ||
    [symbol, ...overriddenBy(graph, symbol).map((each) => each.symbol)].some(isReferredTo)
  );
}

/** Whether an object is an argument somewhere, rather than only the receiver of its own members. */
function isPassedOn(graph: Graph, object: GraphSymbol): boolean {
  return graph.referencesTo(object.id).some(({ type, file, offset }) => {
    const end = offset + object.name.length;
    return type === 'uses' && /^\s*[,)]/.test(graph.textOf(file)?.slice(end, end + 2) ?? '');
  });
}

function isPrivate(symbol: GraphSymbol): boolean {
  return /^(#|__)/.test(symbol.name) || hasModifier(symbol, Modifier.Private);
}
