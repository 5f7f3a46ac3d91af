// Folds a config that is a script, such as `vite.config.ts`, to the value that it exports. The script is never run.
//
// The reader goes through the syntax tree, and knows strings, objects, arrays, variables, the config's own functions and
// the files that it imports. Anything else is unknown. Both branches of a test are read unless its outcome is known, and
// each loop is read once for each written item. A budget of steps ends all recursion.
import { posix } from 'node:path';
import { withLineFeeds } from '../../../syntax/lines';
import { UnreadableSource, parserFor, type Parse } from '../../../syntax/parser';
import { rootOf, type SyntaxNode } from '../../../syntax/tree';
import { readManifest } from '../../manifests';
import type { Project } from '../../semantics';
import { grammarNamed } from '../grammar';
import { isFunction, keyText, unwrapped } from '../state';
import { callFunction, callMethod, type CallPlace } from './config-library';
import {
  absolutePathOf,
  choiceOf,
  collectionOf,
  isKind,
  memberOf,
  optionsOf,
  setEntry,
  spreadInto,
  textOf,
  textsOf,
  valueOfJson,
  type Collection,
  type ConfigValue,
} from './config-values';

/** Finds the file of the workspace that an import names, without the help of aliases. */
export type LocateImport = (specifier: string, from: string) => string | undefined;

/** The limits for one config, with all that it imports. Real ones take a few thousand steps. */
const MAX_STEPS = 50_000;
const MAX_DEPTH = 200;
const MAX_FILES = 40;
const MAX_FILE_LENGTH = 100_000;
const MAX_PARSE_MS = 2000;

let parse: Parse | undefined;

/** Module look-up cannot wait for a grammar, so this has to finish before a config is read. */
export async function loadConfigGrammar(): Promise<void> {
  parse ??= await parserFor(grammarNamed('typescript'));
}

/** The default export of a script, or the contents of a JSON file. The tool is taken to be started in the folder `cwd`. */
export function readConfigValue(project: Project, path: string, cwd: string, locate: LocateImport): ConfigValue {
  return memberOf(new ConfigReader(project, absolutePathOf(cwd), locate).exportsOf(path), 'default');
}

interface Variables {
  /** An import is a function, so that a file is read only if the config uses it. */
  values: Map<string, ConfigValue | (() => ConfigValue)>;
  outer?: Variables;
  path: string;
  exports: Collection;
  /** What the enclosing function may return. */
  results: ConfigValue[];
}

class ConfigReader {
  private readonly modules = new Map<string, ConfigValue>();
  private steps = 0;
  private depth = 0;

  constructor(
    private readonly project: Project,
    private readonly cwd: string,
    private readonly locate: LocateImport,
  ) {}

  exportsOf(path: string): ConfigValue {
    if (this.modules.has(path) || this.modules.size >= MAX_FILES) return this.modules.get(path);
    this.modules.set(path, undefined);
    const isScript = /\.[cm]?[jt]s$/.test(path);
    const exports = isScript ? this.readScript(path) : asModule(valueOfJson(readManifest(this.project, path)));
    this.modules.set(path, exports);
    return exports;
  }

  private readScript(path: string): ConfigValue {
    const root = treeOf(this.project.read(path));
    if (!root) return undefined;
    const [file, exports, common] = [absolutePathOf(path), collectionOf(), collectionOf()];
    const module = collectionOf([], [['exports', common]]);
    const given = { module, exports: common, __filename: file, __dirname: posix.dirname(file) };
    this.readBlock(root, { values: new Map(Object.entries(given)), path, exports, results: [] });
    const isEsModule = root.has('export_statement');
    exports.isComplete = false;
    return isEsModule ? exports : asModule(memberOf(module, 'exports'));
  }

  /** Says whether the block surely returns. */
  private readBlock(block: SyntaxNode, outer: Variables): boolean {
    const scope = inside(outer);
    const statements = block.children;
    for (const statement of statements) {
      const declaration = statement.field('declaration') ?? statement;
      if (declaration.type === 'function_declaration' && this.takeStep())
        this.bind(declaration.field('name'), this.closureOf(declaration, scope), scope, isExported(declaration));
    }
    return statements.some((statement) => this.nested(() => this.readStatement(statement, scope)));
  }

