// Collects a template's terms while a parser reads it, and keeps track of its local names.
import type { Inclusion, NameAt, Template, Term, TextParts } from '../template';

/** Every template's terms begin with these two. */
export const UNKNOWN_TERM = 0;
export const PLAIN_TERM = 1;

/** An inclusion copies the local names, so their number is limited to keep the work linear. */
const MAX_PASSED_LOCALS = 50;
/** A text of more pieces, or a choice among more names, counts as unknown. */
const MAX_PIECES = 20;

export class TemplateBuilder {
  readonly template: Template = {
    syntax: 'none',
    terms: [{ op: 'unknown' }, { op: 'plain' }],
    outputs: [],
    inclusions: [],
    links: [],
    libraries: [],
    comments: [],
  };
  /** How many conditions the parser is inside. They open no scope. */
  branchDepth = 0;
  /** For each `autoescape` tag that the parser is inside, whether it switches escaping off. */
  readonly escapingOff: boolean[] = [];
  /** The terms that each local name is bound to, the innermost last. */
  private readonly locals = new Map<string, number[]>();
  /** The open scopes, each with the tag or element that opened it and the names that it binds. */
  private readonly scopes: { opener: string; names: string[] }[] = [];
  private readonly openCounts = new Map<string, number>();

  add(term: Term): number {
    return this.template.terms.push(term) - 1;
  }

  term(index: number): Term {
    return this.template.terms[index]!;
  }

  /** The term that a name stands for here: that of a local name, or else a variable of the context. */
  name({ name, offset }: NameAt): number {
    return this.locals.get(name)?.at(-1) ?? this.add({ op: 'variable', name, offset });
  }

  isLocal(name: string): boolean {
    return this.locals.has(name);
  }

  union(alternatives: number[]): number {
    return alternatives.length === 1 ? alternatives[0]! : this.add({ op: 'union', alternatives });
  }

  /** The result is a text only if an operand is, since `+` also adds numbers and lists. */
  concatenation(operands: readonly number[]): number {
    const terms = operands.map((each) => this.term(each));
    if (!terms.some(({ op }) => op === 'text')) return this.madeFrom(operands);
    const parts = terms.flatMap((term) => (term.op === 'text' ? term.parts : [null]));
    return this.add({
      op: 'text',
      parts: parts.length > MAX_PIECES ? [null] : parts,
      inputs: operands.slice(0, MAX_PIECES),
    });
  }

  /** An unknown value that holds the text of other terms. */
  madeFrom(inputs: readonly number[]): number {
    return this.add({ op: 'unknown', inputs: inputs.slice(0, MAX_PIECES) });
  }

  print(term: number, offset: number, isRaw = this.escapingOff.at(-1) ?? false): void {
    this.template.outputs.push({ term, offset, isRaw });
  }

  /** The strings that a term may be, as far as they are written out. */
  textsOf(index: number): TextParts[] {
    const term = this.term(index);
    const choices = term.op === 'union' ? term.alternatives.slice(0, MAX_PIECES) : [index];
    return choices.map((each) => this.term(each)).flatMap((each) => (each.op === 'text' ? [each.parts] : []));
  }

  open(opener: string): void {
    this.scopes.push({ opener, names: [] });
    this.openCounts.set(opener, (this.openCounts.get(opener) ?? 0) + 1);
  }

  /** Closes the innermost scope of this opener, with all that were left open inside it. */
  close(opener: string): void {
    if (!this.openCounts.get(opener)) return;
    for (let scope = this.scopes.pop(); scope; scope = scope.opener === opener ? undefined : this.scopes.pop()) {
      this.openCounts.set(scope.opener, this.openCounts.get(scope.opener)! - 1);
      for (const name of scope.names) this.unbind(name);
    }
  }

  bind(name: string, term: number): void {
    if (!this.locals.get(name)?.push(term)) this.locals.set(name, [term]);
    this.scopes.at(-1)?.names.push(name);
  }

  /** Records that the templates which `name` may stand for are taken in. `given` are names that only they see. */
  include(name: number, offset: number, given: Inclusion['locals'] = [], isIsolated = false): void {
    const isCrowded = this.locals.size > MAX_PASSED_LOCALS;
    const visible = isIsolated || isCrowded ? [] : [...this.locals];
    const locals = new Map([...visible.map(([local, terms]) => [local, terms.at(-1)!] as const), ...given]);
    const inherits = isIsolated ? 'nothing' : isCrowded ? 'unknown' : 'context';
    this.template.inclusions.push({ names: this.textsOf(name), offset, locals: [...locals], inherits });
  }

  private unbind(name: string): void {
    const terms = this.locals.get(name)!;
    terms.pop();
    if (terms.length === 0) this.locals.delete(name);
  }
}
