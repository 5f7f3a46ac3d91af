// Finds the names that a framework makes from the renamed one, such as `get_status_display` or `book_set`. A rename
// does not change them, so each is a gap.
import { mentionsOf, type Mention } from '../../graph/gaps/mentions';
import { generatedMembersOf } from '../../graph/gaps/model-fields';
import { unknownUsesOf } from '../../graph/gaps/unknown-uses';
import type { GraphSymbol } from '../../graph/model';
import type { RenameContext } from './context';

type GeneratedName = Pick<Mention, 'file' | 'line' | 'word'>;

export function generatedNamesOf(rename: RenameContext): GeneratedName[] {
  const { graph, view, group, drafts } = rename;
  const ids = new Set(group.map(({ id }) => id));
  // Each such site has an edge to the symbol, so its file has a draft.
  const resolved = [...drafts.keys()].flatMap((file) =>
    view
      .outcomesIn(file)
      .filter(({ origins }) => origins?.some(({ symbol, givesName }) => givesName && ids.has(symbol.id)))
      .map(({ line, name }) => ({ file, line, word: name })),
  );
  const members = group.flatMap((field) => generatedMembersOf(graph, field));
  const unknown = members.flatMap((member) => unknownUsesOf(graph, member));
  return [
    ...resolved,
    ...impliedBindingsOf(rename),
    ...unknown.map(({ file, line, name }) => ({ file, line, word: name })),
    ...members.flatMap((member) => mentionsOf(graph, member)),
  ];
}

/**
 * The bindings that are not spelt, but made from the renamed name: the output `sizeChange` of `[(size)]`, the input
 * `appIfElse` of `*appIf="open; else closed"`, or the control of a form that is filled from a field.
 */
function impliedBindingsOf({ view, group, drafts, oldName }: RenameContext): GeneratedName[] {
  const isOther = ({ id }: GraphSymbol): boolean => group.every((member) => member.id !== id);
  return [...drafts.values()].flatMap(({ file, source, changes }) =>
    view.outcomesIn(file).flatMap(({ kind, name, offset, line, targets }) => {
      if (kind !== 'attribute' || !name.startsWith(oldName) || targets.length === 0) return [];
      // The output of a model follows the name that is edited just after its site.
      if (targets.some(isOther) ? changes.size === 0 : changes.has(offset + 1)) return [];
      const isImplied = !source.text.startsWith(name, offset) && !source.respellings?.has(offset);
      return isImplied && /^\p{Lu}/u.test(name.slice(oldName.length)) ? { file, line, word: name } : [];
    }),
  );
}
