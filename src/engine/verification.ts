// Checks what an intent has changed. The base is the present with only its files taken back, so others' work is left out.
import type { Breakage } from '../change/verify/broken-references';
import { newConflictMarkers, newSyntaxErrors, type Problem } from '../change/verify/hygiene';
import type { Finding } from '../findings/finding';
import type { Change } from '../graph/queries/blast-radius';
import type { Version } from '../graph/queries/edited-symbols';
import { languageOf } from '../languages/registry';
import { PlumblineError } from '../workspace/errors';
import { readWorkspaceBytes } from '../workspace/files';
import { brokenSince } from './broken-references';
import type { Engine } from './engine';
import type { IntentProgress } from './intents';
import { withSteadyGraph } from './steady-graph';
import { changeIn } from './working-change';

export interface Verification extends Breakage {
  markers: Problem[];
  syntaxErrors: Problem[];
  added: Finding[];
  resolved: Finding[];
  /** The symbols that were edited, for finding the tests. */
  change: Change;
  /** Source files that could not be compared, as one of their versions is too large or is not text. */
  uncompared: string[];
}

export async function verify(engine: Engine, progress: IntentProgress, signal: AbortSignal): Promise<Verification> {
  const { root, graph, indexer, intents, config } = engine;
  const base = new Map<string, string | undefined>();
  const [markers, syntaxErrors]: [Problem[], Problem[]] = [[], []];
  const versions = new Map<string, Version>();
  const uncompared: string[] = [];
  for (const file of progress.changed) {
    signal.throwIfAborted();
    const hash = progress.base.get(file);
    const before = hash === undefined ? undefined : await intents.store.text(hash);
    const bytes = readWorkspaceBytes(root, file);
    const after = bytes?.includes(0) && !graph.file(file) ? undefined : bytes?.toString('utf8');
    if (after !== undefined) markers.push(...newConflictMarkers(file, before, after));
    if ((hash !== undefined && before === undefined) || graph.otherFile(file)?.skipped) {
      if (languageOf(file)) uncompared.push(file);
      continue;
    }
    base.set(file, before);
    if (after !== undefined) syntaxErrors.push(...(await newSyntaxErrors(file, before, after, config.limits)));
    const facts =
      before !== undefined && languageOf(file)?.syntax && (await engine.factsOf(file, before).catch(() => undefined));
    if (facts) versions.set(file, { text: before, symbols: facts.symbols });
  }
  const { added, resolved } = await engine.triage.compare(base, signal);
  const breakage = await withSteadyGraph(engine, signal, (steady) => brokenSince(engine, steady.graph, base, signal));
  return indexer.whileStill(() => {
    const moved = progress.changed.find((file) => intents.hashes.fromDisk(file) !== progress.present.get(file));
    if (moved) throw new PlumblineError('CONFLICT', `${moved} has changed during the check. Finish again.`);
    const change = changeIn(engine, { files: progress.changed, before: versions });
    return { ...breakage, markers, syntaxErrors, added, resolved, change, uncompared };
  });
}
