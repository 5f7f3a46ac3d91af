// Vue and Svelte files: their script blocks are code, and the names in their markup count as mentions.
import type { FactsBuilder } from '../../syntax/facts-builder';
import type { Span } from '../../syntax/symbols';
import { blank, blanked } from '../blanking';
import { extractMentions } from '../plain-text';

export interface Scripts {
  spans: Span[];
  /** By the `lang` attribute of the first block that has one. */
  grammar: 'javascript' | 'typescript' | 'tsx';
}

// An attribute's value may hold `>`, as Vue's `generic` does.
const OPENING = /<!--|<script((?:\s(?:"[^"]*"|'[^']*'|[^>"']){0,2000})?)>/gi;

const STYLE = /<style[\s>][^]*?(?:<\/style\s*>|$)/gi;

/** All that can be code in markup. */
const CODE = [
  // {save()} and {{ total }}, up to the brace that closes it
  /\{/,
  // <Cart>
  /(?<=<)[A-Z]\w*/,
  // Vue: @click="save"
  /(?<=\s(?:[:@#]|v-)[\w:.-]{0,80}=)(?:"[^"]*"|'[^']*')/,
  // Svelte: use:tooltip, and bind:value where it is short for bind:value={value}
  /(?<=\s(?:use|transition|in|out|animate):)\w+/,
  /(?<=\s(?:bind|class|style):)\w+(?![\w=-])/,
]
  .map(({ source }) => source)
  .join('|');

export function findScripts(text: string): Scripts {
  const spans: Span[] = [];
  let language: string | undefined;
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, attributes] = match;
    const closing = attributes === undefined ? /-->|$/g : /<\/script\s*>|$/gi;
    const start = (closing.lastIndex = opening.lastIndex);
    const end = (opening.lastIndex = closing.exec(text)!.index);
    if (attributes === undefined || /\btype\s*=\s*["']?[^"' ]*json/i.test(attributes)) continue;
    spans.push({ start, end });
    language ??= /\blang\s*=\s*["']?(\w+)/i.exec(attributes)?.[1]?.toLowerCase();
  }
  const isTypeScript = language === 'ts' || language === 'typescript';
  return { spans, grammar: language === 'tsx' ? 'tsx' : isTypeScript ? 'typescript' : 'javascript' };
}

export function onlyScripts(text: string, { spans }: Scripts): string {
  return blanked(text, markupOf(text, spans));
}

/** Templates call the script's functions, so without this they would seem unused. */
export function extractMarkup(text: string, facts: FactsBuilder): void {
  for (const { start, end } of markupOf(text, findScripts(text).spans)) {
    const markup = text.slice(start, end).replace(STYLE, blank);
    const code = new RegExp(CODE, 'g');
    for (let match = code.exec(markup); match; match = code.exec(markup)) {
      if (match[0] === '{') code.lastIndex = endOfBraces(markup, match.index);
      extractMentions(markup.slice(match.index, code.lastIndex), facts, start + match.index);
    }
  }
}

/** Braces that are never closed reach to the end, which counts too many names rather than too few. */
function endOfBraces(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

function markupOf(text: string, scripts: Span[]): Span[] {
  return [...scripts, { start: text.length }].map(({ start }, i) => ({ start: scripts[i - 1]?.end ?? 0, end: start }));
}
