// Stores a syntax tree in typed arrays, with one column for each property. `SyntaxNode` is a cheap view of one node.
import type { Span } from './symbols';

/** The names of a grammar's node types and fields. A `SyntaxTree` stores only their numbers. */
export interface Vocabulary {
  typeNames: readonly string[];
  typeClasses: readonly TypeClass[];
  fieldIds: ReadonlyMap<string, number>;
}

/** A `token` is punctuation or a keyword. */
export type TypeClass = 'named' | 'token' | 'comment';

/**
 * Each array is indexed by a node's id. Ids are in pre-order, so a node's descendants lie between `id` and `after[id]`.
 */
export interface SyntaxTree {
  text: string;
  vocabulary: Vocabulary;
  size: number;
  types: Uint16Array;
  fields: Uint16Array;
  starts: Int32Array;
  ends: Int32Array;
  after: Int32Array;
  parents: Int32Array;
  depths: Int32Array;
  /** The places where the grammar could not parse the text, or had to assume a missing token. */
  errors: Span[];
}

export function rootOf(tree: SyntaxTree): SyntaxNode {
  return new SyntaxNode(tree, 0);
}

export class SyntaxNode implements Span {
  readonly type: string;

  constructor(
    readonly tree: SyntaxTree,
    readonly id: number,
  ) {
    this.type = tree.vocabulary.typeNames[tree.types[id]!]!;
  }

  get start(): number {
    return this.tree.starts[this.id]!;
  }

  get end(): number {
    return this.tree.ends[this.id]!;
  }

  /**
   * The node's end, without trailing text that belongs to the next statement: comments that the grammar attached to
   * this node, and a semicolon that begins a later line, as in `;[a, b] = pair`.
   */
  get codeEnd(): number {
    const { after, parents, starts, ends, text, types, vocabulary } = this.tree;
    const isComment = (id: number): boolean => vocabulary.typeClasses[types[id]!] === 'comment';
    let end = this.end;
    for (let id = after[this.id]! - 1; id > this.id; id--) {
      if (isComment(parents[id]!) || starts[id] === ends[id]) continue;
      let before = starts[id]!;
      if (ends[id]! < end || (!isComment(id) && (text[before] !== ';' || ends[id] !== before + 1))) break;
      while (before > this.start && /\s/.test(text[before - 1]!)) before--;
      const beginsStatement =
        /[\r\n]/.test(text.slice(before, starts[id])) && /^;[^\s/]/.test(text.slice(end - 1, end + 1));
      if (!isComment(id) && !beginsStatement) break;
      end = before;
    }
    return end;
  }

  get depth(): number {
    return this.tree.depths[this.id]!;
  }

  get text(): string {
    return this.tree.text.slice(this.start, this.end);
  }

  get typeClass(): TypeClass {
    return this.tree.vocabulary.typeClasses[this.tree.types[this.id]!]!;
  }

  get parent(): SyntaxNode | undefined {
    return this.id === 0 ? undefined : new SyntaxNode(this.tree, this.tree.parents[this.id]!);
  }

  /** The named children, without comments. */
  get children(): SyntaxNode[] {
    const { after, types, vocabulary } = this.tree;
    const children: SyntaxNode[] = [];
    for (let id = this.id + 1, end = after[this.id]!; id < end; id = after[id]!) {
      if (vocabulary.typeClasses[types[id]!] === 'named') children.push(new SyntaxNode(this.tree, id));
    }
    return children;
  }

  /** All children, including tokens and comments. */
  get allChildren(): SyntaxNode[] {
    const { after } = this.tree;
    const children: SyntaxNode[] = [];
    for (let id = this.id + 1, end = after[this.id]!; id < end; id = after[id]!) {
      children.push(new SyntaxNode(this.tree, id));
    }
    return children;
  }

  /** All nodes below this one, in the order of the text. */
  descendants(): SyntaxNode[] {
    const length = this.tree.after[this.id]! - this.id - 1;
    return Array.from({ length }, (_, at) => new SyntaxNode(this.tree, this.id + 1 + at));
  }

  /** The previous sibling, which may be a token or a comment. */
  get previous(): SyntaxNode | undefined {
    const { parents } = this.tree;
    const parent = parents[this.id]!;
    let id = this.id - 1;
    while (id > parent && parents[id] !== parent) id = parents[id]!;
    return id > parent ? new SyntaxNode(this.tree, id) : undefined;
  }

  /** The next sibling, which may be a token or a comment. */
  get next(): SyntaxNode | undefined {
    const { after, parents, size } = this.tree;
    const id = after[this.id]!;
    return id < size && parents[id] === parents[this.id] ? new SyntaxNode(this.tree, id) : undefined;
  }

  /** The first child in a field of the grammar. */
  field(name: string): SyntaxNode | undefined {
    const { after, fields, vocabulary } = this.tree;
    const wanted = vocabulary.fieldIds.get(name);
    for (let id = this.id + 1, end = after[this.id]!; id < end; id = after[id]!) {
      if (fields[id] === wanted) return new SyntaxNode(this.tree, id);
    }
    return undefined;
  }

  /** The named children in a field of the grammar. */
  fields(name: string): SyntaxNode[] {
    const wanted = this.tree.vocabulary.fieldIds.get(name);
    return this.children.filter((child) => this.tree.fields[child.id] === wanted);
  }

  /** The first child of a type, which may be a token such as `async`. */
  child(type: string): SyntaxNode | undefined {
    const { after, types, vocabulary } = this.tree;
    for (let id = this.id + 1, end = after[this.id]!; id < end; id = after[id]!) {
      if (vocabulary.typeNames[types[id]!] === type) return new SyntaxNode(this.tree, id);
    }
    return undefined;
  }

  has(type: string): boolean {
    return this.child(type) !== undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }
}
