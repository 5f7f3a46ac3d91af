// Writes the notes below a picture, which say what it cannot show.
import { counted } from '../../base/plural';
import type { Graph } from '../graph';
import { unresolvedCounts } from '../queries/blast-radius';
import { symbolAt, type GraphNode } from '../queries/nodes';

/** The notes for a picture of one symbol or file. `parts` are that node and all the symbols in it. */
export function notesForNode(graph: Graph, parts: GraphNode[]): string[] {
  const own = new Set(parts.map(({ id }) => id));
  const files = [...new Set(parts.map(({ file }) => file))];
  const unknown = files.flatMap((file) => graph.unknownCallsIn(file)).filter(({ source }) => own.has(source)).length;
  const symbols = parts.flatMap((part) => symbolAt(graph, part) ?? []);
  const namesakes = unresolvedCounts(graph, symbols).reduce((sum, { count }) => sum + count, 0);
  return [
    ...notesOnUnparsedLanguages(graph, files),
    unknown > 0 && `Not drawn: ${counted(unknown, 'call')} from here whose target is unknown.`,
    namesakes > 0 && `${counted(namesakes, 'unresolved site')} of the same name may reach it too.`,
  ].filter((note) => note !== false);
}

/** The notes for a picture of these files as a whole. */
export function notesForFiles(graph: Graph, files: string[]): string[] {
  const unknown = files.reduce((sum, file) => sum + graph.unknownCallsIn(file).length, 0);
  return [
    ...notesOnUnparsedLanguages(graph, files),
    ...(unknown > 0 ? [`Not drawn: ${counted(unknown, 'call')} whose target is unknown.`] : []),
  ];
}

function notesOnUnparsedLanguages(graph: Graph, files: string[]): string[] {
  const languages = files
    .flatMap((file) => graph.languageOf(file) ?? [])
    .filter(({ resolution }) => resolution === 'none');
  const titles = [...new Set(languages.map(({ title }) => title))].sort();
  return titles.length > 0 ? [`References are unknown in what is read only as text: ${titles.join(', ')}.`] : [];
}
