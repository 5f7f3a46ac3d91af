// Handles what is particular to the scripts of a Vue file: the compiler's macros, and the default export.
//
// See "<script setup>" in Vue's API reference.
import { UNKNOWN, make, member, type Expression } from '../../../syntax/expressions';
import { keysExpression } from '../../../syntax/keys';
import type { SyntaxNode } from '../../../syntax/tree';
import { camelCaseOf } from '../../../base/name-case';
import { HANDLERS } from '../extract';
import type { FileComponent } from '../markup/component';
import { propsLiteralHandler } from '../markup/props-type';
import { keyText, unwrapped, type JsHandlers, type JsWalk } from '../state';
import { typeOf } from '../types';
import { OptionsReader } from './options';
import { declareProps, keyOf, optionOf, recordPath, visitOption } from './props';
import type { TemplateNames } from './template-names';

/** Returns the value of the macro's call. */
type Macro = (call: SyntaxNode, walk: JsWalk, component: FileComponent) => Expression;

/** The functions that return the options that they are given. */
const DEFINES_COMPONENT = /^(define(Nuxt)?Component|Vue\.extend)$/;

const MACROS = new Map<string, Macro>([
  ['defineProps', defineProps],
  ['withDefaults', withDefaults],
  ['defineModel', defineModel],
  ['defineExpose', defineExpose],
]);

export function scriptHandlersOf(component: FileComponent, names: TemplateNames): JsHandlers {
  return {
    object_type: propsLiteralHandler(component, ({ parent }) => parent?.field('function')?.text === 'defineProps'),
    call_expression(node, walk, expected) {
      const callee = node.field('function');
      const macro = callee?.type === 'identifier' ? MACROS.get(callee.text) : undefined;
      recordNamingString(node, walk, component, names);
      return macro ? macro(node, walk, component) : HANDLERS.call_expression!(node, walk, expected);
    },
    export_statement(node, walk, expected) {
      if (!node.has('default')) return HANDLERS.export_statement!(node, walk, expected);
      component.inSetup(() => visitDefaultExport(node, walk, component, names));
    },
  };
}

export function isPropsMacro(value: SyntaxNode): boolean {
  return /^(defineProps|withDefaults)$/.test(value.field('function')?.text ?? '');
}

/** Records what a call names by a string: `this.$watch('query')`, `toRef(props, 'title')` or `useTemplateRef('box')`. */
function recordNamingString(call: SyntaxNode, walk: JsWalk, component: FileComponent, names: TemplateNames): void {
  const [callee, [first, second]] = [call.field('function')?.text, argumentsOf(call)];
  if (callee === 'this.$watch') recordPath(walk, first, component.instance);
  if (callee === 'useTemplateRef' && first?.type === 'string') names.refKeys.add(keyText(first));
  if (first?.type === 'identifier' && (first.text === 'props' || callee === 'toRef'))
    recordPath(walk, second, walk.facts.name(first));
}

/** The default export is what the compiler adds the template to: an object of options, or a class. */
function visitDefaultExport(statement: SyntaxNode, walk: JsWalk, component: FileComponent, names: TemplateNames): void {
  const [exported, declaration] = [statement.field('value'), statement.field('declaration')];
  const options = exported && optionsIn(exported);
  if (options) {
    if (exported.type === 'call_expression') walk.visit(exported.field('function'));
    return void new OptionsReader(walk, options, component).read(names);
  }
  // Its own binding of `default` is kept out of the module, since the component has that name.
  const exports = walk.facts.newScope('members');
  const value = walk.withState({ exports }, () => walk.visit(exported ?? declaration));
  const name = declaration?.field('name');
  const instance = make('construct', name ? walk.facts.name(name) : value);
  component.instance.of.push(make('open', instance), make('open', UNKNOWN));
  component.props.of.push(instance);
}

function optionsIn(exported: SyntaxNode): SyntaxNode | undefined {
  const node = unwrapped(exported);
  if (node.type === 'object') return node;
  const [first] = DEFINES_COMPONENT.test(node.field('function')?.text ?? '') ? argumentsOf(node) : [];
  return first && optionsIn(first);
}

function defineProps(call: SyntaxNode, walk: JsWalk, component: FileComponent): Expression {
  component.notePropsCall(call);
  const [type, [runtime]] = [call.field('type_arguments')?.children[0], argumentsOf(call)];
  if (!type) return runtime ? declareProps(walk, runtime, component) : UNKNOWN;
  const props = typeOf(walk, type);
  // A prop that has a default need not be given, but is still one of the props.
  const optional = new Map(defaultedNames(call).map((name) => [name, true]));
  const parts = [keysExpression('Omit', optional), keysExpression('Partial', new Map())];
  const checked = make('merged', ...parts.map((keys) => make('shape', keys, make('open', props))));
  component.addTypedProps(props, type.text, checked);
  return props;
}

/** The props that `withDefaults`, or the pattern that destructures them, gives a default. */
function defaultedNames({ parent }: SyntaxNode): string[] {
  if (parent?.type === 'arguments') return parent.children[1]?.children.flatMap((each) => keyOf(each) ?? []) ?? [];
  return (parent?.field('name')?.children ?? []).flatMap((part) => {
    const key = part.field('value')?.type === 'assignment_pattern' ? part.field('key') : part.field('left');
    return key ? keyText(key) : [];
  });
}

function withDefaults(call: SyntaxNode, walk: JsWalk, component: FileComponent): Expression {
  component.notePropsCall(call);
  const [declaration, defaults] = argumentsOf(call);
  const props = walk.visit(declaration);
  for (const part of defaults?.type === 'object' ? defaults.children : defaults ? [defaults] : []) {
    const key = part.field('key') ?? part.field('name');
    if (key) walk.facts.site('key', { text: keyText(key), start: key.start }, member(props, keyText(key)));
    visitOption(walk, part.field('value') ?? part);
  }
  return props;
}

/** The result is a ref, which a template reads as its content. */
function defineModel(call: SyntaxNode, walk: JsWalk, component: FileComponent): Expression {
  const { facts } = walk;
  const type = typeOf(walk, call.field('type_arguments')?.children[0]);
  const [first, options = first] = argumentsOf(call);
  const name = first?.type === 'string' ? camelCaseOf(keyText(first)) : 'modelValue';
  const isRequired = options !== undefined && optionOf(options, 'required')?.text === 'true';
  const prop = make('shape', keysExpression('type', new Map([[name, isRequired]])));
  facts.declare(name, type, {}, facts.newScope('members', prop));
  for (const props of [component.props, component.checkedProps]) props.of.push(prop);
  walk.visitAll(argumentsOf(call));
  const ref = make('shape');
  facts.declare('value', type, {}, facts.newScope('members', ref));
  return make('merged', ref, type);
}

function defineExpose(call: SyntaxNode, walk: JsWalk, component: FileComponent): Expression {
  component.instance.of.push(make('open', walk.visit(argumentsOf(call)[0])));
  return UNKNOWN;
}

function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.field('arguments')?.children ?? [];
}
