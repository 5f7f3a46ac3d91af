// Declares the inputs and outputs of a directive under the names by which templates bind them, and records the strings
// that name an input, so that a rename follows them.
import { Flag, make, member, named, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import { Modifier } from '../../../syntax/modifiers';
import type { SyntaxNode } from '../../../syntax/tree';
import { parseSelectors } from '../../selectors';
import { pathValue } from '../references';
import { keyText, unwrapped, type JsWalk } from '../state';
import { ANGULAR_CORE_MODULE, importsPackage, nameInAngular } from './imported-names';
import { entriesOf, wordOf, type Metadata } from './metadata';
import { CHANGE_SUFFIX, Offer } from './offers';

type Direction = 'input' | 'output';

/** The functions that make a field an input or an output, each with the position of its options. */
const INITIALIZERS = new Map<string, [Direction | 'model', number]>([
  ['input', ['input', 1]],
  ['input.required', ['input', 0]],
  ['model', ['model', 1]],
  ['model.required', ['model', 0]],
  ['output', ['output', 0]],
  ['outputFromObservable', ['output', 1]],
]);

/** Records the name in `componentRef.setInput('title', …)`. */
export function noteSetInput({ facts }: JsWalk, call: SyntaxNode, callee: Expression): void {
  if (callee.op !== 'member' || callee.name !== 'setInput' || !importsPackage(call, ANGULAR_CORE_MODULE)) return;
  const name = wordOf(call.field('arguments')?.children[0]);
  if (name) facts.site('key', name, member(make('classOf', member(callee.of[0]!, 'instance')), Offer.input(name.text)));
}

export class BindingDeclarer {
  private readonly instance: Expression;
  /** The members that are bound under their own names. */
  private readonly inputs = new Set<string>();

  constructor(
    private readonly walk: JsWalk,
    private readonly shape: Expression,
    private readonly declare: (name: string, value: Expression, flags?: number) => void,
  ) {
    this.instance = make('instance', shape);
  }

  declareAll(declaration: SyntaxNode, { options }: Metadata): void {
    let decorators: SyntaxNode[] = [];
    for (const node of declaration.field('body')?.children ?? []) {
      // The TypeScript grammar makes a method's decorators its siblings. Any other member's are its children.
      decorators = node.type === 'decorator' ? [...decorators, node] : [...decorators, ...node.fields('decorator')];
      if (node.type === 'decorator') continue;
      this.declareMember(node, decorators);
      decorators = [];
    }
    for (const direction of ['input', 'output'] as const) {
      for (const [name, alias] of listedNames(options.get(`${direction}s`)))
        this.bind(direction, alias, this.walk.facts.site('key', name, member(this.instance, name.text)));
    }
    for (const each of options.get('hostDirectives')?.children ?? []) this.declareExposed(entriesOf(each));
    this.recordInputsInSelector(wordOf(options.get('selector')));
    for (const symbol of this.walk.facts.symbols.facts.slice(this.shape.number))
      if (symbol.parent === this.shape.number && this.inputs.has(symbol.name)) symbol.modifiers |= Modifier.Input;
  }

  private declareMember(node: SyntaxNode, decorators: readonly SyntaxNode[]): void {
    const key = node.field('name') ?? node.field('property');
    if (!key) return;
    const [name, value] = [keyText(key), node.field('value')];
    if (name === 'ngOnChanges') this.recordChanges(node);
    for (const [call] of decorators.map(({ children }) => children)) {
      const decorator = nameInAngular(call?.field('function'));
      if (decorator !== 'Input' && decorator !== 'Output') continue;
      this.bind(decorator === 'Input' ? 'input' : 'output', aliasIn(call!, 0) ?? name, member(this.instance, name));
    }
    const call = value && unwrapped(value);
    const [kind, position] = INITIALIZERS.get(nameInAngular(call?.field('function')) ?? '') ?? [];
    if (kind) this.bindSignal(kind, name, aliasIn(call!, position!) ?? name);
  }

  private bindSignal(kind: Direction | 'model', name: string, alias: string): void {
    const field = member(this.instance, name);
    if (kind !== 'output') this.bind('input', alias, field, make('call', field));
    if (kind !== 'input') this.bind('output', kind === 'model' ? alias + CHANGE_SUFFIX : alias, field);
    if (kind === 'model') this.declare(Offer.model(alias), field, Flag.Alias);
  }

  private bind(direction: Direction, alias: string, field: Expression, type = field): void {
    this.declare(Offer[direction](alias), field, Flag.Alias);
    if (direction !== 'input') return;
    this.declare(Offer.inputType(alias), type);
    if (field.name === alias) this.inputs.add(alias);
  }

  /** Handles one of `hostDirectives`, whose listed inputs and outputs become the class's own. */
  private declareExposed(entries: ReadonlyMap<string, SyntaxNode>): void {
    const directive = pathValue(this.walk, entries.get('directive'));
    for (const direction of ['input', 'output'] as const) {
      for (const [name, alias] of listedNames(entries.get(`${direction}s`))) {
        const field = this.walk.facts.site('key', name, member(directive, Offer[direction](name.text)));
        this.bind(direction, alias, field, member(directive, Offer.inputType(name.text)));
      }
    }
  }

  /** In `[appTip]`, the attribute that selects the directive may also set its input `appTip`. */
  private recordInputsInSelector(selectors: Word | undefined): void {
    for (const { name } of parseSelectors(selectors?.text ?? '').flatMap(({ attributes }) => attributes)) {
      const word = { text: name.text, start: selectors!.start + name.start };
      this.walk.facts.site('key', word, named('directiveMember', Offer.input(name.text), this.shape));
    }
  }

  /** The keys of what `ngOnChanges` is given are the names of the members, even where those have aliases. */
  private recordChanges(method: SyntaxNode): void {
    const [parameter] = method.field('parameters')?.children ?? [];
    const changes = parameter?.field('pattern') ?? parameter;
    for (const word of changes ? keysTakenFrom(changes, method) : [])
      this.walk.facts.site('key', word, member(this.instance, word.text));
  }
}

/** The alias in `@Input('label')` or `input('', { alias: 'label' })`. */
function aliasIn(call: SyntaxNode, position: number): string | undefined {
  const options = call.field('arguments')?.children[position];
  return (wordOf(options) ?? wordOf(entriesOf(options).get('alias')))?.text;
}

/** Reads a list such as `['open', 'title: label', { name: 'size', alias: 'scale' }]` into names and their aliases. */
function listedNames(list: SyntaxNode | undefined): [Word, string][] {
  return (list?.type === 'array' ? list.children : []).flatMap((item): [Word, string][] => {
    const entries = entriesOf(item);
    const word = wordOf(item) ?? wordOf(entries.get('name'));
    const [name, alias = wordOf(entries.get('alias'))?.text] = word?.text.split(':').map((each) => each.trim()) ?? [];
    return word && name ? [[{ text: name, start: word.start + word.text.indexOf(name) }, alias ?? name]] : [];
  });
}

/** The `title` of `changes.title`, `changes['title']` and `{ title } = changes`, or of a parameter `{ title }`. */
function keysTakenFrom(changes: SyntaxNode, method: SyntaxNode): Word[] {
  const keysOf = (pattern: SyntaxNode | undefined): Word[] =>
    pattern?.type === 'object_pattern' ? pattern.children.map((each) => each.field('key') ?? each) : [];
  const isChanges = (node: SyntaxNode | undefined): boolean =>
    node?.type === 'identifier' && node.text === changes.text;
  const inBody = method.descendants().flatMap((node) => {
    if (isChanges(node.field('object'))) return node.field('property') ?? wordOf(node.field('index')) ?? [];
    return isChanges(node.field('value')) ? keysOf(node.field('name')) : [];
  });
  return [...keysOf(changes), ...inBody];
}
