// The names that Go's toolchain calls, and the methods by which a type satisfies a well-known outside interface.
import { ANY_NAME, oneOf, type HookRule, type Hooks } from '../hooks';

/** A method satisfies an interface only with the right types, so each has a pattern for what follows its name. */
const STANDARD_METHODS: [names: string, rest: RegExp][] = [
  ['String GoString Error', /^\(\) \(?(\w+ )?string/],
  ['Unwrap', /^\(\) (\[\])?error/],
  ['Is As', /^\((\w+ )?(error|any|interface\{\})\) bool/],
  ['Format', /fmt\.State/],
  ['ServeHTTP RoundTrip', /http\.Request/],
  ['Marshal* Unmarshal* GobEncode GobDecode', /\berror\b/],
  ['Read Write ReadAt WriteAt', /^\((\w+ )?\[\]byte\b.*error\)/],
  ['ReadFrom WriteTo', /^\((\w+ )?io\.\w+\) \(.*int64/],
  ['WriteHeader', /^\((\w+ )?int\)$/],
  ['Less Swap', /^\(\w+( int)?, \w+ int\)/],
  ['Scan', /^\((\w+ )?(any|interface\{\})\) \(?(\w+ )?error/],
  ['Value', /driver\.Value/],
  ['LogValue', /slog\.Value/],
  ['Before* After*', /gorm\.DB/],
  ['TableName', /^\(\) string/],
];
/** These are as common in types that satisfy nothing. */
const LIKELY_METHODS: [names: string, rest: RegExp][] = [
  ['Close', /^\(\) \(?(\w+ )?error/],
  ['Timeout Temporary', /^\(\) bool$/],
  ['Seek', /\bint64\b/],
  ['Header', /http\.Header/],
  ['Open', /fs\.File|http\.File|driver\.Conn/],
  ['Push Pop', /\bany\b|interface\{\}/],
  ['Set', /^\((\w+ )?string\) error/],
];

function methodRule([names, rest]: [string, RegExp]): HookRule {
  return {
    caller: 'An outside interface',
    level: 'member',
    names: oneOf(names),
    when: ({ signature }) => rest.test(signature.replace(/^(func \([^)]*\) )?[^(]*/, '')),
  };
}

const RULES: HookRule[] = [
  { caller: 'Go', level: 'top', names: oneOf('init') },
  { caller: 'go test', level: 'top', names: oneOf('TestMain'), inFile: (path) => path.endsWith('_test.go') },
  { caller: 'Package sort', level: 'member', names: oneOf('Len'), beside: /^Less$/ },
  ...STANDARD_METHODS.map(methodRule),
  ...LIKELY_METHODS.map((each): HookRule => ({ ...methodRule(each), doubt: 'possible' })),
  {
    caller: 'An outside interface or a template',
    level: 'member',
    names: ANY_NAME,
    when: ({ kind, name }) => kind === 'method' && /^\p{Lu}/u.test(name),
    doubt: 'unused',
  },
];

export const HOOKS: Hooks = {
  rules: RULES,
  knownBases: /^sync\.|\bgorm\.Model$/,
  statesInterface: /\b_\s+(?<name>\w+\.\w+)\s*=\s*(?:&|\(\*|new\()?$/,
  // An outside type is mostly embedded in order to replace some of its methods.
  mayOverride: ({ exported }) => exported,
  isTest: ({ name, kind }, path) =>
    path.endsWith('_test.go') && kind !== 'field' && /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u.test(name),
};
