// Builds a file's segment, which is all that search keeps of the file. It runs in a parse worker.
//
// One pass collects the names, strings, comments and behaviours of each unit (read-tree.ts, or read-text.ts for a file
// with no grammar). These are turned into terms and postings (writer.ts), and each unit's bias is measured (bias/).
import { shownTextsIn } from '../../languages/shown-text';
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import type { FileFacts } from '../../syntax/facts';
import type { Lines } from '../../syntax/lines';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { CodeReader } from '../../syntax/packing';
import type { SymbolFact } from '../../syntax/symbols';
import { addEvidence, percentOf, weighEvidence, type EvidenceWeights } from '../bias/score';
import { indicatorsOf, type StoredIndicator } from '../bias/stored-indicators';
import { assessText } from '../bias/trust';
import { isTranslationModule } from '../documents/formats';
import { Column, encodeSegment } from '../segment';
import { isLicence } from './docs';
import { Lexicon } from './lexicon';
import { readText } from './read-text';
import { readTree } from './read-tree';
import type { UnitContents } from './unit-contents';
import { SegmentWriter } from './writer';

const lexicon = new Lexicon();

export function evidenceOf(source: ParsedSource, path: string): Uint8Array {
  const { text, lines, facts } = source;
  const code = roleTreeOf(source);
  lexicon.beginFile();
  const { symbols, passages, calls } = code ? readTree(code, facts.symbols, lexicon) : readText(text, lexicon);
  if (symbols[0]?.symbol && hasModifier(symbols[0].symbol, Modifier.FileComponent) && !source.language.isProse)
    for (const shown of shownTextsIn(text, source.parsedText)) symbols[0].strings.push(shown);
  if (isTranslationModule(path, text)) for (const unit of [...symbols, ...passages]) unit.forgetBody();
  if (passages[0]) dropLicence(passages[0], lines);
  noteReExports(facts, passages);
  const writer = new SegmentWriter(lexicon);
  const weighed: EvidenceWeights[] = [];
  const indicators: StoredIndicator[] = [];
  const inlineTests = inlineTestsOf(source);
  for (const [position, contents] of [...symbols, ...passages].entries()) {
    const { symbol } = contents;
    const terms = writer.addUnit(contents, facts.symbols[symbol?.parent ?? -1]?.name, lines);
    const evidence = weighEvidence(terms);
    const assessment = assessText(terms, text);
    writer.set(Column.Trust, assessment.trust);
    writer.set(Column.IsInlineTest, Number(inlineTests.has(position)));
    weighed.push(evidence);
    if (symbol && !inlineTests.has(position))
      indicators.push(...indicatorsOf({ position, symbol, terms, evidence, assessment }, lines));
  }
  for (const call of calls) writer.addCall(call);
  writer.addPath(path);
  // The path was added last, so the next two columns are its own. They hold the figures of the whole file.
  const whole = poolEvidence(weighed, facts.symbols);
  writer.set(Column.Bias, percentOf(whole));
  writer.set(Column.CodeLength, Math.ceil(whole.docs + whole.comments + whole.names + whole.body));
  weighed.forEach((evidence, unit) => writer.set(Column.Bias, percentOf(evidence), unit));
  return encodeSegment({ units: writer.units, terms: lexicon.used, notes: JSON.stringify(indicators) });
}

/** Gives each name that the file exports without declaring it to the passage that the export is in. */
function noteReExports({ code, symbols }: FileFacts, passages: readonly UnitContents[]): void {
  const declared = new Set(symbols.map(({ name }) => name));
  const exports = new CodeReader(code).sites().filter(({ kind, name }) => kind === 'export' && !declared.has(name));
  let at = 0;
  for (const { name, offset } of exports.sort((a, b) => a.offset - b.offset)) {
    while (at < passages.length && passages[at]!.span.end <= offset) at++;
    const passage = passages[at];
    if (passage && passage.span.start <= offset && name !== '') passage.reExports.push(name);
  }
}

/** Returns the indexes of the symbols that are tests, or lie in tests. */
function inlineTestsOf({ language, facts }: ParsedSource): Set<number> {
  const tests = new Set<number>();
  for (const [position, symbol] of facts.symbols.entries()) {
    if (tests.has(symbol.parent) || language.conventions?.isInlineTest?.(symbol)) tests.add(position);
  }
  return tests;
}

/** Adds each symbol's evidence to that of its parent, and returns the total for the file. */
function poolEvidence(weighed: EvidenceWeights[], symbols: readonly SymbolFact[]): EvidenceWeights {
  const whole = { docs: 0, comments: 0, names: 0, body: 0 };
  // A parent comes before its members, so going backwards completes each symbol before it is added.
  for (let unit = weighed.length - 1; unit >= 0; unit--) {
    addEvidence(weighed[symbols[unit]?.parent ?? -1] ?? whole, weighed[unit]!);
  }
  return whole;
}

/** Removes the licence header from a passage. It may be one comment or several on consecutive lines. */
function dropLicence({ comments }: UnitContents, lines: Lines): void {
  const first = comments.findIndex(({ text }) => isLicence(text));
  if (first < 0) return;
  let end = first + 1;
  while (end < comments.length && lines.at(comments[end]!.start) === lines.at(comments[end - 1]!.end - 1) + 1) end++;
  comments.splice(first, end - first);
}
