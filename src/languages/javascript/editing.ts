// What editing JavaScript and TypeScript needs to know: reserved words, shorthand keys, overloads and declaration
// files.
import { posix } from 'node:path';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { SymbolFact } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { namesExcept, type Editing, type WrittenKeys } from '../editing';
import { joinPath } from '../paths';
import { CHECKING } from './checking';
import { moduleNameOfPlatformFile, PLATFORMS } from './platform-files';
import { returnsStoreMember } from './stores';
import { keyText } from './state';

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
  spellOut,
  declaresVariable: ({ type }) => type === 'shorthand_property_identifier_pattern',
  keysBeside,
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

/** What a setup store returns is the member itself, so its key changes with its variable. */
function spellOut(node: SyntaxNode, key: string, variable: string): string | undefined {
  if (node.type === 'shorthand_property_identifier' && returnsStoreMember(undefined, node)) return undefined;
  return node.type.startsWith('shorthand_property') ? `${key}: ${variable}` : undefined;
}

function keysBeside({ parent }: SyntaxNode): WrittenKeys | undefined {
  const holder = [parent, parent?.parent].find((each) => each?.type === 'object' || each?.type === 'object_type');
  if (!holder) return undefined;
  const parts = holder.children.filter(({ type }) => type !== 'spread_element');
  const names = parts.map((part) => keyText(part.field('key') ?? part.field('name') ?? part));
  return { names, hasOthers: holder.has('spread_element') };
}
