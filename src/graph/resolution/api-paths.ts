// Computes API paths. An API path names a value by how it was obtained from an import, whatever the variables on the
// way are called: after `const db = new pg.Pool()`, the path of `db.query` is `pg.Pool().query`. Framework and security
// rules match these paths. The notation is:
// - `.name` is a member, and `()` is the result of a call or an instance of a class.
// - `(0)` is the first parameter of a callback that is passed to the function.
// - `src/db.ts::Store` is a declaration in the workspace.
// - `?db` is a variable whose origin is not known for sure, and `?` alone is any other unknown origin.
//
// An expression is evaluated first, and its value names it where that is possible. Otherwise the path is built from the
// syntax, by extending the paths of the expression's operand.
import { Flag, type Op } from '../../syntax/expressions';
import type { CodeFile, Node } from './code';
import type { Context, IndexedWorkspace } from './context';
import { Evaluator } from './evaluator';
import { withoutVariable } from './generics';
import { isLibraryShape } from './libraries';
import { linearizationOf } from './linearization';
import { alternativesOf, type Value } from './values';

/** An expression that has more possible paths than this keeps only the first ones. */
const MAX_PATHS = 6;
/** A name from a library has a path for each wildcard import that it may come from, up to this many. */
const MAX_WILDCARDS = 24;
/** How many expressions one site's paths may be traced through. */
const MAX_STEPS = 200;

const LEADS_TO_OPERAND = new Set<Op>([
  'binding',
  'member',
  'first',
  'call',
  'construct',
  'instance',
  'overload',
  'constructor',
  'applied',
]);

/** Returns a function that gives the API paths of the call, construction or use at an offset in a file. */
export function apiPathFinder(sources: IndexedWorkspace): (path: string, offset: number) => string[] {
  const context = new Evaluator(sources);
  const targets = new Map<string, Map<number, Node>>();
  return (path, offset) => {
    if (!targets.has(path)) targets.set(path, targetsByOffset(sources.code(path)));
    const target = targets.get(path)!.get(offset);
    return target ? context.memo.complete(() => apiPathsOf(context, target)) : [];
  };
}

/** The API paths of any expression. It must be called within `Memo.complete`. */
export function apiPathsOf(context: Context, node: Node): string[] {
  return new ApiPathTracer(context).pathsOf(node);
}

function targetsByOffset(file: CodeFile | undefined): Map<number, Node> {
  if (!file) return new Map();
  const sites = file.sites().filter(({ kind }) => kind === 'call' || kind === 'construct' || kind === 'use');
  return new Map(sites.map(({ offset, target }) => [offset, file.node(target)]));
}

class ApiPathTracer {
  private steps = 0;
  private readonly withOneOrigin = new Set<Node>();

  constructor(private readonly context: Context) {}

  readonly pathsOf = (node: Node): string[] => {
    if (this.steps++ > MAX_STEPS) return [];
    // A variable with a declared type has the paths of that type, and also those of the value assigned to it.
    if (node.op === 'binding' && node.operand.op === 'known') return this.pathsFromSyntax(node);
    const values = node.op === 'known' ? [] : alternativesOf(this.context.evaluate(node));
    const named = values.flatMap((value) => this.pathsOfValue(value));
    if ((named.length === 0 || values.every(({ kind }) => kind === 'outside')) && this.hasSeveralOrigins(node)) {
      const imported = this.pathsFromSyntax(node).filter((path) => !/^\?|::/.test(path));
      if (imported.length > 0) return [...new Set([...named, ...imported])].slice(0, MAX_WILDCARDS);
    }
    return [...new Set(named.length > 0 ? named : this.pathsFromSyntax(node))].slice(0, MAX_PATHS);
  };

  /**
   * Whether an expression begins with a name that several imports may supply, as after `import a.*; import b.*;`. What
   * a library declares is not known, so the evaluator takes the first of them, and a path must allow for all.
   */
  private hasSeveralOrigins(start: Node): boolean {
    const passed: Node[] = [];
    let node: Node | undefined = start;
    for (let steps = 0; node && steps < MAX_STEPS && !this.withOneOrigin.has(node); steps++) {
      passed.push(node);
      const declared: Node | undefined =
        node.op === 'member' || node.op === 'first' ? this.context.find(node).members[0]?.node : undefined;
      if (!declared && node.op === 'first' && this.outsidePartsOf(node).length > 1) return true;
      node = declared ?? (LEADS_TO_OPERAND.has(node.op) ? node.of[0] : undefined);
    }
    for (const each of passed) this.withOneOrigin.add(each);
    return false;
  }

