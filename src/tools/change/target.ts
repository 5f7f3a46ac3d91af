// What extract_code, update_symbol and rename_symbol share: finding the symbol that a call targets, and reading its
// file.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import type { GraphSymbol } from '../../graph/model';
import type { Engine } from '../../services/engine';
import { Lines } from '../../syntax/lines';
import { SYMBOL_KINDS, type Span, type SymbolKind } from '../../syntax/symbols';
import { hashOf, readSourceText } from '../../workspace/files';
import { isNotebook } from '../../workspace/notebooks/cells';
import { indexedFile, pathParameter } from '../lookup';
import { findSymbol, symbolParameter, type SymbolScope } from '../symbol-lookup';

export const TARGET_INPUT = {
  file_path: pathParameter,
  target_type: z.enum(['function', 'class', 'method', 'field', 'variable', 'type', 'interface', 'enum']).optional(),
  target_name: symbolParameter.describe('A name, Class.method or an id.'),
};

export type Target = z.output<z.ZodObject<typeof TARGET_INPUT>>;

type TargetOptions = Pick<SymbolScope, 'areOne'> & { mayBeUsed?: boolean };

/** For each `target_type`, the kinds of symbol to try in turn. Callers often say "function" for a method. */
const KINDS_TO_TRY: Record<NonNullable<Target['target_type']>, SymbolKind[][]> = {
  function: [['function'], ['method', 'constructor'], ['variable']],
  method: [['method', 'constructor'], ['function']],
  class: [['class', 'interface', 'enum', 'type']],
  field: [['field'], ['method'], ['variable']],
  variable: [['variable'], ['function'], ['field', 'method']],
  type: [['type'], ['class', 'interface', 'enum']],
  interface: [['interface'], ['type']],
  enum: [['enum']],
};
/** How many characters of a code's hash an answer gives. */
const HASH_LENGTH = 16;

/** The symbol must be declared in `file_path`. With `mayBeUsed`, it is enough that the file refers to it. */
export function findTarget(
  engine: Engine,
  target: Target,
  { mayBeUsed = false, areOne }: TargetOptions = {},
): GraphSymbol {
  const file = indexedFile(engine, target.file_path).path;
  const language = engine.graph.languageOf(file)!;
  if (!language.syntax) {
    throw new PlumblineError(
      'UNSUPPORTED_LANGUAGE',
      `${language.title} is only searched as text, so ${file} has no symbols. get_capabilities lists the languages.`,
    );
  }
  // A bare number is taken as a line of the file.
  const name = /^\d+$/.test(target.target_name) ? `${file}:${target.target_name}` : target.target_name;
  // A symbol that is declared in the file wins, whatever its kind. One that the file only uses is kept as a fallback.
  const found: GraphSymbol[] = [];
  let failure: unknown;
  for (const kinds of target.target_type ? KINDS_TO_TRY[target.target_type] : [SYMBOL_KINDS]) {
    try {
      found.push(findSymbol(engine, name, { file, kinds, areOne }));
    } catch (error) {
      const isMiss = error instanceof PlumblineError && error.code === 'SYMBOL_NOT_FOUND';
      if (!isMiss && found.length === 0) throw error;
      failure ??= error;
    }
    if (found.at(-1)?.file === file) return found.at(-1)!;
  }
  const [elsewhere] = found;
  if (!elsewhere) throw failure;
  if (mayBeUsed) return elsewhere;
  throw new PlumblineError(
    'SYMBOL_NOT_FOUND',
    `${elsewhere.qualifiedName} is declared in ${elsewhere.file}, not in ${file}. Give that as file_path.`,
    { suggestions: [elsewhere.id] },
  );
}

/** Reads a file, and throws unless it is the text that was indexed, so that the index's offsets are valid in it. */
export function indexedText({ root, graph }: Engine, file: string): string {
  const read = readSourceText(root, file, Infinity);
  if ('text' in read && read.hash === graph.file(file)?.hash) return read.text;
  throw new PlumblineError('CONFLICT', `${file} has changed during the call. Try again.`, { details: { file } });
}

/** The symbol with its lines in a text from `withHardBreaks`, by whose layout its extent is told. */
export function laidOutIn(text: string, symbol: GraphSymbol): GraphSymbol {
  if (!isNotebook(symbol.file)) return symbol;
  const [lineStart, lineEnd] = linesOfSpan(text, symbol);
  return { ...symbol, lineStart, lineEnd };
}

/** The hash for `expected_hash`. It covers only the symbol's code, so edits elsewhere in the file leave it valid. */
export function hashOfCode(code: string): string {
  return hashOf(code).slice(0, HASH_LENGTH);
}

/** The first and the last line of a span. */
export function linesOfSpan(text: string, { start, end }: Span): [number, number] {
  const lines = new Lines(text);
  return [lines.at(start), lines.at(end - 1)];
}
