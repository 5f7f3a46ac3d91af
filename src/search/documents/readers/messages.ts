// Makes messages of the values in a locale file, each under the key by which code asks for it.
import type { KeyedValue } from '../../../syntax/settings/keyed-value';
import { isLocale } from '../locales';
import type { DocumentPassage } from './passage';

/** Plural forms, as CLDR names them, and the items of a list. */
const FORM = /^(zero|one|two|few|many|other|\d+)$/;
/** The plural forms of i18next, which are suffixes of the key. */
const FORM_SUFFIX = /_(zero|one|two|few|many|other|plural)$/;
/** The field that has the text, where a message is a record: in Chrome's, FormatJS's, go-i18n's and Lingui's files. */
const TEXT_FIELD = /^(message|defaultMessage|translation|string)$/;
/** The fields of such a record that no user sees. */
const NOTE_FIELD = /^(id|description|hash|placeholders|context|comment|developer_comment)$/;

export function messagesOf(values: readonly KeyedValue[]): DocumentPassage[] {
  const rooted = withoutRoot(values);
  const keyed = withIdsAsKeys(rooted);
  const records = recordsAmong(keyed);
  const messages: Required<DocumentPassage>[] = [];
  for (const { keys, value, start, end } of keyed) {
    const recordEnd = keys.findIndex((_, at) => at > 0 && records.has(keys.slice(0, at).join('.')));
    // In Flutter's files, `@key` has the notes on `key`.
    if (keys[0]?.startsWith('@') || (recordEnd > 0 && NOTE_FIELD.test(keys[recordEnd]!))) continue;
    const own = recordEnd > 0 ? keys.slice(0, recordEnd) : keys;
    const name = own.join('.').replace(FORM_SUFFIX, '');
    const last = messages.at(-1);
    if (last?.name !== name) messages.push({ kind: 'message', name, shown: [value], start, end });
    else [last.shown[last.shown.length], last.end] = [value, end];
  }
  return messages;
}

/** Rails puts all messages below their locale, and i18next's resources below `translation`. Neither is in a key. */
function withoutRoot(values: readonly KeyedValue[]): readonly KeyedValue[] {
  const root = values[0]?.keys[0] ?? '';
  const isRoot = isLocale(root) || root === 'translation';
  if (!isRoot || !values.every(({ keys }) => keys.length > 1 && keys[0] === root)) return values;
  return withoutRoot(values.map((each) => ({ ...each, keys: each.keys.slice(1) })));
}

/** In a list of records, as go-i18n and Hugo have it, each record's `id` is its key. */
function withIdsAsKeys(values: readonly KeyedValue[]): KeyedValue[] {
  const ids = new Map<string, string>();
  for (const { keys, value } of values)
    if (keys.length === 2 && keys[1] === 'id' && /^\d+$/.test(keys[0]!)) ids.set(keys[0]!, value);
  return values.map((each) => ({ ...each, keys: each.keys.with(0, ids.get(each.keys[0]!) ?? each.keys[0]!) }));
}

/**
 * Returns the keys below which lie only the forms of one message and notes on it. `{ title, message }` is a group of
 * two messages, and so is `{ message, description }` unless the whole file is made of records.
 */
function recordsAmong(values: readonly KeyedValue[]): Set<string> {
  const fields = new Map<string, string[]>();
  for (const { keys } of values) {
    for (let at = 1; at < keys.length; at++) {
      const parent = keys.slice(0, at).join('.');
      if (!fields.has(parent)) fields.set(parent, []);
      // An item that has keys of its own is no form of a message.
      fields.get(parent)!.push(FORM.test(keys[at]!) && at < keys.length - 1 ? '' : keys[at]!);
    }
  }
  const isOfRecords = values.every(({ keys: [, field = ''] }) =>
    [FORM, TEXT_FIELD, NOTE_FIELD].some((each) => each.test(field)),
  );
  const isText = (field: string): boolean => FORM.test(field) || (isOfRecords && TEXT_FIELD.test(field));
  const isRecord = (names: string[]): boolean =>
    names.some(isText) && names.every((name) => isText(name) || NOTE_FIELD.test(name));
  return new Set([...fields].flatMap(([key, names]) => (isRecord(names) ? key : [])));
}
