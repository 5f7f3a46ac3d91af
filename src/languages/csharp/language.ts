// Describes C# to the rest of the program: its grammar, extractor, resolution rules and conventions.
import { blank } from '../blanking';
import type { Language } from '../language';
import { preprocess } from '../preprocessor';
import { rewriting } from '../repairs';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { ANYWHERE_KEY, STRINGS, extract } from './extract';
import { ARRAY, PRELUDE, PRELUDE_PATH } from './prelude';
import { distance, findInNamespace, findNamespace } from './projects';
import { ROLES } from './roles';
import { SECURITY } from './security';
import { CONSTRUCTOR } from './state';

export const CSHARP: Language = {
  id: 'csharp',
  title: 'C#',
  extensions: ['.cs'],
  resolution: 'partial',
  notes:
    'Calls resolve through namespaces, usings, declared types, var, generics, overloads and extension methods. Calls on dynamic or generated members, and on what packages return, are unknown. Operators get no calls.',
  platform: { id: 'csharp', plainTextLanguages: ['fsharp', 'visual-basic', 'razor', 'xaml'] },
  snippets: { extensions: ['.cs'], rank: 7 },
  syntax: {
    bindsLate: false,
    merges: false,
    prepare: (_, text) => ({
      grammar: { name: 'c-sharp', comments: ['comment'] },
      text: preprocess(text, STRINGS).text.replace(/(?<=[(,[\]]\s{0,80})params(?=\s)/g, blank),
    }),
    repairs: [rewriting(/\ballows\s+ref\s+struct\b/g, () => 'notnull')],
    extract,
    roles: ROLES,
  },
  conventions: CONVENTIONS,
  editing: EDITING,
  security: SECURITY,
  semantics: {
    prelude: { path: PRELUDE_PATH, text: PRELUDE },
    // An undeclared type or capitalised name is taken to come from a package. Any other name may be a field that a
    // source generator adds, so it stays unknown.
    isBuiltin: (name, isType) => isType || /^[A-Z]/.test(name),
    preludeName: (dotted) => /(?:^|\.)System\.(?:.*\.)?(.+)/.exec(dotted)?.[1],
    globals: ANYWHERE_KEY,
    findModule: findNamespace,
    findInNamespace,
    distance,
    baseOrder: 'c3',
    rootClass: 'Object',
    tupleClass: ARRAY,
    constructorName: CONSTRUCTOR,
    strategies: {
      assignability: 'nominal',
      overloads: 'best-conversion',
      constructors: 'own',
      dispatch: 'overloaded',
      visibility: 'nearest-project',
      linkage: 'single-definition',
    },
    findsTypesPastOutsideBases: true,
    isCompiled: true,
  },
};
