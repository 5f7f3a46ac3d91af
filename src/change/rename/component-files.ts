// Renames a component that is named after its file. The file moves, the paths that import it follow, and so does each
// default import that has the component's own name.
import { posix } from 'node:path';
import { kebabCaseOf, pascalCaseOf } from '../../base/name-case';
import { gapsOfNamedFile, namesOfFile } from '../../graph/gaps/file-gaps';
import type { Gap } from '../../graph/gaps/gap';
import { MentionSearch } from '../../graph/gaps/mentions';
import type { GraphSymbol } from '../../graph/model';
import { routesOf } from '../../graph/queries/routes';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { occurrences, type RenameContext } from './context';
import type { FileDraft } from './file-draft';
import { refusal } from './required-names';

/** Captures the last part of a quoted path, without its extensions. */
const QUOTED_PATH = /(?<=["'`/])[^"'`/.\n]+(?=(?:\.[^"'`/\n]*)?["'`])/g;
const LONGEST_PATH = 500;

export function renamedComponentOf({ group: [symbol] }: RenameContext): GraphSymbol | undefined {
  return hasModifier(symbol!, Modifier.FileComponent) ? symbol : undefined;
}

/** Throws unless the file can take the new name, and would mean the same under it. */
export function checkMovable(rename: RenameContext, component: GraphSymbol): void {
  const { graph, oldName, newName } = rename;
  if (![oldName, kebabCaseOf(oldName)].includes(stemOf(component.file)))
    throw refusal(component, `${oldName} is named after a folder or a route, and not just after its file.`);
  if (pascalCaseOf(newStemOf(rename, component)) !== newName)
    throw refusal(component, `A component's name begins with a capital, and has only letters and digits.`);
  if (routesOf(graph, component.id).some(({ file }) => file === component.file))
    throw refusal(component, `The name of its file gives ${oldName} its URL.`);
}

export function followMovedFile(rename: RenameContext, component: GraphSymbol, draft: FileDraft): void {
  const { graph, view, oldName, newName } = rename;
  const { file, source, changes } = draft;
  const [stem, newStem] = [stemOf(component.file), newStemOf(rename, component)];
  if (file === component.file)
    draft.path = posix.join(posix.dirname(file), newStem + posix.basename(file).slice(stem.length));
  for (const { offset } of graph.referencesTo(component.file).filter((each) => each.file === file)) {
    const start = stemAt(source.text, offset, stem);
    if (start !== undefined)
      changes.set(start, { text: newStem, replaces: { start, end: start + stem.length }, origin: 'declaration' });
  }
  for (const offset of listingsIn(draft, oldName)) changes.set(offset, { text: newName, origin: 'confirmed' });
  const words = new Set(occurrences(source.text, oldName));
  for (const { kind, offset, targets } of view.outcomesIn(file)) {
    const isOwnImport = kind === 'importName' && words.has(offset) && targets.some(({ id }) => id === component.id);
    if (isOwnImport && !changes.has(offset)) changes.set(offset, { text: newName, origin: 'declaration' });
  }
}

/** The text that names the file and is no import, and the patterns that load it under its name. */
export function gapsOfMovedFile(rename: RenameContext, { file }: GraphSymbol): Gap[] {
  const { graph, drafts } = rename;
  const patterns = graph.referencesTo(file).filter((each) => {
    const text = drafts.get(each.file)?.source.text;
    return each.type === 'imports' && text !== undefined && stemAt(text, each.offset, stemOf(file)) === undefined;
  });
  const named = gapsOfNamedFile(graph, file, new MentionSearch(graph, namesOfFile(file)));
  const message = `${file} is loaded here by a pattern, and may be known by its name.`;
  return [
    ...named,
    ...patterns.map(({ file: loader, line }): Gap => ({ kind: 'mention', message, file: loader, line })),
  ];
}

/** Where a file of declarations lists the component under its name, as a generated `components.d.ts` does. */
function listingsIn({ file, source: { text } }: FileDraft, name: string): number[] {
  const isListing = (offset: number): boolean => text.startsWith(': typeof import(', offset + name.length);
  return file.endsWith('components.d.ts') ? occurrences(text, name).filter(isListing) : [];
}

/** Where the file's name stands in the path that begins at an offset. */
function stemAt(text: string, offset: number, stem: string): number | undefined {
  const start = offset - Number(!/["'`]/.test(text.charAt(offset)));
  const [found] = text.slice(start, start + LONGEST_PATH).matchAll(QUOTED_PATH);
  return found?.[0] === stem ? start + found.index : undefined;
}

function stemOf(file: string): string {
  return posix.basename(file).split('.')[0]!;
}

function newStemOf({ oldName, newName }: RenameContext, { file }: GraphSymbol): string {
  return stemOf(file) === oldName ? newName : kebabCaseOf(newName);
}
