// Parses a source file in its language: whole, or region by region.
import type { FactsBuilder } from '../syntax/facts-builder';
import { withLineFeeds } from '../syntax/lines';
import { parserFor } from '../syntax/parser';
import { embedRegions, joinRegions, type ParsedRegion, type Region } from '../syntax/regions';
import type { Span } from '../syntax/symbols';
import { rootOf, type SyntaxTree } from '../syntax/tree';
import { blank } from './blanking';
import type { PreparedRegions, Syntax } from './language';
import { hiddenSpans, parseWithRepairs } from './repairs';
import type { Respellings } from './respellings';

export interface ParsedFile {
  /** Its `text` is the file's own. */
  tree: SyntaxTree;
  /** The text that the grammar was given: of the same length, without directives and markup, and with any repairs. */
  parsedText: string;
  /** The words that repairs have blanked. */
  hidden: Span[];
  /** The text around the regions that was read without error, and so holds no code. */
  markup?: Span[];
  respellings?: Respellings | undefined;
  lineCount?: number | undefined;
  extract(facts: FactsBuilder): void;
}

export async function parseFile(syntax: Syntax, path: string, text: string, timeLimitMs?: number): Promise<ParsedFile> {
  // Grammars end a line, and with it a comment, only at a line feed.
  const prepared = syntax.prepare(path, withLineFeeds(text));
  const parseText = await parserFor(prepared.grammar);
  const parse = (code: string): SyntaxTree =>
    parseWithRepairs(code, syntax.repairs ?? [], (each) => parseText(each, timeLimitMs));
  if ('regions' in prepared) return parseRegions(prepared, text, parse);
  const repaired = parse(prepared.text);
  const whole = { ...repaired, text };
  const embedded = (syntax.embeddedIn?.(rootOf(whole)) ?? []).map((each) => ({
    ...each,
    regions: parseEach(each.regions, parse),
  }));
  const tree = embedded.length > 0 ? embedRegions(whole, embedded) : whole;
  return {
    tree,
    parsedText: repaired.text,
    hidden: hiddenSpans(prepared.text, repaired.text),
    extract: (facts) => syntax.extract?.(rootOf(tree), facts, path, parseText),
  };
}

function parseRegions(prepared: PreparedRegions, text: string, parse: (code: string) => SyntaxTree): ParsedFile {
  const parts = parseEach(prepared.regions, parse);
  const { tree, nodesOf } = joinRegions(text, parse(''), parts);
  tree.errors = [...tree.errors, ...prepared.errors].sort((a, b) => a.start - b.start);
  let parsedText = '';
  for (const part of parts) parsedText += blank(text.slice(parsedText.length, part.region.start)) + repairedText(part);
  return {
    tree,
    parsedText: parsedText + blank(text.slice(parsedText.length)),
    hidden: parts.flatMap((part) => hiddenSpans(part.region.text, repairedText(part), part.region.start)),
    markup: spansBetween([...parts.map(({ region }) => region), ...prepared.errors], text.length),
    respellings: prepared.respellings,
    lineCount: prepared.lineCount,
    extract: (facts) => prepared.extract(facts, nodesOf),
  };
}

function parseEach(regions: readonly Region[], parse: (code: string) => SyntaxTree): ParsedRegion[] {
  return regions
    .toSorted((a, b) => a.start - b.start)
    .map((region) => ({ region, tree: parse(region.before + region.text + region.after) }))
    .filter(({ region, tree }) => !region.isTentative || tree.errors.length === 0);
}

function spansBetween(spans: readonly Span[], length: number): Span[] {
  let reached = 0;
  return [...spans.toSorted((a, b) => a.start - b.start), { start: length, end: length }].map(({ start, end }) => {
    const between = { start: reached, end: Math.max(reached, start) };
    reached = Math.max(reached, end);
    return between;
  });
}

function repairedText({ region: { before, text }, tree }: ParsedRegion): string {
  return tree.text.slice(before.length, before.length + text.length);
}
