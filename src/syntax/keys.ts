// The keys that a type asks for and that a literal gives. Each list is packed into the name of one expression.
import { Expression } from './expressions';

/** Each key, and whether it is required. In a literal, a key that is not required is one that any type accepts. */
export type Keys = ReadonlyMap<string, boolean>;

const SOURCES = [
  /** The members of a type, as a compiler checks them. */
  'type',
  /** What a parameter without a type takes out of its argument. */
  'pattern',
  /** The fields of a class whose constructor is generated from them, such as a dataclass. */
  'dataclass',
  /** The attributes of any other class. Its outside base decides whether the constructor takes them. */
  'attributes',
  /** TypeScript's utility types, which change the keys of what their shape opens. */
  'Partial',
  'Required',
  'Pick',
  'Omit',
] as const;
export type KeySource = (typeof SOURCES)[number];

export function keysExpression(source: KeySource, keys: Keys, flags = 0): Expression {
  return new Expression('keys', [], packKeys(keys), flags, SOURCES.indexOf(source));
}

/** `count` is how many values are given by position. */
export function literalExpression(expected: Expression, keys: Keys, flags = 0, count = 0): Expression {
  return new Expression('literal', [expected], packKeys(keys), flags, count);
}

export function sourceOfKeys({ number }: { number: number }): KeySource {
  return SOURCES[number]!;
}

export function unpackKeys({ name }: { name: string }): Keys {
  return new Map(name ? name.split('\n').map((entry) => [entry.slice(1), entry.startsWith('!')]) : []);
}

/**
 * The declared type that a place calls for, given what the walk expects there. It is undefined where that type is
 * inferred, since no literal can be held to it. The other arguments of a call are left out, so that they need not be kept.
 */
export function declaredExpectation(expected: Expression): Expression | undefined {
  const [operand] = expected.of;
  switch (expected.op) {
    case 'argument': {
      const [callee, ...earlier] = operand!.of;
      const isShifted = earlier.some(({ op }) => op === 'spread');
      return isShifted ? undefined : new Expression('accepted', [callee!], '', 0, expected.number);
    }
    case 'given':
      return new Expression('accepted', [operand!], '', 0, expected.number);
    case 'member':
    case 'item':
    case 'await': {
      const outer = declaredExpectation(operand!);
      return outer && new Expression(expected.op, [outer], expected.name, expected.flags, expected.number);
    }
    default:
      return ['instance', 'shape', 'union', 'merged', 'checked', 'function'].includes(expected.op)
        ? expected
        : undefined;
  }
}

function packKeys(keys: Keys): string {
  let packed = '';
  for (const [name, isRequired] of keys) packed += `\n${isRequired ? '!' : '?'}${name}`;
  return packed.slice(1);
}
