// A view of one state of the workspace that says, for each site of a file, how its name resolves.
//
// The graph stores only edges and unknown sites. Renames and the check for broken references need more: whether a name
// is missing or merely unknown, how it was reached, and whether the arguments fit. They also ask about states that were
// never written to disk. So a view evaluates on demand, and stores nothing.
import { languageOf } from '../../languages/registry';
import type { Project, Semantics } from '../../languages/semantics';
import { Flag, SPACES, type Op } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import type { PackedSite } from '../../syntax/packing';
import type { SymbolFact } from '../../syntax/symbols';
import { type Constant } from '../../frameworks/wiring/constant';
import type { GraphSymbol } from '../model';
import { constructedBy } from './arguments';
import type { CodeFile, Node } from './code';
import type { Context, IndexedWorkspace } from './context';
import { TypeEvaluator } from './declared-types';
import { Evaluator } from './evaluator';
import { withoutVariable } from './generics';
import { literalsIn, type LiteralSite } from './literals';
import { isMissing, type LookUpResult, type Member } from './look-up-result';
import { withoutWrappers } from './members';
import { moduleTargetOf } from './modules';
import { isUnknownKeyword } from './orm/keywords';
import { inheritanceOf, type Inheritance } from './outside-bases';
import { outsideImportsIn, outsideUsesIn, type OutsideImport, type OutsideUse } from './outside-references';
import { describeReceiver, type ReceiverFacts } from './receivers';
import { mismatchOf, type SignatureMismatch } from './signature-mismatches';
import { declarationsOf, namesakesOf, symbolsOf } from './targets';
import type { Value } from './values';
import { workspaceNames, type WorkspaceNames } from './workspace-names';
import { callsIn, constantsIn, type CallFact } from './written-facts';

/** One state of the workspace. */
export interface WorkspaceView extends Inheritance {
  /** The file's code, for its language. Undefined unless the file is parsed in this state. */
  parsedFile(path: string): { language: string } | undefined;
  symbolsIn(path: string): readonly SymbolFact[];
  outcomesIn(path: string): SiteOutcome[];
  literalsIn(path: string): LiteralSite[];
  callsIn(path: string): CallFact[];
  outsideImportsIn(path: string): OutsideImport[];
  outsideUsesIn(path: string): OutsideUse[];
  /** The folded values of the file's variables and fields, by the keys of their symbols. */
  constantsIn(path: string): Map<string, Constant>;
  /** The names that are declared and used in all files of this file's language. */
  names(file: { language: string }): WorkspaceNames;
  hasSyntaxErrors(path: string): boolean;
  project: Project;
}

/** The workspace with overlay files in place of some of its own. */
export interface OverlayView extends WorkspaceView {
  /** The overlay files, and all files whose sites may resolve differently. Sorted. */
  affected: string[];
  /** The affected files, and all whose literals may have to fit another type. Sorted. */
  withImporters: () => string[];
}

/** How one site resolves. */
export interface SiteOutcome {
  kind: SiteKind;
  name: string;
  offset: number;
  line: number;
  /** The symbol that the site lies in. */
  source: SymbolFact | undefined;
  /**
   * `declared` means in the workspace, even as a local variable. `missing` means that the name surely does not exist.
   */
  state: 'declared' | 'outside' | 'unknown' | 'missing';
  /** The symbols that the name itself stands for, through imports but not through the values of variables. */
  targets: GraphSymbol[];
  /** The symbols from which a framework generates this member. `givesName` says that its name is made from theirs. */
  origins?: { symbol: GraphSymbol; givesName: boolean }[] | undefined;
  /** For an attribute: the components that its tag names. */
  components?: GraphSymbol[] | undefined;
  /** Which of the targets is meant cannot be told. */
  isUncertain: boolean;
  /** The member is declared in the workspace, but the receiver may also be something from outside. */
  mayBeOutside?: boolean;
  /**
   * How the name is reached. `scope`: as a plain name. `import`: as a name that an import has bound. `member`: as a
   * member of something in the workspace. `foreign`: as a member of something outside or unknown.
   */
  way: 'scope' | 'import' | 'member' | 'foreign';
  /** The name is looked up among types only. */
  isType: boolean;
  /** No scope, import or base has the name, so at best it is built in. */
  isUnbound: boolean;
  /** A build tool imports the name, or an application registers it. */
  isAutoImported?: boolean | undefined;
  /** For a member that is not declared in the workspace, what is known of its receiver. */
  receiver?: ReceiverFacts | undefined;
  /** Why a call's arguments, or an override's parameters, do not fit. */
  mismatch?: SignatureMismatch | undefined;
}

