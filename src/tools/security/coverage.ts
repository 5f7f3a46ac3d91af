// Chooses the files that a scan of the workspace reads, and says what it leaves out.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { PlumblineError } from '../../base/errors';
import { gapOfUnparsedCode } from '../../graph/gaps/file-gaps';
import { gapAt, type Gap, type GapKind } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { FileRecord, OtherFile } from '../../graph/model';
import { isTemplate, languageOf } from '../../languages/registry';
import { isBundle, isToolScript } from '../../languages/text-formats';
import { canScan } from '../../security/scan';
import { servedTestFiles } from '../../security/served-files';
import { templatesWithRawOutput } from '../../security/templates';
import { isWithin } from '../../workspace/paths';
import { sourceKindOf, type SourceKind } from '../../workspace/source-kind';
import { SCANNED_LANGUAGES } from './report';

/** How many files are named for each reason for leaving files out. */
const MOST_NAMED = 10;
const TESTS_REASON = 'tests and fixtures; give their folder as project_root to scan them';
const COPIES_REASON = 'bundles and copies of libraries; give their folder as project_root to scan them';

export interface LeftOutFiles {
  reason: string;
  count: number;
  files: string[];
}

export interface ScanCoverage {
  scanned: FileRecord[];
  leftOut: LeftOutFiles[];
  /** The gaps for those left-out files that belong to the program, and so may hold a vulnerability. */
  gaps: Gap[];
}

/** A file that the scan leaves out, and why. */
interface Omission {
  file: string;
  reason: string;
  kind: GapKind;
  sourceKind: SourceKind;
}

export function coverageOf(graph: Graph, folder: string): ScanCoverage {
  const files = graph.files().filter(({ path }) => isWithin(folder, path) && !isTemplate(path));
  const supported = files.filter(canScan);
  if (supported.length === 0) {
    const found = [...new Set(files.map(({ language }) => language))].join(', ') || 'no source code';
    throw new PlumblineError('UNSUPPORTED_LANGUAGE', `${SCANNED_LANGUAGES} ${folder || 'The workspace'} has ${found}.`);
  }
  // Tests are full of attacks and made-up secrets. They are scanned if they are all that was asked for.
  const wantsTests = supported.every(isTestCode);
  const served = servedTestFiles(graph);
  const wantsCopies = supported.every(isCopy);
  const isWanted = (file: FileRecord): boolean =>
    (wantsTests || !isTestCode(file) || served.has(file.path)) && (wantsCopies || !isCopy(file));
  const scanned = new Set(supported.filter(isWanted));
  const omissions = [
    ...files.filter((each) => !scanned.has(each)).map(omissionOfIndexed),
    ...graph.otherFiles().flatMap((each) => (isWithin(folder, each.path) ? omissionOfUnindexed(graph, each) : [])),
  ];
  omissions.push(...unreadTemplates(graph, folder));
  const ofProgram = omissions.filter(
    (each) =>
      (wantsTests || !isTestCode(each)) &&
      !isToolScript(each.file, graph.file(each.file)?.language) &&
      each.reason !== COPIES_REASON &&
      !isBundle(each.file),
  );
  return {
    scanned: [...scanned],
    leftOut: byReason(omissions).map(([reason, group]) => {
      return { reason, count: group.length, files: group.slice(0, MOST_NAMED).map(({ file }) => file) };
    }),
    gaps: byReason(ofProgram).flatMap(([reason, group]) =>
      gapAt(group[0]!.kind, group, (named) => `Not scanned (${reason}): ${named}.`),
    ),
  };
}

/** The templates that print something raw, in a syntax that the scan does not read. */
function unreadTemplates(graph: Graph, folder: string): Omission[] {
  const reason = 'templates of this kind are not read, and these print text without escaping it';
  return templatesWithRawOutput(graph, 'unread')
    .filter((file) => isWithin(folder, file))
    .map((file) => ({ file, reason, kind: 'unsupported_language', sourceKind: sourceKindOf(file, '') }));
}

function omissionOfIndexed({ path: file, language, sourceKind }: FileRecord): Omission {
  const reason = canScan({ language })
    ? isTestCode({ sourceKind })
      ? TESTS_REASON
      : COPIES_REASON
    : `the scan does not read ${language}`;
  return { file, reason, kind: 'unsupported_language', sourceKind };
}

/**
 * Reports a file outside the index if it may be code: a skipped file, a script, or one the config excludes.
 */
function omissionOfUnindexed(graph: Graph, { path: file, skipped }: OtherFile): Omission[] {
  const about = { file, sourceKind: sourceKindOf(file, '') };
  if (skipped) return [{ ...about, reason: skipped, kind: 'skipped_file' }];
  if (isTemplate(file)) return [];
  if (languageOf(file)) return [{ ...about, reason: 'analysis.include_patterns leaves it out', kind: 'skipped_file' }];
  // This matches CGI scripts and files with no extension.
  const mayBeProgram = /^(\.f?cgi)?$/.test(posix.extname(file));
  const isShell = (): boolean => /^#!.*\b(ba|z|da|k)?sh\b/.test(graph.textOf(file) ?? '');
  if (!mayBeProgram || !gapOfUnparsedCode(graph, file) || isShell()) return [];
  return [{ ...about, reason: 'scripts of such a name or interpreter are not parsed', kind: 'unsupported_language' }];
}

/** Generated code in other languages may hold handlers. A generated script is compiled or bundled from other files. */
function isCopy({ path, sourceKind }: FileRecord): boolean {
  return isBundle(path) || (sourceKind === 'generated' && /\.[cm]?js$/.test(path));
}

function isTestCode({ sourceKind }: { sourceKind: SourceKind }): boolean {
  return sourceKind === 'test' || sourceKind === 'fixture';
}

function byReason(omissions: Omission[]): [string, Omission[]][] {
  return [...groupBy(omissions, ({ reason }) => reason)];
}