  private readStatement(node: SyntaxNode | undefined, scope: Variables): boolean {
    if (!node) return false;
    switch (node.type) {
      case 'statement_block':
        return this.readBlock(node, scope);
      case 'else_clause':
      case 'try_statement':
        return this.nested(() => this.readStatement(node.children[0], scope)) ?? false;
      case 'return_statement':
        return scope.results.push(this.fold(node.children[0], scope)) > 0;
      case 'if_statement':
        return this.branchesOf(node, scope)
          .map((branch) => this.readStatement(branch, scope))
          .every(Boolean);
      case 'lexical_declaration':
      case 'variable_declaration':
        for (const each of node.childrenOf('variable_declarator'))
          this.bind(each.field('name'), this.fold(each.field('value'), scope), scope, isExported(node));
        break;
      case 'for_in_statement':
        this.readLoop(node, scope);
        break;
      case 'import_statement':
        this.readImport(node, scope);
        break;
      case 'export_statement':
        this.readExport(node, scope);
        break;
      case 'expression_statement':
        this.fold(node.children[0], scope);
    }
    return false;
  }

  private branchesOf(node: SyntaxNode, scope: Variables): (SyntaxNode | undefined)[] {
    const holds = outcomeOf(this.fold(node.field('condition'), scope));
    const branches = [node.field('consequence'), node.field('alternative')];
    return holds === undefined ? branches : [branches[holds ? 0 : 1]];
  }

  private readLoop(node: SyntaxNode, outer: Variables): void {
    const { items, entries, isComplete } = spreadInto(collectionOf(), this.fold(node.field('right'), outer));
    // One more round, with an unknown item, stands for the items that are not written.
    for (const item of [...(node.has('in') ? entries.keys() : items), ...(isComplete ? [] : [undefined])]) {
      const scope = inside(outer);
      this.bind(node.field('left'), item, scope);
      this.nested(() => this.readStatement(node.field('body'), scope));
    }
  }

  private readImport(node: SyntaxNode, scope: Variables): void {
    const legacy = node.child('import_require_clause');
    const module = (): ConfigValue => this.load(this.fold((legacy ?? node).field('source'), scope), scope);
    for (const part of (legacy ?? node.child('import_clause'))?.children ?? []) {
      if (part.type === 'identifier') scope.values.set(part.text, () => memberOf(module(), 'default'));
      if (part.type === 'namespace_import') scope.values.set(part.children[0]?.text ?? '', module);
      for (const [name, alias] of namesIn(part)) scope.values.set(alias, () => memberOf(module(), name));
    }
  }

  private readExport(node: SyntaxNode, scope: Variables): void {
    const [declaration, source, clause] = [
      node.field('declaration'),
      node.field('source'),
      node.child('export_clause'),
    ];
    const module = source && this.load(this.fold(source, scope), scope);
    if (declaration) {
      this.readStatement(declaration, scope);
      if (node.has('default'))
        setEntry(scope.exports, 'default', valueOf(declaration.field('name')?.text ?? '', scope));
    } else if (clause) {
      for (const [name, alias] of namesIn(clause))
        setEntry(scope.exports, alias, source ? memberOf(module, name) : valueOf(name, scope));
    } else if (source) spreadInto(scope.exports, module);
    else setEntry(scope.exports, 'default', this.fold(node.children.at(-1), scope));
  }

  private load(specifier: ConfigValue, { path }: Variables): ConfigValue {
    const name = textOf(specifier);
    const found = name && this.locate(name, path);
    if (found) return this.exportsOf(found);
    return name && !name.startsWith('.') ? { kind: 'imported', name: name.replace(/^node:/, '') } : undefined;
  }

  private bind(pattern: SyntaxNode | undefined, value: ConfigValue, scope: Variables, exported = false): void {
    if (!pattern || !this.takeStep()) return;
    const bindPart = (part: SyntaxNode | undefined, partValue: ConfigValue): unknown =>
      this.nested(() => this.bind(part, partValue, scope, exported));
    const { type, children } = pattern;
    if (type === 'identifier' || type === 'shorthand_property_identifier_pattern') {
      scope.values.set(pattern.text, value);
      if (exported) setEntry(scope.exports, pattern.text, value);
    } else if (type === 'array_pattern') {
      for (const [at, part] of children.entries()) bindPart(part, memberOf(value, String(at)));
    } else if (type === 'object_pattern') {
      for (const part of children) {
        const key = keyText(part.field('key') ?? part.field('left') ?? part);
        bindPart(part.field('value') ?? part, part.type === 'rest_pattern' ? value : memberOf(value, key));
      }
    } else {
      const fallback = pattern.field('value') ?? pattern.field('right');
      const inner = pattern.field('pattern') ?? children[0];
      bindPart(inner, value === null && fallback ? this.fold(fallback, scope) : value);
    }
  }

