// Follows a rename into the names that markup spells in its own way.
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { kebabCaseOf } from '../../languages/markup/names';
import type { RenamedParts, Respelling } from '../../languages/respellings';
import type { RenameContext } from './context';
import type { NameEdit } from './file-draft';

/** The edit for a word of markup. `sites` are those at the word that get the new name. */
export function respeltEdit(
  respelling: Respelling,
  sites: readonly Pick<SiteOutcome, 'kind'>[],
  newName: string,
): Omit<NameEdit, 'origin'> {
  const renamed: RenamedParts = {
    prop: sites.some(({ kind }) => kind === 'attribute'),
    variable: sites.some(({ kind }) => kind !== 'attribute'),
  };
  return { text: respelling.write(newName, renamed), replaces: respelling };
}

/** The offsets of the sites that have the old name although the text does not, as `<user-card>` has `UserCard`. */
export function respeltSitesIn({ view, oldName }: RenameContext, file: string, text: string): number[] {
  const kebab = kebabCaseOf(oldName);
  if (!text.includes(`$${oldName}`) && !(kebab.includes('-') && text.includes(kebab))) return [];
  return view.outcomesIn(file).flatMap(({ name, offset }) => {
    const isRespelt = text[offset - 1] === '$' || (kebab.includes('-') && text.startsWith(kebab, offset));
    return name === oldName && isRespelt ? offset : [];
  });
}
