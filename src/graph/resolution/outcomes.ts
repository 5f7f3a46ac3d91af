// Says of each site in a file what its name stands for. Unlike an edge, that tells a missing name from an unknown one.
import { Flag, type Op } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import type { PackedSite } from '../../syntax/packing';
import type { SymbolFact } from '../../syntax/symbols';
import type { GraphSymbol } from '../model';
import type { CodeFile, Node } from './code';
import type { Context, Sources } from './context';
import { Evaluator } from './evaluator';
import { withoutVariable } from './generics';
import { inheritanceOf, type Inheritance } from './inheritance';
import { misfitOf, type Misfit } from './misfits';
import { moduleTargetOf } from './modules';
import { constructedBy } from './signatures';
import { declarationsOf, namesakesOf, symbolsOf } from './targets';
import { alternativesOf, type Value } from './values';

/** One state of the workspace. */
export interface View extends Inheritance {
  symbolsIn(path: string): readonly SymbolFact[];
  outcomesIn(path: string): Outcome[];
}

export interface Outcome {
  kind: SiteKind;
  name: string;
  offset: number;
  line: number;
  /** The symbol that it lies in. */
  source: SymbolFact | undefined;
  /** `declared` is in the workspace, though perhaps by a local variable. `missing` is nowhere that was looked. */
  state: 'declared' | 'outside' | 'unknown' | 'missing';
  /** The symbols that the name itself stands for, through imports but not through the values of variables. */
  targets: GraphSymbol[];
  /** Which of the targets is meant cannot be told. */
  isUncertain: boolean;
  /** It is declared in the workspace, but the receiver may also be something from outside. */
  mayBeOutside?: boolean;
  /** It is named by itself, by what an import bound, or as a member of something in the workspace or of anything else. */
  way: 'scope' | 'import' | 'member' | 'foreign';
  /** Why its arguments, or an override's parameters, do not fit. */
  misfit?: Misfit | undefined;
}

/** The ops that choose among what their first operand finds. */
const CHOICES: readonly Op[] = ['overload', 'extended', 'applied', 'constructor', 'dispatch'];

export function viewOf(sources: Sources): View {
  const context = new Evaluator(sources);
  return {
    ...inheritanceOf(context),
    symbolsIn: (path) => sources.code(path)?.symbols ?? [],
    outcomesIn(path) {
      const file = sources.code(path);
      return file ? file.sites().map((site) => context.memo.complete(() => outcomeOf(context, file, site))) : [];
    },
  };
}

function outcomeOf(context: Context, file: CodeFile, site: PackedSite): Outcome {
  const { kind, name, offset, line } = site;
  const node = file.node(site.target);
  const place = { kind, name, offset, line, source: file.symbols[site.source] };
  if (kind === 'import' || kind === 'mention') {
    const state = kind === 'import' ? stateOfModule(context, node.operand) : 'unknown';
    return { ...place, state, targets: [], isUncertain: false, way: 'scope' };
  }
  let lookUp = node;
  while (CHOICES.includes(lookUp.op)) lookUp = lookUp.operand;
  const chosen = declarationsOf(context, context.find(constructedBy(node) ? lookUp : node), file);
  // Where no overload fits, the name is declared all the same.
  const declared = chosen.members.length > 0 ? chosen : declarationsOf(context, context.find(lookUp), file);
  const { members, prototypes = [], rest } = declared;
  const isOwn = members.some((each) => !each.node.file.isPrelude) || rest.some(isInWorkspace);
  const isOutside = members.length > 0 || !declared.isUnknown;
  return {
    ...place,
    state: isOwn ? 'declared' : members.length + rest.length === 0 ? 'missing' : isOutside ? 'outside' : 'unknown',
    targets: [...new Set([...symbolsOf([...members, ...prototypes]), ...namesakesOf(context, members)])].map(symbolOf),
    isUncertain: declared.isUncertain || declared !== chosen,
    mayBeOutside: isOwn && kind !== 'key' && lookUp.op === 'member' && hasOutsideReceiver(context, lookUp),
    way: wayOf(context, lookUp),
    misfit: isOwn ? misfitOf(context, site, node, lookUp) : undefined,
  };
}

function stateOfModule(context: Context, module: Node): Outcome['state'] {
  const target = moduleTargetOf(context, module);
  return !target ? 'missing' : target.kind === 'outside' ? 'outside' : 'declared';
}

function wayOf(context: Context, lookUp: Node): Outcome['way'] {
  if (lookUp.op !== 'member') {
    return context.find(lookUp).members.some(({ node }) => node.op === 'binding' && node.has(Flag.Alias))
      ? 'import'
      : 'scope';
  }
  return receiversOf(context, lookUp).some(isInWorkspace) ? 'member' : 'foreign';
}

/** One outside receiver by itself has the member from an extension, and so from the workspace. */
function hasOutsideReceiver(context: Context, lookUp: Node): boolean {
  const receivers = receiversOf(context, lookUp);
  const isOutside = (each: Value): boolean => !['unknown', 'function'].includes(each.kind) && !isInWorkspace(each);
  return receivers.some(isInWorkspace) && receivers.some(isOutside);
}

function receiversOf(context: Context, lookUp: Node): readonly Value[] {
  return alternativesOf(withoutVariable(context, context.evaluate(lookUp.operand)));
}

function isInWorkspace(value: Value): boolean {
  if (value.kind === 'class') return isInWorkspace(value.instance);
  if (value.kind === 'merged') return value.parts.some(isInWorkspace);
  return value.kind === 'namespace' || ('shape' in value && !value.shape.file.isPrelude);
}

function symbolOf({ file, symbol }: Node): GraphSymbol {
  return { ...symbol!, id: `${file.path}::${symbol!.key}`, file: file.path };
}
