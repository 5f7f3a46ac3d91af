// Finds the symbols that a report names, and says how sure it is of each among its namesakes.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import type { TermIndex } from '../term-index';
import { termsOf } from '../words';
import type { Report, ReportPart } from './report';
import { PART_WEIGHTS } from './weights';

export interface Mention {
  symbol: GraphSymbol;
  part: ReportPart;
  /** From 0 to 1: how sure it is that this symbol is meant, times how rare its name is. */
  weight: number;
}

export interface WrittenName {
  name: string;
  qualifier: string | undefined;
  part: ReportPart;
  /** It is written as code, and so is not an ordinary word. */
  isCode: boolean;
}

export const DOTTED_NAME = /(?<![\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const LOOKS_LIKE_CODE = /\p{L}\p{Lu}|_|\p{L}\d/u;
const MOST_NAMES = 200;
/** A name with more declarations than this says nothing by itself. */
const MOST_NAMESAKES = 400;
/** The sum of its words' rarities at which a name is fully distinctive. */
const RARE_NAME = 4;
/** How much likelier a namesake is meant if the report gives its class or module before it, or names that elsewhere. */
const LIKELIER = { qualified: 20, ownerNamed: 6, sameForm: 3 };
/** An ordinary word of the title that is also a symbol's name counts this much. */
const PLAIN_WORD = 0.6;

export function symbolsNamedIn(report: Report, graph: Graph, index: TermIndex): Mention[] {
  const names = namesIn(report);
  const namesakes = new Map(names.map(({ name }) => [name, declarationsOf(name, graph)]));
  const owners = ownersNamed([...namesakes.values()].flat(), graph);
  return names.flatMap((written) => {
    const symbols = namesakes.get(written.name)!;
    const odds = symbols.map((symbol) => oddsOf(symbol, written, owners));
    const total = odds.reduce((sum, each) => sum + each, 0);
    const weight = (written.isCode ? 1 : PLAIN_WORD) * distinctivenessOf(written.name, index);
    return symbols.map((symbol, at) => ({ symbol, part: written.part, weight: weight * Math.sqrt(odds[at]! / total) }));
  });
}

/** From 0 for a name whose words are in every file, to 1 for a rare one. */
export function distinctivenessOf(name: string, index: TermIndex): number {
  const rarity = termsOf(name).reduce((sum, term) => sum + index.rarity(term).file, 0);
  // In a small workspace not even a word that occurs nowhere is that rare.
  return Math.min(1, rarity / Math.min(RARE_NAME, index.rarity('').file));
}

/** Lists each name once for each qualifier and part, those of the weightiest parts first. */
export function namesIn({ lines }: Report): WrittenName[] {
  const names = new Map<string, WrittenName>();
  for (const { part, text } of lines.toSorted((a, b) => PART_WEIGHTS[b.part] - PART_WEIGHTS[a.part])) {
    if (part === 'trace' || part === 'output') continue;
    for (const { 0: dotted, index } of text.matchAll(DOTTED_NAME)) {
      const [before, after] = [text[index - 1], text[index + dotted.length]];
      const chain = dotted.split(/\.|::|#|->/);
      const isMarked = chain.length > 1 || before === '`' || before === '.' || after === '(';
      chain.forEach((name, at) => {
        const isCode = isMarked || LOOKS_LIKE_CODE.test(name) || (index > 0 && /^\p{Lu}/u.test(name));
        const qualifier = chain[at - 1] ?? (before === '.' ? '' : undefined);
        const key = `${qualifier} ${name} ${part} ${isCode}`;
        if (name.length > 1 && (isCode || part === 'title')) names.set(key, { name, qualifier, part, isCode });
      });
    }
  }
  return [...names.values()].slice(0, MOST_NAMES);
}

function declarationsOf(name: string, graph: Graph): GraphSymbol[] {
  const symbols = graph.symbolsNamed(name).filter(({ file }) => graph.file(file)?.sourceKind === 'production');
  return symbols.length <= MOST_NAMESAKES ? symbols : [];
}

/** Maps the name of each class that is named, and of each of its bases, to the names by which the report means it. */
function ownersNamed(symbols: readonly GraphSymbol[], graph: Graph): Map<string, Set<string>> {
  const owners = new Map<string, Set<string>>();
  for (const type of symbols.filter(({ kind }) => kind === 'class' || kind === 'interface')) {
    for (const { name } of hierarchyOf(graph, type, 'outgoing'))
      owners.set(name, (owners.get(name) ?? new Set()).add(type.name));
  }
  return owners;
}

function oddsOf(symbol: GraphSymbol, { qualifier }: WrittenName, owners: Map<string, Set<string>>): number {
  const owner = symbol.qualifiedName.split('.').at(-2);
  const namedAs = owner === undefined ? undefined : owners.get(owner);
  const isInModule = !owner && !!qualifier && symbol.file.split(/[/.]/).slice(-3, -1).includes(qualifier);
  if (isInModule || (qualifier && namedAs?.has(qualifier))) return LIKELIER.qualified;
  const isSameForm = (qualifier === undefined) === (owner === undefined);
  return (namedAs ? LIKELIER.ownerNamed : 1) * (isSameForm ? LIKELIER.sameForm : 1);
}
