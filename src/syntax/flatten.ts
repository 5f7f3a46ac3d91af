// Copies a tree out of tree-sitter's memory into flat arrays. Its cursor would cost six calls into WebAssembly for each
// node, so this reads the structures themselves. It is the one file that relies on their layout, which is that of
// `subtree.h`, `tree.h` and `parser.h` in the pinned version, on 32 bits. A test compares it with the public cursor.
import type { SyntaxTree, Vocabulary } from './tree';

/** Views of the WebAssembly memory. Emscripten replaces them when the memory grows. */
export interface Heap {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAPU32: Uint32Array;
}

/**
 * A subtree takes eight bytes: a pointer to a node or, if the lowest bit is set, a small leaf that is stored inline. A
 * node's children lie just before the node in memory.
 */
const SUBTREE_BYTES = 8;
const LEAF = { isLeaf: 1, visible: 2, extra: 8, missing: 32, symbolAt: 1, paddingAt: 6, sizeAt: 7 };
const NODE = {
  visible: 1,
  extra: 4,
  missing: 512,
  paddingAt: 4,
  sizeAt: 16,
  childrenAt: 36,
  symbolAt: 40,
  flagsAt: 44,
  productionAt: 66,
};
const TREE = { languageAt: 8 };
const LANGUAGE = { aliasWidthAt: 36, fieldSlicesAt: 64, fieldEntriesAt: 68, publicSymbolsAt: 76, aliasesAt: 84 };
const ERROR_SYMBOL = 0xffff;

/**
 * Copies the tree at the address `tree`, which has `size` visible nodes. A hidden node is left out, and its children
 * take its place. The walk keeps its own stack, so that deep nesting cannot overflow the call stack.
 */
export function flatten(heap: Heap, tree: number, size: number, text: string, vocabulary: Vocabulary): SyntaxTree {
  const { HEAPU8: bytes, HEAPU16: halves, HEAPU32: words } = heap;
  const flat = emptyTree(text, vocabulary, size);
  const { types, fields, starts, ends, after, parents, depths } = flat;
  const grammar = new Productions(heap, words[(tree + TREE.languageAt) >>> 2]!);
  const open: number[] = [];
  let count = 0;
  let position = 0;
  // These describe the node whose children are being read, and are saved in `open` when the walk descends:
  // - `next` and `end`: the addresses of the next child and of the end of the children;
  // - `index`: how many children came before, not counting extras such as comments;
  // - `production`: the grammar rule that gives the children their aliases and fields;
  // - `inherited`: the field that a hidden node passes on to its children;
  // - `parent`: the number of the nearest visible ancestor.
  let [next, end, index, production, inherited, parent] = [tree, tree + SUBTREE_BYTES, 0, 0, 0, -1];

  while (next < end || open.length > 0) {
    if (next === end) {
      if (parent >= 0) after[parent] = count;
      parent = open.pop()!;
      inherited = open.pop()!;
      production = open.pop()!;
      index = open.pop()!;
      end = open.pop()!;
      next = open.pop()!;
      continue;
    }
    const isLeaf = (bytes[next]! & LEAF.isLeaf) !== 0;
    const node = isLeaf ? 0 : words[next >>> 2]! | 0;
    const flags = isLeaf ? bytes[next]! : halves[(node + NODE.flagsAt) >>> 1]!;
    const symbol = isLeaf ? bytes[next + LEAF.symbolAt]! : halves[(node + NODE.symbolAt) >>> 1]!;
    const start = position + (isLeaf ? bytes[next + LEAF.paddingAt]! : words[(node + NODE.paddingAt) >>> 2]! | 0);
    const finish = start + (isLeaf ? bytes[next + LEAF.sizeAt]! : words[(node + NODE.sizeAt) >>> 2]! | 0);
    const children = isLeaf ? 0 : words[(node + NODE.childrenAt) >>> 2]! | 0;
    const isExtra = (flags & (isLeaf ? LEAF.extra : NODE.extra)) !== 0;
    const alias = isExtra ? 0 : grammar.aliasOf(production, index);
    const field = isExtra ? 0 : grammar.fieldOf(production, index) || inherited;
    const isVisible = alias !== 0 || (flags & (isLeaf ? LEAF.visible : NODE.visible)) !== 0 || count === 0;
    next += SUBTREE_BYTES;
    if (!isExtra) index++;

    if (isVisible) {
      const isError = (alias || symbol) === ERROR_SYMBOL;
      types[count] = isError ? vocabulary.typeNames.length - 1 : grammar.publicSymbol(alias || symbol);
      fields[count] = field;
      // Positions are in bytes of UTF-16, two to a code unit.
      starts[count] = start >> 1;
      ends[count] = finish >> 1;
      parents[count] = parent;
      depths[count] = parent < 0 ? 0 : depths[parent]! + 1;
      after[count] = count + 1;
      count++;
      if (isError || flags & (isLeaf ? LEAF.missing : NODE.missing))
        flat.errors.push({ start: start >> 1, end: finish >> 1 });
    }
    if (children === 0) {
      position = finish;
      continue;
    }
    open.push(next, end, index, production, inherited, parent);
    next = node - children * SUBTREE_BYTES;
    end = node;
    index = 0;
    production = halves[(node + NODE.productionAt) >>> 1]!;
    inherited = isVisible ? 0 : field;
    if (isVisible) parent = count - 1;
  }
  return flat;
}

