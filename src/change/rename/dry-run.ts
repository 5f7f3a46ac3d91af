// The dry run of a rename. It resolves the workspace as the rename would leave it, and compares what each occurrence of
// the name means with what it meant before.
import { PlumblineError } from '../../base/errors';
import { pacer } from '../../base/pace';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome, WorkspaceView } from '../../graph/resolution/workspace-view';
import type { OverlayFile } from '../../graph/store/overlay';
import { languageOf } from '../../languages/registry';
import { folderOf } from '../../workspace/paths';
import { addedProblems } from '../source';
import { renamedComponentOf } from './component-files';
import type { RenameContext, SourceReader } from './context';
import type { RemainingOccurrence } from './remaining-occurrences';

/** What the sites at one offset resolve to. Each target is given as `file:offset` of its name before the rename. */
interface SiteMeaning {
  site: SiteOutcome;
  targets: Set<string>;
  /** Some site there names nothing. */
  isMissing: boolean;
}

/** Refuses a name that is declared beside the symbol already, even if nothing refers to either. */
export function checkNoClash({ graph, view, group, newName }: RenameContext): void {
  for (const member of group) {
    const wanted = member.qualifiedName.slice(0, -member.name.length) + newName;
    const { semantics, editing } = languageOf(member)!;
    const isNeighbour = ({ file }: GraphSymbol): boolean =>
      file === member.file || (editing?.foldersShareNames === true && folderOf(file) === folderOf(member.file));
    const other = graph.symbolsNamed(newName).find((each) => {
      const isApart = semantics?.separatesFieldsFromMethods && (each.kind === 'field') !== (member.kind === 'field');
      return each.qualifiedName === wanted && isNeighbour(each) && !isApart;
    });
    if (other) throw collision(newName, other.file, other.lineStart, `${other.qualifiedName} is declared there`);
    const imported =
      member.qualifiedName === member.name &&
      view.outcomesIn(member.file).find(({ kind, name }) => kind === 'importName' && name === newName);
    if (imported) throw collision(newName, member.file, imported.line, 'that name is imported there');
  }
}

export class DryRun {
  /** For each file's new path: its old path, and the function that maps a new offset to the old one. */
  private readonly origins = new Map<string, { file: string; offsetOf: (offset: number) => number }>();
  /** The renamed declarations, each as `file:offset`. */
  private readonly declarations: Set<string>;
  /** Whether a key that has no symbol can be renamed along with the symbol. */
  private readonly hasObjectKeys: boolean;

  static async of(rename: RenameContext, host: SourceReader): Promise<DryRun> {
    const files = new Map<string, OverlayFile | undefined>();
    for (const { file, path, text, source, isChanged } of rename.drafts.values()) {
      if (!isChanged) continue;
      const parsed = await host.parse(path, text);
      const [problem] = addedProblems(source, parsed);
      if (problem) throw collision(rename.newName, file, problem.line, 'it would be a syntax error there');
      if (path !== file && rename.graph.project().has(path))
        throw collision(rename.newName, path, 1, 'that file exists');
      files.set(file, undefined).set(path, { text, facts: parsed.facts });
    }
    return new DryRun(rename, await rename.graph.viewWithOverlay(files));
  }

  private constructor(
    private readonly rename: RenameContext,
    private readonly after: WorkspaceView & { affected: string[] },
  ) {
    for (const draft of rename.drafts.values())
      this.origins.set(draft.path, { file: draft.file, offsetOf: draft.origins() });
    this.hasObjectKeys = languageOf(rename.group[0])?.editing?.keysBeside !== undefined;
    this.declarations = new Set(rename.group.map(({ file, nameStart }) => `${file}:${nameStart}`));
  }

  /** Drops the edits of references that would no longer resolve to the symbol, and says whether there were any. */
  dropStrayEdits(): boolean {
    let count = 0;
    for (const { path, changes } of this.rename.drafts.values()) {
      const meanings = this.meaningsAfter(path);
      for (const [offset, { origin, keyOnly }] of changes) {
        // The site of a quoted name begins at the quote, one character before the edit.
        const { targets = [], isMissing } = meanings.get(offset) ?? meanings.get(offset - 1) ?? {};
        if (origin === 'reference' && ![...targets].some((each) => this.declarations.has(each))) changes.delete(offset);
        else if (keyOnly && isMissing) changes.set(offset, { ...keyOnly, origin });
        else continue;
        count++;
      }
    }
    return count > 0;
  }

