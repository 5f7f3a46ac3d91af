// Classifies an occurrence of the old name that the rename does not change. It may still mean the renamed symbol, or be
// plain text such as a comment, or surely mean something else.
import { posix } from 'node:path';
import { conventionsFor } from '../../frameworks/registry';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { ParsedSource } from '../../languages/read-source';
import type { RoleTree } from '../../languages/roles';
import type { RuntimeAccess } from '../../languages/runtime-access';
import type { SyntaxNode } from '../../syntax/tree';
import { nodeAt } from '../source';
import type { RenameContext } from './context';
import type { FieldHolders } from './field-holders';
import { isTakenFromError, mayReadField, setsField } from './field-namesakes';
import type { PassedProps } from './passed-props';
import type { UnknownReceivers } from './unknown-receivers';

/**
 * Why an occurrence may mean the symbol.
 * - `override`: it declares or assigns a member that may override the symbol.
 * - `uncertain`: it resolves to the symbol or to something else.
 * - `unknown_target`: it could not be resolved.
 * - `mention`: it is in a string or a template that may be read as code.
 * - `key`: it is a member's name that nothing ties to a declaration, as in an object literal.
 */
export type DoubtReason = 'override' | 'uncertain' | 'unknown_target' | 'mention' | 'key';

export interface Classification {
  /**
   * Besides the doubts: `name` is a string that holds only the name, and `entry` is such a string used as a key. Both
   * later become `mention` or `text`. `text` is a comment, any other string, or a use that most likely means another
   * symbol of the same name.
   */
  reason: DoubtReason | 'name' | 'entry' | 'text';
  /** The declarations that have to be renamed if this occurrence is. */
  relatives?: GraphSymbol[];
  /** The occurrence is a variable that an import has bound. */
  isImported?: boolean;
  /** It is a key of an object that has just the members of the symbol's type, and so is renamed with the symbol. */
  isSure?: boolean;
}

/** What the classifiers of all files share. */
export interface ClassifierContext extends RenameContext {
  /** The ids of the declarations that may override or stand in for the symbol. */
  doubtful: ReadonlySet<string>;
  /** The classes that can have the symbol as a member. */
  classes: readonly GraphSymbol[];
  /** The symbol is private to its file, where only a plain name can refer to it. */
  isFilePrivate: boolean;
  /** The files that load the symbol's module whole, as by a glob, and those that import them. */
  loaders: ReadonlySet<string>;
  receivers: UnknownReceivers;
  props: PassedProps;
  /** It is set if the symbol is a field of a structural type. */
  holders: FieldHolders | undefined;
}

/** How many characters of its line before an occurrence are examined. */
const MAX_LINE_PREFIX = 200;

/** The calls that make an object from keywords without naming its class. */
const COPIES_WITH_FIELDS = /^(cls|_?replace|evolve|__init__)$/;

export class OccurrenceClassifier {
  private readonly sites: SiteOutcome[];
  private readonly isMember: boolean;
  private readonly runtimeAccess: RuntimeAccess;

  constructor(
    private readonly context: ClassifierContext,
    private readonly file: string,
    private readonly source: ParsedSource,
    private readonly roles: RoleTree,
  ) {
    this.sites = context.view
      .outcomesIn(file)
      .filter(({ name, kind }) => name === context.oldName && kind !== 'keyword');
    this.isMember =
      !context.isFilePrivate &&
      context.group.some(({ kind, name, qualifiedName }) => name !== qualifiedName || kind === 'method');
    this.runtimeAccess = conventionsFor(context.view.parsedFile(file)).runtimeAccess ?? {};
  }

  /** Undefined if the occurrence surely means something else. */
  classify(offset: number): Classification | undefined {
    const found = this.classifyByName(offset);
    const { holders } = this.context;
    if (!holders || !found) return found;
    const { file, source, context } = this;
    const namesake = { file, source, offset, sites: this.sites.filter((site) => site.offset === offset) };
    if (!holders.mayBeThrown() && isTakenFromError(namesake) && !found.relatives) return { reason: 'text' };
    if (found.reason === 'unknown_target') return mayReadField(context, holders, namesake) ? found : { reason: 'text' };
    if (found.reason !== 'key') return found;
    const fit = setsField(holders, namesake);
    return fit === 'no' ? { reason: 'text' } : { ...found, isSure: fit === 'surely' };
  }