  private closureOf(node: SyntaxNode, outer: Variables): ConfigValue {
    const call = (given: readonly ConfigValue[]): ConfigValue => {
      const scope: Variables = { ...inside(outer), results: [] };
      const body = node.field('body');
      for (const [at, parameter] of (node.field('parameters')?.children ?? node.fields('parameter')).entries()) {
        const isRest = parameter.field('pattern')?.type === 'rest_pattern';
        this.bind(parameter, isRest ? collectionOf(given.slice(at)) : at < given.length ? given[at] : null, scope);
      }
      if (body?.type !== 'statement_block') return this.fold(body, scope);
      this.readBlock(body, scope);
      return choiceOf(scope.results);
    };
    return { kind: 'closure', call: (given) => this.nested(() => call(given)) };
  }

  private fold(node: SyntaxNode | undefined, scope: Variables): ConfigValue {
    return node && this.nested(() => this.foldByType(unwrapped(node), scope));
  }

  private foldByType(node: SyntaxNode, scope: Variables): ConfigValue {
    const fold = (field: string): ConfigValue => this.fold(node.field(field), scope);
    switch (node.type) {
      case 'string':
      case 'template_string':
        return textsOf(node.children.map((part) => this.fold(part, scope)))?.join('');
      case 'string_fragment':
      case 'number':
        return node.text;
      case 'escape_sequence':
        return /^\\\W$/.test(node.text) ? node.text[1] : undefined;
      case 'regex':
        return { kind: 'regex', source: node.field('pattern')?.text ?? '', flags: node.field('flags')?.text ?? '' };
      case 'true':
      case 'false':
        return node.type === 'true';
      case 'null':
      case 'undefined':
        return null;
      case 'identifier':
      case 'shorthand_property_identifier':
        return valueOf(node.text, scope);
      case 'meta_property':
        return importMetaOf(absolutePathOf(scope.path));
      case 'template_substitution':
      case 'computed_property_name':
      case 'await_expression':
        return this.fold(node.children[0], scope);
      case 'array':
      case 'arguments':
      case 'object':
        return this.foldCollection(node, scope);
      case 'member_expression':
      case 'subscript_expression': {
        const [object, name] = [fold('object'), this.keyOf(node, scope)];
        return name === undefined ? undefined : memberOf(object, name);
      }
      case 'call_expression':
      case 'new_expression':
        return this.foldCall(node, scope);
      case 'assignment_expression':
      case 'augmented_assignment_expression':
        return this.assign(node, scope);
      case 'binary_expression':
        return operate(node.field('operator')?.text, fold('left'), () => fold('right'));
      case 'ternary_expression':
        return choiceOf(this.branchesOf(node, scope).map((branch) => this.fold(branch, scope)));
      default:
        return isFunction(node) || node.type === 'method_definition' ? this.closureOf(node, scope) : undefined;
    }
  }

  private foldCollection(node: SyntaxNode, scope: Variables): Collection {
    const collection = collectionOf();
    for (const part of node.children) {
      if (!this.takeStep()) return { ...collection, isComplete: false };
      if (part.type === 'spread_element') spreadInto(collection, this.fold(part.children[0], scope));
      else if (node.type !== 'object') spreadInto(collection, collectionOf([this.fold(part, scope)]));
      else setEntry(collection, this.keyOf(part, scope), this.fold(part.field('value') ?? part, scope));
    }
    return collection;
  }

  /** The name of the member that a node reads or declares. */
  private keyOf(node: SyntaxNode, scope: Variables): string | undefined {
    const key = node.field('property') ?? node.field('index') ?? node.field('key') ?? node.field('name') ?? node;
    return key.type.endsWith('property_identifier') ? key.text : textOf(this.fold(key, scope));
  }

  private foldCall(node: SyntaxNode, scope: Variables): ConfigValue {
    const callee = node.field('function') ?? node.field('constructor');
    const list = this.fold(node.field('arguments'), scope);
    const given = isKind(list, 'collection') ? [...list.items, ...(list.isComplete ? [] : [undefined])] : [];
    if (callee?.type === 'import') return this.load(given[0], scope);
    if (callee?.type !== 'member_expression') return this.call(this.fold(callee, scope), given, scope);
    const [object, name] = [this.fold(callee.field('object'), scope), callee.field('property')?.text ?? ''];
    const results = optionsOf(object).map((each) =>
      isKind(each, 'collection') && !each.entries.has(name)
        ? callMethod(each, name, given)
        : this.call(memberOf(each, name), given, scope),
    );
    return choiceOf(results);
  }

