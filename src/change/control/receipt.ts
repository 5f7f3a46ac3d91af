// The receipt of a controlled change says what was changed and what was checked. It holds no time, id or absolute path,
// so the same change gives the same receipt anywhere.
import { createHash } from 'node:crypto';
import { counted } from '../../base/plural';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import { isTemplate } from '../../languages/registry';
import type { Attribution, FileHashes, Intent } from './intent';

/** What an intent has changed, with the hashes of the files when it began (`base`) and now (`present`). */
export interface AttributedChange extends Attribution {
  intent: Intent;
  base: FileHashes;
  present: FileHashes;
}

export interface ChangeOutcome {
  status: 'accepted' | 'unverified' | 'violated' | 'abandoned';
  /** How many problems each check found. Empty if no check was run. */
  checks: Record<string, number>;
  tests: string[];
  not_checked: string[];
  gaps?: Gap[];
}

export interface Receipt extends ChangeOutcome {
  version: 1;
  intent: string;
  scope: Intent['scope'];
  gates: Intent['gates'];
  /** The SHA-1 of each file's content, or null where it does not exist. */
  files: { file: string; before: string | null; after: string | null }[];
  not_mine: string[];
  /** The SHA-256 of the other fields, as compact JSON in this order. */
  digest: string;
}

/** What the checks could not see. */
export interface UncheckedParts {
  /** The files that are too large to be compared, or are not text. */
  uncompared: readonly string[];
  /** The files that have unsaved changes in the editor. */
  unsaved: readonly string[];
  /** How many sites with an unknown target may reach the edited code. */
  unresolvedCalls: number;
  /** How many references may be broken. */
  doubtful: number;
}

const MAX_FILES_NAMED = 5;

export function receiptOf(
  { intent, base, present, changed, notMine }: AttributedChange,
  outcome: ChangeOutcome,
): Receipt {
  const body = {
    version: 1,
    status: outcome.status,
    intent: intent.purpose,
    scope: intent.scope,
    gates: intent.gates,
    files: changed.map((file) => ({ file, before: base.get(file) ?? null, after: present.get(file) ?? null })),
    not_mine: notMine,
    checks: outcome.checks,
    tests: outcome.tests,
    not_checked: outcome.not_checked,
    ...gapsField(outcome.gaps ?? []),
  } as const;
  return { ...body, digest: createHash('sha256').update(JSON.stringify(body)).digest('hex') };
}

/** The sentences of a receipt that tell the reader what the checks did not cover. */
export function notCheckedNotes(graph: Graph, changed: readonly string[], unchecked: UncheckedParts): string[] {
  const { uncompared, unsaved, unresolvedCalls, doubtful } = unchecked;
  const filesWithResolution = (how: string): string[] =>
    changed.filter((file) => !isTemplate(file) && (graph.languageOf(file)?.resolution ?? 'none') === how);
  const untyped = changed.filter((file) => graph.languageOf(file)?.editing?.takesAnyArguments?.(file));
  const noteOn = (what: string, files: readonly string[]): string[] => {
    const more = files.length > MAX_FILES_NAMED ? ` and ${files.length - MAX_FILES_NAMED} more` : '';
    return files.length > 0 ? [`${what}: ${files.slice(0, MAX_FILES_NAMED).join(', ')}${more}.`] : [];
  };
  return [
    'Nothing was built or run: neither tests, nor types, nor behaviour were checked.',
    'Ignored files, links, and users outside this workspace were not looked at.',
    ...noteOn('Calls are only partly resolved in', filesWithResolution('partial')),
    ...noteOn('A function takes any number of arguments in', untyped),
    ...noteOn('No references or findings are known for', filesWithResolution('none')),
    ...noteOn('Neither markup nor new names were checked in', changed.filter(isTemplate)),
    ...noteOn('Too large or not text, so not compared', uncompared),
    ...noteOn('Unsaved changes in the editor were not seen', unsaved),
    ...(unresolvedCalls > 0
      ? [`${counted(unresolvedCalls, 'site')} with an unknown target may reach what was edited.`]
      : []),
    ...(doubtful > 0 ? [`${counted(doubtful, 'reference')} may be broken: see doubtful_references.`] : []),
  ];
}