  private outsidePartsOf(lookUp: Node): Node[] {
    if (lookUp.op === 'first' || lookUp.op === 'union') return lookUp.of.flatMap((part) => this.outsidePartsOf(part));
    const isImported = lookUp.op === 'member' && this.context.evaluate(lookUp.operand).kind === 'outside';
    return isImported && this.context.evaluate(lookUp).kind === 'outside' ? [lookUp] : [];
  }

  private pathsOfValue(whole: Value, suffix = '()'): string[] {
    const value = withoutVariable(this.context, whole);
    switch (value.kind) {
      case 'outside':
        return value.name ? [value.name + (value.isInstance ? suffix : '')] : [];
      case 'class':
        return this.pathsOfValue(value.instance, '');
      case 'merged':
        return value.parts.flatMap((part) => this.pathsOfValue(part, suffix));
      case 'function':
        return value.node.symbol && !value.node.file.isPrelude ? [symbolPath(value.node)] : [];
      case 'super':
      case 'instance': {
        const { shape } = value;
        // A library's value is named by the call or the type that it comes from.
        if (shape.file.isPrelude) return shape.name && !isLibraryShape(shape) ? [shape.name + suffix] : [];
        if (!shape.has(Flag.Class) || !shape.symbol) return [];
        // A class has the members of its outside bases.
        const bases = linearizationOf(this.context, shape).filter(({ kind }) => kind === 'outside');
        return [symbolPath(shape) + suffix, ...bases.flatMap((base) => this.pathsOfValue(base, suffix))];
      }
      default:
        return [];
    }
  }

  private pathsFromSyntax(node: Node): string[] {
    switch (node.op) {
      case 'builtin':
        return [node.name];
      case 'binding': {
        const paths = this.pathsOf(node.operand);
        // If the origin is unknown or the variable is a callback's parameter, rules may also match it by name, as
        // `?db`.
        const isGuessed = paths.every((path) => path.startsWith('?')) || node.operand.op === 'given';
        return isGuessed ? [...paths, `?${node.name}`] : paths;
      }
      case 'member': {
        const declared = this.context.find(node).members.filter((each) => !each.node.file.isPrelude);
        if (declared.length > 0) return declared.flatMap((each) => this.pathsOf(each.node));
        return this.pathsWithSuffix(node.operand, `.${node.name}`);
      }
      case 'call':
      case 'construct':
        return this.pathsOfResult(node);
      case 'instance':
        return this.pathsWithSuffix(node.operand, '()');
      // A callback's parameter, as in `app.get(1)`, is named after the function that takes the callback.
      case 'given':
        return node.operand.op === 'argument'
          ? this.pathsWithSuffix(node.operand.operand.operand, `(${node.number})`)
          : this.pathsWithSuffix(node.operand, `(${node.number})`);
      // The first of several results is named as if it were the only one.
      case 'item':
        return node.number === 0 && node.file.semantics.hasSeveralResults ? this.pathsOf(node.operand) : [];
      case 'union':
      case 'merged':
      case 'known':
        return node.of.flatMap(this.pathsOf);
      case 'first': {
        const declared = this.context.find(node).members.find((each) => each.node.op === 'binding');
        return declared && this.hasSeveralOrigins(declared.node)
          ? this.pathsOf(declared.node)
          : node.of.flatMap(this.pathsOf);
      }
      case 'dispatch':
      case 'extended':
      case 'overload':
      case 'constructor':
      case 'applied':
      case 'checked':
      case 'schema':
      case 'await':
      case 'narrow':
      case 'typeOf':
      case 'late':
        return this.pathsOf(node.operand);
      default:
        return [];
    }
  }

  private pathsOfResult(call: Node): string[] {
    const functions = alternativesOf(this.context.evaluate(call.operand)).flatMap((callee) => {
      return callee.kind === 'function' && !callee.node.file.isPrelude ? callee.node.of : [];
    });
    if (functions.length > 0) return functions.flatMap((signature) => this.pathsOf(signature.operand));
    const [callee, first] = call.of as [Node, Node?];
    // Python's `with x as y` gives `y` the paths of `x`, and `util.promisify(f)` has the paths of `f`.
    if (callee.op === 'member' && /^__a?enter__$/.test(callee.name)) return this.pathsOf(callee.operand);
    const paths = this.pathsWithSuffix(callee, '()');
    return first && paths.includes('util.promisify()') ? this.pathsOf(first) : paths;
  }

  private pathsWithSuffix(node: Node, suffix: string): string[] {
    const paths = this.pathsOf(node);
    return (paths.length > 0 ? paths : ['?']).map((path) => path + suffix);
  }
}

function symbolPath(node: Node): string {
  return `${node.file.path}::${node.symbol?.qualifiedName}`;
}
