// Finds the ways in which markup may set a renamed prop without an attribute that resolves to it.
import { pascalCaseOf } from '../../base/name-case';
import { isImportOrExport, isUse } from '../../graph/edge-types';
import type { Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, Link } from '../../graph/model';
import { isPropOf } from '../../graph/props';
import { componentIn, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import type { LiteralSite } from '../../graph/resolution/literals';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { RenameContext, SourceReader } from './context';
import { gapsOfKebabKeys, gapsOfLoaders, gapsOfMixins, gapsOfUnparsedTags } from './component-mentions';

const NAME_OPTION = /(?<=\bname: ?["'])[\w-]+/g;

export class PassedProps {
  /** The components that may have the renamed symbol as a prop: those that declare it, or that name its type. */
  private readonly takers: GraphSymbol[];
  /** Those of them that surely have it as a prop, or as an export of their instance. */
  private readonly declarers: GraphSymbol[];
  /** The names that the declarers give themselves, under which an application may register them. */
  private readonly ownNames: string[];
  private wrappers: Set<string> | undefined;

  constructor(private readonly rename: RenameContext) {
    const { graph, group } = rename;
    const files = group.flatMap((symbol) => {
      const owner = ownerOf(graph, symbol);
      const users = owner && owner !== componentIn(graph, symbol.file) ? filesUsing(graph, owner) : [];
      return owner || symbol.exported ? [symbol.file, ...users] : [];
    });
    this.takers = [...new Set(files)].flatMap((file) => componentIn(graph, file) ?? []);
    this.declarers = this.takers.filter((taker) => group.some((symbol) => isPropOrExportOf(graph, symbol, taker)));
    this.ownNames = this.declarers
      .flatMap(({ file }) => graph.textOf(file)?.match(NAME_OPTION) ?? [])
      .map(pascalCaseOf);
  }

  /**
   * Whether an attribute may set the prop although it resolves to none. A component passes such attributes on to what it
   * renders, and a tag that is computed or not resolved may be the component's own.
   */
  mayBeSetBy(file: string, { components = [], state }: SiteOutcome): boolean {
    const { graph } = this.rename;
    const wrappers = (this.wrappers ??= this.findWrappers());
    if (components.length > 0 || state === 'outside') return components.some((each) => wrappers.has(each.file));
    const tags = graph.unknownsIn(file).filter(({ kind }) => kind === 'call');
    if (tags.some(({ name }) => this.ownNames.includes(name))) return true;
    return this.takers.some(
      (taker) => tags.some(({ name }) => name.endsWith(taker.name)) || this.mayBeComputedIn(file, taker),
    );
  }

  /** Whether code in this file may hold the component or an instance, and so name the symbol as a key or a member. */
  mayHoldComponent(file: string, text: string): boolean {
    const isHeld = ({ type, sourceFile }: Link): boolean =>
      sourceFile === file && (type === 'renders' ? text.includes('bind:this') : !isImportOrExport(type));
    return this.declarers.some((each) => linksAt(this.rename.graph, each, 'incoming').some(isHeld));
  }

  gaps(host: SourceReader): Gap[] {
    const { rename, declarers } = this;
    return [
      ...this.gapsOfImpliedProps(),
      ...gapsOfUnparsedTags(rename, declarers, host),
      ...gapsOfKebabKeys(rename, declarers, host),
      ...gapsOfMixins(rename, host),
      ...gapsOfLoaders(rename, declarers, host),
    ];
  }

  /** The files with a tag that may take the prop. */
  users(): string[] {
    return this.takers.flatMap((taker) => filesUsing(this.rename.graph, taker));
  }

  /** The tags that give the prop without its name, as `v-model` gives `modelValue` and `@save` gives `onSave`. */
  private gapsOfImpliedProps(): Gap[] {
    const { graph, view, oldName } = this.rename;
    const message = `A directive gives ${oldName} without spelling it.`;
    return [...new Set(this.declarers.flatMap((each) => filesUsing(graph, each)))].flatMap((file) => {
      if (!componentIn(graph, file)) return [];
      const tags = view.literalsIn(file).filter(({ kind, keys }) => kind === 'tag' && keys.get(oldName));
      if (tags.length === 0) return [];
      const spelt = view.outcomesIn(file).filter(({ kind, name }) => kind === 'attribute' && name === oldName);
      const isOwn = ({ expectedKeys }: LiteralSite): boolean =>
        expectedKeys?.some(({ keys }) => keys.has(oldName)) ?? false;
      const implied = tags.length > spelt.length ? tags.filter(isOwn) : [];
      return implied.map(({ line }): Gap => ({ kind: 'mention', message, file, line }));
    });
  }

  /** The files of the components that render a taker, directly or not. */
  private findWrappers(): Set<string> {
    const { graph } = this.rename;
    const parentsOf = (component: GraphSymbol | undefined): string[] =>
      (component ? linksAt(graph, component, 'incoming') : []).flatMap(({ type, sourceFile }) =>
        isUse(type) && type !== 'requests' ? sourceFile : [],
      );
    const files = new Set(this.takers.flatMap(parentsOf));
    // The set grows while it is iterated.
    for (const file of files) for (const parent of parentsOf(componentIn(graph, file))) files.add(parent);
    return files;
  }

  /** Whether a file, or one that it imports, has the component as a value, as a table of views does. */
  private mayBeComputedIn(file: string, taker: GraphSymbol): boolean {
    const { graph } = this.rename;
    const near = new Set([file, ...graph.fileLinks(file, 'outgoing').map((link) => link.file)]);
    const holders = graph
      .links(taker.file, 'incoming')
      .filter(({ type, target, timing }) => (type === 'uses' && target === taker.id) || timing === 'lazy');
    return holders.some(({ sourceFile }) => near.has(sourceFile));
  }
}

/** The type of the props may lie in another file. What the component's file exports is a member of its instance. */
function isPropOrExportOf(graph: Graph, symbol: GraphSymbol, component: GraphSymbol): boolean {
  const owner = ownerOf(graph, symbol);
  return owner
    ? isPropOf(component, symbol, owner)
    : symbol.exported && symbol !== component && symbol.kind !== 'method' && symbol.file === component.file;
}

function filesUsing(graph: Graph, symbol: GraphSymbol): string[] {
  return linksAt(graph, symbol, 'incoming').map(({ sourceFile }) => sourceFile);
}