/** Reads the aliases and fields that a grammar's productions give to their children. Production 0 gives none. */
class Productions {
  private readonly bytes: Uint8Array;
  private readonly halves: Uint16Array;
  private readonly aliasWidth: number;
  // Each of these is the index in `halves` at which a table starts.
  private readonly aliases: number;
  private readonly fieldSlices: number;
  private readonly fieldEntries: number;
  private readonly publicSymbols: number;

  constructor({ HEAPU8, HEAPU16, HEAPU32 }: Heap, language: number) {
    const table = (at: number): number => HEAPU32[(language + at) >>> 2]! >>> 1;
    this.bytes = HEAPU8;
    this.halves = HEAPU16;
    this.aliasWidth = HEAPU16[(language + LANGUAGE.aliasWidthAt) >>> 1]!;
    this.aliases = table(LANGUAGE.aliasesAt);
    this.fieldSlices = table(LANGUAGE.fieldSlicesAt);
    this.fieldEntries = table(LANGUAGE.fieldEntriesAt);
    this.publicSymbols = table(LANGUAGE.publicSymbolsAt);
  }

  aliasOf(production: number, child: number): number {
    return production === 0 ? 0 : this.halves[this.aliases + production * this.aliasWidth + child]!;
  }

  /**
   * Each production has a slice of the field entries, stored as a start and a length. An entry is a 16-bit field id,
   * one byte for the child's index, and one byte that says whether the field is inherited.
   */
  fieldOf(production: number, child: number): number {
    if (production === 0 || this.fieldSlices === 0) return 0;
    const { halves, bytes } = this;
    const first = this.fieldEntries + 2 * halves[this.fieldSlices + 2 * production]!;
    const end = first + 2 * halves[this.fieldSlices + 2 * production + 1]!;
    for (let entry = first; entry < end; entry += 2) {
      if (bytes[2 * entry + 2] === child && bytes[2 * entry + 3] === 0) return halves[entry]!;
    }
    return 0;
  }

  /** Several symbols of a grammar may have the same name. This returns the one that represents them all. */
  publicSymbol(symbol: number): number {
    return this.halves[this.publicSymbols + symbol]!;
  }
}

/** The arrays share one buffer, as each buffer costs a call to the allocator. */
export function emptyTree(text: string, vocabulary: Vocabulary, size: number): SyntaxTree {
  const buffer = new ArrayBuffer(6 * size * Int32Array.BYTES_PER_ELEMENT);
  const column = (at: number): Int32Array => new Int32Array(buffer, at * size * Int32Array.BYTES_PER_ELEMENT, size);
  const halves = new Uint16Array(buffer, 0, 2 * size);
  return {
    text,
    vocabulary,
    size,
    types: halves.subarray(0, size),
    fields: halves.subarray(size),
    starts: column(1),
    ends: column(2),
    after: column(3),
    parents: column(4),
    depths: column(5),
    errors: [],
  };
}
