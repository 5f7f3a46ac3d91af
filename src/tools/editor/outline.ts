// The private tool `outline`: the lines of a document's symbols, even while the document has unsaved changes.
import * as z from 'zod';
import { isCallable } from '../../graph/symbol-kinds';
import { codeOf } from '../../workspace/notebooks/script';
import { indexedFile, pathParameter } from '../lookup';
import { defineTool } from '../tool';

export const outline = defineTool({
  name: 'outline',
  description: "The ids and lines of a file's symbols, or of those that it would have with this text.",
  isPrivate: true,
  set: 'all',
  waits: 'query',
  input: { file: pathParameter, text: z.string().optional() },
  freshness: ({ file }) => ({ files: [file] }),
  async run({ file, text }, { engine }) {
    const { path } = indexedFile(engine, file);
    const symbols =
      text === undefined ? engine.graph.symbolsIn(path) : (await engine.factsOf(path, codeOf(path, text))).symbols;
    return {
      symbols: symbols.map((symbol) => {
        const id = `${path}::${symbol.key}`;
        return {
          id,
          line_start: symbol.lineStart,
          line_end: symbol.lineEnd,
          is_function: isCallable(symbol),
          is_indexed: engine.graph.symbol(id) !== undefined,
        };
      }),
    };
  },
});
