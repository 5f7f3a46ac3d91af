// Reads one `{% tag %}` of Jinja or Django: what it binds, takes in and links to. The two engines' tags do not clash,
// so one table serves both.
//
// See `parser.py` of Jinja 3.1, and `template/defaulttags.py` and `template/loader_tags.py` of Django 5.2.
import { PLAIN_TERM, UNKNOWN_TERM, type TemplateBuilder } from './builder';
import type { Argument } from './expression-reader';
import { JinjaExpressionReader } from './jinja-expressions';
import type { Inclusion } from '../template';
import type { Token, Tokens } from './tokens';

/** A tag's arguments. `assigned` has both `name=value` and `value as name`. */
interface TagArguments {
  assigned: Inclusion['locals'];
  /** The words that are options of the tag, such as `only`. */
  options: Set<string>;
}

const OPTIONS = ['with', 'without', 'context', 'only', 'ignore', 'missing', 'reversed', 'recursive', 'trimmed'];

export function readJinjaTag(builder: TemplateBuilder, tokens: Tokens): void {
  new TagReader(builder, tokens).read();
}

class TagReader {
  private readonly reader: JinjaExpressionReader;

  constructor(
    private readonly builder: TemplateBuilder,
    private readonly tokens: Tokens,
  ) {
    this.reader = new JinjaExpressionReader(builder, tokens);
  }

  read(): void {
    const { builder, reader, tokens } = this;
    const tag = tokens.next();
    if (tag.kind !== 'name') return;
    if (tag.text === 'if' || tag.text === 'endif') builder.branchDepth += tag.text === 'if' ? 1 : -1;
    if (tag.text === 'autoescape') builder.escapingOff.push(/^(off|false)$/i.test(tokens.peek().text));
    if (tag.text === 'endautoescape') builder.escapingOff.pop();
    if (tag.text.startsWith('end')) return builder.close(tag.text.slice('end'.length));
    if (!this.readBuiltIn(tag.text)) this.readCall(reader.helper('tag', tag));
    reader.argumentsUntil();
  }

  /** Says whether the tag is one of those that are read in a way of their own. */
  private readBuiltIn(tag: string): boolean {
    const { reader, tokens } = this;
    if (tag === 'for') this.readFor();
    else if (/^(with|trans|blocktrans|blocktranslate)$/.test(tag) && tokens.peek().kind !== 'string')
      this.readWith(tag);
    else if (tag === 'set') this.readSet();
    else if (tag === 'macro' || tag === 'call') this.readMacro(tag);
    else if (tag === 'include' || tag === 'extends') this.readInclude();
    else if (tag === 'import' || tag === 'from') this.readImport();
    else if (tag === 'load') this.readLoad();
    else if (tag === 'regroup') this.readRegroup();
    else if (tag === 'url') reader.link(this.readCall(PLAIN_TERM)[0]);
    else if (tag === 'filter') this.readFilters();
    else if (tag === 'block') tokens.next();
    else return /^(if|elif|else|empty)$/.test(tag);
    return true;
  }

  private readFor(): void {
    const { builder, tokens } = this;
    tokens.accept('(');
    const names = tokens.acceptNames();
    tokens.accept(')');
    tokens.accept('in');
    // Only an operand is read, since Jinja's `if` after it filters the items, and sees the loop's names.
    const element = builder.add({ op: 'element', collection: this.reader.operand() });
    builder.open('for');
    for (const name of ['loop', 'forloop']) builder.bind(name, PLAIN_TERM);
    for (const [position, name] of names.entries())
      builder.bind(name, names.length === 1 ? element : builder.add({ op: 'index', collection: element, position }));
    tokens.accept('if', ...OPTIONS);
  }

  private readWith(tag: string): void {
    const { assigned } = this.readArguments();
    this.builder.open(tag);
    for (const [name, value] of assigned) this.builder.bind(name, value);
  }

  private readSet(): void {
    const { tokens } = this;
    if (tokens.is('.', 1)) return;
    const names = tokens.acceptNames();
    const value = tokens.accept('=') ? this.reader.expression() : PLAIN_TERM;
    if (tokens.accept('|')) this.readFilters();
    for (const name of names) this.assign(name, names.length === 1 ? value : UNKNOWN_TERM);
  }

