// Describes what `written-values.ts` needs to know of a language's literals, beyond the roles of its nodes.

export interface LiteralSyntax {
  /** For each kind, the grammar's node types, separated by spaces. They have no role, as only literals need them. */
  nodes: Partial<Record<LiteralKind, string>>;
  /** Matches the opening of a string in which a backslash is an ordinary character: its prefix and its quotes. */
  rawString?: RegExp;
  /** Matches the opening of a string in which `{{` stands for `{`. */
  doublesBraces?: RegExp;
  /**
   * Matches the opening of a string whose value is left unknown, such as one whose indentation the compiler removes.
   */
  unreadString?: RegExp;
  /** Whether a backslash stays before a character that it does not escape, as in Python's `"\d"`. */
  keepsUnknownEscapes?: boolean;
  /** Whether a name before a colon in a literal is taken for a field, and not for a variable that holds the key. */
  hasFieldKeys?: boolean;
  /** Whether `%` fills in a format string. */
  hasFormatOperator?: boolean;
}

export type LiteralKind =
  /** Strings that are concatenated by standing side by side: `"a" "b"`. */
  | 'adjacentStrings'
  /** `...items`, `*items` or `**options`. */
  | 'spread'
  /** A node that has the value of its first child, as `value as Type` has. */
  | 'cast'
  /** A method as a value, which has the site of its last name: `this::show`. */
  | 'methodReference'
  /** The types after a callee's name, in a language in which they stand for arguments: `Use<Timer>()`. */
  | 'typeArguments'
  /** The making of an array, which has the value of its last child: `new[] { "a" }`. */
  | 'arrayCreation'
  /** Items between brackets, or keys with values. */
  | 'collection'
  /** The type in a construction that only builds a collection, such as the `[]string` of Go's `[]string{"a"}`. */
  | 'collectionType'
  /** A decorator that the grammar does not parse as a call. Its children are its name and its arguments. */
  | 'annotation'
  /** An element of JSX. Its first child is an `openingTag`, unless it closes itself. */
  | 'element'
  | 'openingTag'
  /** One argument, with its name before it if it has one. */
  | 'argument'
  /** Arguments that the grammar leaves as tokens, as for a macro or an attribute in Rust. */
  | 'tokens';
