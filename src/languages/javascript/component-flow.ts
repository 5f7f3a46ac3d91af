// Lowers a Vue, Svelte or Astro file to the flow form. The component becomes one function of its props, so that a tag
// calls it as it does a function component. Its markup is the last of its inner functions, and so sees what the others
// assign.
//
// The tree has each expression of the markup as a child of its root. The text before one says what it is for.
import { EMPTY, type FlowName, type FlowProgram, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { assignment, callOf, choice, memberOf, sequence } from '../flow-terms';
import { lowerFile, type FlowHandlers, type Lowering } from '../lowering';
import { FLOW, lowerAssignment } from './flow';

/** No code can spell this name. */
const PROPS = { text: '$ props', start: -1 };
const MARKUP = new Set(['parenthesized_expression', 'formal_parameters']);
const TAG = /<([A-Za-z][\w.:-]*)/g;
/** These are matched against the last characters before an expression. */
const RAW_OUTPUT = /(?:\sv-html=["']|\{@html|\sset:html=\{|:innerHTML=["']|:inner-html\.prop=["'])\s*$/;
const ATTRIBUTE = /\s(?:v-bind:|:|bind:)?([\w-]+)=["'{]{1,2}\s*$/;
const LONGEST_LEAD = 80;

const HANDLERS: FlowHandlers = {
  ...FLOW,
  call_expression: (node, flow) =>
    /^(defineProps|withDefaults|\$props)$/.test(node.field('function')?.text ?? '')
      ? flow.name(PROPS)
      : FLOW.call_expression!(node, flow),
  member_expression: (node, flow) =>
    node.text === 'Astro.props' ? flow.name(PROPS) : FLOW.member_expression!(node, flow),
  // Before runes, Svelte declares a prop as `export let name`.
  export_statement: (node, flow) => {
    const own = flow.all(node.children);
    const declaration = node.field('declaration');
    const names = declaration?.text.startsWith('let')
      ? declaration.children.flatMap((each) => each.field('name') ?? [])
      : [];
    return sequence([own, ...names.map((name) => assignment(flow.name(name), propOf(name.text, flow), name))]);
  },
};

export function lowerComponent(root: SyntaxNode): FlowProgram {
  const [start, end] = [0, root.tree.text.length];
  return lowerFile(root, HANDLERS, (flow) =>
    flow.routine({ start, end }, () => {
      const props = { name: flow.declare(PROPS), declared: '', isHarmless: false, isRest: false, decorators: [] };
      const scripts = flow.all(root.children.filter(({ type }) => !MARKUP.has(type)));
      const markup = flow.routine({ start: end, end }, () => ({ body: lowerMarkup(root, flow) }));
      return { parameters: [props], body: sequence([scripts, markup]) };
    }),
  );
}

function lowerMarkup(root: SyntaxNode, flow: Lowering): Term {
  const nodes = root.children;
  const markup = nodes.filter(({ type }) => MARKUP.has(type));
  const steps = [...new Set(markup.flatMap(namesIn))].map((name) => visibleName(name, flow));
  let tag: FlowName | undefined;
  for (const [position, node] of nodes.entries()) {
    const gapStart = nodes[position - 1]?.end ?? 0;
    const gap = root.tree.text.slice(gapStart, node.start);
    const opened = [...gap.matchAll(TAG)].at(-1);
    // A tag's name is no variable, and may be spelt as no variable can be.
    if (opened)
      tag = /[A-Z-]/.test(opened[1]!)
        ? { ...flow.temporary(gapStart + opened.index + 1), name: opened[1]! }
        : undefined;
    if (gap.slice(opened?.index).includes('>')) tag = undefined;
    const lead = gap.slice(-LONGEST_LEAD);
    if (node.type === 'formal_parameters')
      steps.push(loopVariable(node, /\sas\s*$/.test(lead) ? nodes[position - 1] : nodes[position + 1], flow));
    else if (MARKUP.has(node.type)) steps.push(lowerExpression(node, lead, tag, flow));
  }
  return sequence(steps);
}

/** The names that an expression reads, without those of functions, classes and the framework's own objects. */
function namesIn(node: SyntaxNode): string[] {
  return Array.from(node.text.matchAll(/(?<![\w$.])[a-z_]\w*(?![\w(])/g), ([name]) => name);
}

/** Vue's markup reads a ref as its value, and sees each prop by its name. */
function visibleName(text: string, flow: Lowering): Term {
  const word = { text, start: -1 };
  if (!flow.isDeclared(text))
    return assignment(flow.name(word), choice(EMPTY, flow.name(word), propOf(text, flow)), word);
  const name = flow.name(word);
  return assignment(name, choice(EMPTY, name, memberOf(name, { text: 'value', start: -1 })), word);
}

function loopVariable(patterns: SyntaxNode, list: SyntaxNode | undefined, flow: Lowering): Term {
  const first = patterns.children[0];
  const item: Term = { kind: 'item', object: flow.term(list?.type === 'parenthesized_expression' ? list : undefined) };
  return lowerAssignment(first?.field('pattern') ?? first, item, flow, (word) => flow.name(word));
}

/** Raw output is an assignment to `innerHTML`, and an attribute of a component is a call of it with that one prop. */
function lowerExpression(node: SyntaxNode, lead: string, tag: FlowName | undefined, flow: Lowering): Term {
  const [value, at] = [flow.term(node), node.start];
  if (RAW_OUTPUT.test(lead))
    return assignment(memberOf(flow.temporary(at), { text: 'innerHTML', start: -1 }), value, node);
  // Svelte's `{name}` is short for `name={name}`.
  const written = ATTRIBUTE.exec(lead)?.[1] ?? (/\s\{$/.test(lead) ? node.text : undefined);
  if (!tag || !written) return value;
  const key = written.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return callOf(tag, [{ value: { kind: 'record', entries: [{ key, value, at }], isList: false }, at }], node);
}

function propOf(name: string, flow: Lowering): Term {
  return memberOf(flow.name(PROPS), { text: name, start: -1 });
}
