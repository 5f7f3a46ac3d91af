// Describes Python, including its stub files and notebooks, to the rest of Plumbline. The folder is laid out like Java's, which
// `../java/language.ts` explains.
//
// "Language Reference" in this folder is The Python Language Reference. The rules for scopes are in its chapter
// "Execution model": https://docs.python.org/3.11/reference/executionmodel.html
import type { Grammar } from '../../syntax/parser';
import type { Language } from '../language';
import { DEFAULT_STRATEGIES } from '../semantics';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { extract } from './extract';
import { findInFolder, findModule } from './modules';
import { prepareNotebook } from './notebook';
import { PRELUDE, preludeName } from './prelude';
import { REPAIRS } from './repair';
import { ROLES } from './roles';
import { SECURITY } from './security';
import { BUILTINS } from './standard-library';
import { USAGE } from './usage';

const GRAMMAR: Grammar = { name: 'python', comments: ['comment', 'line_continuation'] };

export const PYTHON: Language = {
  id: 'python',
  title: 'Python',
  extensions: ['.py', '.pyi', '.pyw', '.wsgi', '.tac'],
  interpreters: ['python', 'pythonw', 'pypy', 'micropython', 'uv', 'pipx'],
  resolution: 'full',
  notes:
    'Calls resolve through imports, annotations, assignments, inferred returns and pytest fixtures. ' +
    'Parameters without annotations, and what metaclasses or __getattr__ supply, are unknown.',
  platform: {
    id: 'python',
    plainTextLanguages: ['cython'],
    needsImports: true,
    needsReceiverInTemplates: true,
    templateSyntax: 'jinja',
  },
  snippets: { extensions: ['.py'], rank: 1 },
  hasDottedPaths: true,
  syntax: {
    bindsLate: true,
    merges: false,
    prepare: (_, text) => ({ grammar: GRAMMAR, text }),
    repairs: REPAIRS,
    roles: ROLES,
    extract,
  },
  semantics: {
    prelude: { path: 'prelude.pyi', text: PRELUDE },
    isBuiltin: (name) => BUILTINS.has(name),
    preludeName,
    ownObjects: /(\.current_user|Request\.user|^(flask|quart)\.g)$/,
    manifests: /^pyproject\.toml$/,
    findModule,
    findInNamespace: findInFolder,
    isHiddenFromStar: (name) => name.startsWith('_'),
    // Python's method resolution order is the C3 linearisation of the bases.
    baseOrder: 'c3',
    rootClass: 'object',
    tupleClass: 'tuple',
    constructorName: '__init__',
    iteration: { iterators: ['__iter__', '__aiter__'], nexts: ['__next__', '__anext__'] },
    indexMethod: '__getitem__',
    awaitMethod: '__await__',
    strategies: DEFAULT_STRATEGIES,
    hasImplicitGenerics: true,
  },
  conventions: CONVENTIONS,
  security: SECURITY,
  editing: EDITING,
};

export const NOTEBOOK: Language = {
  id: 'notebook',
  title: 'Jupyter notebook',
  extensions: ['.ipynb'],
  resolution: 'full',
  notes: 'The code cells of a Python kernel resolve as one module, from top to bottom. %run is an import.',
  platform: PYTHON.platform,
  syntax: { ...PYTHON.syntax!, prepare: (path, text) => prepareNotebook(GRAMMAR, path, text) },
  semantics: PYTHON.semantics,
  conventions: {
    ...CONVENTIONS,
    // A cell assigns a variable so that someone can look at it.
    usage: { ...USAGE, isHook: (symbol) => symbol.kind === 'variable' || USAGE.isHook!(symbol) },
    isScript: () => true,
    isSelfContained: true,
  },
  security: SECURITY,
  editing: EDITING,
};
