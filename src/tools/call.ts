// Runs one tool call in the engine: finds the tool, validates the input, updates the index, runs the tool, and wraps
// its result in an envelope that fits the client's size limit.
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describeError, PlumblineError } from '../base/errors';
import type { Progress } from '../index/events';
import type { GitActivity } from '../index/git-activity';
import type { Models } from '../models/models';
import type { Engine } from '../services/engine';
import { undoInterruptedWrite } from '../storage/writing/writing';
import { realFolder, workspacePath } from '../workspace/paths';
import { maxAnswerBytes, fitEnvelope, roomForData, type FitOptions } from './budget';
import type { Envelope, Metadata, Truncation } from './envelope';
import { parseArguments, rootArgument } from './input';
import { findTool, toolsFor } from './registry';
import { checkMayWriteNow } from './rights';
import { checkCheckoutIsUnambiguous, workspaceOf } from './roots';
import { modelsFor, type SessionOptions } from './session';
import type { Freshness, Tool, ToolContext } from './tool';

/**
 * How long a call waits for the index. Clients give up after a minute or so, and a partial answer is better than none.
 */
const INDEX_WAIT_MS = 20_000;
/** How many files `metadata.unsaved` names. */
const MOST_UNSAVED = 20;
const MIXED_STATE_WARNING =
  'Git was changing files during this call, so the answer may mix two states. Ask again; if no git is running, remove its index.lock.';

export interface Caller {
  engine: Engine;
  session: SessionOptions;
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** How long the call waits for the index, in place of `INDEX_WAIT_MS`. */
  patienceMs?: number;
  models?: Models;
}

/** Computes an answer's data, and may add to its `metadata` meanwhile. */
type Producer = (metadata: Metadata, report: ToolContext['report']) => Promise<unknown>;

/** Never rejects: a failure comes back as the envelope's `error`. `find` decides which tools can be reached. */
export async function callTool(
  name: string,
  given: Record<string, unknown>,
  caller: Caller,
  find = findTool,
): Promise<Envelope> {
  let git: GitActivity | undefined;
  let fitOptions: Partial<FitOptions> = {};
  const produce: Producer = async (metadata, report) => {
    const { engine, session, signal, models = modelsFor(session) } = caller;
    const tool = find(name, session);
    const { input, page, isSized } = parseArguments(tool, given);
    const ownOffset = typeof input.offset === 'number' ? input.offset : 0;
    const maxBytes = Math.min(isSized ? Infinity : maxAnswerBytes(caller), tool.maxBytes?.(input) ?? Infinity);
    fitOptions = { page, ownOffset, layout: tool, maxBytes };
    const warn = (message: string): void => void (metadata.warnings ??= []).push(message);
    const root = rootArgument(given);
    const folder = narrowedFolder(engine.root, root, input.project_root);
    const isRootKnown = root !== undefined || session.editor || session.hasChosenRoot;
    if ((tool.writes || tool.holdsFiles) && !isRootKnown) checkCheckoutIsUnambiguous(engine.root, input, warn);
    // Another engine of this workspace, such as one of another version, may have been killed halfway through a write.
    await undoInterruptedWrite(engine.root);
    git = await updateIndex(tool.waits, tool.freshness?.(input, engine.root) ?? {}, caller, metadata);
    checkMayWriteNow(tool, session, engine);
    const cuts = new Map<string, Truncation>();
    const noteCut = (cut: Truncation): void => void (cut.shown < cut.total && cuts.set(cut.field, cut));
    const tools = toolsFor(session);
    const room = (): number => roomBeside(metadata, engine, maxBytes);
    const context = { engine, session, signal, folder, page, tools, noteCut, room, warn, report, models };
    const result = await tool.run(input, context);
    if (cuts.size > 0) metadata.truncated = [...cuts.values()];
    return result;
  };
  const whole = await inEnvelope(caller, (metadata, report) =>
    produce(metadata, report).finally(() => warnIfGitInterfered(git, metadata)),
  );
  return fitEnvelope(whole, { page: {}, maxBytes: maxAnswerBytes(caller), ...fitOptions });
}

