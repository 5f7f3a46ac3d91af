// Writes the edit for a word that is more than the old name: a shorthand that is both a key and a variable, such as
// `{ title }`, or a name that markup spells in its own way, such as `<user-card>`.
import { kebabCaseOf } from '../../base/name-case';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { ParsedSource } from '../../languages/read-source';
import type { RenamedParts } from '../../languages/respellings';
import { nodeAt } from '../source';
import type { RenameContext } from './context';
import type { Replacement } from './file-draft';

type Names = Pick<RenameContext, 'oldName' | 'newName'>;

/** What is written at the word at an offset, given which of the things that it names are renamed. */
export function replacementAt(source: ParsedSource, offset: number, renamed: RenamedParts, names: Names): Replacement {
  const { oldName, newName } = names;
  const respelling = source.respellings?.get(offset);
  if (respelling) return { text: respelling.write(newName, renamed), replaces: respelling };
  const [key, variable] = [renamed.prop ? newName : oldName, renamed.variable ? newName : oldName];
  const speltOut = key !== variable && source.language.editing?.spellOut?.(nodeAt(source.tree!, offset), key, variable);
  return { text: speltOut || newName };
}

/** Whether a site is the key or the prop of its word, and not the variable. */
export function isKeySite({ tree, language }: ParsedSource, { kind, offset }: SiteOutcome): boolean {
  return (
    kind === 'key' || kind === 'attribute' || (language.editing?.declaresVariable?.(nodeAt(tree!, offset)) ?? false)
  );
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
