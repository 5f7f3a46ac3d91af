// Settles the doubtful namesakes of a renamed field by what is known of its type: each is ruled out, is found to be the
// field for sure, or stays in doubt. `field-holders.ts` has that knowledge.
import { linksAt } from '../../graph/queries/nodes';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { ParsedSource } from '../../languages/read-source';
import { nodeAt } from '../source';
import type { RenameContext } from './context';
import type { FieldHolders } from './field-holders';

/** One occurrence of the field's name, with the sites at it. */
export interface Namesake {
  file: string;
  source: ParsedSource;
  offset: number;
  sites: readonly SiteOutcome[];
}

/** How many characters around an occurrence are searched for the name of its receiver. */
const CHARACTERS_AROUND = 200;

export function mayReadField(rename: RenameContext, holders: FieldHolders, namesake: Namesake): boolean {
  return holders.mayReach(namesake.file) && !callsData(rename, namesake);
}

/** Whether a key, an attribute or an assigned member sets the field. */
export function setsField(
  holders: FieldHolders,
  { file, source, offset, sites }: Namesake,
): 'surely' | 'possibly' | 'no' {
  const keys = source.language.editing?.keysBeside?.(nodeAt(source.tree!, offset));
  if (!keys) return sites.some(({ kind }) => kind === 'attribute') || holders.mayReach(file) ? 'possibly' : 'no';
  const isForLibrary = sites.some(({ kind, state }) => kind === 'key' && state === 'outside');
  return holders.isOfType(file, keys, isForLibrary);
}

/** Whether the name is read from a variable that is called after an error, as in `err.code` or `'code' in error`. */
export function isTakenFromError({ source: { text }, offset, sites }: Namesake): boolean {
  const before = text.slice(Math.max(0, offset - CHARACTERS_AROUND), offset);
  const after = text.slice(offset, offset + CHARACTERS_AROUND);
  const isUnknown = sites.every(({ state }) => state === 'unknown');
  return isUnknown && (/\b(err|error)\??\.$/.test(before) || /^\w+['"] in (err|error)\b/.test(after));
}

/** Whether the occurrence is called, although the field is read in other places and is called in none. */
function callsData({ graph, group }: RenameContext, { sites }: Namesake): boolean {
  if (!sites.some(({ kind }) => kind === 'call')) return false;
  const types = new Set(group.flatMap((each) => linksAt(graph, each, 'incoming')).map(({ type }) => type));
  return types.has('uses') && !types.has('calls');
}