/** Wraps what `produce` returns or throws in an envelope. Meanwhile the progress of indexing goes to the caller. */
export async function inEnvelope(caller: Caller, produce: Producer): Promise<Envelope> {
  const { engine, onProgress } = caller;
  const started = performance.now();
  const metadata: Metadata = {};
  // MCP requires progress to grow, so the tool's own progress is counted on top of the files that were indexed.
  let indexed = 0;
  const stopListening = engine.listen((event) => {
    if (event.type !== 'index' || event.state !== 'indexing') return;
    indexed = event.total;
    onProgress?.(event);
  });
  const report = ({ done, total, message }: Progress): void =>
    onProgress?.({ done: indexed + done, total: indexed + total, message });
  const outcome = await produce(metadata, report).then(
    (data) => ({ data, error: null }),
    (error: unknown) => ({ data: null, error: describeError(error) }),
  );
  stopListening();
  return {
    ...outcome,
    tier_applied: engine.config.values.tier,
    duration_ms: Math.round(performance.now() - started),
    metadata: withNotices(metadata, engine),
  };
}

/**
 * Brings the index up to date, and waits for that as the tool's `waits` says. If the update ends in time, the result
 * tells later whether git has changed files since.
 */
async function updateIndex(
  waits: Tool['waits'],
  freshness: Freshness,
  caller: Caller,
  metadata: Metadata,
): Promise<GitActivity | undefined> {
  const { engine, session, signal, patienceMs = INDEX_WAIT_MS } = caller;
  if (waits === 'none' && !session.waitForIndex) return undefined;
  const files = freshness.files?.flatMap((file) => (file === undefined ? [] : workspacePath(engine.root, file))) ?? [];
  const update = engine.indexer.updateAfterGit(freshness.everything ? ['', ...files] : files, freshness.check);
  // A tool that needs no index, such as help or the statistics, must still answer when indexing fails.
  const awaited = waits === 'none' ? update.catch(() => undefined) : update;
  const waitsToTheEnd = waits === 'complete' || session.waitForIndex;
  if (await endsInTime(awaited, waitsToTheEnd ? undefined : patienceMs, signal)) return awaited;

  const { done, total } = engine.indexer.progress.status;
  if (waits === 'verdict') {
    throw new PlumblineError(
      'INDEX_NOT_READY',
      `The index is still being built (${done} of ${total} files). Call analyze_repository, which waits for it, and try again.`,
      { details: { done, total } },
    );
  }
  metadata.index = { state: 'partial', done, total };
  return undefined;
}

async function warnIfGitInterfered(git: GitActivity | undefined, metadata: Metadata): Promise<void> {
  if (!git?.hasWorked) return;
  // Two turns of the event loop include a poll for I/O, in which the watcher reports what git did while the tool ran.
  await setImmediate().then(() => setImmediate());
  if (git.hasRewritten) (metadata.warnings ??= []).push(MIXED_STATE_WARNING);
}

/** Whether the update ends within `limitMs`. A timeout or a cancellation ends only the wait: others need the update. */
function endsInTime(update: Promise<unknown>, limitMs: number | undefined, signal: AbortSignal): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const ended = new AbortController();
  return new Promise<boolean>((resolve, reject) => {
    update.then(() => resolve(true), reject);
    const cancel = (): void => reject(new Error('The call was cancelled.'));
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel, { signal: ended.signal });
    if (limitMs !== undefined) timer = setTimeout(resolve, limitMs, false);
  }).finally(() => {
    clearTimeout(timer);
    ended.abort();
  });
}

/** The folder, relative to the workspace, to which the arguments `root` and `project_root` narrow the answer. */
function narrowedFolder(workspace: string, root: string | undefined, projectRoot: unknown): string {
  const given = typeof projectRoot === 'string' ? path.resolve(root ?? workspace, projectRoot) : root;
  if (given === undefined) return '';
  for (const folder of new Set([root ?? given, given])) {
    const owner = workspaceOf([workspace], folder);
    if (owner === workspace) continue;
    throw new PlumblineError(
      'INVALID_INPUT',
      `${owner} is a checkout of its own. Give it as root to plumbline serve, or open it in the editor.`,
    );
  }
  return workspacePath(workspace, realFolder(given));
}

/** Whether git has interfered is known only after the tool has run, so room is kept for that warning. */
function roomBeside(metadata: Metadata, engine: Engine, maxBytes: number): number {
  const warnings = [...(metadata.warnings ?? []), MIXED_STATE_WARNING];
  return roomForData(withNotices({ ...metadata, warnings }, engine), engine.config.values.tier, maxBytes);
}

function withNotices(metadata: Metadata, engine: Engine): Metadata {
  const unsaved = [...engine.unsavedFiles].sort().slice(0, MOST_UNSAVED);
  const warnings = [...engine.warnings, ...(metadata.warnings ?? [])];
  return { ...metadata, ...(unsaved.length > 0 && { unsaved }), ...(warnings.length > 0 && { warnings }) };
}
