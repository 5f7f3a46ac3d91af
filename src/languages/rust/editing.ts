// What editing Rust needs to know: its keywords, shorthand fields, and how far an item without `pub` is seen.
import { posix } from 'node:path';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { namesExcept, type Editing } from '../editing';
import { folderOf } from '../paths';
import { CHECKING } from './checking';

const KEYWORDS = `_ Self abstract as async await become box break const continue crate do dyn else enum extern false final
  fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait
  true try type typeof unsafe unsized use virtual where while yield`;

export const EDITING: Editing = {
  checking: CHECKING,
  canBeNamed: namesExcept(KEYWORDS),
  parameterNames(node) {
    if (node.type === 'attribute_item') return [];
    const pattern = node.type === 'self_parameter' ? node.child('self') : node.field('pattern');
    return [(pattern ?? node).text.replace(/\s+/g, ' ')];
  },
  // Renaming the variable in `Point { x }` has to keep the field's name: `Point { x: renamed }`.
  spellOut: ({ parent }, key, variable) =>
    parent?.type === 'shorthand_field_initializer' ? `${key}: ${variable}` : undefined,
  // A name among a macro's arguments may be a member's, since what the macro does with it is not known.
  isKey: ({ parent }) => parent?.type === 'token_tree',
  isAccessible: (symbol, file, from) =>
    symbol.exported ||
    hasModifier(symbol, Modifier.Public) ||
    from === file ||
    from.startsWith(submodulePathPrefix(file)),
  hasMacros: true,
};

/**
 * Returns the path prefix of a file's submodules, which can see its private items (Rust Reference, "Visibility and
 * privacy").
 */
function submodulePathPrefix(file: string): string {
  const { name } = posix.parse(file);
  const folder = folderOf(file) && `${folderOf(file)}/`;
  return ['lib', 'main', 'mod'].includes(name) ? folder : `${folder}${name}/`;
}
