// The private tool `picture`: the boxes and arrows that the editor's graph panel draws.
import * as z from 'zod';
import { counted } from '../../base/plural';
import { blastPicture } from '../../graph/pictures/blast';
import { nodeBox } from '../../graph/pictures/boxes';
import { modulesPicture } from '../../graph/pictures/modules';
import { neighbourhoodPicture } from '../../graph/pictures/neighbourhood';
import { FILTERS, PICTURE_MODES, type Box, type PictureState, type Picture } from '../../graph/pictures/picture';
import { wholeFile } from '../../graph/queries/nodes';
import { indexedFile } from '../lookup';
import { getBlastRadius } from '../relationships/get-blast-radius';
import { DEFAULT_DEPTH } from '../relationships/impact';
import { fileNamedBy, findSymbol } from '../symbol-lookup';
import { defineTool, type ToolContext } from '../tool';

export const picture = defineTool({
  name: 'picture',
  description: 'The neighbours of a symbol or a file, a blast radius, or the modules of a folder, as boxes and arrows.',
  isPrivate: true,
  set: 'all',
  waits: 'query',
  input: {
    mode: z.enum(PICTURE_MODES),
    /** The id of a symbol in the file at `path`. Without it, the picture is of the whole file or folder. */
    symbol: z.string().optional(),
    /** A file or a folder. For a blast radius, '' means the uncommitted changes. */
    path: z.string(),
    hidden: z.array(z.enum(FILTERS)).default([]),
    expanded: z.array(z.string()).default([]),
    collapsed: z.array(z.string()).default([]),
    extended: z.array(z.string()).default([]),
  },
  freshness: ({ mode, path }, root) => ({ files: mode === 'modules' || !path ? [] : [fileNamedBy(root, path)] }),
  run({ mode, symbol, path, ...state }, context): Picture | Promise<Picture> {
    const { engine } = context;
    if (mode === 'modules') return modulesPicture(engine.graph, path, state);
    if (mode === 'blast') return blastRadiusPicture(symbol, path, state, context);
    const node = symbol ? findSymbol(engine, symbol) : wholeFile(indexedFile(engine, path).path);
    return neighbourhoodPicture(engine.graph, node, state);
  },
});

/** Draws the answer of get_blast_radius, so that a person and an agent are told the same. */
async function blastRadiusPicture(
  symbol: string | undefined,
  path: string,
  state: PictureState,
  context: ToolContext,
): Promise<Picture> {
  const { engine } = context;
  const asked = symbol ? { symbols: [symbol] } : path ? { files: [path] } : {};
  const radius = await getBlastRadius.run({ ...asked, depth: DEFAULT_DEPTH }, context);
  const { changed_files, dependents, tests } = radius;

  const node = symbol ? findSymbol(engine, symbol) : engine.graph.file(path) && wholeFile(path);
  const subject = node ? nodeBox(engine.graph, node) : changeBox(path, changed_files);
  const listed = new Set([...changed_files, ...dependents.map(({ file }) => file)]);
  const affected = [...dependents, ...tests.filter(({ file }) => !listed.has(file))];
  return {
    title: `Blast radius of ${subject.label}`,
    ...blastPicture(engine.graph, subject, affected, state),
    notes: notesOn(radius),
  };
}

function notesOn(radius: Awaited<ReturnType<typeof getBlastRadius.run>>): string[] {
  const { changed_files, affected_in_place, tests, not_analyzed, risk, summary } = radius;
  if (changed_files.length === 0) return [summary];
  const ownTests = tests.filter(({ file }) => changed_files.includes(file));
  const inPlace = [
    affected_in_place.length > 0 && counted(affected_in_place.length, 'more affected symbol'),
    ownTests.length > 0 && `the tests of ${counted(ownTests.length, 'file')}`,
  ].filter((part) => part !== false);
  return [
    not_analyzed.length < changed_files.length && `The risk is ${risk}. ${summary}`,
    inPlace.length > 0 && `Not drawn, as they lie in the changed files: ${inPlace.join(', and ')}.`,
    not_analyzed.length > 0 &&
      `Not analyzed: ${counted(not_analyzed.length, 'file')} whose references Plumbline cannot read.`,
  ].filter((note) => note !== false);
}

function changeBox(folder: string, files: string[]): Box {
  const label = folder || 'uncommitted changes';
  return { id: '/change', kind: 'change', label, caption: counted(files.length, 'file'), tooltip: label };
}
