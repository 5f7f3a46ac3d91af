// Turns a file's code into normalised tokens, and cuts them into the chunks by which clones are found.
//
// Layout, comments and optional punctuation are dropped. In a chunk's hash, all literals are alike, and so are all
// local names and types. A chunk is a statement, or a part of a long one. Long statements are cut by content-defined
// chunking: a cut falls where the hash of two neighbouring tokens has a certain remainder. An edit therefore changes
// only the chunks near it, and an edited copy still has most chunks in common with its original.
import { hashText, mix, SEED } from '../../base/hash';
import { isName, type Role, type RoleTree } from '../../languages/roles';

/**
 * A chunk that has `leastTokens` ends at each further token with a chance of 1 in `cutOneIn`, and at the latest at
 * `mostTokens`.
 */
const CHUNK = { leastTokens: 5, cutOneIn: 4, mostTokens: 60 };
/** A collection of literals with more nodes than this is a table, and counts as a single token. */
const LARGEST_PLAIN_LITERAL = 40;
const [NAME, LITERAL, BLOCK, TABLE] = [1, 2, 3, 4];

const CAPITAL = /[A-Z]/;
const LITERALS = new Set<Role>(['string', 'regex', 'number', 'boolean']);
export const COLLECTIONS = new Set<Role>(['list', 'tuple', 'set', 'map', 'construct']);
const ACCESSORS = new Set(['.', '?.', '->', '::'].map((text) => hashText(text)));
/** These tokens are ignored, since whether they are written is a matter of style. */
const OPTIONAL = new Set([';', ','].map((text) => hashText(text)));

/** A range of the stream, in tokens and in chunks. The ends are exclusive. */
export interface TokenRange {
  tokens: [number, number];
  chunks: [number, number];
}

export class TokenStream {
  /**
   * For each chunk: a hash that ignores literals, types and local names, one that ignores only local names, its offset in
   * the text, and its number of tokens.
   */
  readonly chunks = { hashes: [] as number[], texts: [] as number[], offsets: [] as number[], sizes: [] as number[] };
  /** The indexes of the chunks that start a statement. */
  readonly statements = new Set<number>();

  private readonly kinds: number[] = [];
  private readonly texts: number[] = [];
  /** For each token that is a name, the position of the previous token with that name. Otherwise -1. */
  private readonly previousUses: number[] = [];
  private readonly lastSeen = new Map<number, number>();
  private startsNewChunk = true;

  constructor(private readonly tree: RoleTree) {}

  /** Appends the code of `root`, and records in `extents` the range of each `marked` node that lies in it. */
  read(root: number, marked: ReadonlySet<number>, extents: Map<number, TokenRange>): void {
    const { tree } = this;
    // The marked nodes around the current one. Their ranges get their ends when the walk leaves them.
    const open: { end: number; extent: TokenRange }[] = [];
    this.startsNewChunk = true;
    for (let node = root, end = tree.after(root); node < end || open.length > 0;) {
      if (open.length > 0 && open.at(-1)!.end <= node) {
        const { tokens, chunks } = open.pop()!.extent;
        [tokens[1], chunks[1], this.startsNewChunk] = [this.kinds.length, this.chunks.hashes.length, true];
        continue;
      }
      if (marked.has(node)) {
        const extent: TokenRange = { tokens: [this.kinds.length, 0], chunks: [this.chunks.hashes.length, 0] };
        open.push({ end: tree.after(node), extent });
        extents.set(node, extent);
        this.startsNewChunk = true;
      }
      node = this.visit(node);
    }
  }

  /** Adds a separator, which no repeated block can cross. */
  separate(): void {
    if (this.chunks.sizes.at(-1) !== 0) this.startChunk(0);
  }

  /**
   * Hashes a range twice. `exact` is equal for identical tokens. `shape` is also equal if literals differ and names are
   * replaced consistently, because it hashes each name as the distance to its previous occurrence.
   */
  fingerprints({ tokens: [first, end] }: TokenRange): { exact: number; shape: number } {
    let [exact, shape] = [SEED, SEED];
    for (let i = first; i < end; i++) {
      exact = mix(exact, this.texts[i]!);
      shape = mix(mix(shape, this.kinds[i]!), this.previousUses[i]! >= first ? i - this.previousUses[i]! : 0);
    }
    return { exact, shape };
  }

