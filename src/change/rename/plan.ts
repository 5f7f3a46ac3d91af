// Plans a rename. It respells every word that stands for the symbol, resolves the result without writing it, takes back
// the words that only reached the symbol through a name of their own, and then requires that nothing leads elsewhere.
import { posix } from 'node:path';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { isType } from '../../graph/queries/outline';
import type { Outcome } from '../../graph/resolution/outcomes';
import type { ParsedSource } from '../../languages/read-source';
import { languageOf } from '../../languages/registry';
import { PlumblineError } from '../../workspace/errors';
import { compareText } from '../../workspace/names';
import { pacer } from '../../workspace/pace';
import type { FileEdit } from '../edit/file-edits';
import { nodeAt } from '../source';
import { Draft } from './draft';
import { checkRenamable, familyOf } from './family';
import { leftovers, occurrences, type Leftovers } from './leftovers';
import { checkNoClash, Trial, type Renaming, type Sources } from './trial';

export interface RenamePlan extends Leftovers {
  edits: FileEdit[];
  /** The ids that the renamed declarations had. */
  declarations: string[];
  /** How many words change. */
  count: number;
}

export interface RenameHost extends Sources {
  graph: Graph;
}

/** Each round takes back at least one word, and chains of aliases are short. */
const MOST_ROUNDS = 5;

export async function planRename(host: RenameHost, symbol: GraphSymbol, newName: string): Promise<RenamePlan> {
  const { graph } = host;
  checkNames(symbol, newName);
  const { members: family, doubtful } = familyOf(graph, symbol);
  checkRenamable(graph, family);
  const renaming: Renaming = { graph, view: graph.view(), family, oldName: symbol.name, newName, drafts: new Map() };
  checkNoClash(renaming);
  const files = family.flatMap(({ id, file }) => [file, ...graph.referencesTo(id).map((each) => each.file)]);
  const keyed = family.some(({ parent }) => parent >= 0) ? await filesWithKey(renaming, host) : [];
  for (const file of [...new Set([...files, ...keyed])].sort(compareText)) {
    host.signal.throwIfAborted();
    renaming.drafts.set(file, draftOf(renaming, file, await host.parse(file, host.read(file))));
  }
  let trial = await Trial.of(renaming, host);
  for (let round = 1; round < MOST_ROUNDS && trial.takeBackStrays(); round++) trial = await Trial.of(renaming, host);
  await trial.checkSameMeaning(host.signal);

  const drafts = [...renaming.drafts.values()].filter(({ changes }) => changes.size > 0);
  return {
    edits: drafts.map(({ file, path, source, text }) => {
      return { file, before: source.text, after: text, movedTo: path === file ? undefined : path };
    }),
    declarations: family.map(({ id }) => id),
    count: drafts.reduce((sum, { changes }) => sum + changes.size, 0),
    ...(await leftovers(renaming, doubtful, host)),
  };
}

/** The graph has no edges for the keys of object literals. */
async function filesWithKey({ graph, view, family, oldName }: Renaming, host: RenameHost): Promise<string[]> {
  const [{ semantics }, pace] = [languageOf(family[0]!.file)!, pacer(host.signal)];
  const files: string[] = [];
  for (const { path } of graph.files().filter((each) => languageOf(each.path)!.semantics === semantics)) {
    await pace();
    const sites = host.read(path).includes(oldName) ? view.outcomesIn(path) : [];
    if (sites.some(({ kind, name }) => kind === 'key' && name === oldName)) files.push(path);
  }
  return files;
}

function checkNames(symbol: GraphSymbol, newName: string): void {
  const { title, editing } = languageOf(symbol.file)!;
  if (symbol.kind === 'constructor')
    throw new PlumblineError('INVALID_INPUT', 'A constructor has no name of its own to change. Rename its class.');
  if (!/^#?[\p{ID_Continue}$]+$/u.test(symbol.name) || (symbol.name === 'default' && symbol.parent < 0))
    throw new PlumblineError('INVALID_INPUT', `${symbol.qualifiedName} has no plain name that could be changed.`);
  if (!editing?.canBeNamed(newName, symbol)) {
    throw new PlumblineError(
      'INVALID_INPUT',
      `${JSON.stringify(newName)} cannot name this ${symbol.kind} in ${title}. Give one identifier that is not reserved.`,
    );
  }
}

function draftOf({ view, family, oldName, newName }: Renaming, file: string, source: ParsedSource): Draft {
  const { text, tree, language } = source;
  const { editing } = language;
  const draft = new Draft(file, source, oldName);
  const words = new Set(occurrences(text, oldName));
  const ids = new Set(family.map(({ id }) => id));
  const isOwn = ({ id }: GraphSymbol): boolean => ids.has(id);
  const sites = view.outcomesIn(file).filter(({ name, kind }) => name === oldName && kind !== 'overrides');
  for (const site of sites) {
    const offset = wordAt(text, site.offset, words);
    if (offset === undefined || !site.targets.some(isOwn)) continue;
    const isShared = !site.targets.every(isOwn) || site.mayBeOutside || (site.isUncertain && site.way === 'foreign');
    const respelt = isShared
      ? repeatedImport(site, text, newName)
      : (editing?.respell?.(nodeAt(tree!, offset), newName) ?? newName);
    if (respelt) draft.changes.set(offset, { text: respelt, isDeclaration: false });
    const echo = respelt && editing?.echoOf?.(nodeAt(tree!, offset));
    if (echo) draft.changes.set(echo.start, { text: newName, isDeclaration: true });
  }
  const declared = family.filter((each) => each.file === file);
  const names = declared.flatMap(({ nameStart }) => wordAt(text, nameStart, words) ?? []);
  const repeats = [...words].filter((offset) => repeatsName(source, offset, declared, family));
  for (const offset of [...names, ...repeats]) draft.changes.set(offset, { text: newName, isDeclaration: true });
  const { dir, name, ext } = posix.parse(file);
  if (name === oldName && declared.some((each) => isType(each) && editing?.namesFile?.(each)))
    draft.path = posix.join(dir, newName + ext);
  return draft;
}

/** Whether a word spells the name once more in one of the file's `declared` symbols, or in a class's destructor. */
function repeatsName(
  { facts, language, tree }: ParsedSource,
  offset: number,
  declared: readonly GraphSymbol[],
  family: readonly GraphSymbol[],
): boolean {
  const holder = facts.symbols.findLast(({ start, end }) => start <= offset && offset < end);
  const isOwn =
    declared.some(({ key }) => key === holder?.key) ||
    family.some(({ qualifiedName, name }) => holder?.qualifiedName === `${qualifiedName}.~${name}`);
  return isOwn && (language.editing?.repeatsName?.(nodeAt(tree!, offset)) ?? false);
}

/** A name may be written in quotes, or behind the mark that lets it be a keyword. */
function wordAt(text: string, offset: number, words: ReadonlySet<number>): number | undefined {
  const mark = /^(["'@]|r#)?/.exec(text.slice(offset, offset + 2))![0];
  return words.has(offset + mark.length) ? offset + mark.length : undefined;
}

/** An import that also brings overloads, which keep their name, is written a second time for the new one. */
function repeatedImport({ kind, name, offset }: Outcome, text: string, newName: string): string | undefined {
  const head = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const tail = /^;\r?\n/.exec(text.slice(offset + name.length, offset + name.length + 3))?.[0];
  return kind === 'importName' && tail ? `${name}${tail}${head.replace(/^\uFEFF/, '')}${newName}` : undefined;
}
