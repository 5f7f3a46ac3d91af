// Plans a rename, without writing anything.
//
// 1. Find the declarations that have to be renamed together (`rename-group.ts`).
// 2. Draft an edit for every occurrence of the name that resolves to one of them (`draft-edits.ts`).
// 3. Resolve the edited workspace (`dry-run.ts`), and drop the edits that no longer lead to the symbol. Those
//    occurrences reached it through an alias that keeps the old name.
// 4. List the remaining occurrences that may mean the symbol, and add those that the caller has confirmed.
//    The words in templates that surely mean the symbol are added too (`template-uses.ts`).
// 5. Refuse the rename if any occurrence of the old or the new name would change its meaning.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import { PlumblineError } from '../../base/errors';
import { pacer } from '../../base/pace';
import type { Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol } from '../../graph/model';
import { isTemplate, languageOf } from '../../languages/registry';
import type { FileEdit } from '../edit/file-edits';
import { checkMovable, followMovedFile, gapsOfMovedFile, renamedComponentOf } from './component-files';
import { addConfirmed, checkConfirmed, confirmedAmong, fileAndLineOf, textEdit } from './confirmed-occurrences';
import { keepingLiterals, type RenameContext, type SourceReader } from './context';
import { draftEdits } from './draft-edits';
import { checkNoClash, DryRun } from './dry-run';
import { FileDraft } from './file-draft';
import { findRemainingUses, type RemainingOccurrence, type RemainingUses } from './remaining-occurrences';
import { renameGroupOf } from './rename-group';
import { checkRenamable, checkStillReachable, checkStoredNames, outsideCallers } from './required-names';
import { gapsOfComponentName } from './component-mentions';

export interface RenamePlan {
  edits: FileEdit[];
  /** The ids that the renamed declarations had. */
  declarations: string[];
  /** How many occurrences change. */
  count: number;
  /** The occurrences that keep the old name, at their places before the rename. */
  kept: RemainingOccurrence[];
  gaps: Gap[];
}

export interface RenameHost extends SourceReader {
  graph: Graph;
}

export interface RenameRequest {
  symbol: GraphSymbol;
  newName: string;
  /** The lines, as `file:line`, whose doubtful occurrences are to be renamed too. */
  also: ReadonlySet<string>;
}

interface RenameAttempt extends RemainingUses {
  rename: RenameContext;
  dryRun: DryRun;
}

/**
 * The most dry runs in one attempt. Each round drops the edits behind one more alias, and chains of aliases are short.
 */
const MAX_ROUNDS = 5;

export async function planRename(host: RenameHost, request: RenameRequest): Promise<RenamePlan> {
  checkNames(request.symbol, request.newName);
  const { rename, dryRun, words, gaps, followed } = await attemptWithRelatives(host, request);
  const confirmed = new Set(confirmedAmong(words, request.also));
  const { textEdits, count } = await applyConfirmed(rename, [...confirmed, ...followed], host);
  checkStoredNames(rename);
  checkStillReachable(rename, [...confirmed]);
  // Confirmed occurrences have changed the drafts, so the dry run has to be repeated.
  const isStale = [...confirmed, ...followed].some(({ file }) => rename.drafts.has(file));
  const last = await followRenamedKeys(rename, isStale ? await DryRun.of(rename, host) : dryRun, host);
  await last.checkSameMeaning(host.signal);

  const drafts = [...rename.drafts.values()].filter(({ isChanged }) => isChanged);
  const edits = drafts.map(({ file, path, source, text }): FileEdit => {
    return { file, before: source.text, after: text, movedTo: path === file ? undefined : path };
  });
  return {
    edits: [...edits, ...textEdits].sort((a, b) => compareText(a.file, b.file)),
    declarations: rename.group.map(({ id }) => id),
    count: drafts.reduce((sum, { changes }) => sum + changes.size, count),
    kept: words.filter((word) => !confirmed.has(word) && !rename.drafts.get(word.file)?.changes.has(word.offset)),
    gaps,
  };
}

/**
 * A confirmed occurrence may add a declaration to the group, with references of its own, so the attempt is repeated.
 */
async function attemptWithRelatives(
  host: RenameHost,
  { symbol, newName, also }: RenameRequest,
): Promise<RenameAttempt> {
  const [chosen, listed] = [[symbol], new Set<string>()];
  for (;;) {
    const result = await attempt(host, chosen, newName);
    for (const word of result.words) listed.add(fileAndLineOf(word));
    const confirmed = confirmedAmong(result.words, also);
    const relatives = confirmed
      .flatMap((word) => word.relatives ?? [])
      .filter(({ id }) => !chosen.some((each) => each.id === id));
    if (relatives.length === 0) {
      checkConfirmed(also, listed);
      return result;
    }
    chosen.push(...relatives);
  }
}

