// Vue and Svelte files: their script blocks are code, and the names in their markup count as mentions.
import type { FactsBuilder } from '../../syntax/facts-builder';
import type { Span } from '../../syntax/symbols';
import { blanked } from '../blanking';
import { extractMentions } from '../plain-text';

export interface Scripts {
  spans: Span[];
  /** The `lang` attribute of the first block that has one. */
  language: string | undefined;
}

// An attribute's value may hold `>`, as Vue's `generic` does.
const OPENING = /<!--|<script((?:\s(?:"[^"]*"|'[^']*'|[^>"']){0,2000})?)>/gi;

export function findScripts(text: string): Scripts {
  const scripts: Scripts = { spans: [], language: undefined };
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, attributes] = match;
    const closing = attributes === undefined ? /-->|$/g : /<\/script\s*>|$/gi;
    const start = (closing.lastIndex = opening.lastIndex);
    const end = (opening.lastIndex = closing.exec(text)!.index);
    if (attributes === undefined || /\btype\s*=\s*["']?[^"' ]*json/i.test(attributes)) continue;
    scripts.spans.push({ start, end });
    scripts.language ??= /\blang\s*=\s*["']?(\w+)/i.exec(attributes)?.[1]?.toLowerCase();
  }
  return scripts;
}

export function onlyScripts(text: string, { spans }: Scripts): string {
  return blanked(text, markupOf(text, spans));
}

/** Templates call the script's functions, so without this they would seem unused. */
export function extractMarkup(text: string, facts: FactsBuilder): void {
  for (const { start, end } of markupOf(text, findScripts(text).spans)) {
    // Only attribute values, braces and capitalised tags can hold code.
    const markup = text.slice(start, end).replace(/<style\b[^]*/i, '');
    for (const code of markup.matchAll(
      /(?<=[\s](?:[:@#]|v-)[\w:.-]{0,80}=)"[^"]*"|\{[^{}]*\}|(?<=<)[A-Z]\w*|(?<=\buse:)\w+/g,
    )) {
      extractMentions(code[0], facts, start + code.index);
    }
  }
}

function markupOf(text: string, scripts: Span[]): Span[] {
  return [...scripts, { start: text.length }].map(({ start }, i) => ({ start: scripts[i - 1]?.end ?? 0, end: start }));
}
