// Derives a file's profile from its syntax tree. This runs in a worker for every file, so each step is one plain loop.
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import type { Role, RoleTree } from '../../languages/roles';
import { CodeReader } from '../../syntax/packing';
import { measuredRoutines } from '../complexity';
import { ignoresIn } from './ignores';
import { mentionsIn, ownMembersIn } from './mentions';
import { chunkPlace, packProfile, SymbolFlag, type RoutineProfile } from './profile';
import { symbolFinder, type RoutineNode } from './routines';
import { COLLECTIONS, TokenStream, type TokenRange } from './tokens';

/** A shorter callback can be neither a clone nor complex, and is not kept. */
const LEAST_CALLBACK_TOKENS = 20;
/** The top-level nodes that a script executes, as opposed to its declarations. */
const SCRIPT_CODE = new Set<Role>(['statement', 'branch', 'loop', 'try', 'switch']);
const OPERATIONS = new Set<Role>(['call', 'construct', 'operator', 'branch', 'loop', 'conditional', 'try']);

export function profileOf(source: ParsedSource): Uint8Array {
  const tree = roleTreeOf(source);
  if (!tree) return new Uint8Array();
  const { symbols } = source.facts;
  const { starts, ends } = tree.tree;
  const { lines } = source;
  const { routines: nodes, measures } = measuredRoutines(tree, symbols);
  const bodies = nodes.map(({ node }) => tree.part(node, 'body'));
  const { stream, extents } = tokenise(tree, new Set(bodies), !source.language.conventions?.isSelfContained);
  const ownMembers: number[] = [];
  const routines = nodes.flatMap(({ node, symbol, isNamed }, index): RoutineProfile | [] => {
    const extent = extents.get(bodies[index]!);
    const tokens = extent ? extent.tokens[1] - extent.tokens[0] : 0;
    if (!extent || (!isNamed && tokens < LEAST_CALLBACK_TOKENS)) return [];
    const own = isNamed ? symbols[symbol] : undefined;
    const firstMember = ownMembers.length;
    if (own?.kind === 'method') for (const name of ownMembersIn(tree, node)) ownMembers.push(name);
    return {
      symbol,
      isNamed: Number(isNamed),
      lineStart: own?.lineStart ?? lines.at(starts[node]!),
      lineEnd: own?.lineEnd ?? lines.at(ends[node]! - 1),
      firstChunk: extent.chunks[0],
      endChunk: extent.chunks[1],
      tokens,
      operations: operationsIn(tree, node),
      firstMember,
      endMember: ownMembers.length,
      ...measures[index]!,
      ...stream.fingerprints(extent),
    };
  });
  const { hashes, texts, offsets, sizes } = stream.chunks;
  return packProfile({
    routines,
    chunkHashes: hashes,
    chunkTexts: texts,
    chunkPlaces: offsets.map((offset, chunk) =>
      chunkPlace(lines.at(offset), sizes[chunk]!, stream.statements.has(chunk)),
    ),
    symbolFlags: symbolFlagsOf(source, tree, nodes),
    mentions: mentionsIn(tree, symbols),
    ownMembers,
    ...ignoresIn(tree, symbols, nodes, lines),
  });
}

/** Tokenises only function bodies and a script's statements, so that imports and declarations are never clones. */
function tokenise(
  tree: RoleTree,
  bodies: Set<number>,
  readsScript: boolean,
): { stream: TokenStream; extents: Map<number, TokenRange> } {
  const stream = new TokenStream(tree);
  const extents = new Map<number, TokenRange>();
  for (let node = 1; node < tree.tree.size; node++) {
    const isBody = bodies.has(node);
    if (!isBody && !(readsScript && isScriptCode(tree, node))) continue;
    if (isBody) stream.separate();
    stream.read(node, bodies, extents);
    if (isBody) stream.separate();
    // `read` has consumed the whole subtree, so the loop goes on after it.
    node = tree.after(node) - 1;
  }
  return { stream, extents };
}

function isScriptCode(tree: RoleTree, node: number): boolean {
  if (tree.parent(node) !== 0 || !SCRIPT_CODE.has(tree.role(node))) return false;
  // Python declares its tables by assignment, so the assignment of a collection counts as a declaration.
  return tree.role(node + 1) !== 'assignment' || !COLLECTIONS.has(tree.role(tree.valueOf(node + 1)));
}

function operationsIn(tree: RoleTree, routine: number): number {
  let operations = 0;
  for (let node = routine + 1, end = tree.after(routine); node < end; node++)
    if (OPERATIONS.has(tree.role(node))) operations++;
  return operations;
}

/** Returns the `SymbolFlag` bits of each of the file's symbols. */
function symbolFlagsOf({ facts, language }: ParsedSource, tree: RoleTree, routines: RoutineNode[]): number[] {
  const flags = facts.symbols.map(() => 0);
  for (const { node, symbol, isNamed } of routines) {
    // A lambda whose symbol starts where it does has no declaration around it, so it is being passed or stored.
    const isBound = tree.role(node) === 'function' || facts.symbols[symbol]?.start !== tree.tree.starts[node];
    if (isNamed && !isBound) flags[symbol]! |= SymbolFlag.PassedAsValue;
  }
  const { plainBases } = language.conventions?.usage ?? {};
  const symbolAt = symbolFinder(facts.symbols);
  for (const { kind, name, source, offset } of new CodeReader(facts.code).sites()) {
    if (kind === 'extends' || kind === 'implements') {
      if (source >= 0 && plainBases?.test(name) === false) flags[source]! += SymbolFlag.OneBase;
    } else if (kind === 'call' || kind === 'construct') {
      const holder = source >= 0 ? source : symbolAt(offset);
      if (facts.symbols[holder]?.kind === 'variable') flags[holder]! |= SymbolFlag.RunsCode;
    }
  }
  return flags;
}
