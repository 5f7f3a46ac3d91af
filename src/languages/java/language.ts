// Describes Java to the rest of Plumbline. This folder is the model for adding a language, and this file is the place
// to start reading: it gathers what the others provide.
//
// Extraction turns a syntax tree into facts. `extract.ts` walks the tree with the handlers from `classes.ts`,
// `members.ts`, `implicit-members.ts`, `statements.ts`, `calls.ts`, `names.ts`, `types.ts` and `values.ts`, which share
// `state.ts`. `repair.ts` works round the gaps of the grammar that `grammars.json` names.
//
// The other files each serve one feature:
// - `packages.ts` and `prelude.ts`: resolving imports and built-in types.
// - `roles.ts`: the analyses that treat all languages alike, such as complexity and clone detection.
// - `conventions.ts`, `hooks.ts` and `usage.ts`: entry points, dead code, and names that a rename must leave alone.
// - `editing.ts` and `checking.ts`: making edits, and checking them for broken references.
// - `flow.ts` and `security.ts`: the security scan.
//
// "JLS" in this folder is the Java Language Specification, for Java SE 23. Its chapter on names and scopes is the one
// that matters most here: https://docs.oracle.com/javase/specs/jls/se23/html/jls-6.html
import { blank } from '../blanking';
import type { Language } from '../language';
import { CONVENTIONS } from './conventions';
import { EDITING } from './editing';
import { extract } from './extract';
import { findPackage } from './packages';
import { BOXES, PRELUDE, preludeName } from './prelude';
import { REPAIRS } from './repair';
import { ROLES } from './roles';
import { SECURITY } from './security';
import { CONSTRUCTOR } from './state';

export const JAVA: Language = {
  id: 'java',
  title: 'Java',
  extensions: ['.java'],
  interpreters: ['java', 'jbang'],
  resolution: 'full',
  notes:
    'Calls resolve through packages, generics, lambdas and overloads. Where an outside type leaves several overloads ' +
    'open, each is possible. Generated code is unknown, except for records and Lombok accessors.',
  platform: {
    id: 'java',
    plainTextLanguages: ['kotlin', 'scala', 'groovy', 'clojure'],
    // By the JavaBeans convention, `getTotal`, `setTotal` and `isTotal` stand for the property `total`.
    propertyName: (member) => /^(?:get|set|is)(\p{Lu}.*)/u.exec(member)?.[1]?.replace(/^./u, (it) => it.toLowerCase()),
    accessorsOf(property) {
      const name = property.charAt(0).toUpperCase() + property.slice(1);
      return { getters: [`get${name}`, `is${name}`], setters: [`set${name}`] };
    },
    templateSyntax: 'thymeleaf',
  },
  snippets: { extensions: ['.java'], rank: 6 },
  hasDottedPaths: true,
  syntax: {
    // A local variable is in scope only from its declaration on, even for a lambda (JLS 6.3).
    bindsLate: false,
    merges: false,
    prepare: (_, text) => ({
      grammar: { name: 'java', comments: ['line_comment', 'block_comment'] },
      text: text.replace(/^#!.*/, blank),
    }),
    repairs: REPAIRS,
    roles: ROLES,
    extract,
  },
  semantics: {
    prelude: { path: 'Prelude.java', text: PRELUDE },
    // In code that compiles, a class that the workspace lacks comes from `java.lang` or a wildcard import.
    isBuiltin: (_, isType) => isType,
    preludeName,
    findModule: findPackage,
    // C3 order puts every type before its supertypes, so the most specific inherited method is found first.
    baseOrder: 'c3',
    rootClass: 'Object',
    tupleClass: '$Array',
    constructorName: CONSTRUCTOR,
    iteration: { iterators: ['iterator'], nexts: ['next'] },
    strategies: {
      assignability: 'nominal',
      // JLS 15.12.2.5, "Choosing the Most Specific Method".
      overloads: 'most-specific',
      // Constructors are not inherited (JLS 8.8).
      constructors: 'own',
      dispatch: 'member',
      // Several modules of one build may declare the same class, and the nearest is most likely the one that is meant.
      visibility: 'nearest-folder',
      linkage: 'direct',
    },
    boxes: BOXES,
    separatesFieldsFromMethods: true,
    isCompiled: true,
  },
  conventions: CONVENTIONS,
  security: SECURITY,
  editing: EDITING,
};
