// Describes the ways in which Python ties names to declarations at run time, which a rename has to allow for:
// reflection, mocks, mangled private names and pytest's fixtures.
import type { SyntaxNode } from '../../syntax/tree';
import type { RuntimeAccess } from '../runtime-access';
import { sharesFixtures } from './fixtures';

/** Matches the callees that make an attribute of each keyword argument, as in `Mock(total=3)`. */
const KEYWORDS_BECOME_ATTRIBUTES = /(^|\.)(\w*Mock|SimpleNamespace|multiple|configure_mock|create_autospec)$/;
const LOCAL_SCOPES = new Set(['function_definition', 'lambda', 'class_definition']);

export const RUNTIME_ACCESS: RuntimeAccess = {
  mixesBases: true,
  isDuckTyped: true,
  // `getattr(obj, name)` with a name that is no literal, `globals()[name]`, `dir(obj)` and the like.
  computedLookUp:
    /\b(?:getattr|hasattr)\(\s*(?<receiver>[\w.]+)[^,\n]{0,80},(?!\s*["']\w*["']\s*[,)])|\b(?:globals|locals|vars|dir|getmembers)\((?=\)\s*(?:\[|\.(?:get|items))|\w)/g,
  openValues:
    /^(importlib|__import__|sys\.modules|runpy|pydoc|pickle|shelve|eval|globals|threading\.local|types\.SimpleNamespace|(unittest\.)?mock)\b/,
  ownObjects: /\b(current_)?user\b/,
  // `getattr(import_module(…), name)` is left out: the module goes nowhere else, and the `getattr` is checked by
  // itself.
  loadsModule:
    /(?<!getattr\(\s{0,20}(importlib\.)?)\b(import_module|__import__)\b(?!$|,)|\b(module_from_spec|load_module|reload|import_string)\(|\b(sys\.modules|runpy|pkgutil)\b/m,
  readsName: /\.__(qual)?name__\b/,
  // A string for `eval`, a line of a doctest, or a field of a format string such as `"{cart.total}"`.
  beforeCodeInString: /\b(eval|exec|timeit)\(.*$|^\s*>>> |\{[\w.[\]]*\.$/,
  declaresMember: ({ parent, id }) =>
    parent?.type === 'keyword_argument' &&
    parent.field('name')?.id === id &&
    KEYWORDS_BECOME_ATTRIBUTES.test(parent.parent?.parent?.field('function')?.text ?? ''),
  rebinds,
  // In the class `Cart`, `__total` is stored as `_Cart__total` (Language Reference, "Private name mangling").
  storedName: (name, className) => (/^__(?!.*__$)/.test(name) ? `_${className.replace(/^_+/, '')}${name}` : name),
  sharesInjected: sharesFixtures,
  usesOfParameter(name, words) {
    const list = name.parent?.type === 'parameters' ? name.parent : name.parent?.parent;
    const body = list?.type === 'parameters' ? list.parent?.field('body') : undefined;
    return body ? words().filter((word) => body.start <= word.start && word.end <= body.end && isVariable(word)) : [];
  },
};

/** Whether a name means a variable of the module: it is at the top level, or its function declares it `global`. */
function rebinds(name: SyntaxNode): boolean {
  if (!isVariable(name)) return false;
  const scope = enclosing(name, ({ type }) => LOCAL_SCOPES.has(type) || /import|comprehension|generator/.test(type));
  const globals = scope?.field('body')?.childrenOf('global_statement') ?? [];
  return !scope || globals.some(({ children }) => children.some(({ text }) => text === name.text));
}

function enclosing(node: SyntaxNode, test: (holder: SyntaxNode) => boolean): SyntaxNode | undefined {
  let holder = node.parent;
  while (holder && !test(holder)) holder = holder.parent;
  return holder;
}

/** Whether a word is a variable, and not an attribute, the keyword of an argument, or a word in a string. */
function isVariable({ type, parent, id }: SyntaxNode): boolean {
  const label = parent?.field(parent.type === 'keyword_argument' ? 'name' : 'attribute');
  return type === 'identifier' && label?.id !== id;
}
