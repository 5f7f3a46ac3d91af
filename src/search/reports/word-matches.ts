// Matches some lines of a report against the index, and gives each score as a share of the best in production code.
import { compareText } from '../../base/compare-text';
import { clausesOf, type Clause } from '../clauses';
import { Scoring } from '../scoring';
import type { IndexedFile, TermIndex, UnitRef } from '../term-index';
import type { ReportLine } from './report';
import { queryOf } from './report-query';
import { isProduction } from './suspects';

/** Only this many of a report's most distinctive words are searched for. */
const MOST_WORDS = 64;
/** What a file's path counts beside its text and its best unit, in choosing the files to look at. */
const PATH_SHARE = 0.4;

export function clausesOfReport(lines: readonly ReportLine[], index: TermIndex): Clause[] {
  return clausesOf(queryOf(lines), index, MOST_WORDS);
}

export class WordMatches {
  readonly clauses: Clause[];
  readonly scoring: Scoring;
  /** The best scores in production code. They start above zero, as they divide. */
  readonly best = { unit: Number.EPSILON, file: Number.EPSILON, path: Number.EPSILON };
  private readonly bestUnits = new Map<IndexedFile, number>();

  constructor(lines: readonly ReportLine[], index: TermIndex) {
    this.clauses = clausesOfReport(lines, index);
    this.scoring = new Scoring(index, this.clauses);
    const { best, scoring } = this;
    for (const file of scoring.files) {
      let most = 0;
      for (let unit = 0; unit < file.resultCount; unit++) most = Math.max(most, this.scoreOf(file, unit));
      this.bestUnits.set(file, most);
      if (!isProduction(file)) continue;
      const { semantic, textual } = scoring.fileScoresOf(file);
      Object.assign(best, {
        unit: Math.max(best.unit, most),
        file: Math.max(best.file, semantic),
        path: Math.max(best.path, textual),
      });
    }
  }

  ofUnit({ file, unit }: UnitRef): number {
    return share(this.scoreOf(file, unit), this.best.unit);
  }

  /** The part of `ofUnit` that comes from names, docs and comments. */
  ofText({ file, unit }: UnitRef): number {
    return share(this.scoring.textual(file, unit), this.best.unit);
  }

  ofFile(file: IndexedFile): number {
    return share(this.scoring.fileScoresOf(file).semantic, this.best.file);
  }

  ofPath(file: IndexedFile): number {
    return share(this.scoring.fileScoresOf(file).textual, this.best.path);
  }

  bestFiles(count: number, accepts: (file: IndexedFile) => boolean): IndexedFile[] {
    const scoreOf = (file: IndexedFile): number =>
      this.bestUnits.get(file)! / this.best.unit + this.ofFile(file) + PATH_SHARE * this.ofPath(file);
    return this.scoring.files
      .filter(accepts)
      .map((file) => ({ file, score: scoreOf(file) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || compareText(a.file.record.path, b.file.record.path))
      .slice(0, count)
      .map(({ file }) => file);
  }

  private scoreOf(file: IndexedFile, unit: number): number {
    const { scoring } = this;
    if (!scoring.matches(file, unit)) return 0;
    return scoring.textual(file, unit) + scoring.semantic(file, unit) + scoring.functional(file, unit);
  }
}

/** A test may match better than any production code. */
function share(score: number, best: number): number {
  return Math.min(1, score / best);
}
