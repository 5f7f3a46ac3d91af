// Finds the gaps that come from the changed files themselves: edits that could not be parsed, new paths that lead
// nowhere, and text that still names what a file no longer offers. `alteration-gaps.ts` deals with declarations.
import { isBundle, isData, textFormatOf } from '../../languages/text-formats';
import type { Graph } from '../graph';
import type { TextAndSymbols } from '../queries/edited-symbols';
import { gapsOfDanglingPaths } from './dangling-paths';
import { gapsOfDeletedTemplates } from './deleted-templates';
import { gapOfUnparsedCode, gapsOfNamedFile, namesOfFile } from './file-gaps';
import { gapAt, type Gap } from './gap';
import { gapsOfLostKeys } from './lost-keys';
import { gapsOfLostNames } from './lost-names';
import { MentionSearch } from './mentions';

export interface ParsedVersion extends TextAndSymbols {
  syntaxErrors: number;
}

/** `graph` is from after the change. `base` has each changed file's old text, or undefined for a new file. */
export function gapsOfChangedFiles(
  graph: Graph,
  base: ReadonlyMap<string, string | undefined>,
  versions: ReadonlyMap<string, ParsedVersion>,
): Gap[] {
  // A new file that the graph does not have is an ignored one, and is left out.
  const files = [...base].filter(([file, before]) => before !== undefined || !isGone(graph, file));
  return [
    ...files.flatMap(
      ([file, before]) => gapOfUnparsedCode(graph, file, before) ?? gapOfUnparsedEdit(graph, file, versions.get(file)),
    ),
    ...files.flatMap(([file, before]) => gapsOfDanglingPaths(graph, file, before)),
    ...files.flatMap(([file, before]) => gapsOfLostNames(graph, file, before)),
    ...files.flatMap(([file, before]) => gapsOfLostKeys(graph, file, before)),
    ...gapsOfDeletedFiles(
      graph,
      files.map(([file]) => file),
    ),
  ];
}

/** Reports the text that still names a deleted file. Files that the graph still has are skipped. */
export function gapsOfDeletedFiles(graph: Graph, files: readonly string[]): Gap[] {
  const gone = files.filter((file) => isGone(graph, file));
  // Documents, styles, images and data are left out, since they are not code.
  const deleted = gone.filter((file) => textFormatOf(file) !== 'content' && !isData(file));
  const rendered = gapsOfDeletedTemplates(graph, gone);
  if (deleted.length === 0) return rendered;
  const search = new MentionSearch(graph, deleted.flatMap(namesOfFile));
  const named = deleted
    .flatMap((file) => gapsOfNamedFile(graph, file, search))
    .filter(({ file, count }) => count !== undefined || !rendered.some((gap) => gap.file === file))
    .map((gap) => ({ ...gap, message: `${gap.message} That file is gone.` }));
  return [...rendered, ...named];
}

function isGone(graph: Graph, file: string): boolean {
  return !graph.file(file) && !graph.otherFile(file);
}

/**
 * Reports an edit inside code that the grammar could not parse. The words of such code are stored as mentions, so a
 * mention on a new line locates the edit. Failing that, a rise in the number of syntax errors counts.
 */
function gapOfUnparsedEdit(graph: Graph, file: string, before: ParsedVersion | undefined): Gap[] {
  const { syntaxErrors = 0, sourceKind } = graph.file(file) ?? {};
  if (syntaxErrors === 0 || sourceKind === 'fixture' || isBundle(file)) return [];
  const linesOf = (text = ''): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
  const [old, now] = [new Set(linesOf(before?.text)), linesOf(graph.textOf(file))];
  const edited = graph.unknownsIn(file).find(({ kind, line }) => kind === 'mention' && !old.has(now[line - 1] ?? ''));
  const locations = edited ? [edited] : syntaxErrors > (before?.syntaxErrors ?? 0) ? [{ file }] : [];
  return gapAt('syntax_error', locations, () => 'Some of the changed code could not be parsed.');
}
