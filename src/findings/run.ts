// A run is one state of a workspace with its findings. This file has its types, and narrows a run to one folder.
import type { FamilyName } from '../base/finding-terms';
import { condenseGaps, type Gap } from '../graph/gaps/gap';
import type { Confidence } from '../graph/model';
import { isWithin } from '../workspace/paths';
import { coverageOf, gapsInFindings, type SourceFile } from './coverage';
import { touchesFile, type Finding } from './finding';
import { healthOf, type Health } from './health';
import type { WaiverError } from './waiver-errors';

export interface RunFile extends SourceFile {
  hash: string;
  language: string;
}

export interface FindingsRun {
  id: string;
  /** A hash of the files' content, the config, the baseline and `HEAD`. It equals `id`, except in a review. */
  state: string;
  files: RunFile[];
  /** The source files that are not in the index. */
  skipped: SourceFile[];
  /** The families that were enabled. */
  families: FamilyName[];
  /** Sorted by priority, highest first. */
  findings: Finding[];
  waiverErrors: WaiverError[];
  baseline: { state: 'absent' | 'ok' | 'damaged'; problem?: string };
  review?: Review;
}

export interface FindingsComparison {
  added: Finding[];
  resolved: Finding[];
  before: Health;
  after: Health;
}

export interface Review extends FindingsComparison {
  /** The commit that was compared with. Without git it is null, and the comparison is with the baseline. */
  base: { ref: string; commit: string } | null;
  changedFiles: string[];
  /** Absent if the comparison is with the baseline. */
  outline?: ChangeOutline;
  brokenReferences: { file: string; line: number; reason: string }[];
  gaps: Gap[];
  /** The ids of the added findings that fail the gates. */
  failing: string[];
}

/** What a reviewer reads first of a change. */
export interface ChangeOutline {
  files: OutlinedFile[];
  routes: ChangedRoute[];
  /** The other routes whose handlers run changed code, the nearest first. */
  reachedRoutes: string[];
  /** The likeliest first. */
  tests: { file: string; confidence: Confidence }[];
}

export interface OutlinedFile {
  file: string;
  status: 'added' | 'modified' | 'deleted';
  /** `source` is production code and its templates, and `record` what Plumbline keeps in `.plumbline/`. */
  kind: 'source' | 'test' | 'other' | 'record';
  /** The names of the declarations in a modified file that were added, edited or removed. */
  symbols: string[];
}

export interface ChangedRoute {
  /** The method and the path. */
  route: string;
  /** `file` means that the handler has no name, and that the file which holds it has changed. */
  change: 'added' | 'removed' | 'handler' | 'middleware' | 'file';
  /** The file of its handler. */
  file: string;
}

export function findingsWithin({ findings }: Pick<FindingsRun, 'findings'>, folder: string): Finding[] {
  return folder === ''
    ? findings
    : findings.filter((finding) => touchesFile(finding, (file) => isWithin(folder, file)));
}

export function healthWithin(
  run: Pick<FindingsRun, 'files' | 'skipped' | 'families' | 'findings'>,
  folder = '',
): Health {
  const files = [...run.files, ...run.skipped];
  const coverages = new Map(run.families.map((family) => [family, coverageOf(files, family, folder)]));
  return healthOf(findingsWithin(run, folder), coverages);
}

export function gapsWithin(run: FindingsRun, folder: string, families: readonly FamilyName[] = run.families): Gap[] {
  const paths = new Set(run.files.map(({ path }) => path));
  const errors = run.waiverErrors.filter(({ file }) => paths.has(file) && isWithin(folder, file));
  return condenseGaps([...errors, ...gapsInFindings([...run.files, ...run.skipped], families, folder)]);
}
