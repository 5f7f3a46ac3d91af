// Reads the text that a template or a page shows, in sections. It knows only the delimiters that template engines
// share, so it serves Django, Jinja, Go, Handlebars, EJS, ERB, Twig, JSP and Thymeleaf alike.
import { blank } from '../../../languages/blanking';
import { unquoted } from '../../../syntax/settings/keyed-value';
import type { Span } from '../../../syntax/symbols';
import { type DocumentPassage } from './passage';

const UNSEEN =
  /<!--[^]*?(?:-->|$)|<(style|svg)\b[^]*?(?:<\/\1>|$)|\{\{!--[^]*?(?:--\}\}|$)|\{\{(?:!|-? ?\/\*)[^]*?(?:\}\}|$)|<%--[^]*?(?:--%>|$)|\{% ?comment\b[^]*?(?:endcomment ?%\}|$)|(?<!\{)\{#[^#]*#\}/gi;
const CODE =
  /<script\b(?![^<>]*type="text\/(?!javascript))[^]*?(?:<\/script>|$)|\{\{[^]*?(?:\}\}|$)|\{%[^]*?(?:%\}|$)|<%[^]*?(?:%>|$)|<\?[^]*?(?:\?>|$)|[$#]\{[^{}]*\}/gi;
/** Code that only steers the output, as opposed to an expression whose value is shown. */
const STATEMENT =
  /^(<script|\{%|<%(?![=-])|<\?(?!=)|\{\{-? ?([#/^>]|(if|else|end|range|with|define|template|block)\b))/i;
const STRING = /"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?/g;
/** A string in code is taken to be shown if it is capitalised like a label, or has three words. */
const PROSE = /^[[(]?(\p{Lu}\p{Ll}*([\s.!?:,']|$)|\p{Lo})|\p{L} \p{L}+ \p{L}/u;
const TAG_OR_BREAK = /<(\/?)([a-z!#@][\w:.-]*)(?=[\s/>])(?:[^<>"]|"[^"<]*")*>|\n[ \t]*\n|$/gi;
const INLINE = /^(a|b|i|u|em|strong|span|code|small|abbr|kbd|mark|sub|sup|br|time)$/i;
const SECTION = /^(h[1-4]|form|section|table|dialog|nav|footer)$/i;
const SHOWN_ATTRIBUTE =
  /\s(?:title|alt|label|placeholder|value|content|aria-label|(?:data|hx)-[\w-]{0,30}(?:confirm|title|label|message|tooltip|text))=(?:"([^"]*)"|'([^']*)')/g;
/** A section is closed once it shows this many characters. */
const LONGEST_SECTION = 600;

interface ShownText extends Span {
  text: string;
  /** It is only the mark of a heading or the like, and has no text. */
  startsSection?: true;
}

export function readMarkup(source: string): DocumentPassage[] {
  const texts: ShownText[] = [];
  const markup = source.replace(UNSEEN, blank).replace(CODE, (code, offset: number) => {
    for (const { 0: string, index } of code.matchAll(STRING)) {
      const [text, start] = [unquoted(string), offset + index];
      if (PROSE.test(text)) texts.push({ text, start, end: start + string.length });
    }
    // A value that is filled in becomes a placeholder, as messages write it.
    return STATEMENT.test(code) ? blank(code) : `{}${blank(code.slice(2))}`;
  });
  const sections = sectionsOf([...texts, ...textsIn(markup)].sort((a, b) => a.start - b.start));
  // A template that shows no text of its own is still found by its path, and may use messages.
  return sections.length > 0 ? sections : [{ kind: 'text', name: '', shown: [], start: 0, end: 0 }];
}

/** A text runs on through inline elements, such as a link in a sentence. The text of each of those is one too. */
function textsIn(markup: string): ShownText[] {
  const texts: ShownText[] = [];
  let pieces: ShownText[] = [];
  let reached = 0;
  for (const { 0: written, 1: slash, 2: tag = '', index } of markup.matchAll(TAG_OR_BREAK)) {
    const between = markup.slice(reached, index);
    const text = between.trim();
    if (text !== '')
      pieces.push({ text, start: index - between.trimStart().length, end: reached + between.trimEnd().length });
    reached = index + written.length;
    for (const { 0: attribute, 1: double, 2: single, index: at } of written.matchAll(SHOWN_ATTRIBUTE)) {
      const [value, start] = [double ?? single!, index + at + 1];
      if (PROSE.test(value)) texts.push({ text: value, start, end: start + attribute.length - 1 });
    }
    if (INLINE.test(tag)) continue;
    if (pieces.length > 0) {
      const whole = pieces.map((piece) => piece.text).join(' ');
      texts.push({ text: whole, start: pieces[0]!.start, end: pieces.at(-1)!.end });
      if (pieces.length > 1) for (const piece of pieces) texts.push(piece);
      pieces = [];
    }
    if (!slash && SECTION.test(tag)) texts.push({ text: '', start: index, end: index, startsSection: true });
  }
  return texts.filter(({ text, startsSection }) => startsSection ?? /\p{L}/u.test(text));
}

function sectionsOf(texts: readonly ShownText[]): DocumentPassage[] {
  const sections: Required<DocumentPassage>[] = [];
  let length = 0;
  for (const { text, start, end, startsSection } of texts) {
    if (startsSection) {
      length = Infinity;
      continue;
    }
    const last = sections.at(-1);
    if (!last || (start >= last.end && length > LONGEST_SECTION)) {
      sections.push({ kind: 'text', name: '', shown: [], start, end });
      length = 0;
    }
    const section = sections.at(-1)!;
    section.shown.push(text.replace(/\s+/g, ' '));
    section.end = Math.max(section.end, end);
    length += section.shown.at(-1)!.length;
  }
  return sections;
}
