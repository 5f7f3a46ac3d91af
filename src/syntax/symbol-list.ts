// Collects a file's symbols and gives each its unique key.
import type { Lines } from './lines';
import type { Span, SymbolFact, SymbolKind } from './symbols';
import { SyntaxNode } from './tree';

export interface SymbolDraft {
  kind: SymbolKind;
  name: string;
  nameStart: number;
  /** The whole declaration, with its decorators and modifiers. */
  span: Span;
  /** What to show as its signature. */
  head: Span;
  exported: boolean;
  doc?: Span | undefined;
  decorators?: string[] | undefined;
  /** Replaces the enclosing symbol's name, for a member that is declared apart from its type. */
  owner?: string | undefined;
  /** Tells overloads apart. It shows in the key only where the name is repeated. */
  parameterTypes?: string[] | undefined;
}

const MAX_SIGNATURE = 200;
/** Generated code can nest without end, and ids would grow with the square of the depth. */
const MAX_QUALIFIER = 500;

export class SymbolList {
  readonly facts: SymbolFact[] = [];
  private readonly parameterTypes = new Map<SymbolFact, string[]>();

  constructor(
    private readonly text: string,
    private readonly lines: Lines,
  ) {}

  /** Gives the new symbol's index. */
  add(draft: SymbolDraft, parent: number): number {
    const { kind, name, nameStart, exported, doc, decorators } = draft;
    const span = codeOf(draft.span);
    const owner = (draft.owner ?? this.facts[parent]?.qualifiedName)?.slice(-MAX_QUALIFIER);
    const fact: SymbolFact = {
      key: '',
      name,
      qualifiedName: owner ? `${owner}.${name}` : name,
      kind,
      parent,
      nameStart,
      start: span.start,
      end: span.end,
      lineStart: this.lines.at(span.start),
      lineEnd: this.lastLine(span),
      signature: this.signatureOf(draft.head),
      exported,
    };
    if (doc) fact.doc = { start: doc.start, end: doc.end };
    if (decorators?.length) fact.decorators = decorators;
    if (draft.parameterTypes) this.parameterTypes.set(fact, draft.parameterTypes);
    return this.facts.push(fact) - 1;
  }

  /** Makes a symbol reach to the end of a later declaration, as an overloaded function's implementation. */
  extend(index: number, draft: SymbolDraft): void {
    const fact = this.facts[index]!;
    fact.end = draft.span.end;
    fact.lineEnd = this.lastLine(draft.span);
    fact.signature = this.signatureOf(draft.head);
    if (draft.doc) fact.doc ??= { start: draft.doc.start, end: draft.doc.end };
    if (draft.decorators?.length) fact.decorators = draft.decorators;
    else delete fact.decorators;
  }

  /** The comments that stand directly above a declaration, on lines of their own. */
  commentsAbove(declaration: SyntaxNode): Span | undefined {
    let doc: Span | undefined;
    for (let node = declaration.previous; node?.typeClass === 'comment'; node = node.previous) {
      const gap = this.lines.at(doc?.start ?? declaration.start) - this.lastLine(node);
      const before = this.text.slice(this.lines.startOf(this.lines.at(node.start)), node.start);
      if (gap > 1 || before.trim() !== '') break;
      doc = { start: node.start, end: doc?.end ?? node.end };
    }
    return doc;
  }

  finish(): SymbolFact[] {
    const plainKey = (fact: SymbolFact): string => `${fact.kind}::${fact.qualifiedName}`;
    const namesakes = new Map<string, number>();
    for (const fact of this.facts) increment(namesakes, plainKey(fact));
    const seen = new Map<string, number>();
    for (const fact of this.facts) {
      const types = namesakes.get(plainKey(fact)) === 1 ? undefined : this.parameterTypes.get(fact);
      const key = types ? `${plainKey(fact)}[${types.join(',')}]` : plainKey(fact);
      const count = increment(seen, key);
      fact.key = count > 1 ? `${key}#${count}` : key;
    }
    return this.facts;
  }

  private lastLine(span: Span): number {
    return this.lines.at(Math.max(span.start, span.end - 1));
  }

  private signatureOf({ start, end }: Span): string {
    const head = this.text.slice(start, Math.min(end, start + 4 * MAX_SIGNATURE));
    const line = head.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/,? \)/g, ')').trim();
    return line.length > MAX_SIGNATURE ? `${line.slice(0, MAX_SIGNATURE - 1).replace(/\p{Cs}$/u, '')}…` : line;
  }
}

function codeOf(span: Span): Span {
  return span instanceof SyntaxNode ? { start: span.start, end: span.codeEnd } : span;
}

function increment(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
