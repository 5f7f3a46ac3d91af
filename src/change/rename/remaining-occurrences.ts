// Lists the occurrences of the old name that remain after a rename although they may mean the symbol, and the gaps:
// code that may reach the symbol without spelling its name.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import { pacer } from '../../base/pace';
import { conventionsFor } from '../../frameworks/registry';
import { showsTargetIsNeeded } from '../../graph/edge-types';
import type { Gap } from '../../graph/gaps/gap';
import { MentionSearch, type Mention } from '../../graph/gaps/mentions';
import { templateReferencesTo } from '../../graph/gaps/mentions/resolved-in-templates';
import { unsearchableFiles } from '../../graph/gaps/mentions/word-index';
import { mayBeModelField } from '../../graph/gaps/model-fields';
import { spellingsOf } from '../../graph/gaps/mentions/words';
import type { GraphSymbol } from '../../graph/model';
import { isLocal, ownerOf } from '../../graph/queries/nesting';
import { linksAt } from '../../graph/queries/nodes';
import { isType } from '../../graph/symbol-kinds';
import { roleTreeOf } from '../../languages/read-source';
import { isHtml, languageOf } from '../../languages/registry';
import { Lines } from '../../syntax/lines';
import { gapsOfInputs } from './bound-inputs';
import { computedLookUpFinder, computedNameGaps, type ComputedLookUp } from './computed-names';
import { occurrences, type RenameContext, type SourceReader } from './context';
import { FieldHolders } from './field-holders';
import { generatedNamesOf } from './generated-names';
import { gapsOfLoads, loadersOf } from './loaded-exports';
import { OccurrenceClassifier, type ClassifierContext, type Classification } from './occurrence-classifier';
import { PassedProps } from './passed-props';
import { relatedClasses } from './related-members';
import { respeltSitesIn } from './shorthands';
import { gapsOfSpreads } from './spread-members';
import { templateUsesOf, type TemplateWord } from './template-uses';
import { UnknownReceivers } from './unknown-receivers';

/** An occurrence of the old name that the rename does not change. */
export interface RemainingOccurrence extends Classification {
  file: string;
  line: number;
  offset: number;
  /** Set for a word in a template that has an edge to the symbol. */
  spelling?: TemplateWord['spelling'];
}

export interface RemainingUses {
  /** Sorted by file and offset. Those with the reason `text` do not keep the rename from being written. */
  words: RemainingOccurrence[];
  /** What may lead to the symbol without spelling its name. */
  gaps: Gap[];
  /** The words in templates and the keys of objects that are renamed with the symbol, although no site leads to it. */
  followed: RemainingOccurrence[];
}

export async function findRemainingUses(
  rename: RenameContext,
  doubtful: ReadonlySet<string>,
  host: SourceReader,
): Promise<RemainingUses> {
  const { graph, group, oldName } = rename;
  const context: ClassifierContext = {
    ...rename,
    doubtful,
    classes: group.flatMap((each) => relatedClasses(graph, each)),
    isFilePrivate: group.every((each) => isFilePrivate(rename, each)),
    loaders: loadersOf(graph, group),
    receivers: new UnknownReceivers(rename, host, await graph.apiPaths()),
    holders: FieldHolders.of(rename),
    props: new PassedProps(rename),
  };
  const { semantics } = languageOf(group[0])!;
  const [lookUpsIn, pace] = [computedLookUpFinder(rename), pacer(host.signal)];
  const words: RemainingOccurrence[] = [];
  const lookUps: ComputedLookUp[] = [];
  for (const { path: file } of graph.files()) {
    await pace();
    if (graph.languageOf(file)!.semantics !== semantics || (context.isFilePrivate && !rename.drafts.has(file)))
      continue;
    const text = rename.drafts.get(file)?.source.text ?? host.read(file);
    if (!context.isFilePrivate) lookUps.push(...lookUpsIn(file, text));
    for (const word of await remainingIn(context, file, text, host)) words.push(word);
  }
  for (const word of doubtfulKeywordsOf(rename)) words.push(word);
  for (const word of words.filter(({ reason }) => reason === 'name' || reason === 'entry'))
    word.reason = mayBeLookedUp(context, word, lookUps, host) ? 'mention' : 'text';
  const { followed, doubtful: inTemplates, derived } = templateUsesOf(rename, host);
  for (const word of inTemplates) words.push(word);
  const mentions = mentionsToCheck(rename);
  const all = withMentions(
    rename,
    words,
    mentions.filter(({ word }) => word === oldName),
  );
  const hasKnownUse =
    all.some(({ reason }) => reason !== 'text') || group.some((each) => isUsedOrDecorated(rename, each));
  const gaps = [
    ...computedNameGaps(lookUps, oldName, hasKnownUse),
    ...mentions.filter(({ word }) => word !== oldName).map((each) => otherSpellingGap(each, oldName)),
    ...generatedNamesOf(rename).map((each) => otherSpellingGap(each, oldName)),
    ...derived.map((each) => otherSpellingGap(each, oldName)),
    ...context.props.gaps(host),
    ...gapsOfInputs(rename),
    ...(all.some(({ reason }) => reason === 'unknown_target') ? [] : gapsOfLoads(graph, group)),
    ...gapsOfSpreads(rename, [...context.props.users(), ...(context.holders?.neighbours ?? [])], host),
    ...storedNameGaps(rename, host),
    ...skippedFileGaps(rename),
  ];
  return {
    words: all.filter(({ isSure }) => !isSure),
    followed: [...followed, ...all.filter(({ isSure }) => isSure)],
    gaps: [...groupBy(gaps, ({ file, line }) => `${file}:${line}`).values()].map(([first]) => first!),
  };
}

