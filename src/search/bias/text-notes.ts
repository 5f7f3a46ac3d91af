// What is kept of a file's comments for the bias view: where they contradict its code, and what they mention that only
// the rest of the workspace or git can confirm. It is worked out in a parse worker.
import { includesSorted } from '../../base/sorted';
import { keyOfName, wordKeysOf } from '../../graph/gaps/mentions/words';
import type { Graph } from '../../graph/graph';
import { numbersIn, toBlob } from '../../graph/store/blobs';
import { isDeclaredFunction } from '../../graph/symbol-kinds';
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import type { RoleTree } from '../../languages/roles';
import type { Span } from '../../syntax/symbols';
import { commentLinesOf, commentSpansOf } from './comment-lines';
import type { Contradiction, DocumentedSymbol } from './contradictions/contradiction';
import { declaredFunctionOf } from './contradictions/declared-function';
import { docTagsOf } from './contradictions/doc-tags';
import { copiedDocs, otherFirstName } from './contradictions/other-subject';
import { signatureContradictions } from './contradictions/signature';
import { mentionsIn, type CommentMention } from './mentions';

/** The name under which the graph stores a file's notes. */
export const TEXT_NOTES = 'text notes';

export interface TextNotes {
  /** `symbol` is a qualified name. */
  contradictions: (Contradiction & { symbol: string })[];
  mentions: CommentMention[];
}

/** The most mentions that are kept of one file. A file with more has data in its comments. */
const MOST_MENTIONS = 200;
/** How many lines after a comment are searched for its numbers, and how many characters of them. */
export const LINES_BESIDE = 3;
const LONGEST_CODE = 600;

/** Encodes the attachment: the number of distinct words in the code, their sorted keys, and the notes as JSON. */
export function textNotesOf(source: ParsedSource): Uint8Array {
  const code = roleTreeOf(source);
  const comments = code ? commentSpansOf(code) : [];
  const keys = wordKeysOf(textOutside(source.text, comments));
  const notes: TextNotes = {
    contradictions: code ? contradictionsOf(source, code) : [],
    mentions: comments.flatMap((span) => mentionsOf(source, span, keys)).slice(0, MOST_MENTIONS),
  };
  // A small `Buffer` is a view of a shared pool, so it is copied to bytes of its own.
  return new Uint8Array(
    Buffer.concat([toBlob(Int32Array.of(keys.length)), toBlob(keys), Buffer.from(JSON.stringify(notes))]),
  );
}

export function textNotesIn(graph: Graph, file: string): TextNotes {
  const bytes = graph.attachment(file, TEXT_NOTES);
  if (!bytes) return { contradictions: [], mentions: [] };
  const start = (1 + codeKeysIn(graph, file)!.length) * Int32Array.BYTES_PER_ELEMENT;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(start))) as TextNotes;
}

/** The sorted keys of the words in a file's code and strings. Undefined for a file without notes, such as a template. */
export function codeKeysIn(graph: Graph, file: string): Int32Array | undefined {
  const bytes = graph.attachment(file, TEXT_NOTES);
  if (!bytes) return undefined;
  const [count] = numbersIn(bytes.subarray(0, Int32Array.BYTES_PER_ELEMENT));
  return numbersIn(bytes.subarray(0, (1 + count!) * Int32Array.BYTES_PER_ELEMENT)).subarray(1);
}

function textOutside(text: string, spans: readonly Span[]): string {
  return [...spans, { start: text.length }].map(({ start }, at) => text.slice(spans[at - 1]?.end, start)).join(' ');
}

function contradictionsOf({ text, lines, facts, language }: ParsedSource, code: RoleTree): TextNotes['contradictions'] {
  const documented = facts.symbols.flatMap((symbol) =>
    symbol.doc ? { symbol, doc: commentLinesOf(text, lines, symbol.doc) } : [],
  );
  const copies = copiedDocs(documented, text);
  const names = language.conventions?.docsStartWithName && new Set(facts.symbols.map(({ name }) => name));
  const constructors = new Map(
    facts.symbols.flatMap((each) => (each.kind === 'constructor' ? [[facts.symbols[each.parent], each]] : [])),
  );
  const againstSignature = ({ symbol, doc }: DocumentedSymbol): Contradiction[] => {
    const tags = docTagsOf(doc);
    // A class's docs may describe the parameters of its constructor.
    const described = isDeclaredFunction(symbol) ? symbol : constructors.get(symbol);
    const declared = described && tags.length > 0 && declaredFunctionOf(code, described);
    return declared ? signatureContradictions(described, tags, declared) : [];
  };
  return documented.flatMap((each) => {
    // A comment above a local function is no doc comment.
    const parent = facts.symbols[each.symbol.parent];
    const subject = names && !(parent && isDeclaredFunction(parent)) ? otherFirstName(each, names) : [];
    const found = copies.has(each) ? [copies.get(each)!] : [...subject, ...againstSignature(each)];
    return found.map((contradiction) => ({ ...contradiction, symbol: each.symbol.qualifiedName }));
  });
}

function mentionsOf({ text, lines }: ParsedSource, span: Span, keys: Int32Array): CommentMention[] {
  const first = lines.at(span.start);
  const before = text.slice(Math.max(lines.startOf(first), span.start - LONGEST_CODE), span.start);
  const isTrailing = /\S/.test(before);
  const codeLine = isTrailing ? first : lines.at(span.end - 1) + 1;
  const after = text.slice(
    lines.startOf(codeLine),
    Math.min(lines.startOf(codeLine + LINES_BESIDE), span.end + LONGEST_CODE),
  );
  return mentionsIn(commentLinesOf(text, lines, span), {
    hasWord: (word) => includesSorted(keys, keyOfName(word)),
    codeLine,
    code: isTrailing ? before : after,
  });
}