/** The ops that choose among what their first operand finds. */
const CHOICES: readonly Op[] = ['overload', 'extended', 'applied', 'constructor', 'dispatch'];

export function viewOf(sources: IndexedWorkspace): WorkspaceView {
  const context = new Evaluator(sources);
  const types = new TypeEvaluator(sources);
  const names = new Map<Semantics, WorkspaceNames>();
  return {
    project: context.project,
    hasSyntaxErrors: (path) => sources.hasSyntaxErrors(path),
    ...inheritanceOf(context),
    parsedFile: (path) => sources.code(path),
    symbolsIn: (path) => sources.code(path)?.symbols ?? [],
    outcomesIn(path) {
      const file = sources.code(path);
      const sites = file?.sites().filter(({ kind }) => kind !== 'literal') ?? [];
      return sites.map((site) => context.memo.complete(() => outcomeOf(context, file!, site)));
    },
    literalsIn(path) {
      const file = sources.code(path);
      return file ? literalsIn(types, file) : [];
    },
    callsIn: (path) => callsIn(context, sources.code(path)),
    outsideImportsIn: (path) => outsideImportsIn(context, sources.code(path)),
    outsideUsesIn: (path) => outsideUsesIn(context, sources.code(path)),
    constantsIn: (path) => constantsIn(context, sources.code(path)),
    names(file) {
      const semantics = languageOf(file)!.semantics!;
      return names.get(semantics) ?? names.set(semantics, workspaceNames(sources, semantics)).get(semantics)!;
    },
  };
}

function outcomeOf(context: Context, file: CodeFile, site: PackedSite): SiteOutcome {
  const { kind, name, offset, line } = site;
  const node = file.node(site.target);
  const place = { kind, name, offset, line, source: file.symbols[site.source] };
  if (kind === 'import' || kind === 'mention') {
    const state = kind === 'import' ? stateOfModule(context, node.operand) : 'unknown';
    return { ...place, state, targets: [], isUncertain: false, way: 'scope', isType: false, isUnbound: false };
  }
  if (kind === 'keyword') return { ...place, ...outcomeOfKeyword(context, node) };
  let lookUp = node;
  while (CHOICES.includes(lookUp.op)) lookUp = lookUp.operand;
  // As in the evaluator, operand 1 applies if the first operand finds a declaration, and operand 2 if not.
  if (lookUp.op === 'either' && kind === 'use')
    lookUp = lookUp.of[context.find(lookUp.operand).members.length > 0 ? 1 : 2]!;
  if (kind === 'use' && isUnknownCrate(context, lookUp))
    return { ...place, state: 'missing', targets: [], isUncertain: false, way: 'scope', isType: true, isUnbound: true };
  const chosen = declarationsOf(context, context.find(constructedBy(node) ? lookUp : node), file);
  // Where no overload fits, the name is declared all the same.
  const declared = chosen.members.length > 0 ? chosen : declarationsOf(context, context.find(lookUp), file);
  const { members, prototypes = [], otherValues } = declared;
  const origins = originSymbolsOf(context.find(lookUp));
  const isOwn = members.some((each) => !each.node.file.isPrelude) || (!origins && otherValues.some(isInWorkspace));
  const way = wayOf(context, lookUp);
  const isOutside = members.length > 0 || !declared.isUnknown;
  return {
    ...place,
    state: isOwn
      ? 'declared'
      : members.length + otherValues.length === 0
        ? 'missing'
        : isOutside
          ? 'outside'
          : 'unknown',
    targets: [...new Set([...symbolsOf([...members, ...prototypes]), ...namesakesOf(context, members)])].map(symbolOf),
    origins: origins ?? namingSymbolsOf(context, members),
    components: kind === 'attribute' ? componentsOf(context, lookUp) : undefined,
    isUncertain: declared.isUncertain || declared !== chosen,
    mayBeOutside: isOwn && kind !== 'key' && lookUp.op === 'member' && hasOutsideReceiver(context, lookUp),
    way,
    isType: (lastResortOf(lookUp).flags & SPACES) === Flag.Type,
    isAutoImported: context.find(lookUp).isAutoImported,
    isUnbound: !isOwn && isUnbound(context, lookUp),
    receiver:
      !isOwn && way === 'member' && !isAlias(context, lookUp)
        ? describeReceiver(context, receiversOf(context, lookUp), name)
        : undefined,
    mismatch: isOwn ? mismatchOf(context, site, node, lookUp) : undefined,
  };
}

