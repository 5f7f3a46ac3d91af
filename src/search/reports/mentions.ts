// Finds the symbols and the files that a report names, and those that its stack traces pass through.
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { hierarchyOf } from '../../graph/queries/hierarchy';
import { fileAt, innermostAt } from '../pointers';
import type { IndexedFile, TermIndex } from '../term-index';
import { termsOf } from '../words';
import type { Report, ReportPart } from './report';
import type { StackFrame } from './stack-frames';
import { PART_WEIGHTS } from './weights';

export interface Mention {
  symbol: GraphSymbol;
  part: ReportPart;
  /** From 0 to 1: how sure it is that this symbol is meant, times how rare its name is. */
  weight: number;
}

export interface TracedSymbol {
  file: IndexedFile;
  unit: number;
  line: number | undefined;
  /** How many frames of the workspace lie between it and the error. */
  depth: number;
}

export interface MentionedFile {
  file: IndexedFile;
  line: number | undefined;
}

interface WrittenName {
  name: string;
  qualifier: string | undefined;
  part: ReportPart;
  /** It is written as code, and so is not an ordinary word. */
  isCode: boolean;
}

const DOTTED_NAME = /(?<![\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const LOOKS_LIKE_CODE = /\p{L}\p{Lu}|_|\p{L}\d/u;
const FILE_NAME =
  /(?<![\p{L}\p{N}\p{M}_./\\-])([\p{L}\p{N}\p{M}_./\\-]+\.[a-z]{1,6})(?![\w(])(?:(?::|#L|\W{1,3}line )(\d+))?/gu;
const MOST_NAMES = 200;
const MOST_FILE_NAMES = 100;
const MOST_FRAMES = 100;
/** A name with more declarations than this says nothing by itself. */
const MOST_NAMESAKES = 400;
/** The sum of its words' rarities at which a name is fully distinctive. */
const RARE_NAME = 4;
/** How much likelier a namesake is meant if the report gives its class or module before it, or names that elsewhere. */
const LIKELIER = { qualified: 20, ownerNamed: 6, sameForm: 3 };
/** An ordinary word that is also a symbol's name counts this much. */
const PLAIN_WORD = { title: 0.6, prose: 0.2 };

export function symbolsNamedIn(report: Report, graph: Graph, index: TermIndex): Mention[] {
  const names = namesIn(report);
  const namesakes = new Map(names.map(({ name }) => [name, declarationsOf(name, graph)]));
  const owners = ownersNamed([...namesakes.values()].flat(), graph);
  return names.flatMap((written) => {
    const symbols = namesakes.get(written.name)!;
    const odds = symbols.map((symbol) => oddsOf(symbol, written, owners));
    const total = odds.reduce((sum, each) => sum + each, 0);
    const rarity = termsOf(written.name).reduce((sum, term) => sum + index.rarity(term).file, 0);
    const plainness = written.isCode ? 1 : PLAIN_WORD[written.part === 'title' ? 'title' : 'prose'];
    const weight = plainness * Math.min(1, rarity / RARE_NAME);
    return symbols.map((symbol, at) => ({ symbol, part: written.part, weight: weight * Math.sqrt(odds[at]! / total) }));
  });
}

/** Finds files by their paths, also within links, and by the names of their modules, such as `shop.cart`. */
export function filesNamedIn({ writtenLines, lines }: Report, index: TermIndex): MentionedFile[] {
  const paths = [...writtenLines.join('\n').matchAll(FILE_NAME)].slice(0, MOST_FILE_NAMES);
  const byPath = paths.flatMap(([, path, line]) => {
    const file = fileAt(index, path!.replaceAll('\\', '/'));
    return file ? { file, line: line ? Number(line) : undefined } : [];
  });
  const dotted = lines.flatMap(({ part, text }) => (part === 'trace' ? [] : (text.match(DOTTED_NAME) ?? [])));
  const modules = new Set(dotted.filter((name) => /[.:]/.test(name)).slice(0, MOST_NAMES));
  return [...byPath, ...modulesNamed(modules, index).map((file) => ({ file, line: undefined }))];
}

export function symbolsTracedIn({ traces }: Report, graph: Graph, index: TermIndex): TracedSymbol[] {
  return traces.flatMap((frames) => {
    const distinct = new Map(frames.map((frame) => [`${frame.path} ${frame.name ?? frame.line}`, frame]));
    const own = [...distinct.values()].slice(0, MOST_FRAMES).flatMap((frame) => {
      const file = fileAt(index, frame.path);
      const unit = file && unitOfFrame(frame, file, graph);
      return file && unit !== undefined ? { file, unit, line: frame.line } : [];
    });
    return own.map((each, depth) => ({ ...each, depth }));
  });
}

/** The report may come from another version of the code, so a frame's name is trusted before its line. */
function unitOfFrame({ name, line = 0 }: StackFrame, file: IndexedFile, graph: Graph): number | undefined {
  const distanceOf = ({ lineStart, lineEnd }: GraphSymbol): number => Math.max(0, lineStart - line, line - lineEnd);
  const symbols = graph.symbolsIn(file.record.path);
  const [nearest] = symbols.filter((each) => each.name === name).sort((a, b) => distanceOf(a) - distanceOf(b));
  return nearest ? symbols.indexOf(nearest) : innermostAt(file, line);
}

/** Lists each name once for each qualifier and part, those of the weightiest parts first. */
function namesIn({ lines }: Report): WrittenName[] {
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

/** A name such as `shop.cart.Cart.save` means the file whose path ends with its longest start, of two parts or more. */
function modulesNamed(names: ReadonlySet<string>, index: TermIndex): IndexedFile[] {
  const startsOf = (name: string): string[] =>
    name
      .split(/\.|::/)
      .map((_, at, parts) => parts.slice(0, at + 1).join('/'))
      .slice(1, 10);
  const files = new Map([...names].flatMap(startsOf).map((start): [string, IndexedFile[]] => [start, []]));
  if (files.size === 0) return [];
  for (const [path, file] of index.byPath) {
    const module = path.replace(/(\/(__init__|index|mod))?\.\w+$/, '');
    for (let from = 0; from >= 0; from = module.indexOf('/', from) + 1 || -1) files.get(module.slice(from))?.push(file);
  }
  return [...names].flatMap((name) => {
    const found = startsOf(name).map((start) => files.get(start)!);
    const longest = found.findLast((each) => each.length > 0);
    return longest?.length === 1 ? longest : [];
  });
}
