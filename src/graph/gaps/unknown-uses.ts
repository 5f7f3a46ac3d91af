// Finds the unknown sites that may mean a symbol. A site with the same name that plainly means something else is left
// out.
import { OUTSIDE_COLLECTION } from '../../frameworks/string-rules';
import { platformOf } from '../../languages/platforms';
import { isBundle } from '../../languages/text-formats';
import type { Graph } from '../graph';
import type { GraphSymbol, UnknownSite } from '../model';
import { ownerOf, qualifierOf } from '../queries/nesting';
import { symbolAt, targetOf } from '../queries/nodes';
import { calledName } from '../queries/references';
import { withoutRequestCalls } from '../queries/routes';
import { isCallable, isType } from '../symbol-kinds';
import { isMemberOfOtherClass, isNamedAfterOwner, mentionTargetOf, type MentionTarget } from './mentions/target';
import { mayBeModelField } from './model-fields';

/**
 * The most sites to examine in full, since that takes reading their files. If a method has more, all count without being
 * examined, since some would surely pass. For any other symbol, further sites are examined only until one passes.
 */
const MOST_EXAMINED = 60;
const RECEIVER = /(\p{ID_Continue}*)[)\]]?[?!]?\s*(?:\.|->|::)\s*$/u;
/** How many characters before a name are searched for its receiver. */
const LONGEST_RECEIVER = 80;

/** The symbol may be a removed one. Sites in files without a grammar are left to `mentionsOf`. */
export function unknownUsesOf(graph: Graph, symbol: GraphSymbol): UnknownSite[] {
  const platform = platformOf(symbol);
  const all = withoutRequestCalls(graph, symbol.id, graph.unknownsNamed(calledName(graph, symbol))).filter(
    ({ file, source }) =>
      source !== symbol.id && graph.languageOf(file)?.syntax && platformOf(graph.file(file)) === platform,
  );
  // A default export has no name of its own by which a site could mean it.
  if (all.length === 0 || symbol.qualifiedName === 'default') return [];
  const target = mentionTargetOf(graph, symbol);
  const sites = all.filter(({ file }) => canAccess(graph, file, target));
  if (sites.length > MOST_EXAMINED && isCallable(symbol) && target.owner !== undefined) return sites;
  const mayMean = siteTest(graph, target);
  const found = sites.slice(0, MOST_EXAMINED).filter(mayMean);
  const further = found.length === 0 ? sites.slice(MOST_EXAMINED).find(mayMean) : undefined;
  return further ? [further] : found;
}

/** Makes the test of whether a site may mean the target. It reads a file once for a run of sites in that file. */
function siteTest(graph: Graph, target: MentionTarget): (site: UnknownSite) => boolean {
  const isTopLevel = target.owner === undefined || target.symbol.kind === 'constructor';
  let mayMeanField: ((site: UnknownSite) => boolean) | undefined;
  let read: { file: string; text: string } | undefined;
  return (site) => {
    if (read?.file !== site.file) read = { file: site.file, text: graph.textOf(site.file) ?? '' };
    if (isTopLevel) return mayMeanTopLevel(graph, site, read.text, target);
    return mayMeanMember(graph, site, read.text, target) ?? (mayMeanField ??= fieldTest(graph, target))(site);
  };
}

/** A private symbol is visible only in its file, a bundle has its own copies, and production code uses no test code. */
function canAccess(graph: Graph, file: string, { symbol, privacy, isTestCode }: MentionTarget): boolean {
  if (privacy !== undefined) return file === symbol.file;
  if (isBundle(file) && !isBundle(symbol.file)) return false;
  return !isTestCode || graph.file(file)?.sourceKind !== 'production';
}

