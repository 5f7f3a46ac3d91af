// Finds the inputs of components that a framework may set by name where no template shows it: from the parameters of a
// route, or from the object with which a component is created at run time.
import type { Gap } from '../../graph/gaps/gap';
import type { GraphSymbol } from '../../graph/model';
import { ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { routesOf } from '../../graph/queries/routes';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { RenameContext } from './context';

/** An input is a gap if its class is a page, or if markup neither shows the class nor binds the input. */
export function gapsOfInputs({ graph, view, group }: RenameContext): Gap[] {
  const isBound = (input: GraphSymbol): boolean =>
    [...new Set(graph.referencesTo(input.id).map(({ file }) => file))].some((file) =>
      view
        .outcomesIn(file)
        .some(({ kind, targets }) => kind === 'attribute' && targets.some(({ id }) => id === input.id)),
    );
  return group.flatMap((input): Gap | [] => {
    const owner = hasModifier(input, Modifier.Input) ? ownerOf(graph, input) : undefined;
    if (!owner) return [];
    const isShown = linksAt(graph, owner, 'incoming').some(({ type }) => type === 'renders');
    if (routesOf(graph, owner.id).length === 0 && (isShown || isBound(input))) return [];
    const message = `${input.qualifiedName} is an input, which a router or other code may set by its name.`;
    return { kind: 'outside_caller', message, file: input.file, line: input.lineStart };
  });
}
