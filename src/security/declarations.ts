// Reads what the declaration of a parameter, a field or a class lets through: its type, its validators and those of
// the types that it names. That covers pydantic's models, forms and serialisers, and classes with validating
// decorators. The rules of each framework say which words mean what.
import { securityFor } from '../frameworks/registry';
import type { Graph } from '../graph/graph';
import type { GraphSymbol, Reference } from '../graph/model';
import type { DeclarationRule } from '../languages/security-rules';
import type { Span } from '../syntax/symbols';
import { ANY_TEXT, HARMLESS, UNCONSTRAINED, both, customCheck, withFields, type Constraint } from './constraints';
import { kindsSafeIfMatching } from './regular-expressions';

/** How many names are followed from one declaration to the next. */
const MAX_DEPTH = 4;
/** Only so many characters of a declaration are read. */
const MAX_LENGTH = 2000;
/** Matches a Python type that admits any string besides the classes that it names. */
const OR_ANY_TEXT = /^\w+\s*:(?=[^=\n]*(\||Union\[))[^=\n]*\bstr\b/;
const FIELD_KINDS = new Set(['field', 'variable']);
/** Django, its REST framework and WTForms find the validator of a field by its name. */
const VALIDATOR_NAME = /^(?:clean|validate)_(\w+)$/;
const VALIDATOR_DECORATOR = /@(?:field_validator|validator|validates)\(([^)]*)\)/;

export class Declarations {
  private readonly classes = new Map<string, Constraint>();
  private readonly references = new Map<string, Reference[]>();
  private readonly texts = new Map<string, string>();

  constructor(private readonly graph: Graph) {}

  /** The constraint of what is declared in a stretch of a file. */
  at(file: string, span: Span, depth = 0): Constraint {
    const rules = securityFor(this.graph.file(file) ?? file)?.rules.declarations ?? [];
    if (depth > MAX_DEPTH || rules.length === 0) return UNCONSTRAINED;
    const named = this.symbolsNamedIn(file, span);
    const constants = named.filter((each) => FIELD_KINDS.has(each.kind) && !isAlias(each));
    const text = withConstants(this.textOf(file, span), constants, (each) => this.textOf(each.file, each));
    return [
      ...rules.map((rule) => constraintBy(rule, text)),
      ...named
        .filter((each) => !constants.includes(each) && (each.kind === 'function' || !OR_ANY_TEXT.test(text)))
        .map((each) => this.of(each, depth + 1)),
    ].reduce(both, UNCONSTRAINED);
  }

  /** The constraint of a class, of a field, or of an alias of a type. */
  of(symbol: GraphSymbol, depth = 0): Constraint {
    if (symbol.kind === 'class' || symbol.kind === 'enum') return this.ofClass(symbol, depth);
    if (symbol.kind === 'function') return customCheck(this.textOf(symbol.file, symbol));
    if (!FIELD_KINDS.has(symbol.kind) && !isAlias(symbol)) return UNCONSTRAINED;
    const owner = this.graph.symbolsIn(symbol.file)[symbol.parent];
    const validators = owner ? this.validatorsOf(symbol.name, this.membersOf(owner)) : [];
    return [this.at(symbol.file, symbol, depth), ...validators].reduce(both);
  }

  /** The text of each alias of a type that a declaration names. */
  aliasesIn(file: string, span: Span): string[] {
    return this.symbolsNamedIn(file, span).flatMap((each) => (isAlias(each) ? this.textOf(each.file, each) : []));
  }

  /** The functions that a declaration names, by itself or through an alias. */
  functionsNamedIn(file: string, span: Span): GraphSymbol[] {
    const named = this.symbolsNamedIn(file, span);
    const inAliases = named.filter(isAlias).flatMap((alias) => this.symbolsNamedIn(alias.file, alias));
    return [...named, ...inAliases].filter(({ kind }) => kind === 'function');
  }

  /** A name before a dot is left out, since only one of its members is meant. */
  /** The constraint of the line of a declaration that starts with a name. */
  ofLine(symbol: GraphSymbol, name: string): Constraint {
    const lines = [...this.textOf(symbol.file, symbol).matchAll(/^[ \t]*(\w+).*/gm)];
    const line = lines.find((each) => each[1] === name);
    const start = symbol.start + (line?.index ?? 0);
    return line ? this.at(symbol.file, { start, end: start + line[0].length }) : UNCONSTRAINED;
  }

