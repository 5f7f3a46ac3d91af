// Puts values into a format string, so that each is known to follow the text that precedes its placeholder.
import { CLEAN, UNKNOWN_TEXT, concatenate, fieldOf, isTainted, type TaintValue } from './taint';

/** `{}` or `{name}` in Python, and `%s` in Python, Java and Node. */
const PLACEHOLDER = /(\{[^{}\s]{0,40}\}|%[-\d.]{0,8}[sdf])/;
/** `%(name)s` takes its value from a mapping. */
const NAMED_PLACEHOLDER = /%\((\w{1,80})\)[-\d.]{0,8}[a-z]/;
const NUMBER = /^%.*[df]$/;

/** The first part is the format. Unless each value has one placeholder, in order, the values are put after it. */
export function formatted(parts: readonly TaintValue[]): TaintValue {
  const [format = CLEAN, ...values] = parts;
  const byName = isTainted(format) ? [] : (format.text?.split(NAMED_PLACEHOLDER) ?? []);
  if (byName.length > 1 && values.length === 1 && !format.text!.endsWith(UNKNOWN_TEXT))
    return concatenate(byName.map((text, at) => (at % 2 === 0 ? { taints: [], text } : fieldOf(values[0]!, text))));
  const pieces = isTainted(format) ? [] : (format.text?.split(PLACEHOLDER) ?? []);
  const isInOrder = pieces.every(
    (piece, at) => at % 2 === 0 || !/^\{\d/.test(piece) || parseInt(piece.slice(1)) === at >> 1,
  );
  if (pieces.length !== 2 * values.length + 1 || !isInOrder) return concatenate(parts);
  return concatenate(
    pieces.map((text, at) => (at % 2 === 0 ? { taints: [], text } : NUMBER.test(text) ? CLEAN : values[at >> 1]!)),
  );
}
