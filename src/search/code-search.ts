// Finds code by its text, by what its body does, and by what the code around it says of it.
import type { Graph } from '../graph/graph';
import type { FileRecord, GraphSymbol } from '../graph/model';
import { Lines } from '../syntax/lines';
import { readWorkspaceSource } from '../workspace/files';
import type { SourceKind } from '../workspace/source-kind';
import { clausesOf, type Clause } from './clauses';
import { Explainer } from './explanation';
import { scoreCallers, scoreOverriders } from './neighbours';
import { scorePointers } from './pointers';
import { readQuery } from './query';
import { rank, type Filter, type Ranked } from './ranking';
import { RegionFinder, type Line, type Region } from './regions';
import { Scoring, type Scores } from './scoring';
import { Column } from './segment';
import { TermIndex } from './term-index';

/** Regions are sought in this many lines of a result. Anything longer is data. */
const MOST_LINES_READ = 3000;

/** This many of the best results pass their docs on to the methods that override them. */
const MOST_BASES = 5;

export interface Candidate {
  file: FileRecord;
  /** Undefined for code outside any symbol, and in a file that has no grammar. */
  symbol: GraphSymbol | undefined;
  /** That of its file, except for a test in a production file. */
  sourceKind: SourceKind;
  lineStart: number;
  lineEnd: number;
  /** The sum of `scores`. It compares the results of one query, and has no scale of its own. */
  score: number;
  scores: Scores;
  biasScore: number;
}

/** Plain data that no longer depends on the index, so it can be reordered, or wait for a model, while files change. */
export interface Hit extends Candidate {
  /** What its body was seen to do. It may be empty. */
  description: string;
  explanation: string;
  regions: Region[];
}

export class CodeSearch {
  private readonly index: TermIndex;

  constructor(
    private readonly root: string,
    private readonly graph: Graph,
  ) {
    this.index = new TermIndex(graph);
  }

  /** The best hits, best first. */
  find(text: string, most: number, filter: Filter = {}): Hit[] {
    const { clauses, scoring, ranked } = this.search(text, most, filter);
    const explainer = new Explainer(clauses, scoring);
    const finder = new RegionFinder(clauses);
    const sources = new Map<string, Source | undefined>();
    return ranked.map((each) => {
      const candidate = this.candidateOf(each);
      const { path } = candidate.file;
      if (!sources.has(path)) sources.set(path, this.read(path));
      return {
        ...candidate,
        description: explainer.describe(each),
        explanation: explainer.explain(each),
        regions: this.regions(candidate, sources.get(path), finder),
      };
    });
  }

  /** The same order as `find`, without reading any file. */
  rank(text: string, most: number, filter: Filter = {}): Candidate[] {
    return this.search(text, most, filter).ranked.map((each) => this.candidateOf(each));
  }

  private search(
    text: string,
    most: number,
    filter: Filter,
  ): { clauses: Clause[]; scoring: Scoring; ranked: Ranked[] } {
    const { graph, index } = this;
    index.catchUp();
    const query = readQuery(text);
    const clauses = clausesOf(query, index);
    const scoring = new Scoring(index, clauses);
    scoreCallers(graph, index, scoring);
    scorePointers(query, index, scoring);
    const leading = rank(scoring, scoring.files, query, Math.max(most, MOST_BASES), filter);
    const gained = scoreOverriders(graph, index, scoring, leading.slice(0, MOST_BASES));
    if (gained.length === 0) return { clauses, scoring, ranked: leading.slice(0, most) };
    // No other file has risen, so none can overtake these.
    const files = new Set([...leading, ...gained].map(({ file }) => file));
    return { clauses, scoring, ranked: rank(scoring, files, query, most, filter) };
  }

  private candidateOf({ file: { record, segment }, unit, score, scores }: Ranked): Candidate {
    return {
      file: record,
      symbol: segment.kind(unit) === 'passage' ? undefined : this.graph.symbolsIn(record.path)[unit],
      sourceKind: segment.get(unit, Column.IsInlineTest) ? 'test' : record.sourceKind,
      lineStart: segment.get(unit, Column.Start),
      lineEnd: segment.get(unit, Column.End),
      score,
      scores,
      biasScore: segment.biasOf(unit),
    };
  }

  /** With its byte order mark, so that the symbols' offsets hold. */
  private read(path: string): Source | undefined {
    const text = readWorkspaceSource(this.root, path);
    return text === undefined ? text : { text, lines: new Lines(text) };
  }

  private regions(
    { file, symbol, lineStart, lineEnd }: Candidate,
    source: Source | undefined,
    finder: RegionFinder,
  ): Region[] {
    if (!source) return [];
    const { text, lines } = source;
    // The symbols inside a result are results of their own.
    const inner = new Set<number>();
    for (const other of this.graph.symbolsIn(file.path)) {
      const isInside = other.lineStart > lineStart && other.lineEnd <= lineEnd;
      if (isInside) for (let line = other.lineStart; line <= other.lineEnd; line++) inner.add(line);
    }
    const own: Line[] = [];
    for (let number = lineStart; number <= Math.min(lineEnd, lines.count) && own.length < MOST_LINES_READ; number++) {
      if (inner.has(number)) continue;
      const [start, end] = [lines.startOf(number), lines.startOf(number + 1)];
      const isDoc = symbol?.doc !== undefined && symbol.doc.start < end && start < symbol.doc.end;
      own.push({
        number,
        text: text
          .slice(start, end)
          .replace(/^\uFEFF/, '')
          .trimEnd(),
        isDoc,
      });
    }
    return finder.regionsOf(own, symbol ? lines.at(symbol.nameStart) : lineStart);
  }
}

interface Source {
  text: string;
  lines: Lines;
}
