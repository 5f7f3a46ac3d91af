// get_symbol_references: every place that refers to a symbol, and how many more there may be.
import { gapsField } from '../../graph/gaps/gap';
import { gapsOfSymbol, mentionSearchFor } from '../../graph/gaps/symbol-gaps';
import { calledName, referencesTo, unresolvedNamed } from '../../graph/queries/references';
import { withoutRequestCalls } from '../../graph/queries/routes';
import { isHtml, isTemplate } from '../../languages/registry';
import { readWorkspaceLines } from '../../workspace/files';
import { isWithin } from '../../workspace/paths';
import { pathParameter } from '../lookup';
import { routesField } from '../route-lookup';
import { fileNamedBy, findSymbol, symbolParameter } from '../symbol-lookup';
import { defineTool } from '../tool';
import { gapsOfIndex } from './impact';

/** How many characters of a reference's line are shown. */
const LONGEST_TEXT = 120;
/** How many characters of a long line are shown before the name. */
const CHARACTERS_BEFORE_NAME = 40;

export const getSymbolReferences = defineTool({
  name: 'get_symbol_references',
  description: 'Every call, request, import, override and other use of one symbol, not of its namesakes.',
  set: 'core',
  waits: 'query',
  paged: true,
  input: {
    symbol_name: symbolParameter.describe('A name, Class.method, an id, or file:line.'),
    file_path: pathParameter.optional().describe('Where it is declared or used.'),
  },
  freshness: ({ symbol_name, file_path }, root) => ({ files: [file_path, fileNamedBy(root, symbol_name)] }),
  run({ symbol_name, file_path }, { engine, folder }) {
    const { graph } = engine;
    const symbol = findSymbol(engine, symbol_name, { file: file_path, folder });
    const name = calledName(graph, symbol);
    const search = mentionSearchFor(graph, [symbol]);
    const mentions = search.of(symbol);
    // Mentions in source files that have no grammar are among the unresolved sites already, and must not count twice.
    const unresolved = [
      ...withoutRequestCalls(graph, symbol.id, unresolvedNamed(graph, name)),
      ...mentions.filter(
        ({ kind, file }) => kind === 'string' || isTemplate(file) || isHtml(graph.file(file)) || !graph.file(file),
      ),
    ];
    const references = referencesTo(graph, symbol, mentions).filter(({ file }) => isWithin(folder, file));
    const linesByFile = new Map<string, string[] | undefined>();
    function lineOf(file: string, line: number): string {
      if (!linesByFile.has(file)) linesByFile.set(file, readWorkspaceLines(engine.root, file));
      return linesByFile.get(file)?.[line - 1] ?? '';
    }
    return {
      definition: {
        id: symbol.id,
        name: symbol.name,
        kind: symbol.kind,
        file: symbol.file,
        line: symbol.lineStart,
        line_start: symbol.lineStart,
        line_end: symbol.lineEnd,
        signature: symbol.signature,
        ...routesField(graph, [symbol.id]),
      },
      references: references.map(({ file, line, type, confidence, reason, source }) => ({
        file,
        line,
        type,
        confidence,
        ...(reason && { reason }),
        source,
        // A getter, so that only the files on the requested page are read. A popular symbol has thousands of others.
        get text(): string {
          return excerpt(lineOf(file, line), name);
        },
      })),
      total: references.length,
      resolved: references.filter(({ confidence }) => confidence === 'resolved').length,
      unresolved_same_name: unresolved.filter(({ file }) => isWithin(folder, file)).length,
      ...gapsField([...gapsOfIndex(engine), ...gapsOfSymbol(graph, symbol, search)]),
    };
  },
});

function excerpt(line: string, name: string): string {
  const text = line.trim();
  if (text.length <= LONGEST_TEXT) return text;
  const start = Math.min(Math.max(0, text.indexOf(name) - CHARACTERS_BEFORE_NAME), text.length - LONGEST_TEXT);
  const end = start + LONGEST_TEXT;
  // The slice may have split a surrogate pair at either end, and the lone half is removed.
  const whole = text.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '…' : ''}${whole}${end < text.length ? '…' : ''}`;
}
