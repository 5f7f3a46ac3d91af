// Finds the code in the text of an Angular template: interpolations, blocks such as `@if (ready) {`, `@let`, and the
// braces of ICU messages, which nest like blocks. It follows the lexer of `@angular/compiler` 21.2.
import type { Span } from '../../../syntax/symbols';
import type { TextSyntax } from '../../markup/parse';

const BLOCK_NAME = /@(?:else\s+if|if|else|for|empty|switch|case|default|defer|placeholder|loading|error)\b\s*/y;
const LET = /@let\s+[\w$]+\s*=/y;
const OPENING_BRACE = /\s*\{/y;
/** The head of an ICU message, such as `{count, plural,`. */
const MESSAGE_HEAD = /\{[^,{}<]{1,500},\s*(?:plural|select|selectordinal)\s*,/y;
/** A string that is not closed on its line is none, so an apostrophe in a comment hides nothing. */
const TOKEN = /'(?:[^'\\\n]|\\.){0,2000}'|"(?:[^"\\\n]|\\.){0,2000}"|`(?:[^`\\]|\\[^]){0,2000}`|\}\}|[();]|$/g;

export const TEXT_SYNTAX: TextSyntax = {
  opening: '[{}@]',
  read(text, start) {
    if (text[start] === '}') return { role: 'close', end: start + 1 };
    if (text[start] === '@')
      return readLet(text, start) ?? readBlockHead(text, start) ?? { role: 'text', end: start + 1 };
    // Of three braces, the first opens a case of an ICU message.
    if (text[start + 1] !== '{' || text[start + 2] === '{')
      return { role: 'open', end: endOfMatch(MESSAGE_HEAD, text, start) ?? start + 1 };
    const end = indexOutside(text, start + 2, '}}');
    return end < text.length ? { role: 'code', end: end + 2 } : { role: 'error', end };
  },
};

/** The code between each `{{` and `}}` in a text, such as an attribute's value. `start` is the text's offset in its file. */
export function interpolationsIn(text: string, start: number): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf('{{'); at >= 0;) {
    const end = indexOutside(text, at + 2, '}}');
    if (end < text.length) spans.push({ start: start + at + 2, end: start + end });
    at = text.indexOf('{{', end);
  }
  return spans;
}

/** The parameters in a block's head, which semicolons separate. `start` is the head's offset in its file. */
export function parametersOf(head: string, start: number): Span[] {
  const inner = head.slice(0, Math.max(0, head.lastIndexOf(')')));
  const spans: Span[] = [];
  for (let at = inner.indexOf('(') + 1; at > 0 && at < inner.length;) {
    const end = indexOutside(inner, at, ';');
    spans.push({ start: start + at, end: start + end });
    at = end + 1;
  }
  return spans;
}

function readLet(text: string, start: number): ReturnType<TextSyntax['read']> | undefined {
  const value = endOfMatch(LET, text, start);
  if (value === undefined) return undefined;
  const end = indexOutside(text, value, ';');
  return { role: end < text.length ? 'code' : 'error', end: Math.min(end + 1, text.length) };
}

/** Without its brace, a word such as `@default` is text, as it was before Angular had blocks. */
function readBlockHead(text: string, start: number): ReturnType<TextSyntax['read']> | undefined {
  const name = endOfMatch(BLOCK_NAME, text, start);
  if (name === undefined) return undefined;
  const parameters = text[name] === '(' ? indexOutside(text, name + 1, ')') + 1 : name;
  const end = endOfMatch(OPENING_BRACE, text, parameters);
  if (end !== undefined) return { role: 'open', end };
  return parameters > name ? { role: 'error', end: Math.min(parameters, text.length) } : undefined;
}

/** The offset of a token outside strings, or else the end of the text. A `)` counts only if nothing has opened it. */
function indexOutside(text: string, from: number, wanted: '}}' | ';' | ')'): number {
  TOKEN.lastIndex = from;
  for (let depth = 0; ;) {
    const { 0: token, index } = TOKEN.exec(text) ?? { 0: '', index: text.length };
    if (token === '' || (token === wanted && (wanted !== ')' || depth === 0))) return index;
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  }
}

function endOfMatch(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