/** An attribute's look-up is a member of the first parameter of its tag's component. */
function componentsOf(context: Context, lookUp: Node): GraphSymbol[] {
  const props = lookUp.op === 'member' ? lookUp.operand : undefined;
  const found = props?.op === 'given' ? declarationsOf(context, context.find(props.operand)).members : [];
  return symbolsOf(found)
    .map(symbolOf)
    .filter(({ kind }) => kind === 'function' || kind === 'class');
}

/** A keyword that names no field counts as outside. Its way is `scope` if it is given to a class. */
function outcomeOfKeyword(
  context: Context,
  keyword: Node,
): Omit<SiteOutcome, 'kind' | 'name' | 'offset' | 'line' | 'source'> {
  const found = context.find(keyword);
  const targets = [...new Set(symbolsOf(found.members))].map(symbolOf);
  return {
    state: targets.length > 0 ? 'declared' : isUnknownKeyword(found) ? 'unknown' : 'outside',
    targets,
    origins: originSymbolsOf(found),
    isUncertain: false,
    way: context.evaluate(keyword.operand).kind === 'class' ? 'scope' : 'member',
    isType: false,
    isUnbound: false,
  };
}

function originSymbolsOf({ origins }: LookUpResult): SiteOutcome['origins'] {
  return origins?.flatMap(({ node, givesName }) => (node.symbol ? { symbol: symbolOf(node), givesName } : []));
}

/** The symbols that the members are named after without having their names, as RTK Query's hooks are after endpoints. */
function namingSymbolsOf(context: Context, members: readonly Member[]): SiteOutcome['origins'] {
  const others = namesakesOf(context, members).filter(({ name }) => !members.some(({ node }) => node.name === name));
  return others.length > 0 ? others.map((node) => ({ symbol: symbolOf(node), givesName: true })) : undefined;
}

function stateOfModule(context: Context, module: Node): SiteOutcome['state'] {
  const target = moduleTargetOf(context, module);
  return !target ? 'missing' : target.kind === 'outside' ? 'outside' : 'declared';
}

/** Whether the member exists but stands for something declared elsewhere, as the `total` of `{ total }` does. */
function isAlias(context: Context, lookUp: Node): boolean {
  return context.find(lookUp).members.some(({ node }) => !node.file.isPrelude);
}

/**
 * Whether the first segment of a Rust path resolves to nothing. It is tried as a crate last, which gives a value, not a
 * declaration.
 */
function isUnknownCrate(context: Context, lookUp: Node): boolean {
  const last = lastResortOf(lookUp);
  if (last === lookUp || last.op !== 'known' || context.find(lookUp).members[0]?.node !== last) return false;
  return context.evaluate(last).kind === 'unknown';
}

/** The look-up that is tried when all others have failed. */
function lastResortOf(lookUp: Node): Node {
  return lookUp.op === 'first' ? lastResortOf(lookUp.of.at(-1)!) : lookUp;
}

function isUnbound(context: Context, lookUp: Node): boolean {
  if (lookUp.op === 'builtin') return true;
  return lookUp.op === 'first' && lookUp.of.every((each) => isUnbound(context, each) || isMissing(context.find(each)));
}

function wayOf(context: Context, lookUp: Node): SiteOutcome['way'] {
  if (lookUp.op !== 'member') {
    return context.find(lookUp).members.some(({ node }) => node.op === 'binding' && node.has(Flag.Alias))
      ? 'import'
      : 'scope';
  }
  return receiversOf(context, lookUp).some(isInWorkspace) ? 'member' : 'foreign';
}

/**
 * Whether the receiver may be either from the workspace or from outside. A receiver that is surely from outside does
 * not count: it has the member from an extension in the workspace.
 */
function hasOutsideReceiver(context: Context, lookUp: Node): boolean {
  const receivers = receiversOf(context, lookUp);
  const isOutside = (each: Value): boolean => !['unknown', 'function'].includes(each.kind) && !isInWorkspace(each);
  return receivers.some(isInWorkspace) && receivers.some(isOutside);
}

function receiversOf(context: Context, lookUp: Node): readonly Value[] {
  return withoutWrappers(context, withoutVariable(context, context.evaluate(lookUp.operand)));
}

function isInWorkspace(value: Value): boolean {
  if (value.kind === 'class') return isInWorkspace(value.instance);
  if (value.kind === 'merged') return value.parts.some(isInWorkspace);
  return value.kind === 'namespace' || ('shape' in value && !value.shape.file.isPrelude);
}

function symbolOf({ file, symbol }: Node): GraphSymbol {
  return { ...symbol!, id: `${file.path}::${symbol!.key}`, file: file.path, language: file.language };
}
