// Takes the values of secret settings out of a document before it is indexed. Their keys stay, and so does the number
// of lines.
import { PASSWORD, SECRET } from '../../credentials/vocabulary';
import type { DocumentFormat } from './formats';

export const MASK = '(masked)';
/** What may follow the word for a secret in a name: a plural, a number, an environment or an encoding. */
const SUFFIX = String.raw`s?(?:[_.-]?(?:\d{1,2}|prod(?:uction)?|staging|dev|test|old|new|value|hash|b(?:ase)?64))?`;
/** The end of the name of a setting whose value is a secret. */
const NAME = String.raw`(?:${PASSWORD}|${SECRET}|token|authorization|key[_-]?(?:base|data)|(?:(?<![a-z])|root|db|admin|user|smtp|store|key|require|master)(?:pass|auth|salt|pepper|dsn)|(?:[_.-]|jwt|app|client|consumer|session|account|hmac|aes|crypto|sign)key)${SUFFIX}`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'`;
/** In order: a string of several lines, one of one line, a list, and bare text, which a backslash may continue. */
const VALUE = String.raw`("""[^]*?(?:"""|(?![^]))|'''[^]*?(?:'''|(?![^]))|${STRING}|\[[^[\]\n]*\]|(?:[^\s|>[{]|\{\w+\})(?:.*(?<=\S\\)\n)*.*)`;

/** Each pattern captures what leads to a value, and then the value. */
const IN_ANY_DOCUMENT = patternsOf(
  // A password in a URL, and in Oracle's form of one.
  String.raw`(\w:\/\/[^\s:/@]{0,100}:)(?![$<{*%])([^\s/"']{1,1000})(?=@)`,
  String.raw`(jdbc:oracle:\w{1,10}:\w{1,60}\/)([^\s@]{1,200})(?=@)`,
  // One word with a digit in it is no message and no text of a page, whatever the file is called.
  String.raw`((?:${NAME}|(?<![\w-])key)["']?[ \t]{0,40}[:=>][ \t]{0,40}["']?)(?=[^\s"'<]{0,200}\d)([^\s"'<>{}$%()]{8,200})(?=["'<]|[ \t]{0,40}$)`,
);
const IN_SCHEMA = patternsOf(
  String.raw`(\b(?:password|identified (?:with \w{1,40} )?by|login \S{1,100} with password ?=)\s{1,20}N?)('[^'\n]*')`,
);
const IN_CONFIG = patternsOf(
  // `password: x`, and JSON that has the value on the next line.
  String.raw`(${NAME}(?:["']?[ \t]{0,40}[:?]?[:=][ \t]{0,40}|": ?\[?\n\s{0,60}(?=")))${VALUE}`,
  String.raw`^(ENV \w{0,60}${NAME} {1,40})${VALUE}`,
  // A pair of `name` and `value` in either order, and the default of a variable of Terraform.
  String.raw`(${NAME}["']?,?\s{1,60}["']?value["']?[:=] ?)${VALUE}`,
  String.raw`(- value: )(.{1,1000})(?=\n {1,60}name: ["']?[\w.-]{0,60}${NAME}["']?$)`,
  String.raw`(${NAME}" \{[^{}]{0,400}?\bdefault {0,20}= ?)${VALUE}`,
  // An element of XML that is named by its tag or by an attribute.
  String.raw`((?:<[\w.:-]{0,40}${NAME}|="[\w.-]{0,60}${NAME}")>\s{0,60}(?:<value>)?(?:<!\[CDATA\[)?)([^<\s](?:(?!\]\]>)[^<])*)`,
);
/** A reference to a variable, a switch, an empty list or a small number. */
const NO_SECRET = /^["']?(\$\{\{[^{}]*\}\}|[$#]\{[\w.]+\}|\$[A-Z_]+|true|false|null|\[\]|\d{1,3}|)["']?[\s,]*$/i;

/** Captures a line's indentation with the dashes of lists, its key if it has one, and the rest. */
const LINE = /^(\s*(?:- +)*)(?:["']?([\w.$-]+)["']?:(?: +|$))?(.*)/;
const SECRET_KEY = new RegExp(`${NAME}$`, 'i');
const GROUP_OF_SECRETS = /(password|secret|token|key)s$/i;

/** A message or a page may say "Password: required", so only config is masked by the names of its keys alone. */
export function withoutSecrets(text: string, type: DocumentFormat['type']): string {
  const own = type === 'config' ? IN_CONFIG : type === 'schema' ? IN_SCHEMA : [];
  return [...own, ...IN_ANY_DOCUMENT].reduce(
    (rest, pattern) => rest.replace(pattern, (_, lead: string, value: string) => lead + masked(value)),
    type === 'config' ? withoutSecretBlocks(text) : text,
  );
}

function patternsOf(...sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(source, 'gim'));
}

/** Each further line of the value becomes an indented mask, which the readers take to continue the first. */
function masked(value: string): string {
  const quote = /^["']/.exec(value)?.[0] ?? '';
  return NO_SECRET.test(value) ? value : quote + value.replace(/^.*/gm, (_, at) => (at ? ' ' : '') + MASK) + quote;
}

/**
 * Masks what is indented below a secret's key. If that key has no value of its own, as `auth:` has none, the settings
 * below it go by their own keys, unless it names a group of secrets.
 */
function withoutSecretBlocks(text: string): string {
  const isKubernetesSecret = /^kind: *["']?Secret\b/m.test(text);
  let block: { column: number; sparesSettings: boolean } | undefined;
  return text.replace(/.+/g, (line) => {
    const [, indent = '', key, value = ''] = LINE.exec(line)!;
    const isComment = key === undefined && value.startsWith('#');
    if (line.trim() === '' || (isComment && (!block || block.sparesSettings || indent.length <= block.column)))
      return line;
    if (block && liesBelow(indent, block.column) && (key === undefined || !block.sparesSettings))
      return line.slice(0, line.length - value.length) + maskedInBlock(value);
    const isData = isKubernetesSecret && indent === '' && (key === 'data' || key === 'stringData');
    const isGroup = isData || GROUP_OF_SECRETS.test(key ?? '');
    const sparesSettings = !isGroup && /^([#{&]|$)/.test(value);
    block = isData || SECRET_KEY.test(key ?? '') ? { column: indent.length, sparesSettings } : undefined;
    return line;
  });
}

/** An item of a list may have its dash in the column of its key. */
function liesBelow(indent: string, column: number): boolean {
  return indent.length > column && !indent.slice(0, column).includes('-');
}

/** Keeps the comma and the brackets that JSON needs after a value. */
function maskedInBlock(value: string): string {
  if (!/[\p{L}\p{N}]/u.test(value)) return value;
  const string = /^"(?:[^"\\]|\\.)*"(?=[\s,\]}]*$)/.exec(value)?.[0];
  return string ? masked(string) + value.slice(string.length) : masked(value);
}
