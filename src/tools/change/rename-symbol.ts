// rename_symbol: changes a name in its declarations and in all that refers to them, in every file or in none.
import * as z from 'zod';
import { messageOf } from '../../base/errors';
import { diffOf } from '../../change/edit/file-edits';
import { fileAndLineOf } from '../../change/rename/confirmed-occurrences';
import { planRename, type RenameHost, type RenamePlan } from '../../change/rename/plan';
import type { RemainingOccurrence } from '../../change/rename/remaining-occurrences';
import { isPartOfSameDeclaration } from '../../change/rename/rename-group';
import { parseSource } from '../../change/source';
import { gapsField } from '../../graph/gaps/gap';
import { languageOf } from '../../languages/registry';
import { applyEdits } from '../../services/edits';
import type { Engine } from '../../services/engine';
import { editableText } from '../../storage/writing/writing';
import { codeOf } from '../../workspace/notebooks/script';
import { workspacePath } from '../../workspace/paths';
import { defineTool } from '../tool';
import { findTarget, indexedText, TARGET_INPUT } from './target';

const LONGEST_NAME = 200;
const EMPTY_PLAN: RenamePlan = { edits: [], declarations: [], count: 0, kept: [], gaps: [] };
const FILE_AND_LINE = /^(.+):([1-9]\d*)$/;
const HELD_BACK_WARNING =
  'Nothing was written. Read `not_renamed` and `gaps`. Then call again: list in `also` the places that mean this symbol, and set `allow_partial` if the others do not.';

export const renameSymbol = defineTool({
  name: 'rename_symbol',
  title: 'Rename a symbol',
  description:
    'Renames a symbol with its overrides, imports and references, in all files or none. Writes nothing if the answer has `not_renamed` or `gaps` entries.',
  set: 'default',
  waits: 'verdict',
  writes: 'changes',
  paged: true,
  asides: ['mentions', 'declarations'],
  input: {
    ...TARGET_INPUT,
    new_name: z.string().trim().min(1).max(LONGEST_NAME),
    also: z
      .array(z.string().refine((place) => FILE_AND_LINE.test(place), 'must be file:line'))
      .optional()
      .describe('Entries of `not_renamed` to rename too, as file:line.'),
    allow_partial: z.boolean().default(false).describe('Write despite such entries.'),
    dry_run: z.boolean().default(false),
  },
  freshness: ({ file_path }) => ({ files: [file_path], everything: true }),
  async run({ new_name: newName, also = [], allow_partial, dry_run, ...target }, context) {
    const { engine, signal } = context;
    const done = await applyEdits(engine, { files: [''], backup: 'folder', signal }, async () => {
      const symbol = findTarget(engine, target, {
        mayBeUsed: true,
        areOne: (a, b) => isPartOfSameDeclaration(engine.graph, a, b),
      });
      const request = { symbol, newName, also: new Set(also.map((each) => normalizedFileAndLine(engine, each))) };
      const plan = symbol.name === newName ? EMPTY_PLAN : await planRename(renameHostOf(engine, signal), request);
      const { title, resolution } = languageOf(symbol)!;
      const isHeldBack = !allow_partial && (plan.gaps.length > 0 || plan.kept.some(isDoubtful));
      const partly = `Calls in ${title} are only partly resolved, so this is a preview and nothing was written.`;
      const warning = resolution !== 'full' ? partly : isHeldBack ? HELD_BACK_WARNING : undefined;
      const isPreview = dry_run || warning !== undefined;
      return { ...plan, warning, isPreview, moveAnchors: engine.knowledge.followRename(isPreview ? [] : plan.edits) };
    });
    await done
      .moveAnchors()
      .catch((error) => context.warn(`The memory has not followed the rename. ${messageOf(error)}`));
    const { edits, isPreview, warning } = done;
    const moved = edits.flatMap(({ file, movedTo }) => (movedTo ? { from: file, to: movedTo } : []));
    // A rename may move a file. Unless this is a preview, places are reported under the new path.
    const pathOf = (file: string): string => (!isPreview && moved.find(({ from }) => from === file)?.to) || file;
    const linesOf = (words: RemainingOccurrence[]): RemainingOccurrence[] =>
      firstOfEachLine(words).map((word) => ({ ...word, file: pathOf(word.file) }));
    return {
      status: edits.length === 0 ? 'unchanged' : isPreview ? 'preview' : 'renamed',
      files: edits.map(({ file, movedTo }) => movedTo ?? file),
      moved,
      declarations: done.declarations,
      occurrences: done.count,
      // The second argument is the number of context lines. Only a preview, which has yet to be checked, gets one.
      diff: diffOf(edits, isPreview ? 1 : 0),
      not_renamed: linesOf(done.kept.filter(isDoubtful)).map(({ file, line, reason }) => ({ file, line, reason })),
      /** Occurrences of the name in comments and other text. They do not keep the rename from being written. */
      mentions: linesOf(done.kept.filter((word) => !isDoubtful(word))).map(({ file, line }) => ({ file, line })),
      ...gapsField(done.gaps),
      /** The folder in the cache that holds the files as they were. */
      backup_path: done.backup ?? null,
      ...(warning !== undefined && { warnings: [warning] }),
    };
  },
});

function renameHostOf(engine: Engine, signal: AbortSignal): RenameHost {
  const { root, graph, config } = engine;
  return {
    graph,
    read: (file) => (graph.file(file) ? indexedText(engine, file) : codeOf(file, editableText(root, file))),
    parse: (file, text) => parseSource(file, text, config.limits),
    signal,
  };
}

function normalizedFileAndLine({ root }: Engine, place: string): string {
  const [, file, line] = FILE_AND_LINE.exec(place)!;
  return fileAndLineOf({ file: workspacePath(root, file!), line: Number(line) });
}

/** Whether an occurrence that was not renamed may still refer to the symbol. */
function isDoubtful({ reason }: RemainingOccurrence): boolean {
  return reason !== 'text';
}

/** `words` must be in the order of their files and lines. */
function firstOfEachLine(words: RemainingOccurrence[]): RemainingOccurrence[] {
  return words.filter((word, i) => i === 0 || fileAndLineOf(word) !== fileAndLineOf(words[i - 1]!));
}