/** The mentions, with the links that name a view by its function: those have an edge, but are not renamed. */
function mentionsToCheck({ graph, group }: RenameContext): Mention[] {
  const search = new MentionSearch(graph, group.flatMap(spellingsOf));
  return group.flatMap((symbol) => {
    const resolved = new Set(templateReferencesTo(graph, symbol).map(({ file, offset }) => `${offset} ${file}`));
    return search.withTemplateEdges(symbol).filter(({ file, offset }) => !resolved.has(`${offset} ${file}`));
  });
}

/**
 * The gap for a word that differs from the name: a template's `total` for `getTotal`, or a string with a prefix of it.
 */
function otherSpellingGap({ file, line, word }: Pick<Mention, 'file' | 'line' | 'word'>, name: string): Gap {
  return { kind: 'mention', message: `${word} may stand for ${name}, and has to be edited by hand.`, file, line };
}

async function remainingIn(
  context: ClassifierContext,
  file: string,
  text: string,
  host: SourceReader,
): Promise<RemainingOccurrence[]> {
  const draft = context.drafts.get(file);
  const all = new Set([...occurrences(text, context.oldName), ...respeltSitesIn(context, file, text)]);
  const kept = [...all].filter((offset) => !draft?.changes.has(offset));
  if (kept.length === 0) return [];
  const source = draft?.source ?? (await host.parse(file, text));
  const [lines, classifier] = [new Lines(text), new OccurrenceClassifier(context, file, source, roleTreeOf(source)!)];
  return kept.flatMap((offset) => {
    const classification = classifier.classify(offset);
    return classification ? { ...classification, file, line: lines.at(offset), offset } : [];
  });
}

/** The keywords that may name the field, and are not edited: their model is unknown, or is one of several. */
function doubtfulKeywordsOf({ graph, view, group, oldName, drafts }: RenameContext): RemainingOccurrence[] {
  if (!group.some((each) => mayBeModelField(graph, each))) return [];
  const files = new Set([...drafts.keys(), ...graph.unknownsNamed(oldName).map(({ file }) => file)]);
  return [...files].flatMap((file) =>
    view.outcomesIn(file).flatMap(({ kind, name, state, targets, line, offset }): RemainingOccurrence | [] => {
      if (kind !== 'keyword' || name !== oldName || drafts.get(file)?.changes.has(offset)) return [];
      if (state === 'unknown') return { file, line, offset, reason: 'unknown_target' };
      const isShared = targets.some(({ id }) => group.some((member) => member.id === id));
      return isShared ? { file, line, offset, reason: 'uncertain' } : [];
    }),
  );
}

/**
 * Adds the mentions in templates, settings, scripts and strings. A mention replaces an occurrence classed as `text`.
 */
function withMentions(
  { drafts }: RenameContext,
  words: readonly RemainingOccurrence[],
  mentions: readonly Mention[],
): RemainingOccurrence[] {
  const byPlace = new Map(words.map((word) => [`${word.offset} ${word.file}`, word]));
  for (const { file, line, offset } of mentions) {
    const place = `${offset} ${file}`;
    if (drafts.get(file)?.changes.has(offset) || (byPlace.get(place)?.reason ?? 'text') !== 'text') continue;
    byPlace.set(place, { file, line, offset, reason: 'mention' });
  }
  return [...byPlace.values()].sort((a, b) => compareText(a.file, b.file) || a.offset - b.offset);
}

