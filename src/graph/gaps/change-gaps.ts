// What a change may have broken without the graph showing it.
import { isBundle, isData, textFormatOf } from '../../languages/text-formats';
import { sourceKindOf } from '../../workspace/source-kind';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import type { Version } from '../queries/edited-symbols';
import { hierarchyOf, isCallable, isType, membersOf, qualifierOf } from '../queries/outline';
import { alterationsOf, type Alteration, type Versions } from './alterations';
import { gapOfComputedName } from './computed-names';
import { gapOfUnparsedCode, gapsOfNamedFile, namesOfFile } from './file-gaps';
import { gapAt, type Gap } from './gap';
import { MentionSearch } from './mentions';
import { outsideCallerOf } from './outside-callers';
import { gapsOfUnsearchable, gapsOfUses, searchFor } from './symbol-gaps';
import { unknownUsesOf } from './unknown-uses';

export interface ParsedVersion extends Version {
  syntaxErrors: number;
}

/** Whether a line is already reported as broken, so that it is no gap as well. */
export type IsReported = (place: { file: string; line: number }) => boolean;

/** `graph` has the files as they are after the change. `base` has their texts before it, or undefined for a new one. */
export function gapsOfChangedFiles(
  graph: Graph,
  base: ReadonlyMap<string, string | undefined>,
  versions: ReadonlyMap<string, ParsedVersion>,
): Gap[] {
  // A new file that the graph lacks is one that the rules leave out.
  const files = [...base].filter(([file, before]) => before !== undefined || !isGone(graph, file));
  return [
    ...files.flatMap(
      ([file, before]) => gapOfUnparsedCode(graph, file, before) ?? gapOfMisreadEdit(graph, file, versions.get(file)),
    ),
    ...gapsOfDeletedFiles(
      graph,
      files.map(([file]) => file),
    ),
  ];
}

/** Of those among the files that the graph no longer has. */
export function gapsOfDeletedFiles(graph: Graph, files: readonly string[]): Gap[] {
  const deleted = files.filter((file) => isGone(graph, file) && textFormatOf(file) !== 'content' && !isData(file));
  if (deleted.length === 0) return [];
  const search = new MentionSearch(graph, deleted.flatMap(namesOfFile));
  return deleted
    .flatMap((file) => gapsOfNamedFile(graph, file, search))
    .map((gap) => ({ ...gap, message: `${gap.message} That file is gone.` }));
}

/** Of the declarations that a change has removed or given other parameters. `graph` may be from before it or after. */
export function gapsOfAlterations(
  graph: Graph,
  versions: readonly Versions[],
  isReported: IsReported = () => false,
): Gap[] {
  const alterations = versions.flatMap(alterationsOf).filter((each) => !isStillInherited(graph, each));
  if (alterations.length === 0) return [];
  const search = searchFor(
    graph,
    alterations.map(({ symbol }) => symbol),
  );
  const added = addedSymbols(versions);
  const gaps = alterations.flatMap((alteration) => {
    const { symbol, isRemoved, isOwnerRemoved } = alteration;
    // What has moved to another file, or whose class has a new name, serves all that does not name the old place.
    const successor = added.find(
      (each) => isRemoved && (isOwnerRemoved ? each.name === symbol.name : each.qualifiedName === symbol.qualifiedName),
    );
    const served = new Set(successor ? search.of(successor).map(({ file, offset }) => `${file} ${offset}`) : []);
    const mentions = search
      .of(symbol)
      .filter((each) => !served.has(`${each.file} ${each.offset}`) && !isReported(each));
    const sites =
      successor && qualifierOf(symbol) !== '' ? [] : unknownUsesOf(graph, symbol).filter((site) => !isReported(site));
    const subject = `${symbol.qualifiedName} ${isRemoved ? 'is gone from' : 'has other parameters in'} ${symbol.file}, and`;
    return [
      ...gapsOfUses(graph, subject, mentions, sites),
      ...(successor ? [] : [...gapOfOutsideCaller(graph, alteration), ...gapOfComputedName(graph, symbol, search)]),
    ];
  });
  return [
    ...gaps,
    ...gapsOfUnsearchable(
      graph,
      alterations.map(({ symbol }) => symbol.file),
    ),
  ];
}

function isGone(graph: Graph, file: string): boolean {
  return !graph.file(file) && !graph.otherFile(file);
}

/** The words of code that the grammar misread are mentions. One on a line that is new shows that the edit lies there. */
function gapOfMisreadEdit(graph: Graph, file: string, before: ParsedVersion | undefined): Gap[] {
  const { syntaxErrors = 0, sourceKind } = graph.file(file) ?? {};
  if (syntaxErrors === 0 || sourceKind === 'fixture' || isBundle(file)) return [];
  const linesOf = (text = ''): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
  const [old, now] = [new Set(linesOf(before?.text)), linesOf(graph.textOf(file))];
  const edited = graph.unknownsIn(file).find(({ kind, line }) => kind === 'mention' && !old.has(now[line - 1] ?? ''));
  const places = edited ? [edited] : syntaxErrors > (before?.syntaxErrors ?? 0) ? [{ file }] : [];
  return gapAt('syntax_error', places, () => 'Some of the changed code could not be parsed.');
}

function addedSymbols(versions: readonly Versions[]): GraphSymbol[] {
  return versions.flatMap(({ file, before, after }) => {
    const old = new Set(before.symbols.map(({ qualifiedName }) => qualifiedName));
    const added = after.symbols.filter(({ qualifiedName }) => !old.has(qualifiedName));
    return added.map((symbol) => ({ ...symbol, file, id: `${file}::${symbol.key}` }));
  });
}

/** A base class of the workspace has a member of that name, so every use of the removed one still finds something. */
function isStillInherited(graph: Graph, { symbol, isRemoved }: Alteration): boolean {
  const owner = graph.symbolsIn(symbol.file).find((each) => each.qualifiedName === qualifierOf(symbol) && isType(each));
  const bases = isRemoved && owner ? hierarchyOf(graph, owner, 'outgoing').slice(1) : [];
  return bases.some((base) => membersOf(graph, base).some(({ name }) => name === symbol.name));
}

/** A hook goes with its class. Tests are called from outside too, but nothing breaks with them. */
function gapOfOutsideCaller(graph: Graph, { symbol, isRemoved, isOwnerRemoved }: Alteration): Gap[] {
  const isProduction = sourceKindOf(symbol.file, graph.textOf(symbol.file) ?? '') === 'production';
  const gap =
    isProduction &&
    !isOwnerRemoved &&
    (isCallable(symbol) || symbol.kind === 'class') &&
    outsideCallerOf(graph, symbol);
  if (!gap) return [];
  const message = `${gap.message} ${isRemoved ? 'It is gone.' : 'Its parameters have changed.'}`;
  return [isRemoved ? { kind: gap.kind, message, file: symbol.file } : { ...gap, message }];
}
