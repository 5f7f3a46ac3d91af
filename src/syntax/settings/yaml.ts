// Reads the values of YAML by its indentation. A parser would refuse the templates of Helm and Ansible, and is ten
// times slower. A collection in brackets is read as one value.
import { LONGEST_KEY, MOST_KEY_LEVELS, unquoted, type KeyedValue } from './keyed-value';

const KEY = /^("[^"]*"|'[^']*'|[^\s"'[{#].*?):(?:[ \t]+|$)/;
/** An anchor, a tag or the header of a block of text, none of which is part of the value. */
const PROPERTIES = /^(?:[&!]\S*[ \t]*)*(?<block>[|>][+\d-]{0,2}(?=\s|$))?/;
const ITEM = /^-(?:[ \t]+|$)/;

interface OpenKey {
  key: string;
  /** The column of the key. An item's dash counts as half a column further in, since it may stand below its key. */
  column: number;
  start: number;
}

export function readYaml(text: string): KeyedValue[] {
  const values: KeyedValue[] = [];
  const open: OpenKey[] = [];
  /** Whether the innermost key has a value, which any line that is further in continues. */
  let hasValue = false;
  const enter = (column: number, start: number, key?: string): void => {
    let closed: OpenKey | undefined;
    while (open.length > 0 && open.at(-1)!.column >= column) closed = open.pop();
    open.push({ key: key ?? String(closed?.column === column ? Number(closed.key) + 1 : 0), column, start });
  };

  for (const { 0: line, index: lineStart } of text.matchAll(/.+/g)) {
    const end = lineStart + line.length;
    let rest = line.trimStart();
    if (rest === '') continue;
    if (hasValue && line.length - rest.length > open.at(-1)!.column) {
      values.at(-1)!.value += ` ${rest}`;
      values.at(-1)!.end = end;
      continue;
    }
    hasValue = false;
    if (/^(#|---|\{[{%])/.test(rest)) continue;
    for (let item = ITEM.exec(rest); item; item = ITEM.exec(rest)) {
      enter(line.length - rest.length + 0.5, end - rest.length);
      rest = rest.slice(item[0].length);
    }
    const key = KEY.exec(rest);
    if (key) enter(line.length - rest.length, end - rest.length, unquoted(key[1]!.trim()).slice(0, LONGEST_KEY));
    rest = rest.slice(key?.[0].length);
    const properties = PROPERTIES.exec(rest)!;
    const value = rest.slice(properties[0].length);
    const isEmpty = /^(#|\s*$)/.test(value) && !properties.groups!.block;
    if (isEmpty || open.length === 0 || open.length > MOST_KEY_LEVELS) continue;
    values.push({ keys: open.map((each) => each.key), value, start: open.at(-1)!.start, end });
    hasValue = true;
  }
  return values.map((each) => ({ ...each, value: scalarOf(each.value.trim()) }));
}

function scalarOf(written: string): string {
  const quoted = /^"(?:[^"\\]+|\\[^])*"?|^'(?:[^']+|'')*'?/.exec(written)?.[0];
  return quoted ? unquoted(quoted).replaceAll("''", "'") : written.split(' #', 1)[0]!;
}
