// Builds one syntax tree for a file whose code lies in pieces, as a component's does: its scripts, and each expression
// in its markup.
//
// Each region is parsed by itself, so an error in one cannot spread to the others. The nodes that lie within it are then
// copied into one tree, at their offsets in the file. So every analysis that reads a tree also reads the markup, and an
// edit needs no map to find its place.
import { emptyTree } from './flatten';
import type { Span } from './symbols';
import { SyntaxNode, type SyntaxTree } from './tree';

/** A stretch of a file that is code. Regions must not overlap. */
export interface Region extends Span {
  /** What the grammar is given in its place, of the same length. Names are still read from the file's own text. */
  text: string;
  /** What makes a whole program of it, as `(` and `)` do of an expression. */
  before: string;
  after: string;
  /** The type of a node that is put around its nodes. Without one they are children of the root. */
  parentType?: string | undefined;
  /** It may be no code at all, so it is left out if it has an error. */
  isTentative?: boolean;
}

/** The regions in one string of a file that is parsed whole, as those of an inline template are. */
export interface EmbeddedRegions<Part = Region> {
  /** The string. Its first and last children, the quotes, are kept, and the others are replaced. */
  host: SyntaxNode;
  /** The type of the nodes for the text between the regions. */
  textType: string;
  regions: readonly Part[];
  errors: readonly Span[];
}

/** A region with the tree of `before + text + after`. */
export interface ParsedRegion {
  region: Region;
  tree: SyntaxTree;
}

/** Gives the outermost named nodes of a region, in the file's tree. */
export type NodesOfRegion = (region: Region | undefined) => SyntaxNode[];

/** `empty` is the tree of an empty text, which gives the root its type. The regions must be in the order of the text. */
export function joinRegions(
  text: string,
  empty: SyntaxTree,
  parts: readonly ParsedRegion[],
): { tree: SyntaxTree; nodesOf: NodesOfRegion } {
  const subtrees = parts.map(subtreesWithin);
  const size = parts.reduce((sum, part, at) => sum + sizeOf(part, subtrees[at]!), 1);
  const writer = new TreeWriter(emptyTree(text, empty.vocabulary, size));
  const root = writer.open(empty.types[0]!, { start: 0, end: text.length }, -1);
  const copies = new Map(parts.map((part, at) => [part.region, writer.copyRegion(part, subtrees[at]!, root)]));
  writer.close(root);
  const { tree } = writer;
  const nodesOf: NodesOfRegion = (region) =>
    ((region && copies.get(region)) ?? [])
      .map((id) => new SyntaxNode(tree, id))
      .filter(({ typeClass }) => typeClass === 'named');
  return { tree, nodesOf };
}

/** Copies a tree, and puts the nodes of regions into its strings. Those of a string must be in the order of the text. */
export function embedRegions(source: SyntaxTree, embedded: readonly EmbeddedRegions<ParsedRegion>[]): SyntaxTree {
  const byHost = new Map(embedded.map((each) => [each.host.id, each]));
  // Each region may need a node for the text before it, and each string one for the text after the last.
  const added = embedded.flatMap(({ regions }) => regions).reduce((sum, { tree }) => sum + tree.size + 2, 0);
  const writer = new TreeWriter(emptyTree(source.text, source.vocabulary, source.size + embedded.length + added));
  const copies = new Int32Array(source.size);
  for (let id = 0; id < source.size;) {
    const span = { start: source.starts[id]!, end: source.ends[id]! };
    copies[id] = writer.open(source.types[id]!, span, id === 0 ? -1 : copies[source.parents[id]!]!);
    writer.tree.fields[copies[id]!] = source.fields[id]!;
    const inner = byHost.get(id);
    if (inner) writer.fillString(copies[id]!, inner);
    id = inner ? source.after[id]! : id + 1;
  }
  const errors = [...source.errors, ...writer.tree.errors, ...embedded.flatMap((each) => each.errors)];
  return { ...writer.closeAll(), errors: errors.sort((a, b) => a.start - b.start) };
}

/** The largest subtrees that lie wholly in the region's own text. */
function subtreesWithin({ region, tree }: ParsedRegion): number[] {
  const [start, end] = [region.before.length, region.before.length + region.text.length];
  const found: number[] = [];
  for (let id = 1; id < tree.size;) {
    const isWithin = tree.starts[id]! >= start && tree.ends[id]! <= end;
    if (isWithin) found.push(id);
    id = isWithin ? tree.after[id]! : id + 1;
  }
  return found;
}

function sizeOf({ region, tree }: ParsedRegion, subtrees: readonly number[]): number {
  return subtrees.reduce((sum, id) => sum + tree.after[id]! - id, region.parentType ? 1 : 0);
}

/** Appends nodes to a tree in pre-order. */
class TreeWriter {
  private count = 0;

  constructor(readonly tree: SyntaxTree) {}

  open(type: number, { start, end }: Span, parent: number): number {
    const [{ tree }, id] = [this, this.count++];
    tree.types[id] = type;
    tree.starts[id] = start;
    tree.ends[id] = end;
    tree.parents[id] = parent;
    tree.depths[id] = parent < 0 ? 0 : tree.depths[parent]! + 1;
    return id;
  }

  close(id: number): void {
    this.tree.after[id] = this.count;
  }

  /** Ends each node after its last descendant, and cuts the tree to the nodes that were written. */
  closeAll(): SyntaxTree {
    const { after, parents } = this.tree;
    for (let id = this.count - 1; id >= 0; id--) {
      after[id] = Math.max(after[id]!, id + 1);
      if (id > 0) after[parents[id]!] = Math.max(after[parents[id]!]!, after[id]!);
    }
    return { ...this.tree, size: this.count };
  }

  fillString(parent: number, { host, textType, regions }: EmbeddedRegions<ParsedRegion>): void {
    const [opening, closing] = [host.allChildren[0]!, host.allChildren.at(-1)!];
    let at = opening.end;
    const addTextUpTo = (end: number): void => {
      if (end > at) this.open(this.typeNamed(textType), { start: at, end }, parent);
    };
    this.copy(host.tree, opening.id, 0, parent);
    for (const part of regions) {
      addTextUpTo(part.region.start);
      this.copyRegion(part, subtreesWithin(part), parent);
      at = part.region.end;
    }
    addTextUpTo(closing.start);
    this.copy(host.tree, closing.id, 0, parent);
  }

  /** Returns the ids of the copies. An error in the text around a region counts as one at the region's edge. */
  copyRegion({ region, tree: source }: ParsedRegion, subtrees: readonly number[], root: number): number[] {
    const shift = region.start - region.before.length;
    const inRegion = (offset: number): number => Math.min(Math.max(offset + shift, region.start), region.end);
    for (const { start, end } of source.errors) this.tree.errors.push({ start: inRegion(start), end: inRegion(end) });
    const parent = region.parentType ? this.open(this.typeNamed(region.parentType), region, root) : root;
    const copies = subtrees.map((id) => this.copy(source, id, shift, parent));
    this.close(parent);
    return copies;
  }

  private copy(source: SyntaxTree, top: number, shift: number, parent: number): number {
    const first = this.count;
    for (let from = top; from < source.after[top]!; from++) {
      const span = { start: source.starts[from]! + shift, end: source.ends[from]! + shift };
      const id = this.open(source.types[from]!, span, from === top ? parent : source.parents[from]! - top + first);
      this.tree.fields[id] = from === top ? 0 : source.fields[from]!;
      this.tree.after[id] = source.after[from]! - top + first;
    }
    return first;
  }

  private typeNamed(name: string): number {
    return this.tree.vocabulary.typeNames.indexOf(name);
  }
}