  private call(callee: ConfigValue, given: readonly ConfigValue[], scope: Variables): ConfigValue {
    const place: CallPlace = { cwd: this.cwd, file: absolutePathOf(scope.path) };
    if (isKind(callee, 'closure')) return callee.call(given);
    if (isKind(callee, 'imported'))
      return callee.name === 'require' ? required(this.load(given[0], scope)) : callFunction(callee.name, given, place);
    if (isKind(callee, 'choice') && !callee.callee)
      return choiceOf(callee.options.map((each) => this.call(each, given, scope)));
    // What a package has returned may wrap a config too, as in `withPlugin(options)(config)`.
    return callFunction('?', [callee, ...given], place);
  }

  private assign(node: SyntaxNode, scope: Variables): ConfigValue {
    const [left, operator] = [node.field('left'), node.field('operator')?.text.slice(0, -1)];
    const right = (): ConfigValue => this.fold(node.field('right'), scope);
    const value = operator === undefined ? right() : operate(operator, this.fold(left, scope), right);
    if (left?.type === 'identifier') scopeOf(left.text, scope)?.values.set(left.text, value);
    else if (left) setEntry(this.fold(left.field('object'), scope), this.keyOf(left, scope), value);
    return value;
  }

  private takeStep(): boolean {
    return ++this.steps <= MAX_STEPS;
  }

  private nested<Result>(read: () => Result): Result | undefined {
    if (!this.takeStep() || this.depth >= MAX_DEPTH) return undefined;
    this.depth++;
    const result = read();
    this.depth--;
    return result;
  }
}

function treeOf(text: string | undefined): SyntaxNode | undefined {
  if (!parse || text === undefined || text.length > MAX_FILE_LENGTH) return undefined;
  try {
    return rootOf(parse(withLineFeeds(text), MAX_PARSE_MS));
  } catch (error) {
    if (error instanceof UnreadableSource) return undefined;
    throw error;
  }
}

/** The member under which the exports of a CommonJS module keep the whole of `module.exports`. */
const WHOLE = 'export=';

function asModule(value: ConfigValue): Collection {
  const module = spreadInto(collectionOf(), value);
  module.entries.set('default', value).set(WHOLE, value);
  return module;
}

function required(module: ConfigValue): ConfigValue {
  return isKind(module, 'collection') && module.entries.has(WHOLE) ? module.entries.get(WHOLE) : module;
}

function importMetaOf(file: string): ConfigValue {
  const resolve = { kind: 'imported', name: 'import.meta.resolve' } as const;
  const members = { url: `file://${file}`, filename: file, dirname: posix.dirname(file), resolve };
  return { ...collectionOf([], Object.entries(members)), isComplete: false };
}

function inside(outer: Variables): Variables {
  return { ...outer, values: new Map(), outer };
}

function scopeOf(name: string, scope: Variables | undefined): Variables | undefined {
  return !scope || scope.values.has(name) ? scope : scopeOf(name, scope.outer);
}

/** A name that nothing declares is a global, such as `process` or Nuxt's `defineNuxtConfig`. */
function valueOf(name: string, scope: Variables): ConfigValue {
  const values = scopeOf(name, scope)?.values;
  const value = values ? values.get(name) : ({ kind: 'imported', name } as const);
  return typeof value === 'function' ? value() : value;
}

function isExported(declaration: SyntaxNode): boolean {
  return declaration.parent?.type === 'export_statement';
}

/** Each name in the braces of an import or an export, with its alias or else itself. */
function namesIn(list: SyntaxNode): [string, string][] {
  return list.children.flatMap((each): [string, string][] => {
    const name = each.field('name');
    return name ? [[keyText(name), keyText(each.field('alias') ?? name)]] : [];
  });
}

/** Whether a value is truthy, if that is known. */
function outcomeOf(value: ConfigValue): boolean | undefined {
  const isUnknown = value === undefined || isKind(value, 'choice') || isKind(value, 'imported');
  return isUnknown || (isKind(value, 'collection') && value.isToolsOwn) ? undefined : Boolean(value);
}

function operate(operator: string | undefined, left: ConfigValue, right: () => ConfigValue): ConfigValue {
  const holds = outcomeOf(left);
  if (operator === '+') return textsOf([left, right()])?.join('');
  if (operator === '&&') return holds === false ? left : holds ? right() : choiceOf([right(), false]);
  if (operator !== '||' && operator !== '??') return undefined;
  return holds ? left : holds === false ? right() : choiceOf([left, right()]);
}
