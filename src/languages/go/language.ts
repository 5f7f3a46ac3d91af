// Describes Go to the rest of the program: its grammar, extractor, resolution rules and conventions.
import type { Language } from '../language';
import { DEFAULT_STRATEGIES } from '../semantics';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { extract } from './extract';
import { findModule, isStandardLibrary } from './modules';
import { BUILTINS, GENERIC_PACKAGES, PRELUDE, PRELUDE_PATH } from './prelude';
import { REPAIRS } from './repair';
import { ROLES } from './roles';
import { SECURITY } from './security';

/**
 * Matches the outside name of a method, such as `example.com/log.Default.With`. Unlike a function, a method is taken to
 * have no type parameters, so it cannot return the workspace type that it is passed.
 */
const METHOD_OF_VARIABLE = /\.\p{Lu}[^./]*\.[^/]+$/u;

export const GO: Language = {
  id: 'go',
  title: 'Go',
  extensions: ['.go'],
  resolution: 'full',
  notes:
    'Calls resolve through modules, embedding, interfaces and generics. Files for all platforms are read together. ' +
    'Calls that outside code makes through its own interfaces, reflection and cgo are not followed.',
  platform: { id: 'go', hasPackages: true, needsReceiverInTemplates: true },
  snippets: { extensions: ['.go'], rank: 4 },
  syntax: {
    bindsLate: false,
    merges: false,
    prepare: (_, text) => ({ grammar: { name: 'go', comments: ['comment'] }, text }),
    repairs: REPAIRS,
    extract,
    roles: ROLES,
  },
  semantics: {
    hasStructLiterals: true,
    hasSeveralResults: true,
    prelude: { path: PRELUDE_PATH, text: PRELUDE },
    isBuiltin: (name) => BUILTINS.has(name),
    preludeName: (name) => (isStandardLibrary(name) ? name.replace(/^.*\//, '').replace('.', '_') : undefined),
    handsBack: (name) => (isStandardLibrary(name) ? GENERIC_PACKAGES.test(name) : !METHOD_OF_VARIABLE.test(name)),
    findModule,
    baseOrder: 'breadth-first',
    constructorName: '',
    strategies: DEFAULT_STRATEGIES,
    isCompiled: true,
  },
  conventions: CONVENTIONS,
  editing: EDITING,
  security: SECURITY,
};
