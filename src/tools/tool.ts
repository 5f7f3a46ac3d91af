// The definition of a tool. MCP, the command line, the library's types and docs/tools.md all derive from these.
import * as z from 'zod';
import type { Progress } from '../index/events';
import type { CheckLevel } from '../index/reconcile';
import type { Models } from '../models/models';
import type { Engine } from '../services/engine';
import type { Truncation } from './envelope';
import type { Page } from './fitting/cut';
import type { AnswerLayout } from './fitting/layout';
import type { SessionOptions } from './session';

export interface ToolContext {
  engine: Engine;
  session: SessionOptions;
  /** The tools that this client may call. */
  tools: readonly Tool[];
  /** Aborts when the client cancels or leaves. Give it to `pacer` in any long loop. */
  signal: AbortSignal;
  /** The sub-folder that `root` or `project_root` narrows the answer to; '' for the whole workspace. */
  folder: string;
  /** The part of each list that the caller wants. A tool returns its lists from their start, and at least this far. */
  page: Page;
  /** Reports a list that the tool has cut by itself, so that `metadata.truncated` names it too. */
  noteCut: (cut: Truncation) => void;
  /** The bytes that are left for `data` as compact JSON, given the warnings so far. See `maxBytes`. */
  room: () => number;
  /** Adds to this answer's `metadata.warnings`. */
  warn: (message: string) => void;
  /** Tells the caller how far a long call has come. */
  report: (progress: Progress) => void;
  /** This client's language models. There are none unless its user has switched them on. */
  models: Models;
}

/**
 * Which files must be compared with the disk, and indexed again if they differ, before a tool runs. Every call that
 * waits for the index first applies the changes that the file watcher has reported. But the watcher lags, so it may not
 * yet have reported a file that the caller saved a moment ago.
 */
export interface Freshness {
  /** The files to compare, as the caller wrote them. A path outside the workspace fails the call. */
  files?: readonly (string | undefined)[];
  /** Compare every file of the workspace. */
  everything?: boolean;
  /** How to tell whether a file has changed. The default, `stamp`, compares its size and modification time. */
  check?: CheckLevel;
}

interface ToolTraits extends AnswerLayout {
  /** What a client shows when it asks its user to approve a call. A tool that only reads goes by its name, to save room. */
  title?: string;
  /** Tells an agent what the tool answers, and when to choose it. */
  description: string;
  /**
   * The tool does what only a person may do, such as approving a record, or gives what only the editor needs. No entry
   * point that an agent can reach lists it or runs it, whatever its `set`. The extension and `plumbline memory` call
   * it with `EngineClient.callPrivate`.
   */
  isPrivate?: boolean;
  /**
   * Which clients are offered the tool. Each listed tool costs an agent tokens, so the user chooses how many to offer,
   * with `plumbline serve --tools core`, `default` or `all`:
   * - `core`: the tool is offered with any of the three.
   * - `default`: it is offered with `default`, which applies if there is no `--tools`, and with `all`.
   * - `all`: it is offered only with `all`.
   *
   * `--tools` may also name single tools, whatever their set.
   */
  set: 'core' | 'default' | 'all';
  /**
   * How long a call waits for the index to be built or updated before the tool runs, and what happens after that time:
   * - `none`: it does not wait. This is for tools that need no index, such as `help`.
   * - `query`: it waits up to `INDEX_WAIT_MS` (see `call.ts`). Then the tool runs on the partial index, and
   *   `metadata.index` says so. This is for look-ups, where part of the answer is still useful.
   * - `verdict`: it waits just as long, and then fails with `INDEX_NOT_READY`. This is for tools that judge or edit
   *   code, where a partial index would give a wrong result, such as "no vulnerabilities" or half a rename.
   * - `complete`: it waits with no time limit.
   *
   * In a session with `waitForIndex`, such as the command line's, every call waits with no time limit.
   */
  waits: 'none' | 'query' | 'verdict' | 'complete';
  /**
   * The tool writes to the workspace: it only `adds` something, or it `changes` what is there. A read-only session
   * lacks such a tool, and a client never repeats its call after a crash.
   */
  writes?: 'adds' | 'changes';
  /**
   * The tool reserves files for a later write. So, like a write, a call is refused if its paths could mean either the
   * workspace or a git worktree nested in it.
   */
  holdsFiles?: boolean;
  /** The tool contacts a service outside this machine, so a session that does not trust the workspace lacks it. */
  usesNetwork?: boolean;
  /**
   * The tool returns lists, and advertises `limit` and `offset`. If `input` declares either, the tool pages by itself.
   */
  paged?: boolean;
  /** The tool's own parameters that, like `limit`, lift the limit on the answer's size when the caller sets them. */
  sizedBy?: readonly string[];
  /**
   * Every tool accepts the parameter `root`, also spelt `repositoryPath`, but to save tokens most schemas omit it. This
   * makes the schema list it, under the given name. It is listed anyway if the tool writes or several folders are
   * served.
   */
  advertisesRoot?: 'root' | 'repositoryPath';
}

interface ToolDefinition<Name, Shape extends z.ZodRawShape, Data, Derived> extends ToolTraits {
  name: Name;
  input: Shape;
  /** Says, from a call's arguments, which files must be up to date in the index before `run` is called. */
  freshness?(input: z.output<z.ZodObject<Shape>>, root: string): Freshness;
  /** The size limit that a call asks for, of a tool that fills the context's `room` by itself and so is never cut. */
  maxBytes?(input: z.output<z.ZodObject<Shape>>): number;
  /**
   * Returns the answer's `data`. The graph is fully resolved, and cannot change until the first `await`. To read it for
   * longer, use `engine.indexer.betweenUpdates`.
   */
  run(input: z.output<z.ZodObject<Shape>>, context: ToolContext): Data | Promise<Data>;
  derived?: { [Field in keyof Derived]: (shown: NoInfer<Data>, whole: NoInfer<Data>) => Derived[Field] };
}

export interface Tool<
  Name extends string = string,
  Input = unknown,
  Data extends object = object,
  Derived = unknown,
> extends ToolTraits {
  name: Name;
  input: z.ZodObject;
  freshness?(input: unknown, root: string): Freshness;
  maxBytes?(input: unknown): number;
  run(input: unknown, context: ToolContext): Data | Promise<Data>;
  /** Never set: it only carries the type of what a caller may pass. */
  accepts?: Input;
  /** Never set: it only carries the type of what a caller gets. */
  answers?: Data & Derived;
}

/** The result's type keeps `isPrivate`, so that the registry can leave private tools out of the public types. */
export function defineTool<
  const Name extends string,
  Shape extends z.ZodRawShape,
  Data extends object,
  IsPrivate extends boolean = false,
  Derived = unknown,
>(
  definition: ToolDefinition<Name, Shape, Data, Derived> & { isPrivate?: IsPrivate },
): Tool<Name, z.input<z.ZodObject<Shape>>, Data, Derived> & { isPrivate?: IsPrivate } {
  return { ...definition, input: z.object(definition.input) };
}
