// Answers the questions that the rules of frameworks ask about a file and the workspace.
import type { Call, Constant, DeclaredSymbol } from '../../frameworks/wiring/constant';
import type { FactPlace } from '../../frameworks/wiring/facts';
import type { FileContext } from '../../frameworks/wiring/rules';
import { Flag } from '../../syntax/expressions';
import { Lines } from '../../syntax/lines';
import type { CodeFile } from '../resolution/code';
import { foldCall, foldValue } from '../resolution/constants';
import type { Context } from '../resolution/context';
import { dependsOn } from '../resolution/dependencies';
import {
  FoldedCall,
  FoldedRecord,
  FoldedReference,
  declaredSymbolOf,
  symbolAtIndex,
} from '../resolution/folded-values';
import { withoutVariable } from '../resolution/generics';
import { linearizationOf } from '../resolution/linearization';
import type { LookUpResult } from '../resolution/look-up-result';
import { valueOf } from '../resolution/members';
import { moduleValue } from '../resolution/modules';
import { NO_ENV, alternativesOf, classOf, partsOf, type Value } from '../resolution/values';
import { objectsOf } from './objects';

export function fileContextOf(context: Context, file: CodeFile): FileContext {
  const reader = new WorkspaceReader(context, file);
  return {
    path: file.path,
    language: file.language,
    symbols: file.symbols.map((_, index) => symbolAtIndex(file, index)!),
    project: context.project,
    exported: (name, path = file.path) => reader.folded(reader.member(reader.module(path), name)),
    imported: (dottedPath) => reader.imported(dottedPath),
    moduleFile: (specifier) => reader.moduleFile(specifier),
    fileOf: (module) => reader.fileOf(module),
    beginRow(row) {
      if (row instanceof FoldedCall || row instanceof FoldedRecord) row.folder.resetSteps();
    },
    placeOf: (value) => reader.placeOf(value),
    valueOf: (symbol) => reader.valueOf(symbol),
    valueWithId: (id) => reader.valueWithId(id),
    memberOf: (object, name) =>
      reader
        .instancesOf(object)
        .flatMap((each) => [each, classOf(each)])
        .map((each) => reader.folded(reader.member(each, name)))
        .find(Boolean),
    classesOf: (value) =>
      reader.basesOf(value).flatMap((base) => (base.kind === 'instance' ? (declaredSymbolOf(base.shape) ?? []) : [])),
    outsideBasesOf: (value) => reader.basesOf(value).flatMap((base) => (base.kind === 'outside' ? base.name : [])),
    membersOf: (symbol) => reader.membersOf(symbol),
    ownerOf: (symbol) => symbolAtIndex(reader.codeOf(symbol), symbol.parent),
    decoratorsOf: (symbol) => reader.decoratorsIn(symbol, symbol.start, symbol.nameStart),
    parameterTypesOf: (symbol) => reader.signatureOf(symbol).slice(1),
    resultTypeOf: (symbol) => reader.signatureOf(symbol)[0],
    typeArgumentsOf: (type) => reader.typeArgumentsOf(type),
    parameterDecoratorsOf: (symbol) => reader.decoratorsIn(symbol, symbol.nameStart, symbol.end),
    objectsOf,
  };
}

class WorkspaceReader {
  constructor(
    private readonly context: Context,
    private readonly file: CodeFile,
  ) {}

  moduleFile(specifier: string): string | undefined {
    const target = this.file.semantics.findModule(specifier, this.file.path, this.context.project);
    return target?.kind === 'file' ? target.path : undefined;
  }

  fileOf(module: Constant): string | undefined {
    const values = module instanceof FoldedReference ? alternativesOf(this.context.evaluate(module.node)) : [];
    const shapes = values.flatMap(partsOf).flatMap((each) => (each.kind === 'instance' ? each.shape : []));
    return shapes.find((shape) => shape === shape.file.module)?.file.path;
  }

  placeOf(value: Constant): FactPlace | undefined {
    if (!(value instanceof FoldedCall || value instanceof FoldedRecord) || value.node.number < 0) return undefined;
    const { project, memo } = this.context;
    const { file, number: offset } = value.node;
    memo.read(dependsOn.text(file.path));
    const lines = project.memo(`lines of ${file.path}`, () => new Lines(project.read(file.path) ?? ''));
    return lines && { file: file.path, offset, line: lines.at(offset) };
  }

