// Finds the ways in which markup may set a renamed prop without an attribute that resolves to it.
import { pascalCaseOf } from '../../base/name-case';
import { isImportOrExport } from '../../graph/edge-types';
import type { Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, Link } from '../../graph/model';
import { componentIn, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import type { LiteralSite } from '../../graph/resolution/literals';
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
  private passers: Set<string> | undefined;

  constructor(private readonly rename: RenameContext) {
    const { graph, group } = rename;
    const files = group.flatMap((symbol) => {
      const owner = ownerOf(graph, symbol);
      const users = owner && owner !== componentIn(graph, symbol.file) ? filesUsing(graph, owner) : [];
      return owner || symbol.exported ? [symbol.file, ...users] : [];
    });
    this.takers = [...new Set(files)].flatMap((file) => componentIn(graph, file) ?? []);
    this.declarers = this.takers.filter((taker) => group.some((symbol) => isPropOf(graph, symbol, taker)));
    this.ownNames = this.declarers
      .flatMap(({ file }) => graph.textOf(file)?.match(NAME_OPTION) ?? [])
      .map(pascalCaseOf);
  }

  /**
   * Whether an attribute in this file may set the prop although it resolves to none. A component passes such attributes
   * on to what it renders, and a tag that is computed or not resolved may be the component's own.
   */
  mayBeSetIn(file: string): boolean {
    const { graph } = this.rename;
    const tags = graph.unknownsIn(file).filter(({ kind }) => kind === 'call');
    if (this.takers.some((taker) => tags.some(({ name }) => name.endsWith(taker.name)))) return true;
    if (tags.some(({ name }) => this.ownNames.includes(name))) return true;
    return (this.passers ??= this.findPassers()).has(file);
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
      ...this.gapsOfSpreads(),
      ...this.gapsOfImpliedProps(),
      ...gapsOfUnparsedTags(rename, declarers, host),
      ...gapsOfKebabKeys(rename, declarers, host),
      ...gapsOfMixins(rename, host),
      ...gapsOfLoaders(rename, declarers, host),
    ];
  }

  /** The tags that give the prop without its name, as `v-model` gives `modelValue` and `@save` gives `onSave`. */
  private gapsOfImpliedProps(): Gap[] {
    const { graph, view, oldName } = this.rename;
    const message = `A directive gives ${oldName} without spelling it.`;
    return [...new Set(this.declarers.flatMap((each) => filesUsing(graph, each)))].flatMap((file) => {
      const tags = view.literalsIn(file).filter(({ kind, keys }) => kind === 'tag' && keys.get(oldName));
      if (!componentIn(graph, file)) return [];
      const spelt = view.outcomesIn(file).filter(({ kind, name }) => kind === 'attribute' && name === oldName);
      const isOwn = ({ expectedKeys }: LiteralSite): boolean =>
        expectedKeys?.some(({ keys }) => keys.has(oldName)) ?? false;
      const implied = tags.length > spelt.length ? tags.filter(isOwn) : [];
      return implied.map(({ line }): Gap => ({ kind: 'mention', message, file, line }));
    });
  }

  /** The tags that are given an object of props, in which this one may be under a name that stays. */
  private gapsOfSpreads(): Gap[] {
    const { graph, view, group, oldName } = this.rename;
    const files = new Set(this.takers.flatMap((taker) => filesUsing(graph, taker)));
    const staysBehind = (literal: LiteralSite): boolean =>
      literal.kind === 'tag' &&
      !literal.keys.has(oldName) &&
      Boolean(literal.expectedKeys?.some((each) => each.keys.has(oldName))) &&
      literal.spreadMembers!(oldName).some((id) => !group.some((each) => each.id === id));
    return [...files].flatMap((file) =>
      view
        .literalsIn(file)
        .filter(staysBehind)
        .map(({ name, line }): Gap => ({
          kind: 'mention',
          message: `A spread may give ${oldName} to ${name}.`,
          file,
          line,
        })),
    );
  }

  /** The files that use a taker as a value, or that render a component which renders a taker. */
  private findPassers(): Set<string> {
    const { graph } = this.rename;
    const usersOf = (symbol: GraphSymbol, wanted: string): string[] =>
      linksAt(graph, symbol, 'incoming').flatMap(({ type, sourceFile }) => (type === wanted ? sourceFile : []));
    const parentsOf = (file: string): string[] => {
      const component = componentIn(graph, file);
      return component ? usersOf(component, 'renders') : [];
    };
    const parents = this.takers.flatMap((taker) => usersOf(taker, 'renders'));
    const files = new Set([...this.takers.flatMap((taker) => usersOf(taker, 'uses')), ...parents.flatMap(parentsOf)]);
    // The set grows while it is iterated.
    for (const file of files) for (const parent of parentsOf(file)) files.add(parent);
    return files;
  }
}

function isPropOf(graph: Graph, symbol: GraphSymbol, component: GraphSymbol): boolean {
  const owner = ownerOf(graph, symbol);
  if (owner && owner !== component) return component.parameterTypes?.[0] === owner.name;
  return symbol.exported && symbol !== component && symbol.kind !== 'method' && symbol.file === component.file;
}

function filesUsing(graph: Graph, symbol: GraphSymbol): string[] {
  return linksAt(graph, symbol, 'incoming').map(({ sourceFile }) => sourceFile);
}
