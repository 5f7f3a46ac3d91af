// analyze_code: the structure of one file, or of a snippet. It needs no index.
import path from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { languageNamed, parseSnippet } from '../../change/read/snippet';
import { structureOf } from '../../change/read/structure';
import { parseSource } from '../../change/source';
import { languageOfFile } from '../../index/probe';
import type { ParsedSource } from '../../languages/read-source';
import { languageOf } from '../../languages/registry';
import type { Engine } from '../../services/engine';
import { entryAt, MEGABYTE, readSourceText } from '../../workspace/files';
import { codeOf } from '../../workspace/notebooks/script';
import { isInVersionControl } from '../../workspace/paths';
import { pathParameter, whyNotIndexed } from '../lookup';
import { defineTool } from '../tool';

export const SOURCE_INPUT = {
  file_path: pathParameter.optional(),
  code: z.string().optional().describe('Instead of a file.'),
  language: z.string().default('auto'),
};

export const analyzeCode = defineTool({
  name: 'analyze_code',
  description:
    'The functions, classes, imports and syntax errors of a file or a snippet, with parameters, docs and complexity.',
  set: 'default',
  waits: 'none',
  paged: true,
  weights: { functions: 2, classes: 2 },
  details: { docstring: 80 },
  input: SOURCE_INPUT,
  async run(input, { engine }) {
    const { file, source } = await parseGivenSource(engine, input);
    return { file_path: file ?? null, language: source.language.id, ...structureOf(source) };
  },
});

/** Parses the file or the snippet that a call gives. If it gives both, the file is not read: `code` is its text. */
export async function parseGivenSource(
  engine: Engine,
  { file_path, code, language }: z.output<z.ZodObject<typeof SOURCE_INPUT>>,
): Promise<{ file: string | undefined; source: ParsedSource }> {
  const { limits, values } = engine.config;
  const named = language === 'auto' ? undefined : languageNamed(language);
  if (file_path === undefined) {
    if (code === undefined) throw new PlumblineError('INVALID_INPUT', 'Give file_path or code.');
    const assumed = values.language ? languageNamed(values.language) : undefined;
    return { file: undefined, source: await parseSnippet(code, named ?? assumed, limits) };
  }
  const file = engine.guard().follow(file_path);
  const text = code === undefined ? textOf(engine, file, named !== undefined) : codeOf(file, code);
  const languageOfPath = languageOf(file, text);
  if (named && named !== languageOfPath) return { file, source: await parseSnippet(text, named, limits) };
  if (languageOfPath?.syntax) return { file, source: await parseSource(file, text, limits) };
  throw new PlumblineError(
    'UNSUPPORTED_LANGUAGE',
    `Plumbline has no grammar for ${file}. Give language if it is one of those that get_capabilities lists.`,
  );
}

function textOf(engine: Engine, file: string, hasLanguage: boolean): string {
  if (isInVersionControl(file)) throw new PlumblineError('INVALID_INPUT', `${file} belongs to version control.`);
  const entry = entryAt(path.join(engine.root, file));
  if (!entry?.isFile() || !(hasLanguage || languageOfFile(engine.root, file))) throw whyNotIndexed(engine, file);
  const maxBytes = engine.config.limits.max_file_size_mb * MEGABYTE;
  const read = readSourceText(engine.root, file, maxBytes);
  if ('text' in read) return read.text;
  throw new PlumblineError(entry.size > maxBytes ? 'TIER_LIMIT' : 'PARSE_ERROR', `${file} is ${read.skipped}.`);
}