  module(path: string): Value {
    return moduleValue(this.context, { kind: 'file', path }, this.file.semantics);
  }

  /** The longest start of the path that is a module is taken for the module, and the rest for members. */
  imported(dottedPath: string): Constant | undefined {
    const names = dottedPath.split('.');
    for (let count = names.length - 1; count > 0; count--) {
      const path = this.moduleFile(names.slice(0, count).join('.'));
      if (path === undefined) continue;
      let found = this.member(this.module(path), names[count]!);
      for (const name of names.slice(count + 1)) found = this.member(valueOf(this.context, found), name);
      return this.folded(found);
    }
    return undefined;
  }

  member(object: Value, name: string): LookUpResult {
    return this.context.member(object, { name, space: Flag.Value | Flag.Method, from: this.file.semantics });
  }

  folded({ members }: LookUpResult): Constant | undefined {
    const values = members.flatMap(({ node }) => (node.file.isPrelude ? [] : foldValue(this.context, node)));
    return values.length > 1 ? { kind: 'unknown', values } : values[0];
  }

  valueWithId(id: string): Constant | undefined {
    const [file = '', ...key] = id.split('::');
    const symbol = declaredSymbolOf(this.codeOf({ file }).bindingOf(key.join('::')));
    return symbol && this.valueOf(symbol);
  }

  valueOf(symbol: DeclaredSymbol): Constant | undefined {
    const code = this.codeOf(symbol);
    const assigned =
      symbol.kind === 'variable' ? code.bindingsOf(symbol.key).filter((each) => each.has(Flag.Value)) : [];
    const nodes = assigned.length > 0 ? assigned : [code.bindingOf(symbol.key) ?? []].flat();
    return this.folded({ members: nodes.map((node) => ({ node, env: NO_ENV })), otherValues: [] });
  }

  /** A class stands for its instances, and so does a call of a class. */
  instancesOf(value: Constant | undefined): Value[] {
    if (value instanceof FoldedCall) return [value.callee, ...value.values].flatMap((each) => this.instancesOf(each));
    if (!(value instanceof FoldedReference))
      return value?.kind === 'unknown' ? value.values.flatMap((each) => this.instancesOf(each)) : [];
    const lookUp =
      value.node.op === 'overload' && value.node.operand.op === 'constructor' ? value.node.operand.operand : value.node;
    return alternativesOf(this.context.evaluate(lookUp))
      .flatMap(partsOf)
      .map((each) => withoutVariable(this.context, each.kind === 'class' ? each.instance : each))
      .filter(({ kind }) => kind === 'instance');
  }

  basesOf(value: Constant | undefined): readonly Value[] {
    return this.instancesOf(value).flatMap((each) =>
      each.kind === 'instance' ? linearizationOf(this.context, each.shape) : [],
    );
  }

  membersOf(symbol: DeclaredSymbol): DeclaredSymbol[] {
    const code = this.codeOf(symbol);
    return code.symbols.flatMap(({ parent }, index) =>
      code.symbols[parent]?.key === symbol.key ? symbolAtIndex(code, index)! : [],
    );
  }

  /** The type of a function's result, and then those of its parameters. */
  signatureOf(symbol: DeclaredSymbol): Constant[] {
    const declared = this.codeOf(symbol).bindingOf(symbol.key)?.operand;
    if (declared && symbol.kind === 'field') return [foldValue(this.context, declared)];
    const signature = declared?.op === 'function' ? declared.of[0] : undefined;
    const typed = signature ? [signature, ...signature.parts('parameter')] : [];
    return typed.map(({ operand }) => foldValue(this.context, operand));
  }

  typeArgumentsOf(type: Constant | undefined): Constant[] {
    const written = type instanceof FoldedReference ? type.node : undefined;
    return written?.op === 'instance' ? written.of.slice(1).map((each) => foldValue(this.context, each)) : [];
  }

  decoratorsIn(symbol: DeclaredSymbol, start: number, end: number): Call[] {
    const code = this.codeOf(symbol);
    return code
      .callsWithin({ start, end })
      .map(({ written }) => code.node(written))
      .flatMap((node) => (node.op === 'decoration' ? foldCall(this.context, node) : []));
  }

  codeOf({ file }: Pick<DeclaredSymbol, 'file'>): CodeFile {
    this.context.memo.read(dependsOn.text(file));
    return this.context.sources.code(file)!;
  }
}
