// Checks what an intent has changed. It compares the present with a base in which only the intent's own files are
// reverted, so that the work of other agents is not attributed to it.
import { PlumblineError } from '../base/errors';
import {
  existingProblemsOf,
  newConflictMarkers,
  newJsonErrors,
  newSyntaxErrors,
  type ExistingProblems,
  type FileProblem,
} from '../change/verify/hygiene';
import type { Finding } from '../findings/finding';
import { gapsOfDeletedFiles } from '../graph/gaps/changed-file-gaps';
import { gapsOfDanglingPaths } from '../graph/gaps/dangling-paths';
import { gapOfUnparsedCode } from '../graph/gaps/file-gaps';
import { condenseGaps, type Gap } from '../graph/gaps/gap';
import type { Graph } from '../graph/graph';
import type { ChangedNodes } from '../graph/queries/traversal';
import type { LiveIndex } from '../index/live-index';
import { isTemplate, languageOf } from '../languages/registry';
import { isBundle } from '../languages/text-formats';
import { readWorkspaceBytes } from '../workspace/files';
import { codeOf } from '../workspace/notebooks/script';
import { checkChangeSince, type CheckedChange } from './change-gaps';
import { isManifest } from './intent-copies';
import type { IntentProgress, Intents } from './intents';
import type { Triage } from './triage';
import { editedSymbolsIn } from './working-change';

export interface Verification extends Omit<CheckedChange, 'before' | 'routesBefore'> {
  markers: FileProblem[];
  syntaxErrors: FileProblem[];
  added: Finding[];
  resolved: Finding[];
  /** The symbols that were edited, for finding the tests. */
  change: ChangedNodes;
  /** Source files that could not be compared, as one of their versions is too large or is not text. */
  uncompared: string[];
}

export async function verifyIntent(
  workspace: LiveIndex & { triage: Triage; intents: Intents },
  progress: IntentProgress,
  signal: AbortSignal,
): Promise<Verification> {
  const { root, graph, indexer, intents, config } = workspace;
  const base = new Map<string, string | undefined>();
  const [markers, syntaxErrors]: [FileProblem[], FileProblem[]] = [[], []];
  // Both list the files of which one version is missing: `uncompared` those of code and manifests, `unkept` the rest.
  const [uncompared, unkept]: [string[], string[]] = [[], []];
  for (const file of progress.changed) {
    signal.throwIfAborted();
    const hash = progress.base.get(file);
    const copy = hash === undefined ? undefined : await intents.store.text(hash);
    const before = copy && codeOf(file, copy);
    const bytes = readWorkspaceBytes(root, file);
    // A file with a NUL byte is binary, unless the index has it as source code.
    const isBinary = bytes?.includes(0) && !graph.file(file);
    const after = bytes && !isBinary ? codeOf(file, bytes.toString('utf8')) : undefined;
    // Where no copy of the old text was kept, as for a file with credentials, a summary of its problems stands in for
    // it.
    const summary = hash === undefined ? undefined : (intents.store.summary(hash) as ExistingProblems | undefined);
    const flaws = before === undefined ? summary : existingProblemsOf(file, before);
    if (after !== undefined) markers.push(...newConflictMarkers(file, flaws, after));
    if (after !== undefined && (flaws || hash === undefined)) syntaxErrors.push(...newJsonErrors(file, flaws, after));
    // For a deleted file that is not code, all that matters is that it existed, since something may have imported it.
    const isCode =
      (languageOf(graph.file(file) ?? file, before) !== undefined && !isTemplate(file)) || isManifest(file);
    if (summary && !bytes && !isCode) {
      base.set(file, '');
      continue;
    }
    if ((hash !== undefined && before === undefined) || graph.otherFile(file)?.skipped) {
      if (isCode) uncompared.push(file);
      else unkept.push(file);
      continue;
    }
    base.set(file, before);
    if (after !== undefined) syntaxErrors.push(...(await newSyntaxErrors(file, before, after, config.limits)));
  }
  const { added, resolved } = await workspace.triage.compare(base, signal);
  const { before, broken, doubtful, gaps: unseen } = await checkChangeSince(workspace, base, signal);
  return indexer.betweenUpdates(() => {
    const changedMeanwhile = progress.changed.find(
      (file) => intents.hashes.fromDisk(file) !== progress.present.get(file),
    );
    if (changedMeanwhile)
      throw new PlumblineError('CONFLICT', `${changedMeanwhile} has changed during the check. Finish again.`);
    const change = editedSymbolsIn(workspace, { files: progress.changed, before });
    const gaps = condenseGaps([
      ...uncompared.flatMap((file) => gapOfUncompared(graph, file)),
      ...unkept.flatMap((file) => gapOfUnparsedCode(graph, file) ?? []),
      ...gapsOfDeletedFiles(graph, unkept),
      // No copy of a config file is kept, so old dangling paths in it cannot be told from new ones. All are reported.
      ...unkept.flatMap((file) => gapsOfDanglingPaths(graph, file)),
      ...unseen,
    ]);
    return { broken, doubtful, gaps, markers, syntaxErrors, added, resolved, change, uncompared };
  });
}

function gapOfUncompared(graph: Graph, file: string): Gap[] {
  const message = 'Its earlier text was not kept, so what it has lost is not known.';
  return isBundle(file) ? [] : [gapOfUnparsedCode(graph, file) ?? { kind: 'not_checked', message, file }];
}
