// extract_code: the exact text of one symbol, and what it needs from its own file and from others.
import * as z from 'zod';
import { extentOf, requireExtent } from '../../change/edit/extent';
import { contextOf, dependenciesOf, importsFor, outlineOf } from '../../change/read/dependencies';
import { parseSource } from '../../change/source';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import type { GraphSymbol } from '../../graph/model';
import type { ParsedSource } from '../../languages/read-source';
import type { Engine } from '../../services/engine';
import { withHardBreaks } from '../../workspace/notebooks/script';
import { defineTool } from '../tool';
import { findTarget, hashOfCode, indexedText, laidOutIn, linesOfSpan, TARGET_INPUT } from './target';

/** The usual rule of thumb for how many characters of code make one token of a language model. */
const CHARACTERS_PER_TOKEN = 4;

/** A declaration that the extracted symbol uses. */
export interface ContextPiece {
  file: string;
  name: string;
  line_start: number;
  code: string;
  /** `code` is only an outline of the declaration, not its whole text. */
  outline?: boolean;
}

export const extractCode = defineTool({
  name: 'extract_code',
  description: 'The exact text of one declaration. Cheaper than reading its file.',
  set: 'core',
  waits: 'query',
  input: {
    ...TARGET_INPUT,
    include_context: z.boolean().default(false).describe('Add what it uses from its file.'),
    include_cross_file_deps: z.boolean().default(false).describe('Add what it uses from any file.'),
  },
  freshness: ({ file_path }) => ({ files: [file_path], check: 'content' }),
  async run({ include_context, include_cross_file_deps, ...target }, { engine }) {
    const { graph } = engine;
    const symbol = findTarget(engine, target);
    const sourceOf = cachingParser(engine);
    const source = await sourceOf(symbol.file);
    const extent = requireExtent(source, laidOutIn(source.text, symbol));
    const code = source.text.slice(extent.start, extent.end);
    const [line_start, line_end] = linesOfSpan(indexedText(engine, symbol.file), extent);
    const gaps = extent.isBroken
      ? [
          syntaxGapAt(
            symbol,
            'has a syntax error, so its end was told from its layout and its dependencies may be wrong',
          ),
        ]
      : [];
    const hasContext = include_context || include_cross_file_deps;
    const needed = hasContext
      ? contextOf(graph, symbol, (file) => include_cross_file_deps || file === symbol.file)
      : [];
    const context: ContextPiece[] = [];
    for (const each of needed) {
      const outline = outlineOf(graph, each, symbol);
      const piece = outline ?? codeOf(await sourceOf(each.file), each);
      const place = { file: each.file, name: each.qualifiedName, line_start: each.lineStart };
      if (piece === undefined) gaps.push(syntaxGapAt(each, 'is left out, since it cannot be told where it ends'));
      else context.push({ ...place, code: piece, ...(outline !== undefined && { outline: true }) });
    }
    const dependencies = [...new Set(dependenciesOf(graph, symbol).map(({ qualifiedName }) => qualifiedName))];
    return {
      id: symbol.id,
      target_type: target.target_type ?? symbol.kind,
      target_name: symbol.qualifiedName,
      code,
      line_start,
      line_end,
      dependencies,
      ...(hasContext && { imports: importsFor(source, extent) }),
      context,
      token_estimate: Math.ceil(
        context.reduce((sum, each) => sum + each.code.length, code.length) / CHARACTERS_PER_TOKEN,
      ),
      hash: hashOfCode(code),
      ...gapsField(gaps),
    };
  },
});

/** Returns a function that parses an indexed file, and caches the result for the length of one call. */
function cachingParser(engine: Engine): (file: string) => Promise<ParsedSource> {
  const sources = new Map<string, Promise<ParsedSource>>();
  return (file) => {
    if (!sources.has(file))
      sources.set(file, parseSource(file, withHardBreaks(file, indexedText(engine, file)), engine.config.limits));
    return sources.get(file)!;
  };
}

function codeOf(source: ParsedSource, symbol: GraphSymbol): string | undefined {
  const extent = extentOf(source, laidOutIn(source.text, symbol));
  return extent && source.text.slice(extent.start, extent.end);
}

function syntaxGapAt({ qualifiedName, file, lineStart }: GraphSymbol, predicate: string): Gap {
  return { kind: 'syntax_error', message: `${qualifiedName} ${predicate}.`, file, line: lineStart };
}
