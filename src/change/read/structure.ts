// Lists a file's functions, classes, imports and syntax errors.
import { groupBy } from '../../base/collections';
import { complexitiesOf } from '../../findings/complexity';
import { symbolFinder } from '../../findings/profile/routines';
import { isPropOf } from '../../graph/props';
import { qualifierOf } from '../../graph/queries/nesting';
import { isCallable } from '../../graph/symbol-kinds';
import { roleTreeOf, type ParsedSource } from '../../languages/read-source';
import { CodeReader } from '../../syntax/packing';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { SymbolFact, SymbolKind } from '../../syntax/symbols';
import { SyntaxNode } from '../../syntax/tree';
import { syntaxProblems } from '../source';
import { docText } from './doc-text';

export interface DeclarationInfo {
  name: string;
  /** Present only if it says more than the name and the class under which the symbol is listed. */
  qualified_name?: string;
  line_start: number;
  line_end: number;
  docstring: string | null;
}

export interface FunctionInfo extends DeclarationInfo {
  parameters: string[];
  /** The cyclomatic complexity. */
  complexity: number;
}

export interface ClassInfo extends DeclarationInfo {
  kind: SymbolKind;
  methods: FunctionInfo[];
}

export interface FileStructure {
  /** This includes the methods of types that are declared in other files. */
  functions: FunctionInfo[];
  classes: ClassInfo[];
  /** The specifiers of the imported modules, as they are written. */
  imports: string[];
  syntax_errors: { line: number; column: number; message: string }[];
}

const CLASS_KINDS: SymbolKind[] = ['class', 'interface', 'enum'];

export function structureOf(source: ParsedSource): FileStructure {
  const { symbols, code } = source.facts;
  const [complexities, parameters] = [complexitiesOf(source), parametersBySymbol(source)];
  const declared = (symbol: SymbolFact, owner = ''): DeclarationInfo => ({
    name: symbol.name,
    ...(qualifierOf(symbol) !== owner && { qualified_name: symbol.qualifiedName }),
    line_start: symbol.lineStart,
    line_end: symbol.lineEnd,
    docstring: symbol.doc ? docText(source.text.slice(symbol.doc.start, symbol.doc.end)) : null,
  });
  const described = (index: number, owner?: string): FunctionInfo => ({
    ...declared(symbols[index]!, owner),
    parameters: parameters.get(index) ?? [],
    complexity: complexities.get(index)?.cyclomatic ?? 1,
  });

  const classes = symbols.filter(({ kind }) => CLASS_KINDS.includes(kind));
  const byName = new Map(classes.map((each) => [each.qualifiedName, each]));
  function classOf(symbol: SymbolFact): SymbolFact | undefined {
    const parent = symbols[symbol.parent];
    return parent && CLASS_KINDS.includes(parent.kind) ? parent : byName.get(qualifierOf(symbol));
  }
  const callables = [...symbols.keys()].filter((index) => isCallable(symbols[index]!));
  const byClass = groupBy(callables, (index) => classOf(symbols[index]!)?.key ?? '');
  const imports = [...new CodeReader(code).sites()].filter(({ kind }) => kind === 'import');
  return {
    functions: (byClass.get('') ?? []).map((index) => described(index)),
    classes: classes.map((each) => ({
      ...declared(each),
      kind: each.kind,
      methods: (byClass.get(each.key) ?? []).map((index) => described(index, each.qualifiedName)),
    })),
    imports: [...new Set(imports.sort((a, b) => a.offset - b.offset).map(({ name }) => name))],
    syntax_errors: syntaxProblems(source).map(({ line, column, message }) => ({ line, column, message })),
  };
}

/**
 * The names of the parameters, by the index of their symbol. They come from the first parameter list after the symbol's
 * name, or if it has overloads, from that of the last, which has the body.
 */
function parametersBySymbol(source: ParsedSource): Map<number, string[]> {
  const [roles, { editing }, { symbols }] = [roleTreeOf(source), source.language, source.facts];
  const found = new Map<number, string[]>();
  const symbolAt = symbolFinder(symbols);
  for (let id = 0; roles && editing && id < roles.tree.size; id++) {
    const [role, parent] = [roles.role(id), roles.parent(id)];
    // The single parameter of a lambda may have no parentheses, as in `x => x + 1`.
    const isBareParameter =
      role === 'identifier' && roles.role(parent) === 'lambda' && /^(=>|->)$/.test(roles.text(id + 1));
    // Skips the decorator's nodes, since a lambda in its arguments has parameters too.
    if (role === 'decorator') id = roles.after(id) - 1;
    if (role !== 'parameters' && !isBareParameter) continue;
    const node = new SyntaxNode(roles.tree, id);
    const index = symbolAt(node.start);
    const symbol = symbols[index];
    if (!symbol || node.start < symbol.nameStart) continue;
    // Type parameters may stand between the name and the list.
    const before = node.previous && roles.role(node.previous.id) !== 'parameters' ? node.previous : undefined;
    const followsName = [before, before?.previous].some((each) => each?.text === symbol.name);
    if (found.has(index) && !(followsName && roles.role(parent) === 'function')) continue;
    found.set(
      index,
      (isBareParameter ? [node] : node.children).flatMap((each) => editing.parameterNames(each)),
    );
  }
  if (symbols[0] && hasModifier(symbols[0], Modifier.FileComponent)) found.set(0, propsOf(symbols[0], symbols));
  return found;
}

/** The props that a component's own file declares: as its members, in the type that it names, or by `export let`. */
function propsOf(component: SymbolFact, symbols: readonly SymbolFact[]): string[] {
  return symbols.filter((symbol) => isPropOf(component, symbol, symbols[symbol.parent])).map(({ name }) => name);
}
