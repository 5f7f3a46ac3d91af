// Reads the formats that have a key and a value on a line, perhaps below a `[section]`: TOML, INI, Java's properties,
// dotenv, Fluent and Apple's strings.
import { MOST_KEY_LEVELS, unquoted, type KeyedValue } from './keyed-value';

const SECTION = /^\[\[?([^[\]]{1,200})\]\]?\s*(?:[#;]|$)/;
/** A setting that is commented out, as in `# SMTP_PORT=25`, documents that it exists. */
const SETTING = /^(?:export |[#;] ?(?=[\w.-]+=))?("[^"]*"|(?:[^\s=:#;!\\]|\\.){1,200})[ \t]*[=:][ \t]*/;

export function readKeyValues(text: string): KeyedValue[] {
  const values: KeyedValue[] = [];
  let section: string[] = [];
  /** The quotes that will close the last value, if it is a string of several lines. */
  let closing: string | undefined;
  let isContinued = false;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    const [content, end, last] = [line.trim(), start + line.length, values.at(-1)];
    const [heading, setting] = [SECTION.exec(line), SETTING.exec(content)];
    const isIndented = /^(\s+[^\s#;]|\])/.test(line) && !setting && last?.end === start - 1;
    if (last && (closing ?? (isContinued || isIndented))) {
      last.value += `\n${content}`;
      last.end = end;
      if (closing && content.includes(closing)) closing = undefined;
    } else if (heading) section = heading[1]!.split('.', MOST_KEY_LEVELS).map((key) => unquoted(key.trim()));
    else if (setting) {
      const value = content.slice(setting[0].length);
      values.push({ keys: [...section, unquoted(setting[1]!)], value, start, end });
      closing = ['"""', "'''"].find((quotes) => value.startsWith(quotes) && !value.includes(quotes, quotes.length));
    }
    isContinued = content.endsWith('\\') && values.at(-1)?.end === end;
  }
  return values.map((each) => ({ ...each, value: unquoted(each.value.replace(/";$/, '"')) }));
}
