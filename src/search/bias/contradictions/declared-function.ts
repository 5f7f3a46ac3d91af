// Reads from the syntax tree what a function's docs can be checked against: its parameters, and how it ends.
import { countLeading } from '../../../base/sorted';
import { NO_NODE, type Role, type RoleTree } from '../../../languages/roles';
import type { SymbolFact } from '../../../syntax/symbols';

export interface DeclaredParameter {
  /** Empty for a pattern that takes its argument apart. */
  name: string;
  /** The default value as it is written, or else empty. */
  value: string;
}

export interface DeclaredFunction {
  /** Without the receiver. */
  parameters: DeclaredParameter[];
  /** Every name in its parameter lists, with those of its overloads and of the functions inside it. */
  parameterNames: Set<string>;
  /** The text of its body. */
  body: string;
  /** It takes arguments that it does not name one by one. */
  isVariadic: boolean;
  /** It has statements that do something, and no way out of it gives a value or throws. */
  returnsNothing: boolean;
  /** The errors that it makes and throws, if nothing else in it can fail by a call. */
  onlyThrows: string[];
}

/** The most nodes that are read of one function, so that deeply nested ones do not cost quadratic time. */
const MOST_NODES = 5000;
/** What may stand between a function's name and its parameters, as in `f = async <T>(` or `f: function (`. */
const BEFORE_PARAMETERS = /^[^(){};]*$/;
const RECEIVER = /^(&?(mut )?self|cls|this)\b(?! \w)/;
const VARIADIC = /^(\*+\w|\.\.\.|params )/;
const PATTERN = /^[{[(]/;
const NOT_PARAMETER_NAMES = new Set<Role>(['type', 'decorator']);

/** Undefined if the symbol has no list of parameters of its own, as when a wrapper makes the function. */
export function declaredFunctionOf(code: RoleTree, symbol: SymbolFact): DeclaredFunction | undefined {
  const { size, starts, text } = code.tree;
  const nodeAt = (offset: number): number => countLeading(size, (node) => starts[node]! < offset);
  const [first, end] = [nodeAt(symbol.nameStart), nodeAt(symbol.end)];
  if (end - first > MOST_NODES) return undefined;
  const lists = Array.from({ length: end - first }, (_, at) => first + at).filter(
    (node) => code.role(node) === 'parameters',
  );
  const [list] = lists;
  if (list === undefined) return undefined;
  const between = text.slice(symbol.nameStart, starts[list]);
  if (!BEFORE_PARAMETERS.test(between) || between.includes('=>')) return undefined;
  const written = code.children(list).filter((node) => !RECEIVER.test(code.text(node)) && /\w/.test(code.text(node)));
  const body = code.part(code.parent(list), 'body');
  return {
    parameters: written.map((node) => parameterOf(code, node)),
    parameterNames: new Set(lists.flatMap((each) => code.text(each).match(/[\p{L}\d_$]+/gu) ?? [])),
    body: code.text(body),
    isVariadic: written.some((node) => VARIADIC.test(code.text(node))) || /\barguments\b[[.,)]/.test(code.text(body)),
    ...endingsOf(code, body),
  };
}

function parameterOf(code: RoleTree, node: number): DeclaredParameter {
  const last = code.children(node).at(-1) ?? NO_NODE;
  const value = code.text(last - 1) === '=' ? code.text(last) : '';
  if (PATTERN.test(code.text(node)) && code.part(node, 'name') === NO_NODE) return { name: '', value };
  let name = code.part(node, 'name');
  for (let inner = node; name === NO_NODE && inner < code.after(node);) {
    if (code.role(inner) === 'identifier') name = inner;
    inner = NOT_PARAMETER_NAMES.has(code.role(inner)) ? code.after(inner) : inner + 1;
  }
  return { name: code.text(name), value };
}

function endingsOf(code: RoleTree, body: number): Pick<DeclaredFunction, 'returnsNothing' | 'onlyThrows'> {
  const thrown: string[] = [];
  let [givesValue, calls, assigns] = [code.role(body) !== 'block', false, false];
  for (let node = body; node < code.after(body);) {
    const role = code.role(node);
    givesValue ||= role === 'yield' || (role === 'return' && code.children(node).length > 0);
    calls ||= role === 'call' || role === 'construct' || role === 'await';
    assigns ||= role === 'assignment';
    if (role === 'throw') thrown.push(code.text(code.calleeName(code.children(node)[0] ?? NO_NODE)));
    node = role === 'throw' || role === 'function' || role === 'lambda' ? code.after(node) : node + 1;
  }
  const last = code.children(body).at(-1) ?? NO_NODE;
  return {
    returnsNothing: !givesValue && (calls || assigns) && code.role(last) !== 'throw',
    onlyThrows: calls || thrown.includes('') ? [] : [...new Set(thrown)],
  };
}