  private classifyByName(offset: number): Classification | undefined {
    const { graph, oldName, doubtful } = this.context;
    // A quoted name begins at the quote, one character before the word.
    const isAt = (start: number): boolean => [0, 1].includes(offset - start);
    const declared = graph.symbolsIn(this.file).find(({ name, nameStart }) => name === oldName && isAt(nameStart));
    if (declared && doubtful.has(declared.id)) return { reason: 'override', relatives: [declared] };
    const here = this.sites.filter((each) => isAt(each.offset));
    const node = nodeAt(this.roles.tree, offset);
    const attribute = here.find(({ kind }) => kind === 'attribute');
    if (attribute && this.maySetProp(attribute)) return { reason: 'key' };
    // Of a shorthand, the key counts if a member is renamed, and else the variable.
    const key = this.isMember || node.id === 0 ? here.find(({ kind }) => kind === 'key') : undefined;
    const site = key ?? here.find(({ kind }) => kind !== 'attribute' && kind !== 'key');
    if (attribute && !site) return undefined;
    if (declared?.parent !== -1 && this.mayTakeFromLoaded(node, site)) return { reason: 'unknown_target' };
    if (!declared && this.mayNameOnInstance(node, site))
      return { reason: site?.way === 'foreign' ? 'unknown_target' : 'key' };
    // The shorthand of a pattern declares a variable, and also takes a member.
    const takesMember = site !== undefined && this.source.language.editing?.declaresVariable?.(node);
    if (declared && !takesMember)
      return declared.parent >= 0 && this.isRebound(node) ? { reason: 'uncertain' } : undefined;
    // No node holds the text of markup that is not code.
    if (!site && node.id === 0) return { reason: 'text' };
    const classification = site && this.ofSite(site, node);
    const reason = classification ? undefined : (this.ofLiteral(node, site, offset) ?? this.ofCode(node, site));
    return classification ?? (reason && { reason });
  }

  private maySetProp(attribute: SiteOutcome): boolean {
    const { group, props } = this.context;
    if (attribute.state !== 'declared') return props.mayBeSetBy(this.file, attribute);
    return attribute.targets.some(({ id }) => group.some((member) => member.id === id));
  }

  private ofSite(site: SiteOutcome, node: SyntaxNode): Classification | undefined {
    const { group, isFilePrivate } = this.context;
    const { kind, state, targets, way } = site;
    if (kind === 'mention') return { reason: 'mention' };
    const others = targets.filter(({ id }) => !group.some((member) => member.id === id));
    if (others.length < targets.length && (others.length > 0 || site.mayBeOutside))
      return { reason: 'uncertain', relatives: others.filter(({ name }) => name === site.name) };
    if (isFilePrivate && way !== 'scope') return undefined;
    const access = node.parent?.text ?? '';
    const reason =
      state === 'declared'
        ? this.ofDeclared(site, access)
        : state === 'outside'
          ? this.ofOutside(site, access)
          : this.ofUnknown(site, access);
    return reason && { reason, isImported: way === 'import' };
  }

  /** A member with no symbol is an attribute that a class assigns to itself, or belongs to an anonymous type. */
  private ofDeclared({ kind, targets, way, offset }: SiteOutcome, access: string): DoubtReason | undefined {
    if (targets.length > 0 || way !== 'member' || !this.isMember) return undefined;
    // The `limit` of `this.query.limit` belongs to another object.
    const isOfOtherObject = this.context.holders && /^this\.(?!constructor\b)[\w$]+[?!]?\./.test(access);
    if (!isOfOtherObject && this.isInRelatedClass(offset)) return 'override';
    return kind === 'call' ? 'key' : undefined;
  }

