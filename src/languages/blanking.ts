// Hides text from a grammar. The text keeps its length and its lines, so that offsets hold.
import type { Span } from '../syntax/symbols';

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The text with the spans blank. They may overlap. */
export function blanked(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    result += text.slice(result.length, Math.max(start, result.length));
    result += blank(text.slice(result.length, end));
  }
  return result + text.slice(result.length);
}
