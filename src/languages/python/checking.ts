// Tells the check for broken references where a Python name can come from when nothing declares it, and which members a
// class inherits from the standard library.
import { isNotebook } from '../../workspace/notebooks/cells';
import { patternForName, type Checking, type FreeName, type KnownBase, type NameOrigin } from '../checking';
import { BUILTINS } from './standard-library';

/** Names that need no import: special ones such as `__qualname__`, and those of type checkers and IPython. */
const IMPLICIT_NAMES = /^(__\w+__|reveal_type|reveal_locals|get_ipython)$/;
/** The names that IPython gives a notebook, and those that Databricks adds. */
const NOTEBOOK_NAMES = /^(display|In|Out|_+|_i+|_i?\d+|_[iod]h|spark|sc|dbutils|displayHTML)$/;
/** Matches the magics that make names which the notebook does not spell out. */
const DEFINING_MAGIC = /^[ \t]*(%pylab|%store -r[ \t]*$|%load |%%cython)/m;
/** Matches code that makes names at run time, or that expects a name to be missing. */
const DYNAMIC_NAMES =
  /\b(globals|locals|vars)\(\)\s*(\[[^\]\n]*\]\s*=[^=]|\.update\b)|\bexec\(|\bexcept\b[^:\n]*\bNameError\b/;
/** In this pattern and the next two, `patternForName` replaces `NAME` by the name that is checked. */
const MADE_GLOBAL = /^\s*global\s[^\n]*NAME|\bbuiltins\.NAME\s*=/m;
/** Matches a binding of the name as a value. An annotation is looked up among types only, and so misses it. */
const BOUND_AS_VALUE = /^\s*(\w+\s*,\s*)*NAME\s*(,[\w, ]*|:[^=\n]*)?=[^=]|\b(def|as|for)\s+NAME/m;
/** Matches a parameter of the name, which is a value too. */
const PARAMETER = /\bdef \w+\((?:[^[\n]*, *)?NAME/;

const TYPE_CHECKING_BLOCK = /^if [\w.]*TYPE_CHECKING:.*(\r?\n([ \t].*)?)*/gm;
const IMPORTED_NAMES = /(?<=\bimport )(\([^)]*\)|.*)/g;

/** The base classes whose members are all known, and how their constructors take a subclass's fields. */
const BASES: readonly (readonly [name: RegExp, members: string, fields?: KnownBase['fields']])[] = [
  [
    /^typing(_extensions)?\.NamedTuple$/,
    '_.*|count|index',
    { areRequired: true, areTakenByPosition: true, otherKeywords: 'rejected' },
  ],
  [/^typing(_extensions)?\.TypedDict$/, '.*', { areRequired: true, otherKeywords: 'ignored', isDictionary: true }],
  [/^enum\.(Enum|Flag)$/, '_.*|name|value'],
  [/^(Base)?Exception$|^(Runtime|Value|Type|Key|Lookup)Error$/, '_.*|args|with_traceback|add_note'],
];

const KNOWN_BASES = BASES.map(([name, members, fields]) => ({ name, members: new RegExp(`^(${members})$`), fields }));

export const CHECKING: Checking = {
  originOf,
  typeOnlyImports,
  makesProperty: /(^|[._])property$/,
  hasGlobals: true,
  universalMembers: /^(__\w+__|mro|register)$/,
  knownBase: (dotted) => KNOWN_BASES.find(({ name }) => name.test(dotted)),
  guardsImport: /^\s*try\s*:/,
  expectsError: /\b(raises|assertRaises\w*)\(.*(\n.*){0,2}$|#\s*(type: ignore|noqa: F821|pyright: ignore).*$/,
};

function originOf({ name, isType, path, text }: FreeName): NameOrigin {
  if (BUILTINS.has(name) || IMPLICIT_NAMES.test(name) || patternForName(MADE_GLOBAL, name).test(text)) return 'builtin';
  if (isNotebook(path) && NOTEBOOK_NAMES.test(name)) return 'builtin';
  if (isNotebook(path) && DEFINING_MAGIC.test(text)) return 'unseen';
  if (isType && [BOUND_AS_VALUE, PARAMETER].some((each) => patternForName(each, name).test(text))) return 'builtin';
  // A name in quotes is never evaluated. An ORM may look it up among its models, and `__all__` may list submodules.
  const isOnlyQuoted = !patternForName(/(?<!["'.])NAME(?!["'])/, name).test(text);
  return isOnlyQuoted || DYNAMIC_NAMES.test(text) || path.endsWith('.pyi') ? 'unseen' : 'nowhere';
}

/** The names that are imported under `if TYPE_CHECKING:` and that nothing else in the file imports or binds. */
function typeOnlyImports(text: string): string[] {
  const namesIn = (part = ''): string[] =>
    part
      .match(IMPORTED_NAMES)
      ?.join()
      .match(/\w+\b(?! as\b)/g) ?? [];
  const rest = text.replace(TYPE_CHECKING_BLOCK, '');
  const atRunTime = new Set(namesIn(rest));
  return namesIn(text.match(TYPE_CHECKING_BLOCK)?.join('\n')).filter(
    (name) => !atRunTime.has(name) && !patternForName(BOUND_AS_VALUE, name).test(rest),
  );
}
