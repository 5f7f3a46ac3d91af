// Finds the ways in which markup may set a renamed prop without an attribute that resolves to it.
import type { Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { componentIn, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import type { LiteralSite } from '../../graph/resolution/literals';
import type { RenameContext } from './context';

export class PassedProps {
  /** The components that may have the renamed symbol as a prop: those that declare it, or that name its type. */
  private readonly takers: GraphSymbol[];
  private passers: Set<string> | undefined;

  constructor(private readonly rename: RenameContext) {
    const { graph, group } = rename;
    const files = group.flatMap((symbol) => {
      const owner = ownerOf(graph, symbol);
      const users = owner && owner !== componentIn(graph, symbol.file) ? filesUsing(graph, owner) : [];
      return owner || symbol.exported ? [symbol.file, ...users] : [];
    });
    this.takers = [...new Set(files)].flatMap((file) => componentIn(graph, file) ?? []);
  }

  /**
   * Whether an attribute in this file may set the prop although it resolves to none. A component passes such attributes
   * on to what it renders, and a tag that is computed or not resolved may be the component's own.
   */
  mayBeSetIn(file: string): boolean {
    const { graph } = this.rename;
    const tags = graph.unknownsIn(file).filter(({ kind }) => kind === 'call');
    if (this.takers.some((taker) => tags.some(({ name }) => name.endsWith(taker.name)))) return true;
    return (this.passers ??= this.findPassers()).has(file);
  }

  /** The tags that are given an object of props, in which this one may be under a name that stays. */
  gapsOfSpreads(): Gap[] {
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

function filesUsing(graph: Graph, symbol: GraphSymbol): string[] {
  return linksAt(graph, symbol, 'incoming').map(({ sourceFile }) => sourceFile);
}
