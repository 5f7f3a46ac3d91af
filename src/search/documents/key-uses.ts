// Finds where the text of a source file or a template asks for a message by its key. It goes by how such a request is
// written, not by which library is imported, since most projects wrap the library in a function of their own.
import { offsetsOfWord } from '../../graph/gaps/mentions/words';

/** How many characters before a key are looked at. */
const CONTEXT = 120;
const MOST_OCCURRENCES = 1000;
/** What stands before the opening quote of a key that is being translated, and what may stand after its closing one. */
const BEFORE_KEY =
  /(?:(?<![\w$])(?:\$?t[ce]?|T|tr|_{1,2}|_l|(?:t|i18n)\.\w+|instant|localize|Printf?|Plural|\w*(?:[tT]rans(?:late|lation)?|gettext|[mM]essage|Msg|[lL]ocalized|getString)\w*)\s*[([ ]\s*|(?:\bid|ID|Id|[kK]ey(?:path)?|code|[tT]ranslate\]?|v-t)\s*[:=]\s*[{"]?|\.reject(?:Value\([^(),]*,|\()\s*)$/;
const AFTER_KEY = /^\s*\|\s*(?:t|trans\w*|i18n)\b/;
/** `const t = useTranslations('cart')`, and its like in next-intl, i18next and next-international. */
const SCOPE =
  /(?:\bt: ?(\w+)[^\n={}]{0,40}\}|(\w+))?\s?=\s?(?:await )?(?:use|get|with)(?:Translations?|ScopedI18n|FixedT)\(([^()]{0,200})\)/g;
const STRING = /["'`]([\w./-]+)["'`]/g;
/** The objects through which generated code offers keys as members: in Paraglide, Android, .NET and Flutter. */
const KEY_OWNER =
  /(?:\b(?:m|LL|[tT]|\w*Keys?|dict\w*|l10n|[sS]trings?|\w*Resources?|messages|translations)|\(context\)!?)\.$|@string\/$/;

export interface MessageKey {
  key: string;
  /** The name of its file, which i18next and Laravel take as the namespace of the keys in it. */
  namespace: string | undefined;
}

/** Returns the offsets at which the key is used. */
export function usesOfKey(text: string, message: MessageKey): number[] {
  const { key } = message;
  if (/\s/.test(key)) return usesOfSentence(text, key);
  const last = key.slice(key.slice(0, -1).lastIndexOf('.') + 1);
  let scopes: KeyScope[] | undefined;
  return offsetsOfWord(text, last)
    .slice(0, MOST_OCCURRENCES)
    .filter((offset) => {
      const before = text.slice(Math.max(0, offset - CONTEXT), offset);
      const after = text.slice(offset + last.length, offset + last.length + CONTEXT);
      const written = /[\w.:-]*$/.exec(before)![0];
      const opening = before.slice(0, before.length - written.length);
      if (/^\s*(\/\/|\/?\*|# )/.test(before.slice(before.lastIndexOf('\n') + 1))) return false;
      if (/(#\{|"\{|@@)$/.test(opening)) return written + last === key && /^[}("]/.test(after);
      const constant = /`\$\{(\w+)\}$/.exec(opening)?.[1];
      if (constant) return after.startsWith('`') && valueOf(text, constant) + written + last === key;
      if (!/["'`]$/.test(opening) || after[0] !== opening.at(-1)) return isMember(before, last, after, key);
      const scope = scopeAt((scopes ??= scopesIn(text)), offset, opening);
      if (!namesKey(written + last, scope, message)) return false;
      // A plain word is a string for many other reasons.
      const isPlain = /^\p{L}\p{Ll}*$/u.test(written + last);
      return !isPlain || BEFORE_KEY.test(opening.slice(0, -1)) || AFTER_KEY.test(after.slice(1));
    });
}

/** Returns the offsets at which a key is put together from a prefix, as in t(`status.${code}`). */
export function usesOfPrefix(text: string, prefix: string): number[] {
  const pieces = text.split(prefix);
  let offset = -prefix.length;
  return pieces.slice(0, -1).flatMap((piece, at) => {
    offset += prefix.length + piece.length;
    return /["'`{]$/.test(piece.slice(-1)) && /^(\$?\{|#\{|__\$|["'] ?[+~.])/.test(pieces[at + 1]!) ? offset : [];
  });
}

/** Returns the name that a table or a constant gives to the key at an offset: `save` in `save: { id: 'label.save' }`. */
export function nameGivenAt(text: string, offset: number): string | undefined {
  const before = text.slice(Math.max(0, offset - CONTEXT), offset);
  return /(?<![\w$])([\w$]+)["']?\s?[:=]\s{0,20}(?:(?:defineMessage\()?\{\s*id: ?)?["'`][\w.:${}-]*$/.exec(before)?.[1];
}

/** gettext's keys are sentences. One may be wrapped over lines, or stand in a template's block without quotes. */
function usesOfSentence(text: string, key: string): number[] {
  const pieces = key.split(/%\(\w+\)\w|\{\{?[^{}]*\}\}?/).map((piece) => piece.match(/[\p{L}\p{N}]+/gu) ?? []);
  const words = pieces.reduce((longest, each) => (each.length > longest.length ? each : longest)).slice(0, 12);
  const quoted = offsetsOfWord(text, key).filter((offset) => {
    const [before, after] = [
      text.slice(Math.max(0, offset - 3), offset),
      text.slice(offset + key.length, offset + key.length + 3),
    ];
    return /(["'`]|%\}\s?)$/.test(before) && /^(["'`]|\s?\{%)/.test(after);
  });
  if (quoted.length > 0 || words.length < 3) return quoted;
  // A short sentence is found inside others, unless placeholders have cut it short.
  if (pieces.length === 1 && words.length < 5) return [];
  return Array.from(text.matchAll(new RegExp(words.join(String.raw`[^\p{L}\p{N}]{1,60}`), 'gu')), ({ index }) => index);
}

function isMember(before: string, last: string, after: string, key: string): boolean {
  const path = key.slice(0, -last.length);
  if (!before.endsWith(path) || after.startsWith('.')) return false;
  const owner = before.slice(0, before.length - path.length);
  // A path of three names is the same by chance too seldom for its owner to matter.
  return KEY_OWNER.test(owner) || (owner.endsWith('.') && key.split('.').length >= 3);
}

interface KeyScope {
  offset: number;
  /** The name of the translating function that it declares. */
  callee: string;
  /** Its namespaces, and any prefix of its keys. */
  names: string[];
}

function scopesIn(text: string): KeyScope[] {
  if (!/(Translations?|ScopedI18n|FixedT)\(/.test(text)) return [];
  return Array.from(text.matchAll(SCOPE), ({ 1: renamed, 2: variable, 3: given, index }) => ({
    offset: index,
    callee: renamed ?? variable ?? 't',
    names: Array.from(given!.matchAll(STRING), ([, name]) => name!),
  }));
}

/** The scope of a call is the last one before it that declares the callee. `<Trans>` has that of `t`. */
function scopeAt(scopes: readonly KeyScope[], offset: number, opening: string): string[] {
  const callee = /(?<![\w$])(\w+)(?:\.(?:rich|markup|raw|has))?\([^()]*$/.exec(opening)?.[1] ?? 't';
  return scopes.findLast((scope) => scope.offset < offset && scope.callee === callee)?.names ?? [];
}

function namesKey(written: string, scope: readonly string[], { key, namespace }: MessageKey): boolean {
  const wholes = namespace === undefined ? [key] : [key, `${namespace}.${key}`, `${namespace}:${key}`];
  if (scope.some((name) => wholes.includes(`${name}.${written}`))) return true;
  // In a module of all namespaces, the first part of a key is its namespace.
  if (written.includes(':')) return wholes.includes(written) || written.replace(':', '.') === key;
  const isOtherScope = scope.length > 0 && !scope.includes(namespace ?? 'translation');
  return wholes.includes(written) && !(isOtherScope && (namespace !== undefined || !written.includes('.')));
}

function valueOf(text: string, constant: string): string {
  return new RegExp(String.raw`\b${constant} = ["'\x60]([\w.-]+)`).exec(text)?.[1] ?? '';
}
