// The modifiers of a declaration, as bit flags that mean the same in every language.

/** A flag says what is written, not what follows from it: a member of a Java interface is public without `Public`. */
export const Modifier = {
  /** `public`, and any `pub` in Rust. */
  Public: 1 << 0,
  Protected: 1 << 1,
  Private: 1 << 2,
  /** The symbol is public only within its own project: `pub(crate)` in Rust, `internal` in C#. */
  Internal: 1 << 3,
  Export: 1 << 4,
  /** A default export, or a default method of a Java interface. */
  Default: 1 << 5,
  Static: 1 << 6,
  Const: 1 << 7,
  Final: 1 << 8,
  Abstract: 1 << 9,
  Virtual: 1 << 10,
  Override: 1 << 11,
  Partial: 1 << 12,
  /** The symbol is defined in, or called from, another language: `extern`, or `native` in Java. */
  Extern: 1 << 13,
  /** TypeScript's `declare`, which describes something that is defined elsewhere. */
  Declare: 1 << 14,
  /** A `get` or `set` accessor in JavaScript. */
  Accessor: 1 << 15,
  /** A member with a question mark after its name, in TypeScript. */
  Optional: 1 << 16,
  /** A member that is given a value where it is declared. */
  Initialized: 1 << 17,
  /** A `#define`, or a `macro_rules!`. */
  Macro: 1 << 18,
  Record: 1 << 19,
  /** Java's `@interface`. */
  Annotation: 1 << 20,
  /** The symbol has one of GCC's `__attribute__`s, which can make the linker use it. */
  CompilerAttribute: 1 << 21,
  /** A class whose base is the result of a call, as in `class Cart extends withLogging(Base)`. */
  ComputedBase: 1 << 22,
  /** The component that a compiler makes of a whole file. It is named after the file, so its name is written nowhere. */
  FileComponent: 1 << 23,
  /** A method that runs only where it is named, and not for those who hold its object, as a procedure of tRPC does. */
  CalledByName: 1 << 25,
  /** A member of a component or a directive that is set from outside under its own name. */
  Input: 1 << 27,
} as const;

/** Whether a symbol has at least one of the flags. */
export function hasModifier({ modifiers }: { modifiers: number }, flags: number): boolean {
  return (modifiers & flags) !== 0;
}

/** The names of a symbol's flags, for people: `static`, `computedBase`. */
export function modifierNames(symbol: { modifiers: number }): string[] {
  const present = Object.entries(Modifier).filter(([, flag]) => hasModifier(symbol, flag));
  return present.map(([name]) => name[0]!.toLowerCase() + name.slice(1));
}
