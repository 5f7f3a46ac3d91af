// The evaluator follows the expressions that extraction has stored to the declarations and values that they stand for.
//
// It answers two questions about an expression. `find` says which declarations it names, and `evaluate` says what kind
// of value it has (see `values.ts`). The two call each other. To resolve `cart.items[0].save()`, it finds `save` in the
// value of `cart.items[0]`. That value is the element type of the value of `cart.items`, which comes from the
// declaration found for `items` in the value of `cart`, and so on, across files.
//
// Nothing is computed until it is asked for, and each answer is cached by `memo.ts`, which also records what it was
// computed from. An evaluator is never told of an edit, so it must not outlive one state of the workspace.
//
// This file only routes each op to the module that handles it. Where languages differ, those modules call the
// language's strategies, in `strategies/`.
import type { Project, Semantics } from '../../languages/semantics';
import { Flag, SPACES } from '../../syntax/expressions';
import { findUndeclared } from './auto-imports';
import { evaluateExpectedArgument, evaluateCall, evaluateCallbackParameter, resultFor } from './calls';
import { addTo, type CodeFile, type Node } from './code';
import { awaitedOf, elementOf, indexOf, itemOf } from './containers';
import type { Context, FileTables, IndexedWorkspace } from './context';
import { MEMBER_NAMES, dependsOn } from './dependencies';
import { findDirectiveMember, findDirectives } from './directives';
import { instantiate, variable } from './generics';
import { findImplementedMethods, findImplementedInterfaces } from './implicit-interfaces';
import {
  anyOf,
  firstOf,
  FOUND_UNKNOWN,
  foundNode,
  isMissing,
  MISSING,
  type LookUpResult,
  type Member,
  type MemberQuery,
} from './look-up-result';
import { findConstructor, findMember, valueOf } from './members';
import { Cell, Memo, MemoTable } from './memo';
import { findBuiltin, moduleValue, moduleTargetOf } from './modules';
import { narrow } from './narrowing';
import { findDerivedQuery } from './orm/derived-queries';
import { findKeyword } from './orm/keywords';
import { findLibraryMember, readField } from './orm/library-members';
import { evaluatePlugin, evaluateSchema } from './orm/schemas';
import { findOverridden } from './overrides';
import { findInPageScripts } from './page-scripts';
import { findDefinitions } from './prototypes';
import { recordingProject } from './recording-project';
import { signaturesOf } from './signatures';
import type { Strategies } from './strategies/interfaces';
import { createStrategies } from './strategies/registry';
import {
  limitSize,
  classOf,
  mapUnion,
  mergedOf,
  NO_ENV,
  NOTHING,
  OUTSIDE,
  substitute,
  unionOf,
  UNKNOWN,
  type Outside,
  type Value,
} from './values';

/** The cached results for one file's nodes. */
interface FileCells {
  /** The results of `evaluate` and of `find`, indexed by `Node.place`. */
  values: (Cell<Value> | undefined)[];
  finds: (Cell<LookUpResult> | undefined)[];
  lookUps: Map<Node, MemoTable<string, LookUpResult>>;
  tables: FileTables;
}

export class Evaluator implements Context {
  readonly memo = new Memo();
  readonly project: Project;
  private readonly cells = new Map<CodeFile, FileCells>();
  private readonly namespaceLookUps = new Map<string, MemoTable<string, LookUpResult>>();
  private readonly namespaces = new Map<string, Map<string, Node[]>>();
  private readonly strategies = new Map<Semantics, Strategies>();

  constructor(readonly sources: IndexedWorkspace) {
    this.project = recordingProject(sources, this.memo);
  }

  /**
   * Frees a file's cached results. Call it only if no other file has read this one, since that file's results would
   * still refer to its nodes.
   */
  forget(file: CodeFile): void {
    this.cells.delete(file);
  }

  strategiesOf(language: Semantics): Strategies {
    let strategies = this.strategies.get(language);
    if (!strategies) this.strategies.set(language, (strategies = createStrategies(this, language)));
    return strategies;
  }

  tablesOf(file: CodeFile): FileTables {
    return this.cellsOf(file).tables;
  }

  lookUps(owner: Node | string): MemoTable<string, LookUpResult> {
    const tables: Map<Node | string, MemoTable<string, LookUpResult>> = typeof owner === 'string'
      ? this.namespaceLookUps
      : this.cellsOf(owner.file).lookUps;
    let table = tables.get(owner);
    if (!table) tables.set(owner, (table = new MemoTable(this.memo, FOUND_UNKNOWN)));
    return table;
  }