  private ofOutside(site: SiteOutcome, access: string): DoubtReason | undefined {
    // In a mixin, `super` leads to whichever class comes next in the class that uses it.
    if (/^super\b/.test(access) && this.isInRelatedClass(site.offset)) return 'override';
    // A library may keep an object, and hand it back with a type.
    if (site.kind === 'key' && this.context.group[0]!.kind !== 'method') return 'key';
    const mayBeOwn =
      site.way === 'foreign' && this.context.receivers.mayBeOwnValue(this.file, site, access, this.isMember);
    return mayBeOwn ? 'unknown_target' : undefined;
  }

  private ofUnknown({ kind, way }: SiteOutcome, access: string): DoubtReason | 'text' {
    const { receivers } = this.context;
    if (kind === 'key') return 'key';
    if (kind === 'importName' || way !== 'foreign') return 'unknown_target';
    return (this.isMember ? receivers.mayHaveMember(access) : receivers.mayBeModule(this.file))
      ? 'unknown_target'
      : 'text';
  }

  /** Classifies an occurrence in a string or a comment. Undefined for one in code. */
  private ofLiteral(
    node: SyntaxNode,
    site: SiteOutcome | undefined,
    offset: number,
  ): Classification['reason'] | undefined {
    const { roles, runtimeAccess } = this;
    const around = ancestry(node).map(({ id }) => id);
    const literal = around.find((id) => ['comment', 'string', 'interpolation'].includes(roles.role(id)));
    if (literal === undefined || site || roles.role(literal) === 'interpolation') return undefined;
    if (roles.role(literal) === 'comment') return 'text';
    const before = /.*$/.exec(this.source.text.slice(Math.max(0, offset - MAX_LINE_PREFIX), offset))![0];
    if (runtimeAccess.beforeCodeInString?.test(before) && (!this.isMember || /[.:]$/.test(before))) return 'mention';
    if (roles.text(literal).slice(1, -1) !== this.context.oldName) return 'text';
    if (around.some((id) => roles.role(id) === 'type')) return 'key';
    if (this.isMember && runtimeAccess.subscriptsMembers && this.isUsedAsSubscript(literal)) return 'mention';
    const holder = roles.parent(literal);
    const isKey = roles.role(holder) === 'pair' && roles.part(holder, 'name') === literal;
    return isKey || roles.role(holder) === 'index' ? 'entry' : 'name';
  }

  /** Classifies an occurrence in code that its site, if it has one, did not settle. */
  private ofCode(node: SyntaxNode, site: SiteOutcome | undefined): DoubtReason | undefined {
    const { roles, source } = this;
    const isKey = source.language.editing?.isKey?.(node) ?? false;
    if (!site && this.isMember && this.runtimeAccess.declaresMember?.(node)) return 'key';
    if (!this.isMember) {
      // The site of a shorthand key is that of its variable.
      const isUntied = !site?.targets.length;
      if (isKey && (isUntied || site.way === 'scope') && this.isInModuleMock(node)) return 'key';
      if (isKey && isUntied && this.readsNameOfClass()) return 'key';
      return !site && this.isRebound(node) ? 'uncertain' : undefined;
    }
    if (!site && this.mayInitializeField(node)) return 'key';
    // A shorthand key is a member's name too, whatever variable it reads.
    if (isKey && site?.way === 'scope' && roles.role(roles.parent(node.id)) === 'map') return 'key';
    if (site && (site.targets.length > 0 || site.offset !== node.start)) return undefined;
    const isAssigned = roles.role(roles.parent(roles.parent(node.id))) === 'assignment' && !node.parent?.previous;
    return isKey && (!site || site.way === 'scope' || (site.state === 'outside' && isAssigned)) ? 'key' : undefined;
  }

  /** Whether a keyword is given to the field's class, whose constructor may be made from its fields, or to a copy. */
  private mayInitializeField({ id }: SyntaxNode): boolean {
    const { roles, context } = this;
    const argument = roles.parent(id);
    if (context.group[0]!.kind !== 'field' || roles.role(argument) !== 'namedArgument') return false;
    const callee = roles.text(roles.calleeName(roles.parent(roles.parent(argument))));
    return COPIES_WITH_FIELDS.test(callee) || context.classes.some(({ name }) => name === callee);
  }

