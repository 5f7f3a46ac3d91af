// Drafts the edits of one file: its declarations of the name, and the occurrences that resolve to the rename group.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { isType } from '../../graph/symbol-kinds';
import type { ParsedSource } from '../../languages/read-source';
import { nodeAt } from '../source';
import { renameParameterUses } from './confirmed-occurrences';
import { occurrences, type RenameContext } from './context';
import { FileDraft, type NameEdit, type Replacement } from './file-draft';
import { isKeySite, replacementAt } from './shorthands';

export function draftEdits(rename: RenameContext, file: string, source: ParsedSource): FileDraft {
  const { view, group, oldName, newName } = rename;
  const { text, tree, language } = source;
  const { editing } = language;
  const draft = new FileDraft(file, source, oldName);
  const words = new Set(occurrences(text, oldName));
  const ids = new Set(group.map(({ id }) => id));
  const isOwn = ({ id }: GraphSymbol): boolean => ids.has(id);
  const sites = view.outcomesIn(file).filter(({ name, kind }) => name === oldName && kind !== 'overrides');
  const own = sites.filter(({ targets }) => targets.some(isOwn));
  for (const here of groupBy(own, ({ offset }) => String(offset)).values()) {
    const offset = wordOfSite(source, here[0]!, words);
    if (offset === undefined) continue;
    // An occurrence that may also mean something else is left for the caller to confirm, unless it is an import.
    const isShared = here.some(
      ({ targets, mayBeOutside, isUncertain, way }) =>
        !targets.every(isOwn) || mayBeOutside || (isUncertain && way === 'foreign'),
    );
    const replacement = isShared
      ? repeatedImport(here[0]!, text, newName)
      : editOfSites(source, here[0]!.offset, here, rename);
    if (!replacement) continue;
    draft.changes.set(offset, { ...replacement, origin: 'reference' });
    renameParameterUses(draft, offset, newName);
    const reExportAlias = editing?.reExportAliasOf?.(nodeAt(tree!, offset));
    if (reExportAlias) draft.changes.set(reExportAlias.start, { text: newName, origin: 'declaration' });
  }
  const declared = group.filter((each) => each.file === file);
  const names = declared.flatMap(({ nameStart }) => wordAt(text, nameStart, words) ?? []);
  const repeats = [...words].filter((offset) => repeatsName(source, offset, declared, group));
  for (const offset of [...names, ...repeats]) {
    // The `total` of `const { total = 0 } = cart` also names a member, which keeps its name unless it is renamed too.
    const keepsKey = sites.some((site) => site.offset === offset && site.kind === 'use' && !own.includes(site));
    const replacement = replacementAt(source, offset, { prop: !keepsKey, variable: true }, rename);
    draft.changes.set(offset, { ...replacement, origin: 'declaration' });
  }
  const { dir, name, ext } = posix.parse(file);
  if (name === oldName && declared.some((each) => isType(each) && editing?.dictatesFileName?.(each)))
    draft.path = posix.join(dir, newName + ext);
  return draft;
}

/** `sites` are those at one word that resolve to the symbol. */
function editOfSites(
  source: ParsedSource,
  offset: number,
  sites: readonly SiteOutcome[],
  rename: RenameContext,
): Omit<NameEdit, 'origin'> {
  const keys = sites.filter((site) => isKeySite(source, site));
  const [prop, variable] = [keys.length > 0, keys.length < sites.length];
  const keyOnly = prop && variable ? replacementAt(source, offset, { prop, variable: false }, rename) : undefined;
  return { ...replacementAt(source, offset, { prop, variable }, rename), keyOnly };
}

/**
 * A word of a keyword may be a part of an identifier, as `shelf` is of `shelf__name`. So is the store of `$store`, and the
 * model of the attribute `(sizeChange)`.
 */
function wordOfSite(
  { text, respellings }: ParsedSource,
  site: SiteOutcome,
  words: ReadonlySet<number>,
): number | undefined {
  const { kind, name, offset } = site;
  const isPart =
    kind === 'keyword' ||
    (kind === 'attribute' && text.startsWith(name, offset)) ||
    text.startsWith(`$${name}`, offset - 1);
  return isPart || respellings?.has(offset) ? offset : wordAt(text, offset, words);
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
function repeatedImport({ kind, name, offset }: SiteOutcome, text: string, newName: string): Replacement | undefined {
  const head = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const tail = /^;\r?\n/.exec(text.slice(offset + name.length, offset + name.length + 3))?.[0];
  return kind === 'importName' && tail ? { text: `${name}${tail}${head.replace(/^\uFEFF/, '')}${newName}` } : undefined;
}
