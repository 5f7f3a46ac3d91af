// What editing JavaScript and TypeScript needs to know: reserved words, shorthand keys, overloads and declaration
// files.
import { posix } from 'node:path';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { SymbolFact } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { namesExcept, type Editing } from '../editing';
import { joinPath } from '../paths';
import { CHECKING } from './checking';
import { moduleNameOfPlatformFile, PLATFORMS } from './platform-files';
import { returnsStoreMember } from './stores';

const isVariableName = namesExcept(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`,
  '$',
);
const isMemberName = namesExcept('constructor', '$');
const SIGNATURES = /^(function_signature|(generator_)?function_declaration|(abstract_)?method_(signature|definition))$/;

export const EDITING: Editing = {
  checking: CHECKING,
  canBeNamed,
  parameterNames(node) {
    const pattern = node.field(node.type === 'assignment_pattern' ? 'left' : 'pattern') ?? node;
    return pattern.type === 'this' ? [] : [pattern.text.replace(/^\.\.\./, '').replace(/\s+/g, ' ')];
  },
  ignoresIndentation: ({ type }) => type === 'jsx_text',
  renamedText,
  renamedVariable: ({ type, text }, newName) =>
    type === 'shorthand_property_identifier_pattern' ? `${text}: ${newName}` : undefined,
  // Each overload of a function or a method spells its name again.
  repeatsName: ({ parent }) => SIGNATURES.test(parent?.type ?? ''),
  isKey: ({ type }) => type.includes('property_identifier'),
  isStructural: ({ kind }) => kind === 'interface' || kind === 'type',
  companionFilesOf: (path) => [...declarationPairOf(path), ...standInsOf(path)],
  claimsOverride: (method) => hasModifier(method, Modifier.Override),
  isAccessible: (symbol, file, from) => file === from || !hasModifier(symbol, Modifier.Private),
  takesAnyArguments: (path) => !/\.[cm]?tsx?$/i.test(path),
};

/** `cart.js` and `cart.d.ts` declare the same symbols, and so do `cart.mjs` and `cart.d.mts`. */
function declarationPairOf(path: string): string[] {
  // `flavour` is the `c` or `m` of an extension such as `.mjs`, or else empty.
  const [, stem, flavour, kind] = /^(.*?)\.(?:d\.(?=[cm]?ts$))?([cm]?)(js|ts)$/.exec(path) ?? [];
  if (kind === 'js') return [`${stem}.d.${flavour}ts`];
  return /\.d\.[cm]?ts$/.test(path) ? [`${stem}.${flavour}js`] : [];
}

/** The files that take the place of `cart.js`: `cart.ios.js` on a platform, and `__mocks__/cart.js` in tests. */
function standInsOf(path: string): string[] {
  const { dir, name } = posix.parse(path);
  const folder = dir.replace(/(^|\/)__mocks__$/, '');
  const stem = moduleNameOfPlatformFile(path) ?? name;
  const stems = [stem, `__mocks__/${stem}`, ...PLATFORMS.map((platform) => `${stem}.${platform}`)];
  return stems.flatMap((each) =>
    ['ts', 'tsx', 'js', 'jsx'].map((extension) => joinPath(folder, `${each}.${extension}`)),
  );
}

/** A `#` makes a member private to its class, so a rename can neither add nor drop it. */
function canBeNamed(name: string, { kind, name: old }: SymbolFact): boolean {
  if (kind !== 'method' && kind !== 'field') return isVariableName(name);
  return name.startsWith('#') === old.startsWith('#') && isMemberName(name.replace(/^#/, ''));
}

/**
 * Expands a shorthand when `a` is renamed to `b`. In an object, `{ a }` becomes `{ a: b }` and keeps its key. In a
 * pattern, it becomes `{ b: a }` and keeps its variable. What a setup store returns is the member itself, so its key
 * changes too.
 */
function renamedText(node: SyntaxNode, newName: string): string | undefined {
  const { type, text } = node;
  if (type === 'shorthand_property_identifier')
    return returnsStoreMember(undefined, node) ? newName : `${text}: ${newName}`;
  return type === 'shorthand_property_identifier_pattern' ? `${newName}: ${text}` : undefined;
}
