// The state that the steps of planning a rename share.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import type { LiteralSite } from '../../graph/resolution/literals';
import type { WorkspaceView } from '../../graph/resolution/workspace-view';
import type { ParsedSource } from '../../languages/read-source';
import type { FileDraft } from './file-draft';

export interface RenameContext {
  graph: Graph;
  /** The workspace before the rename. */
  view: WorkspaceView;
  /** The declarations that get the new name, the chosen one first. */
  group: readonly GraphSymbol[];
  oldName: string;
  newName: string;
  /** The draft of each file, by its path before the rename. */
  drafts: Map<string, FileDraft>;
}

/** How a rename reads and parses files. */
export interface SourceReader {
  /** The text of a file, with its byte order mark. */
  read(file: string): string;
  parse(file: string, text: string): Promise<ParsedSource>;
  signal: AbortSignal;
}

/** A view that evaluates each file's literals once, since a rename reads them for several kinds of gap. */
export function keepingLiterals(view: WorkspaceView): WorkspaceView {
  const byFile = new Map<string, LiteralSite[]>();
  return { ...view, literalsIn: (file) => byFile.get(file) ?? byFile.set(file, view.literalsIn(file)).get(file)! };
}

/** The offsets at which a name stands as a whole word. */
export function occurrences(text: string, name: string): number[] {
  if (!text.includes(name)) return [];
  const word = new RegExp(`(?<![\\p{ID_Continue}$])${name.replaceAll('$', '\\$')}(?![\\p{ID_Continue}$])`, 'gu');
  return Array.from(text.matchAll(word), ({ index }) => index);
}