  provided(key: string, name: string): readonly Node[] {
    let byName = this.namespaces.get(key);
    if (!byName) {
      // All files of a C program provide one namespace, so it is indexed once instead of being searched for each name.
      byName = new Map();
      const roots = this.sources.providers(key).flatMap((file) => file.roots('namespace', key));
      for (const part of roots.flatMap((root) => root.operand.of))
        if (part.op === 'binding') addTo(byName, part.name, part);
      this.namespaces.set(key, byName);
    }
    return byName.get(name) ?? [];
  }

  memberNames(shape: Node): string[] {
    this.memo.read(dependsOn.name(shape.file, MEMBER_NAMES));
    return [...new Set(shape.of.filter(({ op }) => op === 'binding').map(({ name }) => name))];
  }

  builtin(semantics: Semantics, name: string | undefined, typeArguments: readonly Value[] = []): Value {
    if (name === undefined) return UNKNOWN;
    return instantiate(this, valueOf(this, findBuiltin(this, semantics, name, Flag.Type)), typeArguments);
  }

  find(node: Node): LookUpResult {
    if (!LOOK_UPS.has(node.op)) return foundNode(node);
    const cell = (this.cellsOf(node.file).finds[node.place] ??= new Cell(FOUND_UNKNOWN));
    return cell.state === 'empty' ? this.memo.get(cell, () => this.lookUp(node)) : this.memo.recall(cell);
  }

  evaluate(node: Node): Value {
    if (node.op === 'unknown') return UNKNOWN;
    const cell = (this.cellsOf(node.file).values[node.place] ??= new Cell(UNKNOWN));
    return cell.state === 'empty' ? this.memo.get(cell, () => limitSize(this.compute(node))) : this.memo.recall(cell);
  }

  member(object: Value, query: MemberQuery): LookUpResult {
    if (object.kind !== 'instance' || object.env.size > 0 || query.from !== object.shape.file.semantics) {
      return findMember(this, object, query);
    }
    const { space, name } = query;
    // The usual query is keyed by the bare name, which spares building a string.
    const key = space === Flag.Value && !name.includes(' ') ? name : `${space} ${name}`;
    return this.lookUps(object.shape).get(key, () => findMember(this, object, query));
  }

  libraryMember(base: Outside, receiver: Value, query: MemberQuery): LookUpResult | undefined {
    return findLibraryMember(this, base, receiver, query);
  }

  readField(value: Value, field: Member): Value {
    return readField(this, value, field);
  }

  resultFor(callee: Value, argument: Value, from: Semantics): Value {
    return resultFor(this, callee, argument, from);
  }

  private cellsOf(file: CodeFile): FileCells {
    let cells = this.cells.get(file);
    if (cells) return cells;
    cells = {
      values: new Array<undefined>(file.size),
      finds: new Array<undefined>(file.size),
      lookUps: new Map(),
      tables: { linearizations: new MemoTable(this.memo, undefined), modules: new MemoTable(this.memo, undefined) },
    };
    this.cells.set(file, cells);
    return cells;
  }

  private lookUp(node: Node): LookUpResult {
    const from = node.file.semantics;
    switch (node.op) {
      case 'member':
        return this.memberAt(this.evaluate(node.operand), node);
      case 'builtin':
        return findInPageScripts(this, node) ?? findUndeclared(this, node);
      case 'first':
        return firstOf(node.of, (each) => this.find(each));
      case 'overload':
        return this.strategiesOf(from).overloads.choose(node, this.find(node.operand));
      case 'constructor':
        return findConstructor(this, this.evaluate(node.operand), from);
      case 'overridden':
        return findOverridden(this, node.operand, node.of[1]!);
      case 'either':
        return this.find(node.of[this.find(node.operand).members.length > 0 ? 1 : 2]!);
      case 'satisfied':
        return findImplementedInterfaces(this, node);
      case 'fulfilled':
        return findImplementedMethods(this, node);
      case 'dispatch':
        return this.strategiesOf(from).dispatch.findMethod(node);
      case 'derivedQuery':
        return findDerivedQuery(this, node);
      case 'keyword':
        return findKeyword(this, node);
      case 'directives':
        return findDirectives(this, node);
      case 'directiveMember':
        return findDirectiveMember(this, node);
      case 'union':
        return anyOf(node.of.map((each) => this.find(each)));
      case 'merged':
        return { ...anyOf(node.of.map((each) => this.find(each))), isMerged: true };
      default:
        return this.find(node.operand);
    }
  }

  private memberAt(object: Value, { name, flags, file }: Node): LookUpResult {
    const query = { name, space: flags & SPACES, from: file.semantics };
    if (object.kind === 'namespace')
      return this.strategiesOf(file.semantics).visibility.inNamespace(file, findMember(this, object, query));
    return object.kind === 'nothing' ? MISSING : this.member(object, query);
  }

