// Valid Go that the grammar rejects.
import { blanking, respelling, type Repair } from '../repairs';

/** What `new` may be given that is not an expression too, or that the grammar reads well. */
const TYPE = String.raw`\s*\**(?:[\w.]+(?:\[[^()\n]*\])?\s*\)|(?:struct|interface)\b|(?:\[|map\b|chan\b|<-\s*chan\b|func\b)(?![^\n]{0,200}?(?<!struct|interface)\{))`;

export const REPAIRS: readonly Repair[] = [
  // new(42), which the grammar knows only with a type
  respelling(new RegExp(String.raw`\bnew(?=\((?:\d|(?!${TYPE})))`, 'g')),
  // make(1, 2), where a function of that name hides the built-in one
  respelling(/\bmake(?=\([\d"])/g),
  // The type parameters of a method: func (l List) Map[U any](
  blanking(
    /\[(?<=\bfunc\s*\([^()]{1,200}\)\s*[\p{L}\d_]{1,100}\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\]){1,500}\](?=\()/gu,
  ),
];