async function attempt(host: RenameHost, chosen: readonly GraphSymbol[], newName: string): Promise<RenameAttempt> {
  const { graph } = host;
  const { members: group, doubtful } = renameGroupOf(graph, chosen);
  const rename: RenameContext = {
    graph,
    view: keepingLiterals(graph.view()),
    group,
    oldName: group[0]!.name,
    newName,
    drafts: new Map(),
  };
  checkRenamable(rename);
  checkNoClash(rename);
  const component = renamedComponentOf(rename);
  if (component) checkMovable(rename, component);
  const referred = [...group.map(({ id }) => id), ...(component ? [component.file] : [])];
  const files = [...group, ...referred.flatMap((id) => graph.referencesTo(id))].map(({ file }) => file);
  const keyed = await filesWithKey(rename, host);
  for (const file of [...new Set([...files, ...keyed])].filter((each) => !isTemplate(each)).sort(compareText)) {
    host.signal.throwIfAborted();
    rename.drafts.set(file, draftEdits(rename, file, await host.parse(file, host.read(file))));
  }
  if (component) for (const draft of rename.drafts.values()) followMovedFile(rename, component, draft);
  let dryRun = await DryRun.of(rename, host);
  for (let round = 1; round < MAX_ROUNDS && dryRun.dropStrayEdits(); round++) dryRun = await DryRun.of(rename, host);
  const { words, gaps, followed } = await findRemainingUses(rename, doubtful, host);
  // `chosen[0]` is the symbol itself. The rest were confirmed by the caller, and need no warning about outside callers.
  const unconfirmed = group.filter((each) => chosen.indexOf(each) <= 0);
  const ofFile = component
    ? [...gapsOfMovedFile(rename, component), ...gapsOfComponentName(rename, component.file, host)]
    : [];
  return { rename, dryRun, words, followed, gaps: [...outsideCallers(graph, unconfirmed), ...ofFile, ...gaps] };
}

/**
 * An object's key has no symbol, so its uses show only once it is renamed: they no longer resolve. They are renamed too.
 * Returns the dry run of the final drafts.
 */
async function followRenamedKeys(rename: RenameContext, first: DryRun, host: RenameHost): Promise<DryRun> {
  let dryRun = first;
  for (let round = 1; round < MAX_ROUNDS; round++) {
    const lost = dryRun.lostMembers((file) => host.read(file));
    if (lost.length === 0) break;
    await applyConfirmed(rename, lost, host);
    dryRun = await DryRun.of(rename, host);
  }
  return dryRun;
}

/**
 * Adds the occurrences in parsed files to the drafts. Returns the edits of the other files, and their count of names.
 */
async function applyConfirmed(
  rename: RenameContext,
  confirmed: readonly RemainingOccurrence[],
  host: RenameHost,
): Promise<{ textEdits: FileEdit[]; count: number }> {
  const { graph, drafts, oldName } = rename;
  const result = { textEdits: [] as FileEdit[], count: 0 };
  for (const [file, words] of groupBy(confirmed, (word) => word.file)) {
    if (languageOf(graph.file(file))?.syntax) {
      if (!drafts.has(file)) drafts.set(file, new FileDraft(file, await host.parse(file, host.read(file)), oldName));
      addConfirmed(drafts.get(file)!, words, rename);
    } else {
      result.textEdits.push(textEdit(file, words, rename, host));
      result.count += words.length;
    }
  }
  return result;
}

/** The files that use the old name as the key of an object literal. The graph has no edges for keys. */
async function filesWithKey({ graph, view, group, oldName }: RenameContext, host: RenameHost): Promise<string[]> {
  const [{ semantics }, pace] = [languageOf(group[0])!, pacer(host.signal)];
  const files: string[] = [];
  // A key that stands for a top-level name is in the mock of a module, and so in a test.
  const isMember = group.some(({ parent }) => parent >= 0);
  const searched = graph.files().filter(({ sourceKind }) => isMember || sourceKind !== 'production');
  for (const { path } of searched.filter((each) => languageOf(each)!.semantics === semantics)) {
    await pace();
    const sites = host.read(path).includes(oldName) ? view.outcomesIn(path) : [];
    if (sites.some(({ kind, name }) => kind === 'key' && name === oldName)) files.push(path);
  }
  return files;
}

function checkNames(symbol: GraphSymbol, newName: string): void {
  const { title, editing } = languageOf(symbol)!;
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