  /** Adds the node's token, if it has one, and returns the next node to visit. */
  private visit(node: number): number {
    const { tree } = this;
    const role = tree.role(node);
    const after = tree.after(node);
    if (role === 'comment' || role === 'import' || role === 'decorator' || isDocstring(tree, node, role)) return after;
    const parentRole = tree.role(tree.parent(node));
    if (parentRole === 'string' && role !== 'interpolation') return after;
    if (startsStatement(role, parentRole)) {
      this.startsNewChunk = true;
      if (role !== 'token') this.statements.add(this.chunks.hashes.length);
    }
    if (role === 'block') this.add(node, BLOCK, BLOCK, BLOCK);
    else if (role === 'type') return this.addWhole(node, NAME);
    else if (COLLECTIONS.has(role) && isTable(tree, node)) return this.addWhole(node, TABLE);
    else if (LITERALS.has(role)) this.addWhole(node, LITERAL);
    else if (after === node + 1) this.addLeaf(node, role);
    return node + 1;
  }

  private addWhole(node: number, kind: number): number {
    this.add(node, kind, kind, this.hashOf(node));
    return this.tree.after(node);
  }

  /** The names of callees and members say what code does, so they stay in a chunk's hash, unlike other names. */
  private addLeaf(node: number, role: Role): void {
    const text = this.hashOf(node);
    if (!isName(role)) return void (OPTIONAL.has(text) || this.add(node, text, text, text));
    const { text: source, starts, ends } = this.tree.tree;
    const isKept = role === 'property' || source[ends[node]!] === '(' || ACCESSORS.has(this.texts.at(-1) ?? 0);
    const position = this.kinds.length;
    // A name with a capital is that of a class, a component or a constant, and so is not local.
    const isLocal = !isKept && !CAPITAL.test(source[starts[node]!] ?? '');
    this.add(node, NAME, isKept ? text : NAME, text, isLocal);
    this.previousUses[position] = this.lastSeen.get(text) ?? -1;
    this.lastSeen.set(text, position);
  }

  /** Adds a token. `kind` goes into the shape hash, `normalised` into the chunk's, and `text` into the exact hash. */
  private add(node: number, kind: number, normalised: number, text: number, isLocalName = false): void {
    if (this.startsNewChunk) this.startChunk(this.tree.tree.starts[node]!);
    const { hashes, texts, sizes } = this.chunks;
    const last = hashes.length - 1;
    hashes[last] = mix(hashes[last]!, normalised);
    texts[last] = mix(texts[last]!, isLocalName ? NAME : text);
    const size = ++sizes[last]!;
    const isBoundary = (mix(this.kinds.at(-1) ?? 0, normalised) >>> 0) % CHUNK.cutOneIn === 0;
    this.startsNewChunk = size >= CHUNK.mostTokens || (size >= CHUNK.leastTokens && isBoundary);
    this.kinds.push(kind);
    this.texts.push(text);
    this.previousUses.push(-1);
  }

  private startChunk(offset: number): void {
    this.chunks.hashes.push(SEED);
    this.chunks.texts.push(SEED);
    this.chunks.offsets.push(offset);
    this.chunks.sizes.push(0);
  }

  private hashOf(node: number): number {
    const { text, starts, ends } = this.tree.tree;
    return hashText(text, starts[node], ends[node]);
  }
}

export function isDocstring(tree: RoleTree, node: number, role: Role): boolean {
  return role === 'string' && tree.role(tree.parent(node)) === 'statement';
}

function startsStatement(role: Role, parentRole: Role): boolean {
  return parentRole === 'block' || role === 'statement' || role === 'case' || role === 'branch' || role === 'return';
}

/** Whether a collection is large, consists mostly of literals, and has no function in it. */
function isTable(tree: RoleTree, collection: number): boolean {
  const end = tree.after(collection);
  if (end - collection <= LARGEST_PLAIN_LITERAL) return false;
  let balance = 0;
  for (let node = collection + 1; node < end; node++) {
    const role = tree.role(node);
    if (role === 'lambda' || role === 'function') return false;
    if (LITERALS.has(role)) balance++;
    else if (role === 'identifier') balance--;
  }
  return balance >= 0;
}
