// extract_code: the exact text of one symbol, and what it needs from its own file and from others.
import * as z from 'zod';
import { contextOf, dependenciesOf, importsFor, outlineOf } from '../../change/read/needs';
import { parseSource } from '../../change/source';
import type { GraphSymbol } from '../../graph/model';
import { defineTool } from '../tool';
import { findTarget, hashOfCode, indexedText, TARGET } from './target';

/** The usual rule of thumb for code. */
const CHARACTERS_PER_TOKEN = 4;

export const extractCode = defineTool({
  name: 'extract_code',
  title: 'Extract a symbol',
  description: 'The exact text of one declaration. Cheaper than reading its file.',
  set: 'core',
  waits: 'query',
  input: {
    ...TARGET,
    include_context: z.boolean().default(false).describe('Add what it uses from its file.'),
    include_cross_file_deps: z.boolean().default(false).describe('And from other files.'),
  },
  freshness: ({ file_path }) => ({ files: [file_path], check: 'content' }),
  async run({ include_context, include_cross_file_deps, ...target }, { engine }) {
    const { graph } = engine;
    const symbol = findTarget(engine, target);
    const texts = new Map<string, string>();
    function codeOf({ file, start, end }: GraphSymbol): string {
      if (!texts.has(file)) texts.set(file, indexedText(engine, file));
      return texts.get(file)!.slice(start, end);
    }
    const code = codeOf(symbol);
    const hasContext = include_context || include_cross_file_deps;
    const needed = hasContext
      ? contextOf(graph, symbol, (file) => include_cross_file_deps || file === symbol.file)
      : [];
    const context = needed.map((each) => {
      const outline = outlineOf(graph, each, symbol);
      const place = { file: each.file, name: each.qualifiedName, line_start: each.lineStart };
      return { ...place, code: outline ?? codeOf(each), ...(outline !== undefined && { outline: true }) };
    });
    const dependencies = [...new Set(dependenciesOf(graph, symbol).map(({ qualifiedName }) => qualifiedName))];
    const source = hasContext && (await parseSource(symbol.file, texts.get(symbol.file)!, engine.config.limits));
    return {
      id: symbol.id,
      target_type: target.target_type,
      target_name: symbol.qualifiedName,
      code,
      line_start: symbol.lineStart,
      line_end: symbol.lineEnd,
      dependencies,
      ...(source && { imports: importsFor(source, symbol) }),
      context,
      token_estimate: Math.ceil(
        context.reduce((sum, each) => sum + each.code.length, code.length) / CHARACTERS_PER_TOKEN,
      ),
      hash: hashOfCode(code),
    };
  },
});
