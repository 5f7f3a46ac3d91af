// Finds the parts of Markdown that are shown as they are written, and so hold no tags or code of the page's own.
//
// See "Fenced code blocks", "Code spans" and "Backslash escapes" in the CommonMark Spec.
import { blank } from '../blanking';

const FRONT_MATTER = /^\uFEFF?---[ \t\r]*\n(?:[^]*?\n)??---[ \t\r]*(?=\n|$)/;
/** Captures the marks and the info string. A fence may lie in a list or a quotation. */
const FENCE = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)/;
/** Docusaurus unwraps a block of this type. */
const UNWRAPPED = 'mdx-code-block';

/** The source of a pattern for an escape, a code span, a comment or a formula. A span ends with its paragraph. */
export const VERBATIM = [
  /\\[^\n]/,
  /(?<ticks>`{1,20})(?!`)(?:(?:[^\n]|\n(?![ \t\r]*\n)){1,2000}?(?<!`)\k<ticks>(?!`))?/,
  /<!--[^]*?(?:-->|$)/,
  /\$\$[^$]{1,4000}\$\$|\$(?![\s{])(?=[^$\n]{0,300}?(?:\\[a-z]|[_^]\{))[^$\n]{1,300}\$/,
]
  .map(({ source }) => source)
  .join('|');

/** Empty if the text has none. */
export function frontMatterOf(text: string): string {
  return FRONT_MATTER.exec(text)?.[0] ?? '';
}

/** Blanks the front matter and the fenced code. */
export function withoutCodeBlocks(text: string): string {
  const head = frontMatterOf(text);
  /** The marks of the fence that is open, and of an unwrapped block around it. */
  let [open, outer]: (string | undefined)[] = [];
  const body = text.slice(head.length).replace(/[^\n]+/g, (line) => {
    const [, marks, info = ''] = FENCE.exec(line) ?? [];
    if (open === undefined && marks === undefined) return line;
    const closes = (fence: string | undefined): boolean => !!fence && !!marks?.startsWith(fence) && info.trim() === '';
    if (open !== undefined) open = closes(open) ? undefined : open;
    else if (closes(outer)) outer = undefined;
    else if (info.trim() === UNWRAPPED) outer = marks;
    else open = marks;
    return blank(line);
  });
  return blank(head) + body;
}
