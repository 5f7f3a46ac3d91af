// The entry point of code search, which finds code by its text, by what its body does, and by what other code says of
// it.
//
// When a file is parsed, evidence/ turns it into a segment: a small inverted index over the file's units, which are its
// symbols and the passages between them (segment.ts). A search then has five steps:
// 1. The query is split into weighted words (query.ts).
// 2. Each word becomes a clause: the word with its synonyms, abbreviations and related behaviours (clauses.ts).
// 3. The units that have these terms are found (term-index.ts) and scored (scoring.ts). They gain from their callers
//    and overridden methods (neighbours.ts), and from exact names, messages and stack traces (pointers.ts).
// 4. Fixed factors (priors) favour production code and definitions, and the best units are taken (ranking.ts). Those
//    whose files refer to each other move up (related-files.ts).
// 5. Each hit gets an explanation (explanation.ts) and its most relevant lines (regions.ts).
//
// A bug report has a ranking of its own in place of steps 3 and 4 (reports/).
// Files that are not code, such as templates, messages and config, are searched apart, and merged in (documents/).
import type { Graph } from '../graph/graph';
import { Lines } from '../syntax/lines';
import { readWorkspaceSource } from '../workspace/files';
import { acronymClauses } from './acronyms';
import { clausesOf, type Clause } from './clauses';
import { DocumentSearch } from './documents/document-search';
import { Explainer } from './explanation';
import { onCommonScale, type SearchCandidate, type SearchHit } from './hit';
import { scoreCallers, scoreOverriders } from './neighbours';
import { scoreHandlers, scorePointers } from './pointers';
import { readQuery } from './query';
import { rank, type SearchFilter, type RankedUnit } from './ranking';
import { scoreReExports } from './re-exports';
import { RegionFinder, type ResultLine, type MatchedRegion } from './regions';
import { MOST_COMPARED, weighRelatedFiles } from './related-files';
import type { CommitMessages } from './reports/history';
import { locateFault } from './reports/locate';
import { isReport, readReport } from './reports/report';
import { clausesOfReport } from './reports/word-matches';
import { routesAskedFor } from './routes';
import { Scoring } from './scoring';
import { Column } from './segment';
import { TermIndex } from './term-index';

export type { SearchCandidate, SearchHit };

/** Regions are sought in at most this many lines of a result. Anything longer is data. */
const MOST_LINES_READ = 3000;

/** This many of the best results pass their docs on to the methods that override them. */
const MOST_BASES = 5;

export class CodeSearch {
  readonly documents: DocumentSearch;
  /** The recent commits, which help to locate the fault of a bug report. Whoever may run git sets this. */
  history: CommitMessages | undefined;
  private readonly index: TermIndex;

  constructor(
    private readonly root: string,
    private readonly graph: Graph,
  ) {
    this.index = new TermIndex(graph);
    this.documents = new DocumentSearch(graph, this.index);
  }

  /** Returns at most `limit` hits, best first. */
  find(text: string, limit: number, filter: SearchFilter = {}): SearchHit[] {
    const inCode = this.findInCode(text, limit, this.documents.filterForCode(filter));
    return this.documents.merge(text, inCode, limit, filter);
  }

  private findInCode(text: string, limit: number, filter: SearchFilter): SearchHit[] {
    const { clauses, scoring, ranked } = this.search(text, limit, filter);
    const explainer = new Explainer(clauses, scoring);
    const finder = new RegionFinder(clauses);
    const sources = new Map<string, FileText | undefined>();
    return ranked.map((each) => {
      const candidate = onCommonScale(this.candidateOf(each), scoring.fullWeight);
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

  /** Ranks the code as `find` does, but is quicker, as it gives no regions or explanations. */
  rank(text: string, limit: number, filter: SearchFilter = {}): SearchCandidate[] {
    return this.search(text, limit, filter).ranked.map((each) => this.candidateOf(each));
  }

  /** The words that a search for this text looks for, each with its weight and its substitutes. */
  clausesFor(text: string): Clause[] {
    this.index.catchUp();
    return isReport(text)
      ? clausesOfReport(readReport(text).lines, this.index)
      : clausesOf(readQuery(text), this.index);
  }

  private search(
    text: string,
    limit: number,
    filter: SearchFilter,
  ): { clauses: Clause[]; scoring: Scoring; ranked: RankedUnit[] } {
    const { graph, index } = this;
    index.catchUp();
    if (isReport(text)) return locateFault(text, { graph, index, history: this.history }, limit, filter);
    const query = readQuery(text);
    const clauses = [...clausesOf(query, index), ...acronymClauses(query.words, index)];
    const scoring = new Scoring(index, clauses);
    scoreCallers(graph, index, scoring);
    scorePointers(query, index, scoring);
    scoreReExports(query, index, scoring);
    scoreHandlers(graph, routesAskedFor(graph, text), index, scoring);
    const count = Math.max(limit, MOST_COMPARED);
    const leading = rank(scoring, scoring.files, query, count, filter);
    const gained = scoreOverriders(graph, index, scoring, leading.slice(0, MOST_BASES));
    // Only the overriders' scores have changed, so no file outside this set can enter the results.
    const files = new Set([...leading, ...gained].map(({ file }) => file));
    const ranked = gained.length === 0 ? leading : rank(scoring, files, query, count, filter);
    return { clauses, scoring, ranked: weighRelatedFiles(graph, ranked, query).slice(0, limit) };
  }

  private candidateOf({ file: { record, segment }, unit, score, scores }: RankedUnit): SearchCandidate {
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

  /** Keeps the byte order mark, because the symbols' offsets count it. */
  private read(path: string): FileText | undefined {
    const text = readWorkspaceSource(this.root, path);
    return text === undefined ? text : { text, lines: new Lines(text) };
  }

  private regions(
    { file, symbol, lineStart, lineEnd }: SearchCandidate,
    source: FileText | undefined,
    finder: RegionFinder,
  ): MatchedRegion[] {
    if (!source) return [];
    const { text, lines } = source;
    // The symbols inside a result are results of their own.
    const inner = new Set<number>();
    for (const other of this.graph.symbolsIn(file.path)) {
      const isInside = other.lineStart > lineStart && other.lineEnd <= lineEnd;
      if (isInside) for (let line = other.lineStart; line <= other.lineEnd; line++) inner.add(line);
    }
    const ownLines: ResultLine[] = [];
    for (
      let number = lineStart;
      number <= Math.min(lineEnd, lines.count) && ownLines.length < MOST_LINES_READ;
      number++
    ) {
      if (inner.has(number)) continue;
      const [start, end] = [lines.startOf(number), lines.startOf(number + 1)];
      const isDoc = symbol?.doc !== undefined && symbol.doc.start < end && start < symbol.doc.end;
      ownLines.push({
        number,
        text: text
          .slice(start, end)
          .replace(/^\uFEFF/, '')
          .trimEnd(),
        isDoc,
      });
    }
    return finder.regionsOf(ownLines, symbol ? lines.at(symbol.nameStart) : lineStart);
  }
}

interface FileText {
  text: string;
  lines: Lines;
}
