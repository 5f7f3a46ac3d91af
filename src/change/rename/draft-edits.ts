// Drafts the edits of one file: its declarations of the name, and the occurrences that resolve to the rename group.
import { posix } from 'node:path';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { isType } from '../../graph/symbol-kinds';
import type { ParsedSource } from '../../languages/read-source';
import { nodeAt } from '../source';
import { renameParameterUses } from './confirmed-occurrences';
import { occurrences, type RenameContext } from './context';
import { FileDraft } from './file-draft';
import { respeltEdit } from './markup-edits';

export function draftEdits(
  { view, group, oldName, newName }: RenameContext,
  file: string,
  source: ParsedSource,
): FileDraft {
  const { text, tree, language } = source;
  const { editing } = language;
  const draft = new FileDraft(file, source, oldName);
  const words = new Set(occurrences(text, oldName));
  const ids = new Set(group.map(({ id }) => id));
  const isOwn = ({ id }: GraphSymbol): boolean => ids.has(id);
  const sites = view.outcomesIn(file).filter(({ name, kind }) => name === oldName && kind !== 'overrides');
  for (const site of sites) {
    const respelling = source.respellings?.get(site.offset);
    // A word of a keyword may be a part of an identifier, as `shelf` is of `shelf__name`. So is the store of `$store`.
    const isPart = site.kind === 'keyword' || text.startsWith(`$${oldName}`, site.offset - 1);
    const offset = isPart || respelling ? site.offset : wordAt(text, site.offset, words);
    if (offset === undefined || !site.targets.some(isOwn)) continue;
    if (site.kind === 'key' && draft.changes.has(offset)) continue;
    // An occurrence that may also mean something else is left for the caller to confirm, unless it is an import.
    const isShared = !site.targets.every(isOwn) || site.mayBeOutside || (site.isUncertain && site.way === 'foreign');
    if (respelling && !isShared) {
      const renamed = sites.filter((each) => each.offset === offset && each.targets.some(isOwn));
      draft.changes.set(offset, { ...respeltEdit(respelling, renamed, newName), origin: 'reference' });
      continue;
    }
    const shorthand = editing?.renamedText?.(nodeAt(tree!, offset), newName);
    // A shorthand such as `{ total }` keeps its variable where its key is renamed.
    const renamed = shorthand && site.kind === 'key' ? `${newName}: ${oldName}` : (shorthand ?? newName);
    const replacement = isShared ? repeatedImport(site, text, newName) : renamed;
    if (replacement) draft.changes.set(offset, { text: replacement, origin: 'reference' });
    if (replacement) renameParameterUses(draft, offset, newName);
    const reExportAlias = replacement && editing?.reExportAliasOf?.(nodeAt(tree!, offset));
    if (reExportAlias) draft.changes.set(reExportAlias.start, { text: newName, origin: 'declaration' });
  }
  const declared = group.filter((each) => each.file === file);
  const names = declared.flatMap(({ nameStart }) => wordAt(text, nameStart, words) ?? []);
  const repeats = [...words].filter((offset) => repeatsName(source, offset, declared, group));
  for (const offset of [...names, ...repeats]) {
    // The `total` of `const { total = 0 } = cart` also names a member, which keeps its name unless it is renamed too.
    const keepsKey = sites.some((site) => site.offset === offset && !site.targets.some(isOwn));
    const text = (keepsKey && editing?.renamedVariable?.(nodeAt(tree!, offset), newName)) || newName;
    draft.changes.set(offset, { text, origin: 'declaration' });
  }
  const { dir, name, ext } = posix.parse(file);
  if (name === oldName && declared.some((each) => isType(each) && editing?.dictatesFileName?.(each)))
    draft.path = posix.join(dir, newName + ext);
  return draft;
}

/** Whether an occurrence repeats the name inside a renamed declaration, as an overload or a C++ destructor does. */
function repeatsName(
  { facts, language, tree }: ParsedSource,
  offset: number,
  declared: readonly GraphSymbol[],
  group: readonly GraphSymbol[],
): boolean {
  const holder = facts.symbols.findLast(({ start, end }) => start <= offset && offset < end);
  const isOwn =
    declared.some(({ key }) => key === holder?.key) ||
    group.some(({ qualifiedName, name }) => holder?.qualifiedName === `${qualifiedName}.~${name}`);
  return isOwn && (language.editing?.repeatsName?.(nodeAt(tree!, offset)) ?? false);
}

/**
 * The offset of a site's word, which may follow a quote or the mark that escapes a keyword (`@` in C#, `r#` in Rust).
 */
function wordAt(text: string, offset: number, words: ReadonlySet<number>): number | undefined {
  const mark = /^(["'@]|r#)?/.exec(text.slice(offset, offset + 2))![0];
  return words.has(offset + mark.length) ? offset + mark.length : undefined;
}

/** An import that also brings overloads, which keep their name, is written a second time for the new one. */
function repeatedImport({ kind, name, offset }: SiteOutcome, text: string, newName: string): string | undefined {
  const head = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const tail = /^;\r?\n/.exec(text.slice(offset + name.length, offset + name.length + 3))?.[0];
  return kind === 'importName' && tail ? `${name}${tail}${head.replace(/^\uFEFF/, '')}${newName}` : undefined;
}
