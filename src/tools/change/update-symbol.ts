// update_symbol: replaces one function, class or method, and leaves every other byte of its file alone.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { requireExtent } from '../../change/edit/extent';
import { diffOf } from '../../change/edit/file-edits';
import { replaceSymbol } from '../../change/edit/replacement';
import { parseSource, type SyntaxProblem } from '../../change/source';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import type { ParsedSource } from '../../languages/read-source';
import { referencesBrokenBy } from '../../services/broken-references';
import { gapsOfEdit } from '../../services/change-gaps';
import { applyEdits } from '../../services/edits';
import { checkRoutesOfEdit, withRouteCheck } from '../../services/route-changes';
import { editableText } from '../../storage/writing/writing';
import type { SymbolFact } from '../../syntax/symbols';
import { codeOf, withHardBreaks } from '../../workspace/notebooks/script';
import { withCode } from '../../workspace/notebooks/write-back';
import { workspacePath } from '../../workspace/paths';
import { defineTool } from '../tool';
import { findTarget, hashOfCode, laidOutIn, linesOfSpan, TARGET_INPUT } from './target';

const DIFF_CONTEXT_LINES = 3;

export const updateSymbol = defineTool({
  name: 'update_symbol',
  title: 'Update a symbol',
  description:
    'Replaces a whole declaration, with decorators and export. Fits indentation, refuses syntax errors, lists broken references.',
  set: 'core',
  waits: 'verdict',
  writes: 'changes',
  input: {
    ...TARGET_INPUT,
    new_code: z
      .string()
      .refine((code) => code.trim() !== '', 'Give the new declaration')
      .refine((code) => !/[\0\p{Cs}]/u.test(code), 'It holds a NUL or half a surrogate pair, which source code cannot'),
    create_backup: z.boolean().default(true),
    expected_hash: z.string().optional().describe("extract_code's `hash`; fails if the code has changed."),
    dry_run: z.boolean().default(false),
    allow_syntax_errors: z.boolean().default(false),
  },
  freshness: ({ file_path }) => ({ files: [file_path] }),
  async run({ new_code, create_backup, expected_hash, dry_run, allow_syntax_errors, ...target }, context) {
    const { engine, signal } = context;
    const file = workspacePath(engine.root, target.file_path);
    const options = { files: [file], backup: create_backup ? 'file' : 'none', signal } as const;
    const done = await applyEdits(engine, options, async () => {
      const symbol = findTarget(engine, target);
      const onDisk = editableText(engine.root, file, engine.graph.file(file)!.hash);
      const before = codeOf(file, onDisk);
      const laidOut = withHardBreaks(file, before);
      const old = laidOutIn(laidOut, symbol);
      const parse = (text: string): ReturnType<typeof parseSource> => parseSource(file, text, engine.config.limits);
      if (expected_hash !== undefined) checkHash(await parse(laidOut), old, expected_hash);
      const result = await replaceSymbol(laidOut, old, new_code, parse, { allowSyntaxErrors: allow_syntax_errors });
      const after = codeOf(file, withCode(file, onDisk, result.text));
      const edits = after === before ? [] : [{ file, before, after }];
      const edited = new Map(edits.map(() => [file, after]));
      const breakage = await referencesBrokenBy(engine, edited, signal);
      const gaps = await gapsOfEdit(engine, file, after, breakage);
      const checked = withRouteCheck({ ...breakage, gaps }, await checkRoutesOfEdit(engine, edited, signal));
      return { ...result, ...checked, symbol, before, after, edits, isPreview: dry_run };
    });
    const { symbol, before, after, text, replaced, span, edits, warnings, doubtful } = done;
    return {
      file_path: file,
      target_name: symbol.qualifiedName,
      status: edits.length === 0 ? 'unchanged' : dry_run ? 'preview' : 'updated',
      backup_path: done.backup ?? null,
      lines_changed: { before: linesOfSpan(before, replaced), after: linesOfSpan(after, span) },
      diff: diffOf(edits, DIFF_CONTEXT_LINES),
      hash: hashOfCode(text.slice(span.start, span.end)),
      broken_references: done.broken,
      ...(doubtful.length > 0 && { doubtful_references: doubtful }),
      ...(warnings.length > 0 && { warnings }),
      ...gapsField([...gapsOfUnparsedCode(file, done.syntaxErrors), ...done.gaps]),
    };
  },
});

function gapsOfUnparsedCode(file: string, problems: SyntaxProblem[]): Gap[] {
  const [first] = problems;
  if (!first) return [];
  const message = `The grammar cannot read the new code (${first.message}), so its syntax and its references are not checked. Run the compiler.`;
  return [
    { kind: 'syntax_error', message, file, line: first.line, ...(problems.length > 1 && { count: problems.length }) },
  ];
}

function checkHash(source: ParsedSource, symbol: SymbolFact, expected: string): void {
  const { start, end } = requireExtent(source, symbol);
  if (expected === hashOfCode(source.text.slice(start, end))) return;
  throw new PlumblineError(
    'CONFLICT',
    `${symbol.qualifiedName} has changed since it had that hash. Nothing was written; call extract_code and redo the edit on what it gives.`,
  );
}
