// Follows a rename into templates. A word is changed if it surely means the symbol and has to follow its name.
import type { Mention } from '../../graph/gaps/mentions';
import {
  referencesAtWord,
  templateReferencesTo,
  type TemplateReference,
} from '../../graph/gaps/mentions/resolved-in-templates';
import { spellingsOf } from '../../graph/gaps/mentions/words';
import type { GraphSymbol } from '../../graph/model';
import { platformOf } from '../../languages/platforms';
import { occurrences, type RenameContext, type SourceReader } from './context';

/** A word in a template, which may know the symbol by another name, such as `total` for `getTotal`. */
export interface TemplateWord extends Pick<Mention, 'file' | 'line' | 'offset'> {
  reason: 'uncertain';
  spelling: { old: string; new: string };
}

export interface TemplateUses {
  /** The words that are changed with the symbol. */
  followed: TemplateWord[];
  /** The words that hold the rename back until they are confirmed. */
  doubtful: TemplateWord[];
  /** The words that a framework makes from the name, such as `book_set`. */
  derived: Pick<Mention, 'file' | 'line' | 'word'>[];
}

export function templateUsesOf(rename: RenameContext, host: SourceReader): TemplateUses {
  const uses: TemplateUses = { followed: [], doubtful: [], derived: [] };
  const seen = new Set<string>();
  for (const symbol of rename.group) {
    for (const reference of templateReferencesTo(rename.graph, symbol)) {
      const { file, line, offset, word, isMember } = reference;
      if (seen.has(`${offset} ${file}`)) continue;
      seen.add(`${offset} ${file}`);
      if (spellingsOf(symbol).includes(word)) {
        const list = mustFollow(rename, reference, symbol, host) ? uses.followed : uses.doubtful;
        list.push({ file, line, offset, reason: 'uncertain', spelling: { old: word, new: newSpelling(rename, word) } });
      } else if (isMember && word.toLowerCase().includes(symbol.name.toLowerCase())) uses.derived.push(reference);
    }
  }
  return uses;
}

/** A getter that gets a name of another kind is no property any more, and has to be called. */
function newSpelling({ group, oldName, newName }: RenameContext, word: string): string {
  return word === oldName ? newName : (platformOf(group[0])?.propertyName?.(newName) ?? `${newName}()`);
}

function mustFollow(
  rename: RenameContext,
  reference: TemplateReference,
  symbol: GraphSymbol,
  host: SourceReader,
): boolean {
  const { graph, group, newName } = rename;
  const isOurs = ({ target }: { target: string }): boolean => group.some(({ id }) => id === target);
  const rivals = referencesAtWord(graph, reference).filter((each) => !isOurs(each));
  const isSure = reference.confidence === 'resolved' && rivals.length === 0;
  // Django hides the names that begin with an underscore from templates.
  if (!isSure || !/^\p{L}[\p{ID_Continue}]*$/u.test(newSpelling(rename, reference.word))) return false;
  if (reference.isMember) return true;
  const isTaken = graph.template(reference.file)!.terms.some((term) => 'name' in term && term.name === newName);
  return !isTaken && isRegisteredByOwnName(symbol, host);
}

/** A helper follows its function's name only if a decorator registers it, and is not given a name for it. */
function isRegisteredByOwnName({ file, name, decorators = [] }: GraphSymbol, host: SourceReader): boolean {
  const text = host.read(file);
  const isQuoted = occurrences(text, name).some(
    (offset) => /["']/.test(text.charAt(offset - 1)) && /["']/.test(text.charAt(offset + name.length)),
  );
  return decorators.length > 0 && !isQuoted;
}
