// Reads the props that a Vue component declares by value: `['title']`, or `{ title: { type: String, required: true } }`.
//
// See "Props" in Vue's guide, and "Typing Component Props" for `PropType`.
import { UNKNOWN, make, member, type Expression } from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import { functionValue } from '../functions';
import type { FileComponent, PropDeclaration } from '../markup/component';
import { keyText, unwrapped, type JsWalk } from '../state';
import { typeOf } from '../types';

/** Returns the value of the props. */
export function declareProps(walk: JsWalk, written: SyntaxNode, component: FileComponent): Expression {
  const node = unwrapped(written);
  const isListed = (part: SyntaxNode): boolean => part.type === (node.type === 'array' ? 'string' : 'pair');
  const parts = node.type === 'array' || node.type === 'object' ? node.children : [written];
  const props = parts.filter(isListed).map((part): PropDeclaration => {
    const [key, options] = [part.field('key') ?? part, part.field('value')];
    const value = options ? walk.facts.inSymbol(component.symbol, () => typeOfProp(walk, options)) : UNKNOWN;
    return {
      key,
      node: part,
      value,
      isRequired: options !== undefined && optionOf(options, 'required')?.text === 'true',
    };
  });
  const shape = component.declareProps(props, 'type');
  // Props that come from elsewhere, as through a spread, may have any name.
  const others = parts.filter((part) => !isListed(part));
  walk.visitAll(others);
  if (others.length > 0) shape.of.push(make('open', UNKNOWN));
  return shape;
}

/** The value of a key in an object literal. A method is its own value. */
export function optionOf(object: SyntaxNode, name: string): SyntaxNode | undefined {
  const part = unwrapped(object).children.find((each) => keyOf(each) === name);
  return part && (part.field('value') ?? part);
}

/** The name of a property or a method in an object literal. Undefined for a spread. */
export function keyOf(part: SyntaxNode): string | undefined {
  const key = part.type === 'shorthand_property_identifier' ? part : (part.field('key') ?? part.field('name'));
  return key && keyText(key);
}

/** Records the member that a string names, or with which a path such as `'form.name'` begins. */
export function recordPath({ facts }: JsWalk, path: SyntaxNode | undefined, holder: Expression): void {
  const [name] = (path?.type === 'string' && /^[\p{ID_Continue}$]+(?=\.|$)/u.exec(keyText(path))) || [];
  if (name) facts.site('use', { text: name, start: path!.start + 1 }, member(holder, name));
}

/** Visits the value of an option without making a symbol of it. */
export function visitOption(walk: JsWalk, value: SyntaxNode): void {
  if (value.type === 'method_definition') functionValue(walk, value, {});
  else walk.visit(value);
}

/** Visits a prop's options, and returns a value of the type that they give. */
function typeOfProp(walk: JsWalk, options: SyntaxNode): Expression {
  if (options.type !== 'object') return instanceOf(walk, options);
  const type = optionOf(options, 'type');
  // A `default` or a `validator` is no symbol: every prop has one of that name.
  for (const part of options.children) {
    const value = part.field('value') ?? part;
    if (value.id !== type?.id) visitOption(walk, value);
  }
  return type ? instanceOf(walk, type) : UNKNOWN;
}

/** `Cart` stands for an instance, and `Object as PropType<Cart>` or `Object as () => Cart` for the type that it names. */
function instanceOf(walk: JsWalk, type: SyntaxNode): Expression {
  const [constructor, cast] = type.type === 'as_expression' ? type.children : [type];
  const value = walk.visit(constructor);
  if (!cast) return /^(Object|Array|Function)$/.test(type.text) ? UNKNOWN : make('instance', value);
  if (cast.type !== 'generic_type') return make('call', typeOf(walk, cast));
  return typeOf(walk, cast).of[1] ?? UNKNOWN;
}
