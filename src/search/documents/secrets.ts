// Takes the values of secret settings out of a config file before it is indexed. Their keys stay, and so does the
// number of lines.
import { PASSWORD, SECRET } from '../../credentials/vocabulary';

export const MASK = '(masked)';
/** The end of the name of a setting whose value is a secret. */
const NAME = String.raw`(?:${PASSWORD}|${SECRET}|secrets|token|key[_-]?(?:base|data)|(?<![a-z])(?:pass|auth|salt|pepper|dsn)|[_.-]keys?)`;
const VALUE = String.raw`("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s|>[{].*)`;
/** In order: `password: x`, Docker's `ENV PASSWORD x`, a pair of `name` and `value`, and an element of XML. */
const SECRET_VALUES = [
  String.raw`(${NAME}["']?[ \t]{0,40}[:?]?[:=][ \t]{0,40})${VALUE}`,
  String.raw`^(ENV \w{0,60}${NAME} {1,40})${VALUE}`,
  String.raw`(${NAME}["']?,?\s{1,60}["']?value["']?[:=] ?)${VALUE}`,
  String.raw`(<[\w.-]{0,40}${NAME}>)([^<\n]+)`,
].map((source) => new RegExp(source, 'gim'));
/** A reference to a variable, a switch or a small number. */
const NO_SECRET = /^["']?(\$\{\{[^{}]*\}\}|[$#]\{[\w.]+\}|\$[A-Z_]+|true|false|null|\d{1,3}|)["']?[\s,]*$/i;
/** All that is indented below such a key is secret. */
const SECRET_BLOCK = new RegExp(String.raw`${NAME}: *[|>][+-]?$`, 'i');
const KUBERNETES_DATA = /^(data|stringData):\s*$/;

export function withoutSecrets(text: string): string {
  const masked = SECRET_VALUES.reduce(
    (rest, pattern) =>
      rest.replace(pattern, (whole, key: string, value: string) => {
        const quote = /^["']/.exec(value)?.[0] ?? '';
        return NO_SECRET.test(value) ? whole : key + quote + MASK + quote;
      }),
    text,
  );
  return withoutSecretBlocks(masked);
}

function withoutSecretBlocks(text: string): string {
  const isKubernetesSecret = /^kind: *["']?Secret\b/m.test(text);
  let blockIndent = Infinity;
  return text.replace(/.+/g, (line) => {
    const indent = line.search(/\S/);
    if (indent > blockIndent) return /^\s*([\w.-]+: )?/.exec(line)![0] + MASK;
    if (indent < 0) return line;
    blockIndent = SECRET_BLOCK.test(line) || (isKubernetesSecret && KUBERNETES_DATA.test(line)) ? indent : Infinity;
    return line;
  });
}
