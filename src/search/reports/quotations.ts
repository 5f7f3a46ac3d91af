// Compares a report with the text of the files that are suspected. The index has only the stems of words, so this is what
// sees that a function has the very name, option or run of words that the report has.
import { Lines } from '../../syntax/lines';
import type { GraphSymbol } from '../../graph/model';
import { Column } from '../segment';
import type { IndexedFile } from '../term-index';
import type { Report } from './report';
import { PART_WEIGHTS } from './weights';

/** What one unit's own lines, without its docs, share with the report. Each map gives what a match weighs in the report. */
export interface SharedText {
  names: Map<string, number>;
  phrases: Map<string, number>;
  /** How many conditions and loops it has. */
  branches: number;
  tokens: number;
}

const TOKEN = /[\p{L}\p{N}_$]+/gu;
/** An option such as `--dry-run`, which code may spell `dry_run` or `dryRun`. */
const HYPHENATED = /(?<![\w-])[a-z]{2,}(?:-[a-z]{2,})+/gi;
const COMPOUND_NAME = /\p{Ll}\p{Lu}|[\p{L}\p{N}]_|_\p{L}|\p{L}\p{N}/u;
const MARKED_AS_CODE = /[`'"]([\p{L}_$]{3,})[`'"]|\.([\p{L}_$]{3,})|(?<![\p{L}_$])([\p{L}_$]{3,})[(=]/gu;
const BRANCH = new Set('if elif else for while case catch except switch unless when'.split(' '));

/** The same for `dry-run`, `dry_run` and `dryRun`. */
export function spellingOf(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

export class Quotations {
  private readonly names = new Map<string, number>();
  /** Every run of three tokens in a line. */
  private readonly phrases = new Map<string, number>();
  private readonly tokens = new Set<string>();

  constructor({ lines }: Report) {
    const keep = (map: Map<string, number>, key: string, weight: number): void =>
      void map.set(key, Math.max(weight, map.get(key) ?? 0));
    for (const { part, text } of lines.filter((line) => line.part !== 'trace')) {
      const tokens = text.match(TOKEN) ?? [];
      const marked = Array.from(
        text.matchAll(MARKED_AS_CODE),
        ([, quoted, member, called]) => quoted ?? member ?? called!,
      );
      const names = [
        ...tokens.filter((each) => COMPOUND_NAME.test(each)),
        ...(text.match(HYPHENATED) ?? []),
        ...marked,
      ];
      for (const name of names) keep(this.names, spellingOf(name), PART_WEIGHTS[part]);
      for (let at = 2; at < tokens.length; at++) keep(this.phrases, tokens.slice(at - 2, at + 1).join(' '), 1);
      for (const token of tokens) this.tokens.add(token);
    }
  }

  /** Returns what each of the file's units shares with the report. */
  sharedWith(file: IndexedFile, symbols: readonly GraphSymbol[], text: string): SharedText[] {
    const shared = Array.from({ length: file.resultCount }, (): SharedText => {
      return { names: new Map(), phrases: new Map(), branches: 0, tokens: 0 };
    });
    const lines = new Lines(text);
    unitsByLine(file, lines.count).forEach((unit, line) => {
      if (unit < 0) return;
      const [start, end] = [lines.startOf(line), lines.startOf(line + 1)];
      const doc = symbols[unit]?.doc;
      if (!doc || end <= doc.start || doc.end <= start) this.readLine(text.slice(start, end), shared[unit]!);
    });
    return shared;
  }

  private readLine(line: string, shared: SharedText): void {
    const tokens = line.match(TOKEN) ?? [];
    const add = (wanted: Map<string, number>, key: string, found: Map<string, number>): void => {
      const weight = wanted.get(key);
      if (weight) found.set(key, weight);
    };
    let run = 0;
    tokens.forEach((token, at) => {
      run = this.tokens.has(token) ? run + 1 : 0;
      if (run >= 3) add(this.phrases, tokens.slice(at - 2, at + 1).join(' '), shared.phrases);
      if (token.length > 2) add(this.names, spellingOf(token), shared.names);
      if (BRANCH.has(token)) shared.branches++;
    });
    if (line.includes('-'))
      for (const name of line.match(HYPHENATED) ?? []) add(this.names, spellingOf(name), shared.names);
    shared.tokens += tokens.length;
  }
}

/** For each line, counted from 1, the innermost unit that holds it, or -1. */
function unitsByLine({ segment, resultCount }: IndexedFile, lineCount: number): Int32Array {
  const units = new Int32Array(lineCount + 1).fill(-1);
  const lengthOf = (unit: number): number => segment.get(unit, Column.End) - segment.get(unit, Column.Start);
  const outermostFirst = Array.from({ length: resultCount }, (_, unit) => unit).sort(
    (a, b) => lengthOf(b) - lengthOf(a),
  );
  for (const unit of outermostFirst)
    units.fill(unit, segment.get(unit, Column.Start), segment.get(unit, Column.End) + 1);
  return units;
}
