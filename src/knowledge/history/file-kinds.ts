// Classifies a file of the git history by its path alone, since the file may no longer exist.
import { isTemplate, languageOf } from '../../languages/registry';
import { sourceKindOf } from '../../workspace/source-kind';

const PROSE = /\.(md|mdx|rst|adoc|txt)$|(^|\/)(changes|changelog|authors|license|readme)$/i;
const CHANGELOG = /(^|\/)(change(s|log)|history|news)(\.\w+)?$/i;
const LOCK_FILE = /\.(lockb?|sum)$|[.-]lock\.(json|ya?ml)$|^\.plumbline\//;

/** `setup` files build, check or package the code. `other` covers lock files, tests and all that is not production. */
export type FileKind = 'code' | 'setup' | 'prose' | 'other';

export function kindOfPath(file: string): FileKind {
  if (LOCK_FILE.test(file)) return 'other';
  if (PROSE.test(file)) return 'prose';
  if (sourceKindOf(file, '') !== 'production') return 'other';
  return languageOf(file) && !isTemplate(file) ? 'code' : 'setup';
}

export function isChangelog(file: string): boolean {
  return CHANGELOG.test(file) && kindOfPath(file) === 'prose';
}

/** Whether it lies where projects keep their architecture decision records. */
export function isDecisionRecord(file: string): boolean {
  return /(^|\/)(adrs?|decisions)\//i.test(file);
}
