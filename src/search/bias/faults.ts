// Gathers what a maintainer would mend in some files: text that contradicts the code, comments that a change left
// behind, and much-used code that no search finds.
import type { Git } from '../../git/git-process';
import type { Gap } from '../../graph/gaps/gap';
import { isDistinctive } from '../../graph/gaps/mentions/words';
import type { Graph } from '../../graph/graph';
import { Lines } from '../../syntax/lines';
import { identifiersOf } from '../words';
import { asCode } from './contradictions/contradiction';
import { nameOf, type Suspect } from './history/left-behind';
import { staleComments } from './history/stale-comments';
import { sharesWord } from './history/trace';
import { isFault, symbolOfComment, type Indicator } from './indicator';
import { brokenLink, isGone, otherRoute, type FileMention } from './mention-checks';
import type { FileBias } from './report';
import { LINES_BESIDE, textNotesIn } from './text-notes';

/** The most lines of a symbol that are searched for the name that replaced the one in its comment. */
const MOST_LINES_SEARCHED = 60;

/** The faults that the index alone shows. */
export function faultsInIndex(graph: Graph, file: FileBias): Indicator[] {
  const { path } = file;
  const { contradictions, mentions } = textNotesIn(graph, path);
  return [
    ...contradictions.map(({ isSerious, line, symbol, description, suggestion }): Indicator => {
      const place = { file: path, line_start: line, line_end: line, symbol };
      return { type: 'misleading_text', severity: isSerious ? 'high' : 'medium', ...place, description, suggestion };
    }),
    ...mentions.flatMap((mention) => {
      const check = mention.kind === 'link' ? brokenLink : mention.kind === 'route' ? otherRoute : undefined;
      return check?.(graph, { ...mention, file: path }) ?? [];
    }),
    ...file.indicators().filter(isFault),
  ];
}

/** All faults, with the gaps where git could not be asked. Git is not asked about what is reported already. */
export async function faultsIn(
  graph: Graph,
  files: readonly FileBias[],
  openGit: () => Promise<Git>,
  pace: () => Promise<void> | undefined,
): Promise<{ indicators: Indicator[]; gaps: Gap[] }> {
  const [found, suspects]: [Indicator[], Suspect[]] = [[], []];
  for (const file of files) {
    const own = faultsInIndex(graph, file);
    const isReported = ({ line, text }: Suspect): boolean =>
      own.some(({ line_start, description }) => line_start === line || description.includes(asCode([text])));
    found.push(...own);
    suspects.push(...suspectsIn(graph, file.path).filter((each) => !isReported(each)));
    await pace();
  }
  const { indicators, gaps } = await staleComments(graph, suspects, openGit, pace);
  return { indicators: [...found, ...indicators], gaps };
}

function suspectsIn(graph: Graph, file: string): Suspect[] {
  const mentions = textNotesIn(graph, file)
    .mentions.map((mention) => ({ ...mention, file, isGone: isGone(graph, mention) }))
    .filter(({ kind, isGone }) => kind !== 'route' && (kind !== 'file' || isGone));
  if (mentions.length === 0) return [];
  const text = graph.textOf(file) ?? '';
  const lines = new Lines(text);
  return mentions.flatMap((mention) => {
    const [first, last] = linesAbout(graph, mention);
    const code = text.slice(lines.startOf(first), lines.startOf(last + 1));
    const isSuspect = mention.isGone || mention.kind === 'number' || mayBeRenamedIn(graph, nameOf(mention), code);
    return isSuspect ? { ...mention, code: code.split(/\r\n?|\n/) } : [];
  });
}

/** A name that other files still use may have been that of a parameter or a variable here, if a similar one is. */
function mayBeRenamedIn(graph: Graph, name: string, code: string): boolean {
  if (graph.symbolsNamed(name).some(({ kind }) => kind !== 'field')) return false;
  const isSimilar = (other: string): boolean => other !== name && isDistinctive(other) && sharesWord(other, name);
  return [...new Set(identifiersOf(code))].some(isSimilar);
}

function linesAbout(graph: Graph, mention: FileMention): [first: number, last: number] {
  const { kind, line, codeLine } = mention;
  const beside = codeLine === line ? line : codeLine + LINES_BESIDE - 1;
  const symbol = kind === 'number' ? undefined : symbolOfComment(graph, mention.file, line, codeLine);
  if (!symbol) return [codeLine, beside];
  return [
    Math.max(symbol.lineStart, line - MOST_LINES_SEARCHED),
    Math.min(symbol.lineEnd, codeLine + MOST_LINES_SEARCHED),
  ];
}
