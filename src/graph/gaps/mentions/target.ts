// Collects the facts about a symbol that the rules for mentions use to decide whether a word with its name may mean it.
import { conventionsFor } from '../../../frameworks/registry';
import { type Platform } from '../../../languages/platform';
import { platformOf } from '../../../languages/platforms';
import { isHtml } from '../../../languages/registry';
import type { Privacy } from '../../../languages/usage';
import { folderOf } from '../../../workspace/paths';
import { isImportOrExport } from '../../edge-types';
import type { Graph } from '../../graph';
import type { GraphSymbol } from '../../model';
import { qualifierOf } from '../../queries/nesting';
import { linksAt, wholeFile } from '../../queries/nodes';
import { isType } from '../../symbol-kinds';
import { endsAlike, modulePathsOf, partsOf } from './qualifiers';
import type { SearchedFile } from './searched-file';
import { isDistinctive } from './words';

export interface MentionTarget {
  symbol: GraphSymbol;
  platform: Platform | undefined;
  /** The name of the class, object or namespace that holds the symbol. Undefined at the top of a file. */
  owner: string | undefined;
  /** Whether its name has several words, and so is unlikely to mean something else. */
  isDistinctive: boolean;
  /** Whether a decorator may have registered it with a framework under its own name. */
  isRegistered: boolean;
  /** Whether it is used as a value somewhere, and so may have been passed to a template. */
  isPassedOn: boolean;
  /** Whether its file is a script and not a module, so that every other script of a page can see it. */
  isGlobal: boolean;
  /** Whether it lies in tests or fixtures, which no production template or setting can reach. */
  isTestCode: boolean;
  /** Set if the symbol is private to its file. `reflective` means that reflection can still reach it. */
  privacy: Privacy | undefined;
  /** The modules through which it can be imported, each as the parts of its path. */
  modules: string[][];
}

/** The symbol may be one that a change has removed from the graph. */
export function mentionTargetOf(graph: Graph, symbol: GraphSymbol): MentionTarget {
  const { file, name } = symbol;
  const platform = platformOf(symbol);
  const incoming = linksAt(graph, symbol, 'incoming');
  const importers = [
    ...incoming.flatMap(({ type, sourceFile }) => (isImportOrExport(type) ? sourceFile : [])),
    ...graph.unknownsNamed(name).flatMap((site) => (site.kind === 'import' ? site.file : [])),
  ];
  return {
    symbol,
    platform,
    owner: partsOf(qualifierOf(symbol)).at(-1),
    isDistinctive: isDistinctive(name),
    isRegistered: registeringDecorators(symbol).length > 0,
    isPassedOn: incoming.some(({ type }) => type === 'uses'),
    isGlobal: platform?.runsInPages === true && !isModule(graph, file),
    isTestCode: ['test', 'fixture'].includes(graph.file(file)?.sourceKind ?? ''),
    privacy: privacyOf(graph, symbol),
    modules: [...new Set([file, ...importers])].flatMap(modulePathsOf),
  };
}

/** The decorators that may register the symbol with a framework: all but those that are known not to. */
export function registeringDecorators(symbol: GraphSymbol): string[] {
  const { decorators = [] } = symbol;
  const { plainDecorators } = conventionsFor(symbol).usage ?? {};
  return decorators.filter((name) => !plainDecorators?.test(name.slice(name.lastIndexOf('.') + 1)));
}

export function privacyOf(graph: Graph, symbol: GraphSymbol): Privacy | undefined {
  const { usage } = conventionsFor(symbol);
  if (!usage?.privacy || linksAt(graph, symbol, 'incoming').some(({ type }) => type === 'exports')) return undefined;
  return usage.privacy(symbol, isModule(graph, symbol.file));
}

/** Whether the path that is written before the name leads to the symbol's class, its module or its package. */
export function isQualifiedBy(
  { symbol, platform, owner, modules }: MentionTarget,
  qualifier: readonly string[],
): boolean {
  if (qualifier.length === 0) return false;
  if (owner !== undefined) return qualifier.at(-1) === owner;
  if (modules.some((module) => endsAlike(qualifier, module))) return true;
  // In Java and Go the folder is the module. Django names a model by the folder of its app.
  const isNamedByFolder = isType(symbol) || platform?.hasPackages;
  const folders = partsOf(folderOf(symbol.file));
  return Boolean(isNamedByFolder) && [folders, folders.slice(0, -1)].some((folder) => endsAlike(qualifier, folder));
}

export function importsModuleOf(file: SearchedFile, { modules }: MentionTarget): boolean {
  return modules.some((module) => file.imports(module.at(-1)!));
}

/**
 * Whether the receiver is named after another class that has a member of this name. For example, `order.total` does not
 * mean `Cart.total` if `Order.total` exists. A member that overrides or is overridden is never ruled out.
 */
export function isMemberOfOtherClass(graph: Graph, receiver = '', target: MentionTarget): boolean {
  const { symbol } = target;
  if (receiver === '' || isNamedAfterOwner(receiver, target) || hasOverrideLink(graph, symbol)) return false;
  return graph
    .symbolsNamed(symbol.name)
    .some(
      (namesake) =>
        namesake.id !== symbol.id &&
        normaliseName(qualifierOf(namesake)) === normaliseName(receiver) &&
        !hasOverrideLink(graph, namesake),
    );
}

/** As `cart` is after `ShoppingCart`. A name of one or two letters is ignored, since it would match by chance. */
export function isNamedAfterOwner(receiver: string, { owner = '' }: MentionTarget): boolean {
  return normaliseName(receiver).length > 2 && normaliseName(owner).includes(normaliseName(receiver));
}

function normaliseName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

function hasOverrideLink(graph: Graph, member: GraphSymbol): boolean {
  const links = [...linksAt(graph, member, 'incoming'), ...linksAt(graph, member, 'outgoing')];
  return links.some(({ type }) => type === 'overrides');
}

/** A file counts as a module, and not as a plain script, if it exports something or imports something as it loads. */
function isModule(graph: Graph, file: string): boolean {
  if (isHtml(graph.file(file))) return false;
  return linksAt(graph, wholeFile(file), 'outgoing').some(
    ({ type, timing }) => type === 'exports' || (type === 'imports' && timing === 'load'),
  );
}