  /** The uses of a member of the old name, other than the symbol, that would no longer resolve. */
  lostMembers(read: (file: string) => string): RemainingOccurrence[] {
    const { view, drafts, oldName } = this.rename;
    const isUse = ({ name, way }: SiteOutcome): boolean => name === oldName && way === 'member';
    return (this.hasObjectKeys ? this.after.affected : []).flatMap((path) => {
      const { file = path, offsetOf = (offset: number): number => offset } = this.origins.get(path) ?? {};
      const lost = this.after.outcomesIn(path).filter((site) => isUse(site) && site.state !== 'declared');
      const places = new Set(lost.map(({ kind, offset }) => `${kind} ${offsetOf(offset)}`));
      return (places.size > 0 ? view.outcomesIn(file) : []).flatMap((site): RemainingOccurrence | [] => {
        const { kind, line, state, targets } = site;
        const offset = site.offset + Number(/["']/.test(read(file).charAt(site.offset)));
        const isOther =
          state === 'declared' && !targets.some((each) => this.declarations.has(`${each.file}:${each.nameStart}`));
        if (!isOther || !places.has(`${kind} ${site.offset}`) || drafts.get(file)?.changes.has(offset)) return [];
        return { file, line, offset, reason: kind === 'key' || kind === 'attribute' ? 'key' : 'uncertain' };
      });
    });
  }

  /**
   * Throws if an occurrence of the old or the new name would resolve to something else than it does before the rename.
   */
  async checkSameMeaning(signal: AbortSignal): Promise<void> {
    const { view, drafts, oldName, newName } = this.rename;
    const pace = pacer(signal);
    const movesComponent = renamedComponentOf(this.rename) !== undefined;
    // A file that moves is checked under its new path only.
    for (const path of this.after.affected.filter((each) => (drafts.get(each)?.path ?? each) === each)) {
      await pace();
      const file = this.origins.get(path)?.file ?? path;
      const was = meaningsOf(
        view.outcomesIn(file),
        (offset) => offset,
        (each) => `${each.file}:${each.nameStart}`,
      );
      const is = this.meaningsAfter(path);
      for (const offset of new Set([...was.keys(), ...is.keys()])) {
        const [before, after] = [was.get(offset), is.get(offset)];
        const { line, name } = (before ?? after)!.site;
        const changes = drafts.get(file)?.changes;
        // The caller has vouched for a confirmed edit. The edit of a quoted name is one character after its site.
        if ((changes?.get(offset) ?? changes?.get(offset + 1))?.origin === 'confirmed') continue;
        const isEdited = changes?.has(offset) ?? false;
        // A tag may know a component by a name that a framework makes from the path of its file.
        const isRenamedFile =
          movesComponent && [...(before?.targets ?? [])].some((each) => this.declarations.has(each));
        const problem =
          ([name, after?.site.name].includes(newName) || name === oldName || isRenamedFile) &&
          this.problemWith(before, after, isEdited, file);
        if (problem) throw collision(newName, file, line, problem);
        if (before?.site.isAutoImported && this.isOwn(before) && !this.isOwn(after))
          throw collision(newName, file, line, `${name} is made from the old name, and would be lost`);
      }
    }
  }

  private isOwn(meaning: SiteMeaning | undefined): boolean {
    return [...(meaning?.targets ?? [])].some((each) => this.declarations.has(each));
  }

  private problemWith(
    before: SiteMeaning | undefined,
    after: SiteMeaning | undefined,
    isEdited: boolean,
    file: string,
  ): string | undefined {
    const isOurs = (each: string): boolean => this.declarations.has(each);
    const [was, is] = [[...(before?.targets ?? [])], [...(after?.targets ?? [])]];
    if (!was.some(isOurs) && is.some(isOurs))
      return after?.site.kind === 'overrides'
        ? 'that method would override it'
        : 'what that name means there would change';
    // An occurrence that had other targets too is left as it is, and is listed for the caller.
    if (was.some(isOurs) && !isEdited && (!was.every(isOurs) || before?.site.mayBeOutside)) return undefined;
    if (was.some(isOurs) && !is.some(isOurs)) return 'something else has that name there, or hides it';
    if (this.hasObjectKeys && after?.isMissing && before && !before.isMissing)
      return 'that use would no longer resolve';
    if (!isEdited) return undefined;
    const other = after?.site.targets.find((each) => !was.includes(this.originOf(each)));
    if (other) return `${other.qualifiedName} of ${other.file} has that name too`;
    const isHidden = (meaning: SiteMeaning | undefined): boolean =>
      meaning?.site.targets.some(
        (each) => languageOf(each)?.editing?.isAccessible?.(each, each.file, file) === false,
      ) ?? false;
    return isHidden(after) && !isHidden(before) ? 'that name would not be visible there' : undefined;
  }

  private meaningsAfter(path: string): Map<number, SiteMeaning> {
    const offsetOf = this.origins.get(path)?.offsetOf ?? ((offset: number) => offset);
    return meaningsOf(this.after.outcomesIn(path), offsetOf, (symbol) => this.originOf(symbol));
  }

  private originOf({ file, nameStart }: GraphSymbol): string {
    const origin = this.origins.get(file);
    return origin ? `${origin.file}:${origin.offsetOf(nameStart)}` : `${file}:${nameStart}`;
  }
}

function meaningsOf(
  sites: readonly SiteOutcome[],
  offsetOf: (offset: number) => number,
  nameOf: (symbol: GraphSymbol) => string,
): Map<number, SiteMeaning> {
  const meanings = new Map<number, SiteMeaning>();
  for (const site of sites) {
    const offset = offsetOf(site.offset);
    const meaning = meanings.get(offset) ?? { site, targets: new Set(), isMissing: false };
    meaning.isMissing ||= site.state === 'missing' && site.kind !== 'attribute' && site.kind !== 'key';
    for (const target of site.targets) meaning.targets.add(nameOf(target));
    meanings.set(offset, meaning);
  }
  return meanings;
}

function collision(name: string, file: string, line: number, why: string): PlumblineError {
  return new PlumblineError(
    'CONFLICT',
    `The name ${name} collides at ${file}:${line}: ${why}. Nothing was changed; choose another name.`,
    { details: { file, line } },
  );
}