/** Undefined if the target is a field and the receiver does not settle it, which leaves it to `fieldTest`. */
function mayMeanMember(graph: Graph, site: UnknownSite, text: string, target: MentionTarget): boolean | undefined {
  const { symbol, platform } = target;
  const receiver = receiverAt(text, site);
  if (receiver === undefined && isKeywordAt(graph, text, site))
    return mayBeModelField(graph, symbol) ? undefined : false;
  // In JavaScript and Python a member needs a receiver, so a bare name is a variable, except in a component's markup.
  if (receiver === undefined) return !platform?.needsImports || (site.kind === 'mention' && site.file === symbol.file);
  if (isMemberOfOtherClass(graph, receiver, target)) return false;
  // A well-known outside collection, as in `environ.get`, is not the workspace's class unless it is named after it.
  if (OUTSIDE_COLLECTION.test(receiver) && !isNamedAfterOwner(receiver, target)) return false;
  // In its own file, a method that is assigned to is being declared there.
  if (isCallable(symbol) && site.file === symbol.file && isAssignedAt(text, site)) return false;
  return isCallable(symbol) || isNamedAfterOwner(receiver, target) ? true : undefined;
}

/**
 * Many types have fields such as `id`. So a site counts only if no other symbol has the name, if the name is distinctive
 * and the site's file refers to the field's file, or if the code around the site refers to the field's class.
 */
function fieldTest(graph: Graph, { symbol, isDistinctive }: MentionTarget): (site: UnknownSite) => boolean {
  if (!hasNamesake(graph, symbol)) return () => true;
  const owner = ownerOf(graph, symbol);
  const usersOfOwner = new Set(owner && graph.referencesTo(owner.id).map(({ source }) => source));
  return ({ file, source }) => (isDistinctive && linksTo(graph, file, symbol.file)) || usersOfOwner.has(source);
}

function mayMeanTopLevel(graph: Graph, site: UnknownSite, text: string, target: MentionTarget): boolean {
  const { symbol, isDistinctive, modules, isPassedOn } = target;
  if (site.kind === 'import') return true;
  const receiver = receiverAt(text, site);
  if (receiver !== undefined) {
    const isModule = modules.some((module) => module.at(-1) === receiver);
    return isModule || (site.kind === 'call' && isDistinctive && (isPassedOn || !hasNamesake(graph, symbol)));
  }
  if (site.file === symbol.file || linksTo(graph, site.file, symbol.file)) return true;
  if (bindsNamesake(graph, site.file, symbol)) return false;
  // In markup, a common word is more likely a loop variable than something that is imported automatically.
  return site.kind !== 'mention' || isDistinctive || isType(symbol);
}

/** The word before the dot. It is empty if no word is there, as in `f().name`, and undefined if there is no dot. */
function receiverAt(text: string, { offset }: UnknownSite): string | undefined {
  return RECEIVER.exec(text.slice(Math.max(0, offset - LONGEST_RECEIVER), offset))?.[1];
}

function isAssignedAt(text: string, { offset, name }: UnknownSite): boolean {
  return /^ ?=(?!=)/.test(text.slice(offset + name.length, offset + name.length + 3));
}

/** Whether the site is a word of a keyword argument, such as the `name` of `shelf__name__exact=`. */
function isKeywordAt(graph: Graph, text: string, { kind, file, offset }: UnknownSite): boolean {
  const isAssigned = /^\w+ ?=(?!=)/.test(text.slice(offset, offset + LONGEST_RECEIVER));
  return kind === 'use' && isAssigned && platformOf(graph.file(file))?.needsImports === true;
}

function hasNamesake(graph: Graph, { id, name }: GraphSymbol): boolean {
  return graph.symbolsNamed(name).some((each) => each.id !== id);
}

function linksTo(graph: Graph, from: string, to: string): boolean {
  return from === to || graph.links(from, 'outgoing').some(({ targetFile }) => targetFile === to);
}

/** Whether a file declares or imports another top-level symbol with the same name. */
function bindsNamesake(graph: Graph, file: string, { id, name }: GraphSymbol): boolean {
  const imported = graph
    .links(file, 'outgoing')
    .flatMap((link) => (link.type === 'imports_name' && symbolAt(graph, targetOf(link))) || []);
  return [...graph.symbolsIn(file), ...imported].some(
    (each) => each.name === name && each.id !== id && qualifierOf(each) === '',
  );
}
