// get_blast_radius: what a change can affect, and the tests that reach it.
import * as z from 'zod';
import { enforceLimit } from '../../base/limits';
import { nodesIn } from '../../graph/queries/blast-radius';
import { withContents } from '../../graph/queries/nesting';
import { symbolAt } from '../../graph/queries/nodes';
import { isUnrenderedTemplate } from '../../graph/queries/templates';
import { editedSymbolsIn, workingTreeDiff, gapsOfRemovals } from '../../services/working-change';
import { filesNamed, pathParameter } from '../lookup';
import { gitFor } from '../rights';
import { handlerNamedBy, routesField } from '../route-lookup';
import { fileNamedBy, findSymbol, symbolParameter } from '../symbol-lookup';
import { defineTool } from '../tool';
import { DEFAULT_DEPTH, gapsOfIndex, impactOf } from './impact';

export const getBlastRadius = defineTool({
  name: 'get_blast_radius',
  description:
    'What changing `files` or `symbols` can affect, and the tests to run, likeliest first. With neither, uses the changes since git_diff_ref (default HEAD).',
  set: 'core',
  waits: 'query',
  paged: true,
  asides: ['affected_in_place', 'routes'],
  input: {
    files: z.array(pathParameter).optional(),
    symbols: z.array(symbolParameter).optional(),
    git_diff_ref: z.string().optional(),
    depth: z.int().min(1).default(DEFAULT_DEPTH),
  },
  freshness: ({ files = [], symbols = [] }, root) => ({
    files: [...files, ...symbols.map((each) => fileNamedBy(root, each))],
  }),
  async run({ files = [], symbols = [], git_diff_ref, depth }, context) {
    const { engine, folder, signal } = context;
    enforceLimit(engine.config.limits, 'max_depth', 'depth', depth);
    const { graph } = engine;
    const ref = git_diff_ref ?? (files.length + symbols.length === 0 ? 'HEAD' : undefined);
    const difference =
      ref === undefined ? undefined : await workingTreeDiff(engine, await gitFor(context), ref, folder);
    // A route's handler may have no name. Its file then stands for it.
    const nodes = symbols.map((name) => handlerNamedBy(graph, name) ?? findSymbol(engine, name, { folder }));
    const named = [...filesNamed(engine, files), ...nodes.flatMap(({ id, file }) => (id === file ? file : []))];
    const found = nodes.flatMap((node) => symbolAt(graph, node) ?? []);
    const { edited = [], orphaned } = difference ? editedSymbolsIn(engine, difference) : {};
    const namedNodes = [
      ...named.flatMap((file) => (graph.file(file) ? nodesIn(graph, file) : [])),
      ...found.flatMap((symbol) => withContents(graph, symbol)),
    ];

    const changed = [...new Set([...named, ...found.map(({ file }) => file), ...(difference?.files ?? [])])];
    // A file's own node has its path as its id. If that node is edited, the file's symbols are not listed one by one.
    const wholeFiles = new Set(edited.filter(({ id, file }) => id === file).map(({ file }) => file));
    const gaps = [...gapsOfIndex(engine), ...(difference ? gapsOfRemovals(engine, difference) : [])];
    const impact = impactOf(
      graph,
      { edited: [...edited, ...namedNodes], orphaned, files: changed, gaps },
      folder,
      depth,
    );
    return {
      ...impact,
      ...(changed.length === 0 && { summary: 'Nothing has changed.' }),
      changed_files: changed,
      ...routesField(
        graph,
        [...edited, ...namedNodes].map(({ id }) => id),
      ),
      ...(difference && {
        changed_symbols: [...new Set(edited.filter(({ file }) => !wholeFiles.has(file)).map(({ id }) => id))],
      }),
      /** The changed files whose dependents the graph does not know. */
      not_analyzed: changed.filter(
        (file) =>
          graph.languageOf(file)?.resolution === 'none' ||
          isUnrenderedTemplate(graph, file) ||
          (!graph.file(file) && !difference?.before.has(file)),
      ),
      // Copies of the changed code, which may need the same change.
      clone_siblings: await engine.triage.cloneSiblings([...edited, ...namedNodes], signal),
    };
  },
});
