// Finds the text that markup shows to its reader, such as a label or a message, so that a search can find it.
import { blank } from './blanking';

const STYLE_OR_COMMENT = /<style\b[^]*?(?:<\/style|$)|<!--[^]*?(?:-->|$)/g;
/** Captures the text after a tag or an expression, or the value of an attribute that is shown. */
const TEXT = /[>}]([^<>{}]+)|\s(?:title|alt|label|placeholder|aria-label)="([^"{}<>]{1,300})"/dg;

/** `code` is the same text with all but its code blanked. */
export function shownTextsIn(text: string, code: string): string[] {
  const markup = text.replace(STYLE_OR_COMMENT, blank);
  return [...markup.matchAll(TEXT)].flatMap(({ indices }) => {
    const [start, end] = (indices![1] ?? indices![2])!;
    const shown = markup.slice(start, end).trim();
    return /\p{L}/u.test(shown) && code.slice(start, end).trim() === '' ? shown : [];
  });
}
