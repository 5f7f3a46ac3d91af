// Decides whether a use such as `order.total` can mean the renamed symbol when the type of its receiver is unknown.
import { conventionsFor } from '../../frameworks/registry';
import { isDistinctive } from '../../graph/gaps/mentions/words';
import type { GraphSymbol } from '../../graph/model';
import { qualifierOf } from '../../graph/queries/nesting';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { platformOf } from '../../languages/platforms';
import { languageOf } from '../../languages/registry';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { RenameContext, SourceReader } from './context';
import { relatedClasses } from './related-members';

/** A shorter name says nothing about what a variable holds. */
const MIN_DISTINCTIVE_LENGTH = 4;
const LAST_RECEIVER = /(\p{ID_Continue}+)\??\.\s*\p{ID_Continue}+$/u;

export class UnknownReceivers {
  private isModuleUsedAsValue: boolean | undefined;
  private readonly loaders = new Map<string, boolean>();

  constructor(
    private readonly rename: RenameContext,
    private readonly host: SourceReader,
    private readonly apiPathsAt: (file: string, offset: number) => string[],
  ) {}

  /** Whether the receiver may be of a class that has the renamed member. `access` is the whole expression's text. */
  mayHaveMember(access: string): boolean {
    const { graph, group, oldName } = this.rename;
    const receiver = normalizedName(LAST_RECEIVER.exec(access)?.[1] ?? '');
    if (receiver.length < MIN_DISTINCTIVE_LENGTH) return true;
    // A variable that is named after another class with such a member is taken to hold that class.
    const owners = group.flatMap((each) => [qualifierOf(each), ...relatedClasses(graph, each).map(({ name }) => name)]);
    if (owners.some((owner) => normalizedName(owner).includes(receiver))) return true;
    return !graph
      .symbolsNamed(oldName)
      .some((each) => normalizedName(qualifierOf(each)) === receiver && /^\p{Lu}/u.test(qualifierOf(each)));
  }

  /** Whether a receiver in this file may be the symbol's module. A top-level symbol is a member of nothing else. */
  mayBeModule(file: string): boolean {
    const { graph, group, oldName } = this.rename;
    const standsAlone = (each: GraphSymbol): boolean =>
      conventionsFor(each).isSelfContained === true && graph.fileLinks(each.file, 'incoming').length === 0;
    if (group.every(standsAlone)) return false;
    const isGlobal = group.some((each) => !each.exported && platformOf(each)?.runsInPages);
    if (isGlobal || isDistinctive(oldName)) return true;
    const imported = graph.fileLinks(file, 'outgoing').map((link) => link.file);
    const lacksImport = graph.unknownsIn(file).some(({ kind }) => kind === 'import');
    return lacksImport || [file, ...imported].some((each) => this.loadsModules(each)) || this.isUsedAsValue();
  }

  /** Whether a value from a library may be the workspace's own: a mock, a module that it loaded, a request's user. */
  mayBeOwnValue(file: string, { offset, name }: SiteOutcome, access: string, isMember: boolean): boolean {
    const record = this.rename.graph.file(file);
    const { semantics } = languageOf(record)!;
    const { openValues, ownObjects } = conventionsFor(record).runtimeAccess ?? {};
    if (!openValues) return false;
    // An API path ends at a subscript.
    const paths = [...this.apiPathsAt(file, offset), ...(access.includes('[') ? access.split('[', 1) : [])];
    return paths.some((path) => {
      if (openValues.test(path)) return true;
      // A path that begins with `?` has an unknown origin.
      if (!isMember || path.startsWith('?')) return false;
      // A path with `::` begins at a function of the workspace, which may have been given members in ways that
      // resolution does not follow. The names that every function has are excepted.
      if (ownObjects?.test(path) || (path.includes('::') && !/^(call|apply|bind|name|length)$/.test(name))) return true;
      const [root = '', ...rest] = path.split(/\(\w*\)\.?|\./);
      const target = semantics!.findModule(root, file, this.rename.graph.project());
      const isLibrary =
        target?.kind === 'outside' && target.package !== undefined && !semantics!.isBuiltin(root, false);
      // A library may pass on a client whose members are the workspace's procedures, as a router's context does.
      const isProcedure = this.rename.group.some((each) => hasModifier(each, Modifier.CalledByName));
      return isLibrary && rest.length > 1 && (isDistinctive(name) || (isProcedure && !path.includes('().')));
    });
  }

  private loadsModules(file: string): boolean {
    const pattern = conventionsFor(this.rename.graph.file(file)).runtimeAccess?.loadsModule;
    if (!this.loaders.has(file)) this.loaders.set(file, pattern?.test(this.host.read(file)) ?? false);
    return this.loaders.get(file)!;
  }

  /** Whether an importer of the edited files uses any module as a value, other than to take a member from it. */
  private isUsedAsValue(): boolean {
    const { graph, view, drafts } = this.rename;
    const passesModule = (file: string): boolean => {
      const text = this.host.read(file);
      const isWholeModule = ({ kind, state, targets, way, offset, name }: SiteOutcome): boolean =>
        kind === 'use' &&
        state === 'declared' &&
        way === 'import' &&
        targets.length === 0 &&
        text[offset + name.length] !== '.';
      return this.loadsModules(file) || view.outcomesIn(file).some(isWholeModule);
    };
    const importers = [...drafts.keys()].flatMap((file) => graph.fileLinks(file, 'incoming').map((link) => link.file));
    return (this.isModuleUsedAsValue ??= [...new Set(importers)].some(passesModule));
  }
}

function normalizedName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}
