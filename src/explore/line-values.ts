// Says what each line of a candidate is worth to the reader.
//
// A line gains weight from the query's words, from being quoted or named by a stack trace, and from leading to other
// chosen code. Part of that passes to the lines next to it and to the conditions around it, which give it its meaning.
import { sumOf } from '../base/collections';
import type { Graph } from '../graph/graph';
import { isCallable, isType } from '../graph/symbol-kinds';
import { SHORT_LINES, type Candidate } from './candidates';
import type { QueryWords } from './query-words';
import type { LineKind } from './source-file';
import { LINES, type Profile } from './weights';

export interface LineScoring {
  graph: Graph;
  words: QueryWords;
  profile: Profile;
  /** The query's lines, trimmed. */
  quoted: ReadonlySet<string>;
}

/** Only so many lines of a candidate are considered. Anything longer is data. */
const MOST_LINES = 3000;
/** A shorter line is equal to a line of the query by chance. */
const SHORTEST_QUOTE = 16;
const EXIT = /^\s*(return|raise|throw|yield)\b/;

/** The values of the candidate's lines, from its first on. */
export function lineValuesOf(candidate: Candidate, scoring: LineScoring): number[] {
  const { source, first, last, relevance } = candidate;
  const lines = Array.from({ length: Math.min(last - first + 1, MOST_LINES) }, (_, at) => first + at);
  const outlined = linesOfOutlinedBodies(scoring.graph, candidate);
  const bases = lines.map((line) => (outlined.has(line) ? 0 : baseOf(source.kindOf(line), scoring.profile)));
  const extras = spread(candidate, ownExtras(candidate, lines, bases, scoring));
  const weights = bases.map((base, at) => base * (1 + extras[at]!));
  // The query's words decide which lines are shown, but their number must not make the candidate itself count more.
  const size = Math.max(1, sumOf(bases));
  const scale = (relevance * size ** (1 - scoring.profile.sizePower)) / Math.max(1, sumOf(weights));
  return weights.map((weight) => weight * scale);
}

function baseOf(kind: LineKind, { comment, doc }: Profile): number {
  return { code: 1, closer: 0.1, import: 0.05, blank: 0, markup: LINES.markup, comment, doc }[kind];
}

/** A long class or a file is shown as its outline, in which a function has only the line with its name. */
function linesOfOutlinedBodies(graph: Graph, { symbol, file, first, last, source }: Candidate): Set<number> {
  const lines = new Set<number>();
  if (symbol && ((!isType(symbol) && symbol.kind !== 'namespace') || last - first < SHORT_LINES)) return lines;
  for (const inner of graph.symbolsIn(file)) {
    if (!isCallable(inner) || inner.lineStart < first || inner.lineEnd > last || lines.has(inner.lineEnd)) continue;
    const nameLine = source.lineAt(inner.nameStart);
    const start = Math.min(inner.lineStart, source.lineAt(inner.doc?.start ?? inner.start));
    for (let line = start; line <= inner.lineEnd; line++) if (line !== nameLine) lines.add(line);
  }
  return lines;
}

function ownExtras(candidate: Candidate, lines: number[], bases: number[], scoring: LineScoring): number[] {
  const texts = lines.map((line, at) => (bases[at]! > 0 ? candidate.source.line(line) : ''));
  const matches = wordScoresOf(texts, scoring.words);
  const best = Math.max(...matches) || 1;
  return texts.map((text, at) => {
    const isQuoted = text.trim().length >= SHORTEST_QUOTE && scoring.quoted.has(text.trim());
    return (
      (scoring.profile.words * matches[at]!) / best +
      (isQuoted ? LINES.named : (candidate.focus.get(lines[at]!) ?? 0)) +
      (EXIT.test(text) ? LINES.exit : 0)
    );
  });
}

/** A word that is on most lines of a function does not tell them apart, so it counts less. */
function wordScoresOf(texts: string[], words: QueryWords): number[] {
  const matches = texts.map((text) => [...words.matchesIn(text)]);
  const counts = new Map<unknown, number>();
  for (const [word] of matches.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  return matches.map((found) => sumOf(found.map(([word, share]) => share / Math.sqrt(counts.get(word)!))));
}

function spread({ source, first }: Candidate, own: number[]): number[] {
  const extras = [...own];
  for (let at = 1; at < extras.length; at++) extras[at] = Math.max(extras[at]!, extras[at - 1]! * LINES.nextLine);
  for (let at = extras.length - 1; at > 0; at--)
    extras[at - 1] = Math.max(extras[at - 1]!, extras[at]! * LINES.nextLine ** 2);
  // Walking upwards, this holds the greatest weight so far at each depth that no line has yet been found to enclose.
  const below: { indent: number; extra: number }[] = [];
  for (let at = own.length - 1; at >= 0; at--) {
    if (!['code', 'markup'].includes(source.kindOf(first + at))) continue;
    const indent = source.indentOf(first + at);
    let extra = own[at]!;
    while (below.length > 0 && below.at(-1)!.indent > indent)
      extra = Math.max(extra, below.pop()!.extra * LINES.enclosing);
    below.push({ indent, extra });
    extras[at] = Math.max(extras[at]!, extra);
  }
  return extras;
}