  /**
   * Whether a key is in the mock of a module that the rename edits: `jest.mock('./tax', () => ({ rate: jest.fn() }))`,
   * or a file in `__mocks__`.
   */
  private isInModuleMock(key: SyntaxNode): boolean {
    const { roles } = this;
    const moduleNames = new Set([...this.context.drafts.keys()].flatMap((file) => moduleNamesOf(file)));
    const { dir, name } = posix.parse(this.file);
    if (posix.basename(dir) === '__mocks__' && moduleNames.has(name)) return true;
    return ancestry(key).some(({ id }) => {
      if (roles.role(id) !== 'call' || !this.runtimeAccess.moduleMock?.test(roles.text(roles.part(id, 'callee'))))
        return false;
      return moduleNames.has(posix.parse(roles.text(roles.argumentsOf(id)[0] ?? -1).replace(/["'`)]+$/, '')).name);
    });
  }

  /**
   * Whether the file reads a class's name, as in `codes[error.constructor.name]`, whose keys must follow the rename.
   */
  private readsNameOfClass(): boolean {
    return this.context.group[0]!.kind === 'class' && (this.runtimeAccess.readsName?.test(this.source.text) ?? false);
  }

  /** Whether the occurrence assigns to a variable of the old name, in a file in which that name is being renamed. */
  private isRebound(node: SyntaxNode): boolean {
    const isRenamedHere = !this.isMember && Boolean(this.context.drafts.get(this.file)?.changes.size);
    return isRenamedHere && (this.runtimeAccess.rebinds?.(node) ?? false);
  }

  /**
   * Whether the occurrence may take the symbol from a module that is loaded whole, as by a glob. A type that is written
   * for such a module hides it from resolution, so any member or key of that name may be meant.
   */
  private mayTakeFromLoaded(node: SyntaxNode, site: SiteOutcome | undefined): boolean {
    if (this.isMember || !this.context.loaders.has(this.file)) return false;
    const isMemberName = site
      ? site.way === 'member' || site.way === 'foreign'
      : this.source.language.editing?.isKey?.(node);
    return Boolean(isMemberName) && (site?.targets ?? []).every(({ parent }) => parent >= 0);
  }

  /** What a Svelte component exports is a member of its instances, and a key in the objects that set its props. */
  private mayNameOnInstance(node: SyntaxNode, site: SiteOutcome | undefined): boolean {
    if (this.isMember || node.id === 0) return false;
    const isUnknownCall =
      site?.kind === 'call' && site.way === 'foreign' && ['unknown', 'missing'].includes(site.state);
    const isProp = this.context.group[0]!.kind === 'variable';
    const isKey = isProp && (!site || site.way === 'scope') && this.source.language.editing?.isKey?.(node);
    return (isUnknownCall || isKey === true) && this.context.props.mayHoldComponent(this.file, this.source.text);
  }

  /** Whether a string names a member: ``a[`total`]``, `'total' in a`, or `const key = 'total'` and later `a[key]`. */
  private isUsedAsSubscript(literal: number): boolean {
    const { roles } = this;
    const holder = roles.parent(literal);
    const variable = roles.role(holder) === 'binding' ? roles.text(roles.part(holder, 'target')) : undefined;
    if (roles.text(holder).startsWith(`${roles.text(literal)} in `)) return true;
    return roles.role(holder) === 'index' || (variable !== undefined && this.source.text.includes(`[${variable}]`));
  }

  private isInRelatedClass(offset: number): boolean {
    return this.context.classes.some(({ file, start, end }) => file === this.file && start <= offset && offset < end);
  }
}

/** The last segments with which an import may name the file. */
function moduleNamesOf(file: string): string[] {
  const { dir, name } = posix.parse(file);
  return name === 'index' ? [name, posix.basename(dir)] : [name];
}

function ancestry(node: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let each: SyntaxNode | undefined = node; each; each = each.parent) nodes.push(each);
  return nodes;
}