  private symbolsNamedIn(file: string, { start, end }: Span): GraphSymbol[] {
    if (!this.references.has(file)) this.references.set(file, this.graph.writtenReferencesIn(file));
    const isWhole = (offset: number): boolean => !/^\w+\./.test(this.textOf(file, { start: offset, end }));
    const inside = this.references
      .get(file)!
      .filter(({ offset }) => start <= offset && offset < end && isWhole(offset));
    const symbols = [...new Set(inside.map(({ target }) => target))].flatMap((id) => this.graph.symbol(id) ?? []);
    return symbols.filter((each) => each.file !== file || each.nameStart < start || each.nameStart >= end);
  }

  membersOf({ file, id }: GraphSymbol): GraphSymbol[] {
    const symbols = this.graph.symbolsIn(file);
    return symbols.filter(({ parent }) => symbols[parent]?.id === id);
  }

  /** The depth is part of the key, so that no result depends on which class of a cycle was asked for first. */
  private ofClass(symbol: GraphSymbol, depth: number): Constraint {
    const key = `${depth} ${symbol.id}`;
    if (depth > MAX_DEPTH) return UNCONSTRAINED;
    if (!this.classes.has(key)) this.classes.set(key, this.readClass(symbol, depth));
    return this.classes.get(key)!;
  }

  /** The head of a class names its bases, or says that it is an enumeration. A field replaces an inherited one. */
  private readClass(symbol: GraphSymbol, depth: number): Constraint {
    const members = this.membersOf(symbol);
    const headEnd = Math.min(
      symbol.end,
      symbol.doc && symbol.doc.start > symbol.start ? symbol.doc.start : Infinity,
      members[0]?.start ?? Infinity,
    );
    const inherited = this.at(symbol.file, { start: symbol.start, end: headEnd }, depth);
    const fields = members.filter(({ kind }) => FIELD_KINDS.has(kind));
    const own = fields.map((field) => [field.name, this.of(field, depth)] as const);
    return inherited.clears === HARMLESS.clears ? HARMLESS : withFields([...(inherited.fields ?? []), ...own]);
  }

  private validatorsOf(field: string, members: GraphSymbol[]): Constraint[] {
    return members.flatMap((member) => {
      const text = member.kind === 'method' ? this.textOf(member.file, member) : '';
      const named: string[] = VALIDATOR_DECORATOR.exec(text)?.[1]!.match(/\w+/g) ?? [];
      return named.includes(field) || VALIDATOR_NAME.exec(member.name)?.[1] === field ? customCheck(text) : [];
    });
  }

  private textOf(file: string, { start, end }: Span): string {
    if (!this.texts.has(file)) this.texts.set(file, this.graph.textOf(file) ?? '');
    return this.texts.get(file)!.slice(start, Math.min(end, start + MAX_LENGTH));
  }
}

/** A variable whose name is written like a class's stands for a type. */
function isAlias({ kind, name }: GraphSymbol): boolean {
  return kind === 'type' || (kind === 'variable' && /^_?[A-Z].*[a-z]/.test(name));
}

function constraintBy({ declared, admits }: DeclarationRule, text: string): Constraint {
  const match = declared.exec(text);
  if (!match) return UNCONSTRAINED;
  if (admits === 'harmless' || admits === 'text') return admits === 'text' ? ANY_TEXT : HARMLESS;
  const pattern = match.slice(1).find(Boolean) ?? '';
  return { clears: kindsSafeIfMatching(pattern, admits === 'pattern' ? 'none' : 'whole') };
}

/** Writes the string or the regular expression that a constant is declared with in the place of its name. */
function withConstants(text: string, constants: GraphSymbol[], textOf: (symbol: GraphSymbol) => string): string {
  const literals = new Map(
    constants.map((each) => [each.name, /=\s*(?:re\.compile\(\s*)?(r?["'/][^\n]*["'/]\w*)/.exec(textOf(each))?.[1]]),
  );
  return text.replace(/\w+(?:\.\w+)*/g, (name) => literals.get(name.slice(name.lastIndexOf('.') + 1)) ?? name);
}
