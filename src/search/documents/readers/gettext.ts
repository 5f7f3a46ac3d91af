// Reads the messages of gettext's `.po` and `.pot` files. A message's key is its `msgid`.
import { unquoted } from '../../../syntax/settings/keyed-value';
import { type DocumentPassage } from './passage';

const STRING_LINE = /^[ \t]*(?:(msg\w+)(?:\[\d+\])?[ \t]+)?(".*")/gm;

export function readGettext(text: string): DocumentPassage[] {
  const messages: Required<DocumentPassage>[] = [];
  let keyword = '';
  for (const { 0: line, 1: written, 2: string, index: start } of text.matchAll(STRING_LINE)) {
    keyword = written ?? keyword;
    if (written === 'msgid') messages.push({ kind: 'message', name: '', shown: [], start, end: start });
    const message = messages.at(-1);
    if (!message || keyword === 'msgctxt') continue;
    if (written) message.shown.push('');
    message.shown[message.shown.length - 1] += unquoted(string!);
    if (keyword === 'msgid') message.name = message.shown[0]!;
    message.end = start + line.length;
  }
  // The entry with an empty `msgid` is the file's header.
  return messages.filter(({ name }) => name !== '').map((each) => ({ ...each, shown: each.shown.filter(Boolean) }));
}