  /** The parameters of a macro, or of the block that is given to one, may hold anything. */
  private readMacro(tag: string): void {
    const { builder, reader, tokens } = this;
    if (tag === 'macro') builder.bind(tokens.next().text, PLAIN_TERM);
    const parameters: string[] = [];
    while (tokens.accept(parameters.length === 0 ? '(' : ',') && tokens.peek().kind === 'name') {
      parameters.push(tokens.next().text);
      if (tokens.accept('=')) reader.expression();
    }
    reader.argumentsUntil();
    builder.open(tag);
    for (const name of parameters) builder.bind(name, UNKNOWN_TERM);
  }

  private readInclude(): void {
    const { builder, reader, tokens } = this;
    const { offset } = tokens.peek(tokens.is('[') ? 1 : 0);
    // Jinja takes the first of a list of templates that exists.
    const choices = tokens.accept('[') ? reader.argumentsUntil(']').map(({ value }) => value) : [reader.expression()];
    const { assigned, options } = this.readArguments();
    builder.include(builder.union(choices), offset, assigned, options.has('only') || options.has('without'));
  }

  /** Reads `import "a.html" as a` and `from "a.html" import b, c as d`, which pass the context on only if asked to. */
  private readImport(): void {
    const { builder, tokens } = this;
    const { offset } = tokens.peek();
    const name = this.reader.expression();
    const words: string[] = [];
    while (!tokens.isDone) words.push(tokens.next().text);
    builder.include(name, offset, [], !words.includes('with'));
    for (const [at, word] of words.entries())
      if (/^(import|as|,)$/.test(words[at - 1] ?? '') && words[at + 1] !== 'as') builder.bind(word, PLAIN_TERM);
  }

  /** Reads `load a b` and `load c d from a`, in which `c` and `d` are filters or tags. */
  private readLoad(): void {
    const { builder, reader, tokens } = this;
    let words: Token[] = [];
    while (!tokens.isDone) {
      if (tokens.accept('from')) {
        for (const word of words) for (const kind of ['filter', 'tag'] as const) reader.helper(kind, word);
        words = [];
      } else if (tokens.accept('.')) words.pop();
      else words.push(tokens.next());
    }
    for (const { text: name, offset } of words) builder.template.libraries.push({ name, offset });
  }

  /** In `regroup books by shelf as groups`, `shelf` is a member of each book. */
  private readRegroup(): void {
    const { builder, tokens } = this;
    let object = builder.add({ op: 'element', collection: this.reader.operand() });
    while (tokens.accept('by', '.')) {
      const { text: name, offset } = tokens.next();
      object = builder.add({ op: 'member', object, receiver: '', name, offset, access: 'read' });
    }
    if (tokens.accept('|')) this.readFilters();
    this.readCall(UNKNOWN_TERM);
  }

  /** Reads filters that have no value before them, since they apply to the tag's body. */
  private readFilters(): void {
    do this.reader.filter(PLAIN_TERM);
    while (this.tokens.accept('|'));
  }

  /** Reads the arguments of a tag that may store its result, as in `{% cart_of user as cart %}`. */
  private readCall(result: number): Argument[] {
    const { reader, tokens } = this;
    const given: Argument[] = [];
    while (!tokens.isDone && !tokens.is('as'))
      given.push({ keyword: tokens.acceptKeyword(), token: tokens.peek(), value: reader.expression() });
    if (tokens.accept('as')) this.assign(tokens.next().text, result);
    return given;
  }

  private readArguments(): TagArguments {
    const { reader, tokens } = this;
    const found: TagArguments = { assigned: [], options: new Set() };
    while (!tokens.isDone) {
      const token = tokens.peek();
      if (!tokens.is('=', 1) && !tokens.is('.', 1) && tokens.accept(',', 'and', ...OPTIONS)) {
        found.options.add(token.text);
        continue;
      }
      const keyword = tokens.acceptKeyword();
      const value = reader.expression();
      const name = tokens.accept('as') ? tokens.next().text : keyword;
      if (name !== undefined) found.assigned.push([name, value]);
    }
    return found;
  }

  /** An assignment in a branch may not run, so the name may also keep its earlier value. */
  private assign(name: string, value: number): void {
    const { builder } = this;
    builder.bind(name, builder.branchDepth > 0 ? builder.union([builder.name({ name, offset: -1 }), value]) : value);
  }
}