/**
 * Whether a string that equals the name may be passed to a computed look-up, or be compared with the name that the
 * symbol has at run time, such as Python's `__name__`.
 */
function mayBeLookedUp(
  { graph, group, holders }: ClassifierContext,
  word: RemainingOccurrence,
  lookUps: readonly ComputedLookUp[],
  host: SourceReader,
): boolean {
  // The value in `LOADED = 'LOADED'` does not name its own field.
  const isOwn = group.some(({ file, start, end }) => file === word.file && start <= word.offset && word.offset < end);
  if (holders && !isOwn) return holders.mayBeNamedIn(word.file) || lookUps.some(({ file }) => file === word.file);
  const symbol = group[0]!;
  const { isInjected, readsName } = conventionsFor(symbol).runtimeAccess ?? {};
  const near = new Set([word.file, ...graph.fileLinks(word.file, 'outgoing').map((link) => link.file)]);
  if (word.reason === 'name' && lookUps.some(({ file }) => near.has(file))) return true;
  if (isInjected?.(symbol)) return word.reason === 'name' && graph.file(word.file)?.sourceKind !== 'production';
  if (!readsName || !group.some(({ file }) => near.has(file))) return false;
  const isValue = isType(symbol) || linksAt(graph, symbol, 'incoming').some(({ type }) => type === 'uses');
  // The references on the symbol's first lines are taken for its decorators, which may register it under its name.
  const decorators = linksAt(graph, symbol, 'outgoing').filter(
    ({ line }) => line < symbol.lineStart + (symbol.decorators?.length ?? 0),
  );
  const readers = [...(isValue ? [word.file, symbol.file] : []), ...decorators.map(({ targetFile }) => targetFile)];
  return readers.some((file) => file !== '' && readsName.test(host.read(file)));
}

function skippedFileGaps({ graph, group }: RenameContext): Gap[] {
  const { semantics } = languageOf(group[0])!;
  return unsearchableFiles(graph)
    .filter(({ path }) => (languageOf(path)?.semantics ?? semantics) === semantics)
    .map(({ path, skipped }) => ({
      kind: 'skipped_file',
      message: `It could not be searched: ${skipped}.`,
      file: path,
    }));
}

/** The gaps for uses of a mangled name: outside its class, Python's `__total` is written `_Cart__total`. */
function storedNameGaps({ graph, group, oldName }: RenameContext, host: SourceReader): Gap[] {
  const symbol = group[0]!;
  const stored = conventionsFor(symbol).runtimeAccess?.storedName?.(oldName, ownerOf(graph, symbol)?.name ?? '');
  if (stored === undefined || stored === oldName) return [];
  return graph.files().flatMap(({ path: file }) => {
    const text = host.read(file);
    const [offset] = occurrences(text, stored);
    return offset === undefined
      ? []
      : otherSpellingGap({ file, line: new Lines(text).at(offset), word: stored }, oldName);
  });
}

/** Whether no other file can refer to the symbol. */
function isFilePrivate({ graph, view }: RenameContext, symbol: GraphSymbol): boolean {
  const { runtimeAccess, usage } = conventionsFor(symbol);
  if (symbol.kind === 'method' || symbol.kind === 'field' || runtimeAccess?.isInjected?.(symbol)) return false;
  if (isLocal(graph, symbol)) return true;
  if (isHtml(symbol)) return false;
  const isInModule =
    view.outcomesIn(symbol.file).some(({ kind }) => kind === 'import' || kind === 'export') ||
    graph.symbolsIn(symbol.file).some(({ exported, parent }) => exported && parent < 0);
  const isExported = linksAt(graph, symbol, 'incoming').some(({ type }) => type === 'exports');
  return !isExported && usage?.privacy?.(symbol, isInModule) === 'sealed';
}

function isUsedOrDecorated({ graph }: RenameContext, symbol: GraphSymbol): boolean {
  return (
    linksAt(graph, symbol, 'incoming').some(({ type }) => showsTargetIsNeeded(type)) ||
    (symbol.decorators?.length ?? 0) > 0
  );
}
