// rename_symbol: changes a name in its declarations and in all that refers to them, in every file or in none.
import * as z from 'zod';
import { diffOf } from '../../change/edit/file-edits';
import { planRename, type RenameHost } from '../../change/rename/plan';
import { parseSource } from '../../change/source';
import { carryOut } from '../../engine/edits';
import { languageOf } from '../../languages/registry';
import { counted } from '../../workspace/names';
import { defineTool } from '../tool';
import { findTarget, indexedText, longestDiff, TARGET } from './target';

const LONGEST_NAME = 200;
const NOTHING = { edits: [], declarations: [], count: 0, possible: [], mentions: [] };

export const renameSymbol = defineTool({
  name: 'rename_symbol',
  title: 'Rename a symbol',
  description:
    'Renames a symbol with its overrides, imports and resolved references, in all files or none. Refuses a name that collides. Check not_renamed afterwards.',
  set: 'default',
  waits: 'verdict',
  writes: 'changes',
  paged: true,
  asides: ['mentions', 'declarations'],
  input: { ...TARGET, new_name: z.string().trim().min(1).max(LONGEST_NAME), dry_run: z.boolean().default(false) },
  freshness: ({ file_path }) => ({ files: [file_path], everything: true }),
  async run({ new_name, dry_run, ...target }, context) {
    const { engine, signal } = context;
    const host: RenameHost = {
      graph: engine.graph,
      read: (file) => indexedText(engine, file),
      parse: (file, text) => parseSource(file, text, engine.config.limits),
      signal,
    };
    const done = await carryOut(engine, { files: [''], backup: 'folder', signal }, async () => {
      const symbol = findTarget(engine, target, true);
      const plan = symbol.name === new_name ? NOTHING : await planRename(host, symbol, new_name);
      const language = languageOf(symbol.file)!;
      return { ...plan, language, isPreview: dry_run || language.resolution !== 'full' };
    });
    const { edits, language, isPreview } = done;
    const skipped = engine.graph.otherFiles().filter(({ skipped }) => skipped);
    const unread = skipped.filter(({ path }) => languageOf(path)?.semantics === language.semantics);
    const warnings = [
      ...(language.resolution === 'full'
        ? []
        : [`Calls in ${language.title} are only partly resolved, so this is a preview and nothing was written.`]),
      ...(unread.length > 0
        ? [`Not searched: ${counted(unread.length, 'skipped file')}, such as ${unread[0]!.path}.`]
        : []),
    ];
    return {
      status: edits.length === 0 ? 'unchanged' : isPreview ? 'preview' : 'renamed',
      files: edits.map(({ file, movedTo }) => movedTo ?? file),
      moved: edits.flatMap(({ file, movedTo }) => (movedTo ? { from: file, to: movedTo } : [])),
      declarations: done.declarations,
      occurrences: done.count,
      diff: diffOf(edits, isPreview ? 1 : 0, longestDiff(context)),
      not_renamed: done.possible,
      /** Strings and comments, which are never changed. */
      mentions: done.mentions,
      /** The folder in the cache that holds the files as they were. */
      backup_path: done.backup ?? null,
      ...(warnings.length > 0 && { warnings }),
    };
  },
});
