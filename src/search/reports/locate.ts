// The entry point of fault localisation, which ranks code by how likely it is to hold the fault that a report describes.
//
// 1. The report is divided into its parts, and its boilerplate is dropped (report.ts).
// 2. Its words, names and stack traces, and the calls from what those point at, choose some dozens of suspect files.
// 3. Each signal is worked out for those files and their units (suspects.ts, and the files named `…-signals`).
// 4. Two logistic models turn the signals into the likelihood of each file, and of each unit in it (likelihood.ts).
import type { Graph } from '../../graph/graph';
import type { Clause } from '../clauses';
import type { RankedUnit, SearchFilter } from '../ranking';
import type { Scoring } from '../scoring';
import type { IndexedFile, TermIndex, UnitRef } from '../term-index';
import { Leads, addCallees, addTestedFiles } from './call-signals';
import type { CommitMessages } from './history';
import { likeliestUnits } from './likelihood';
import { addHeldNames, addNamedModules, addNamedPlaces, addNamedRoutes, addNamedSymbols } from './name-signals';
import { readReport, type Report, type ReportPart } from './report';
import { queryOf } from './report-query';
import { Suspects, isProduction, unitsOf } from './suspects';
import { addTextSignals } from './text-signals';
import { WordMatches } from './word-matches';

/** How many files are suspects for matching the whole report, for matching its title, and outside production code. */
const FILES = { byReport: 25, byTitle: 10, aside: 3 };
/** Suspects are read from disk, so there are never more than this. */
const MOST_SUSPECTS = 100;
const MOST_TESTS = 8;
/** This many of the units that match best are leads, the first with this weight. */
const WORD_LEADS = { count: 8, weight: 0.8 };

export interface Workspace {
  graph: Graph;
  index: TermIndex;
  /** Undefined without git. */
  history: CommitMessages | undefined;
}

interface Matches {
  all: WordMatches;
  title: WordMatches;
  prose: WordMatches;
}

export function locateFault(
  text: string,
  workspace: Workspace,
  limit: number,
  filter: SearchFilter,
): { clauses: Clause[]; scoring: Scoring; ranked: RankedUnit[] } {
  const { suspects, words } = suspectsOf(readReport(text), workspace, filter);
  const { clauses, scoring, best } = words;
  // The first result scores as the best match of words does, which keeps scores comparable with those of other searches.
  const topScore = Math.max(best.unit + best.file, scoring.fullWeight / 10);
  const likeliest = likeliestUnits(suspects, topScore, limit, filter.kind);
  for (const { reasons, ...ref } of likeliest) for (const reason of reasons) scoring.add(ref, 'textual', 0, reason);
  return { clauses, scoring, ranked: likeliest };
}

export function suspectsOf(
  report: Report,
  { graph, index, history }: Workspace,
  { acceptsFile }: SearchFilter,
): { suspects: Suspects; words: WordMatches } {
  const matchesOf = (...parts: ReportPart[]): WordMatches =>
    new WordMatches(
      report.lines.filter(({ part }) => parts.includes(part)),
      index,
    );
  const matches = {
    all: new WordMatches(report.lines, index),
    title: matchesOf('title'),
    prose: matchesOf('prose', 'error'),
  };
  const accepts = ({ record }: IndexedFile): boolean => acceptsFile?.(record) ?? true;
  const [suspects, leads] = [new Suspects(graph, index), new Leads()];
  addNamedPlaces(report, suspects, leads);
  addNamedRoutes(report, suspects, leads);
  addBestMatches(matches, suspects, leads, accepts);
  addNamedSymbols(report, suspects, leads);
  addCallees(leads, suspects);
  addNamedModules(report, suspects);
  suspects.keep(accepts, MOST_SUSPECTS);

  addWordSignals(matches, suspects);
  addHeldNames(report, suspects);
  addTextSignals(report, suspects);
  addTestedFiles(
    matches.all.bestFiles(MOST_TESTS, ({ record }) => record.sourceKind === 'test'),
    suspects,
  );
  history?.addSignals(queryOf(report.lines).words, suspects);
  return { suspects, words: matches.all };
}

function addBestMatches(
  { all, title }: Matches,
  suspects: Suspects,
  leads: Leads,
  accepts: (file: IndexedFile) => boolean,
): void {
  const isWanted = (file: IndexedFile): boolean => isProduction(file) && accepts(file);
  const files = new Set([...all.bestFiles(FILES.byReport, isWanted), ...title.bestFiles(FILES.byTitle, isWanted)]);
  const asideCount = Math.max(FILES.aside, FILES.byReport - files.size);
  for (const file of [...files, ...all.bestFiles(asideCount, (each) => !isProduction(each) && accepts(each))])
    suspects.files.add(file);
  const scoreOf = (ref: UnitRef): number => all.ofUnit(ref) + title.ofUnit(ref) / 2 + all.ofFile(ref.file);
  const scored = [...files]
    .flatMap(unitsOf)
    .filter((ref) => all.ofUnit(ref) > 0)
    .map((ref) => ({ ref, score: scoreOf(ref) }));
  scored
    .sort((a, b) => b.score - a.score)
    .slice(0, WORD_LEADS.count)
    .forEach(({ ref }, rank) => leads.add(suspects.symbolOf(ref), WORD_LEADS.weight / Math.sqrt(1 + rank)));
}

function addWordSignals({ all, title, prose }: Matches, suspects: Suspects): void {
  for (const file of suspects.files) {
    Object.assign(suspects.ofFile(file).signals, { fileWords: all.ofFile(file), pathWords: all.ofPath(file) });
    for (const ref of unitsOf(file)) {
      const parent = suspects.symbolOf(ref)?.parent ?? -1;
      Object.assign(suspects.ofUnit(ref).signals, {
        wordsInText: all.ofText(ref),
        wordsInCode: all.ofUnit(ref) - all.ofText(ref),
        titleWords: title.ofUnit(ref),
        proseWords: prose.ofUnit(ref),
        ownerWords: parent < 0 ? 0 : all.ofUnit({ file, unit: parent }),
      });
    }
  }
}
