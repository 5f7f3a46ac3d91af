// Makes passages of the values in a config file: one for each setting, and one for each group of them, such as a job.
import type { KeyedValue } from '../../../syntax/settings/keyed-value';
import { withComments, type DocumentPassage } from './passage';

/** What the things below these keys are called. */
const KINDS = new Map([
  ['jobs', 'job'],
  ['services', 'service'],
  ['scripts', 'script'],
  ['tasks', 'task'],
  ['steps', 'step'],
  ['dependencies', 'dependency'],
  ['devDependencies', 'dependency'],
]);
/** A group with more characters than this is found by its parts alone, unless it is of a known kind. */
const LONGEST_GROUP = 1500;
const MOST_GROUP_LEVELS = 4;

export function settingsOf(text: string, values: readonly KeyedValue[]): DocumentPassage[] {
  const settings = withComments(
    text,
    values.map(({ keys, start, end }) => passageOf(keys, start, end)),
  );
  const groups: DocumentPassage[] = [];
  for (let level = 1; level <= MOST_GROUP_LEVELS; level++) {
    let lastKey: string | undefined;
    for (const [at, { keys, end }] of values.entries()) {
      const key = keys.length > level ? keys.slice(0, level).join('\n') : undefined;
      if (key !== undefined && key === lastKey) groups.at(-1)!.end = end;
      else if (key !== undefined) {
        const start = headingStart(text, keys[level - 1]!, values[at - 1]?.end ?? 0, settings[at]!.start);
        groups.push(passageOf(keys.slice(0, level), start, end));
      }
      lastKey = key;
    }
  }
  return [...groups.filter(({ kind, start, end }) => kind !== 'setting' || end - start <= LONGEST_GROUP), ...settings];
}

function passageOf(keys: readonly string[], start: number, end: number): DocumentPassage {
  const name = keys.filter((key) => !/^\d+$/.test(key)).join('.');
  return { kind: KINDS.get(keys.at(-2) ?? '') ?? 'setting', name, start, end };
}

/** A group's key stands between the value before it and its own first value. An item of a list has none. */
function headingStart(text: string, key: string, from: number, to: number): number {
  let start = from;
  for (const line of text.slice(from, Math.max(from, to)).split('\n')) {
    if (line.includes(key) && !line.trimStart().startsWith('#')) return start;
    start += line.length + 1;
  }
  return to;
}
