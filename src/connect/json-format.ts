// Changes JSON, which may have comments. jsonc-parser's own `modify` would lay out the neighbouring entries anew.
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { lineEndOf, type Format, type Table } from './format';

export const JSON_FORMAT: Format = { parse, set, print };

function parse(text: string): Table {
  const tree = treeOf(text);
  return tree ? (getNodeValue(tree) as Table) : {};
}

function print(data: Table): string {
  return JSON.stringify(data, null, 2);
}

function set(text: string, table: string[], key: string, value: unknown): string {
  const lineEnd = lineEndOf(text);
  const tree = treeOf(text);
  if (!tree) return set(`${text}${/[^\r\n]$/.test(text) ? lineEnd : ''}{}${lineEnd}`, table, key, value);

  const step = (tree.children?.[0] && indentAt(text, tree.children[0].offset)) || '  ';
  const laidOut = (indent: string): string => JSON.stringify(value, null, step).replaceAll('\n', lineEnd + indent);
  const parent = table.reduce((node, name) => valueIn(node, name)!, tree);
  const old = valueIn(parent, key);
  if (old) return text.slice(0, old.offset) + laidOut(indentAt(text, old.offset)) + text.slice(old.offset + old.length);

  // As the first property it needs no comma after another's value, where a comment may stand.
  const outer = indentAt(text, parent.offset);
  const inner = outer + step;
  const restOfLine = /^[ \t]*(\/\/[^\r\n]*)?(?=[\r\n])/.exec(text.slice(parent.offset + 1))?.[0];
  const place = parent.offset + 1 + (restOfLine?.length ?? 0);
  const hasOthers = Boolean(parent.children?.length);
  const property = `${lineEnd}${inner}${JSON.stringify(key)}: ${laidOut(inner)}${hasOthers ? ',' : ''}`;
  const lineForRest = restOfLine === undefined ? lineEnd + (hasOthers ? inner : outer) : '';
  return text.slice(0, place) + property + lineForRest + text.slice(place);
}

/** Undefined if the text holds nothing but comments. */
function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
    const fault = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new Error(`line ${line} is not valid JSON (${fault.toLowerCase()})`);
  }
  if (tree && tree.type !== 'object') throw new Error('it does not hold a JSON object');
  return tree;
}

/** Of a key that repeats, the last counts. */
function valueIn(object: Node, key: string): Node | undefined {
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))![0];
}