  private compute(node: Node): Value {
    const from = node.file.semantics;
    switch (node.op) {
      case 'nothing':
        return NOTHING;
      case 'outside':
        return OUTSIDE;
      case 'binding':
        if (node.has(Flag.Shared) && !node.file.isPrelude) this.memo.read(dependsOn.name(node.file, node.name));
        return this.evaluate(node.operand);
      case 'module':
        return moduleValue(this, moduleTargetOf(this, node), from);
      case 'namespace':
        return { kind: 'namespace', key: node.name, semantics: from };
      case 'builtin':
      case 'member':
      case 'first':
      case 'overload':
      case 'constructor':
      case 'either':
      case 'dispatch':
      case 'directiveMember':
        return valueOf(this, this.find(node));
      case 'merged':
        return mergedOf(node.of.filter((part) => !isMissing(this.find(part))).map((part) => this.evaluate(part)));
      case 'call':
      case 'construct':
      case 'invocation':
        return evaluateCall(this, node);
      case 'argument':
        return evaluateExpectedArgument(this, node);
      case 'given':
        return evaluateCallbackParameter(this, node);
      case 'await':
        return awaitedOf(this, this.evaluate(node.operand), from);
      case 'element':
        return elementOf(this, this.evaluate(node.operand), from);
      case 'item':
        return itemOf(this, this.evaluate(node.operand), node.number, from);
      case 'index':
        return indexOf(this, this.evaluate(node.operand), node.number, from);
      default:
        return this.computeType(node);
    }
  }

  private computeType(node: Node): Value {
    const operands = (): Value[] => node.of.map((each) => this.evaluate(each));
    switch (node.op) {
      case 'shape': {
        const instance: Value = { kind: 'instance', shape: node, env: NO_ENV };
        return node.has(Flag.Class) ? { kind: 'class', instance } : instance;
      }
      case 'function':
        return { kind: 'function', node, env: NO_ENV, mayBeAnotherFunction: false };
      case 'alias':
        return { kind: 'alias', node, env: NO_ENV };
      case 'typeParameter':
        return variable(node);
      case 'self':
        return variable(node.operand);
      case 'super':
        return {
          kind: 'super',
          shape: node.operand,
          receiver: node.of[1] ? this.evaluate(node.of[1]) : variable(node.operand),
        };
      case 'instance':
        return this.instanceOf(node);
      case 'classOf':
        return classOf(this.evaluate(node.operand));
      case 'typeOf':
        return mapUnion(this.evaluate(node.operand), (it) =>
          it.kind === 'function' ? { ...it, mayBeAnotherFunction: true } : it,
        );
      case 'union':
        return unionOf(operands());
      case 'tuple':
        return { kind: 'tuple', parts: operands() };
      case 'known':
        return this.firstKnown(node.of);
      case 'narrow':
        return narrow(this, this.evaluate(node.operand), this.evaluate(node.of[1]!), node.has(Flag.Negated));
      case 'schema':
        return evaluateSchema(this, node);
      case 'plugin':
        return evaluatePlugin(this, node);
      case 'guarded':
        return this.guardedType(node);
      case 'prototype':
        // A forward declaration such as `struct Cart;` has no members, so its definition is used.
        if (node.operand.op === 'unknown') return valueOf(this, findDefinitions(this, node, node.file));
        return this.evaluate(node.operand);
      case 'definition':
      case 'checked':
      case 'quoted':
      case 'applied':
        return this.evaluate(node.operand);
      default:
        return UNKNOWN;
    }
  }

  private instanceOf(node: Node): Value {
    const positional = node.of.slice(1).flatMap((each) => (each.op === 'named' ? [] : [this.evaluate(each)]));
    const named = node.of.length > positional.length + 1 ? node.parts('named') : undefined;
    const byName = named && new Map(named.map((each) => [each.name, this.evaluate(each.operand)]));
    return instantiate(this, this.evaluate(node.operand), positional, byName);
  }

  private firstKnown(alternatives: readonly Node[]): Value {
    for (const alternative of alternatives) {
      const value = this.evaluate(alternative);
      if (value.kind !== 'unknown' && value.kind !== 'nothing') return value;
    }
    return UNKNOWN;
  }

  private guardedType(node: Node): Value {
    const [signature] = signaturesOf(this, this.evaluate(node.operand), node.file.semantics);
    const [guard] = signature?.node.parts('guard') ?? [];
    return signature && guard ? substitute(this.evaluate(guard.operand), signature.env) : UNKNOWN;
  }
}

/** The ops that name declarations, themselves or through their first operand. Any other node finds just itself. */
const LOOK_UPS = new Set([
  'member',
  'builtin',
  'first',
  'overload',
  'constructor',
  'overridden',
  'either',
  'satisfied',
  'fulfilled',
  'dispatch',
  'derivedQuery',
  'keyword',
  'directives',
  'directiveMember',
  'union',
  'merged',
  'applied',
  'extended',
]);
