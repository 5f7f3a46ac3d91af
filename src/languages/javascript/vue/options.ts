// Reads a component that is written with Vue's Options API, and builds the instance that is `this` in its functions.
//
// See "Options: State", "Options: Composition" and "Options: Misc" in Vue's API reference.
import { UNKNOWN, functionOf, make, member, parameter, type Expression } from '../../../syntax/expressions';
import type { Scope } from '../../../syntax/scopes';
import type { SyntaxNode } from '../../../syntax/tree';
import type { FileComponent } from '../markup/component';
import { objectOf } from '../objects';
import { keyText, unwrapped, type JsWalk } from '../state';
import { declareProps, keyOf, optionOf, recordPath } from './props';
import type { TemplateNames } from './template-names';

export class OptionsReader {
  private readonly members: Scope;

  constructor(
    private readonly walk: JsWalk,
    private readonly object: SyntaxNode,
    private readonly component: FileComponent,
  ) {
    this.members = walk.facts.newScope('members', component.instance);
  }

  read(names: TemplateNames): Expression {
    const { walk, object, component } = this;
    const props = optionOf(object, 'props');
    if (props) declareProps(walk, props, component);
    const firstSymbol = walk.facts.symbols.facts.length;
    const parts = object.children.filter((part) => keyOf(part) !== 'props');
    const options = walk.withState({ thisOfObjects: component.instance }, () =>
      objectOf(walk, parts, this.expectedOptions()),
    );
    const symbols = walk.facts.symbols.facts.slice(firstSymbol);
    const symbolAt = new Map(symbols.map(({ nameStart }, index) => [nameStart, firstSymbol + index]));
    this.declareData(options);
    this.declareComputed(options, symbolAt);
    this.declareInjected();
    this.openOptions(options);
    this.recordCallbacks(symbolAt);
    this.listRegistered(options, names);
    const model = optionOf(object, 'model');
    recordPath(walk, model && optionOf(model, 'prop'), component.props);
    return options;
  }

  /** `setup` is given the props. */
  private expectedOptions(): Expression {
    const { facts } = this.walk;
    const shape = make('shape');
    const setup = functionOf(UNKNOWN, [parameter('', this.component.props)]);
    facts.declare('setup', setup, {}, facts.newScope('members', shape));
    return optionOf(this.object, 'setup') ? shape : UNKNOWN;
  }

  /** Each key of the object that `data` returns is a field. */
  private declareData(options: Expression): void {
    const data = optionOf(this.object, 'data');
    const body = data && unwrapped(data).field('body');
    const returned = body?.type === 'statement_block' ? body.child('return_statement')?.children[0] : body;
    const state = make('call', member(options, 'data'));
    for (const part of returned && unwrapped(returned).type === 'object' ? unwrapped(returned).children : []) {
      const key = part.type === 'pair' ? part.field('key') : undefined;
      if (key) this.component.declareField(key, part, member(state, keyText(key)), this.members);
    }
    if (data) this.open(state);
  }

  /** A computed property is declared as a function, or as `get` and `set`, and is read as the result. */
  private declareComputed(options: Expression, symbolAt: ReadonlyMap<number, number>): void {
    for (const { key, part } of this.entriesOf('computed')) {
      const [declared, symbol] = [member(member(options, 'computed'), keyText(key)), symbolAt.get(key.start)];
      if (symbol !== undefined) this.walk.facts.declare(keyText(key), make('call', declared), { symbol }, this.members);
      else this.component.declareField(key, part, make('call', member(declared, 'get')), this.members);
      if (symbol === undefined) this.runAll(part.field('value')?.children ?? [], symbolAt);
    }
  }

  private declareInjected(): void {
    const inject = optionOf(this.object, 'inject');
    for (const part of inject ? unwrapped(inject).children : []) {
      const name = part.type === 'string' ? keyText(part) : keyOf(part);
      if (name !== undefined) this.walk.facts.declare(name, UNKNOWN, {}, this.members);
    }
  }

  /** Adds the members that other options give to the instance. Those of `setup` take precedence. */
  private openOptions(options: Expression): void {
    const has = (name: string): boolean => optionOf(this.object, name) !== undefined;
    if (has('setup')) this.open(make('await', make('call', member(options, 'setup'))));
    for (const name of ['methods', 'computed'].filter(has)) this.open(member(options, name));
    if (has('extends')) this.openInherited(member(options, 'extends'));
    if (has('mixins')) this.openInherited(make('element', member(options, 'mixins')));
    if (this.object.has('spread_element') || has('asyncData')) this.open(UNKNOWN);
  }

  /** A mixin is another component, or an object of options. What `data` returns has no symbols there. */
  private openInherited(mixin: Expression): void {
    this.open(make('construct', mixin));
    for (const name of ['methods', 'computed']) this.open(member(mixin, name));
    this.open(make('call', member(mixin, 'data')));
  }

  /** Vue calls the options that are functions, such as `mounted`, and a watcher when what it is named after changes. */
  private recordCallbacks(symbolAt: ReadonlyMap<number, number>): void {
    const { facts } = this.walk;
    this.runAll(this.object.children, symbolAt);
    for (const { key, part } of this.entriesOf('watch')) {
      const value = part.field('value');
      const handlers = value?.type === 'array' ? value.children : value ? [value] : [];
      this.runAll([part, ...handlers.flatMap((each) => (each.type === 'object' ? each.children : []))], symbolAt);
      const [first = ''] = keyText(key).split('.');
      const watched = { text: first, start: key.start + Number(key.type === 'string') };
      facts.site('use', watched, member(this.component.instance, first), this.component.symbol);
      for (const each of handlers) recordPath(this.walk, optionOf(each, 'handler') ?? each, this.component.instance);
    }
  }

  private runAll(parts: readonly SyntaxNode[], symbolAt: ReadonlyMap<number, number>): void {
    for (const part of parts) {
      const symbol = symbolAt.get((part.field('key') ?? part.field('name'))?.start ?? -1);
      if (symbol !== undefined) this.component.runs(symbol);
    }
  }

  private listRegistered(options: Expression, { registries, filters }: TemplateNames): void {
    for (const option of ['components', 'directives']) {
      const parts = optionOf(this.object, option)?.children ?? [];
      registries.set(option, {
        value: member(options, option),
        names: new Set(parts.flatMap((each) => keyOf(each) ?? [])),
      });
    }
    if (optionOf(this.object, 'filters')) filters.push(member(options, 'filters'));
  }

  /** The properties and methods of an option that is an object literal. */
  private entriesOf(option: string): { key: SyntaxNode; part: SyntaxNode }[] {
    const object = optionOf(this.object, option);
    return (object?.type === 'object' ? object.children : []).flatMap((part) => {
      const key = part.field('key') ?? part.field('name');
      return key ? { key, part } : [];
    });
  }

  private open(value: Expression): void {
    this.component.instance.of.push(make('open', value));
  }
}
