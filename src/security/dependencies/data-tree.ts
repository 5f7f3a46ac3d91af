// Parses JSON and YAML into one kind of tree, whose nodes know their lines.
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { Lines } from '../../syntax/lines';
import { truncate, UnreadableFileError } from './entry';

/** A value of any shape. The items of a list are its members, with their positions as keys. */
export class DataNode {
  /** If a key occurs twice, the last one wins, as it does in `JSON.parse`. */
  readonly members = new Map<string, DataNode>();

  constructor(
    /** For a member, the line of its key. */
    readonly line: number,
    /** The text of a string, a number or a boolean, and otherwise ''. */
    readonly text = '',
  ) {}

  /** Returns an empty node if the keys lead nowhere. */
  at(...keys: string[]): DataNode {
    return keys.reduce<DataNode>((node, key) => node.members.get(key) ?? MISSING, this);
  }

  has(key: string): boolean {
    return this.members.has(key);
  }

  values(): DataNode[] {
    return [...this.members.values()];
  }

  /** The members of several members, such as those of `dependencies` and `devDependencies`. */
  entriesOf(...sections: readonly string[]): [string, DataNode][] {
    return sections.flatMap((section) => [...this.at(section).members]);
  }
}

const MISSING = new DataNode(1);

/** Comments and trailing commas are allowed. */
export function parseJsonObject(text: string): DataNode {
  const errors: ParseError[] = [];
  const top = parseTree(text, errors, { allowTrailingComma: true });
  const lines = new Lines(text);
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw invalid('JSON', lines.at(errors[0].offset), cause.toLowerCase());
  }
  if (top?.type !== 'object') throw new UnreadableFileError('does not hold a JSON object');
  function convert(value: Node | undefined, offset: number): DataNode {
    const node = new DataNode(lines.at(offset), String(value?.value ?? ''));
    for (const [index, child] of (value?.children ?? []).entries()) {
      const [key, member] = child.type === 'property' ? child.children! : [undefined, child];
      node.members.set(String(key?.value ?? index), convert(member, child.offset));
    }
    return node;
  }
  return convert(top, top.offset);
}

/** Returns an empty node if the text is not a JSON object. This is for a manifest that is reported by itself. */
export function jsonObjectIfValid(text: string): DataNode {
  try {
    return parseJsonObject(text);
  } catch (error) {
    if (error instanceof UnreadableFileError) return MISSING;
    throw error;
  }
}

export function parseYamlDocuments(text: string): DataNode[] {
  const lines = new Lines(text);
  function convert(value: unknown, place: unknown): DataNode {
    const line = lines.at((isNode(place) && place.range?.[0]) || 0);
    const node = new DataNode(line, isScalar(value) ? String(value.value) : '');
    if (isMap(value)) for (const pair of value.items) node.members.set(String(pair.key), convert(pair.value, pair.key));
    if (isSeq(value))
      for (const [index, item] of value.items.entries()) node.members.set(`${index}`, convert(item, item));
    return node;
  }
  // The failsafe schema keeps `1.10` a string. The check for repeated keys takes quadratic time.
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;
  return parseAllDocuments(text, options).map(({ errors: [error], contents }) => {
    // The rest of a message may quote the file, with an address that holds a password.
    if (error) throw invalid('YAML', lines.at(error.pos[0]), truncate(error.message.split(/[:"]/, 1)[0]!));
    return convert(contents, contents);
  });
}

function invalid(format: string, line: number, cause: string): UnreadableFileError {
  return new UnreadableFileError(`is not valid ${format} at line ${line}: ${cause}`, line);
}
