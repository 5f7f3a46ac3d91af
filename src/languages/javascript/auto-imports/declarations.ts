// Reads the declarations that tell the type checker what is registered or imported automatically: the globals of an
// `auto-imports.d.ts`, and the interfaces of Vue that a `components.d.ts` adds to.
//
// See "Augmenting Global Properties" in Vue's guide, and `GlobalComponents` in `@vue/runtime-core`.
import { pascalCaseOf } from '../../../base/name-case';
import { Flag, make, member, named, type Expression } from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import { pathValue } from '../references';
import { keyText, type JsWalk } from '../state';
import { listObject } from './registrations';
import { ANY_NAME, entryOf, type Registry } from './specifiers';

/** What `typeof` is applied to in a declaration's type. */
interface Queried {
  value: Expression;
  /** The name of the export, if it is taken from `import()`. */
  exported?: string | undefined;
}

const VUE_MODULE = /^(vue(\/types\/vue)?|@vue\/runtime-(core|dom))$/;
/**
 * Matches `typeof import('x')`, with `['name']` or `.name` after it or not, once blanks and parentheses are taken out. The
 * grammar nests these in several ways.
 */
const IMPORT_QUERY = /^typeofimport['"]([^'"]+)['"](?:\.([\w$]+)|\[['"]([^'"]+)['"]\])?$/;
const QUOTED_OR_PADDING = /('[^']*'|"[^"]*")|[\s()]/g;
const INTERFACES = new Map<string, Registry>([
  ['GlobalComponents', 'component'],
  ['GlobalDirectives', 'directive'],
  ['ComponentCustomProperties', 'property'],
  ['Vue', 'property'],
]);

/**
 * Lists the constants of a `declare global` that has only those of the form `const ref: typeof import('vue')['ref']`.
 * Says whether it has, since they then hold for one package and are no true globals.
 */
export function listAutoImports(walk: JsWalk, block: SyntaxNode | undefined): boolean {
  const statements = block?.children ?? [];
  const constants = statements.flatMap((statement) => statement.childrenOf('variable_declarator'));
  const isList = constants.length === statements.length && constants.every((each) => importQueriedBy(typeIn(each)));
  if (!isList || constants.length === 0) return false;
  listAliases(walk, 'implicit', constants);
  return true;
}

/** Reads `declare module 'vue' { … }`. `exports` is the shape of what it declares. */
export function listAugmentations(walk: JsWalk, node: SyntaxNode, exports: Expression): void {
  if (!VUE_MODULE.test(keyText(node.field('name') ?? node))) return;
  for (const statement of node.field('body')?.children ?? []) {
    const declaration = statement.field('declaration') ?? statement;
    const name = declaration.field('name')?.text ?? '';
    const [registry, members] = [INTERFACES.get(name), declaration.field('body')?.children ?? []];
    if (!registry) continue;
    if (registry !== 'property') listAliases(walk, registry, members);
    else if (members.some((each) => importQueriedBy(unwrappedRef(typeIn(each)))))
      listAliases(walk, 'implicit', members);
    else
      listObject(walk, entryOf('declaration', registry, ANY_NAME), make('instance', member(exports, name, Flag.Type)));
  }
}

function listAliases(walk: JsWalk, registry: Registry, declarations: readonly SyntaxNode[]): void {
  const { facts } = walk;
  const shape = make('shape');
  const scope = facts.newScope('members', shape);
  for (const declaration of declarations) {
    const [key, type] = [declaration.field('name'), unwrappedRef(typeIn(declaration))];
    const queried =
      importQueriedBy(type) ?? (type?.type === 'type_query' ? { value: pathValue(walk, type.children[0]) } : undefined);
    if (!key || !queried) continue;
    const name = keyText(key);
    facts.declare(registry === 'component' ? pascalCaseOf(name) : name, queried.value, { flags: Flag.Alias }, scope);
    // The name repeats that of the export, so a rename has to change both.
    if (name === queried.exported) facts.site('use', { text: name, start: key.start }, queried.value);
  }
  listObject(walk, entryOf('declaration', registry, ANY_NAME), shape);
}

function typeIn(declaration: SyntaxNode): SyntaxNode | undefined {
  return declaration.field('type')?.children[0];
}

function unwrappedRef(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return type?.field('name')?.text === 'UnwrapRef' ? type.field('type_arguments')?.children[0] : type;
}

function importQueriedBy(type: SyntaxNode | undefined): Queried | undefined {
  const [, specifier, dotted, quoted] = IMPORT_QUERY.exec(type?.text.replace(QUOTED_OR_PADDING, '$1') ?? '') ?? [];
  if (specifier === undefined) return undefined;
  const [module, exported] = [named('module', specifier), dotted ?? quoted];
  return { value: exported ? member(module, exported) : module, exported };
}
