// Valid Rust that the grammar rejects.
import { blanking, respelling, rewriting, type Repair } from '../repairs';

export const REPAIRS: readonly Repair[] = [
  // `safe fn` in an extern block. Another qualifier takes its place, since the item may begin there.
  rewriting(/\bsafe(?= +(?:fn|static)\b)(?<!\bpub +safe)/g, () => 'pub'),
  blanking(/\bsafe(?= +(?:fn|static)\b)/g),
  // Macros that are named like keywords or types
  respelling(/\b(?:try|str|bool|char|[iuf](?:8|16|32|64|128|size))(?=!\s*[([{])/g),
  // The tokens of a macro may be any.
  rewriting(/~|\$(?=\s*[)\]}])/g, () => '?'),
  // dyn 'static + Trait
  blanking(/'(?<=\bdyn +')\w+ *\+/g),
  // An attribute on a field of a pattern
  blanking(/#\[cfg\([^\n\]]{1,200}\)\](?=\s*(?:ref\s+)?(?:mut\s+)?\w+\s*[,}])/g),
];
