// The state that the steps of planning a rename share.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import type { View } from '../../graph/resolution/outcomes';
import type { ParsedSource } from '../../languages/read-source';
import type { Draft } from './draft';

export interface Renaming {
  graph: Graph;
  /** The workspace before the rename. */
  view: View;
  /** The declarations that get the new name, the chosen one first. */
  family: readonly GraphSymbol[];
  oldName: string;
  newName: string;
  /** By each file's present path. */
  drafts: Map<string, Draft>;
}

/** How a rename gets at the code. */
export interface Sources {
  /** The text of a file, with its BOM. */
  read(file: string): string;
  parse(file: string, text: string): Promise<ParsedSource>;
  signal: AbortSignal;
}

/** The offsets at which a name stands as a whole word. */
export function occurrences(text: string, name: string): number[] {
  if (!text.includes(name)) return [];
  const word = new RegExp(`(?<![\\p{ID_Continue}$])${name.replaceAll('$', '\\$')}(?![\\p{ID_Continue}$])`, 'gu');
  return Array.from(text.matchAll(word), ({ index }) => index);
}
