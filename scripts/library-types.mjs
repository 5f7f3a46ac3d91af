// Writes the library's declarations to dist/types/. In the sources a tool's types are inferred from its schema and its
// handler, which lead to zod, Node and the whole engine. Users have none of those, so here each type is spelled out.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { project } from './steps.mjs';

/** Their declarations import nothing but each other and the registry's. */
const DECLARED_AS_THEY_ARE = ['library', 'workspace/errors'];
/** Exists only in memory, and makes the compiler work out each tool's types. */
const PROBE = {
  file: path.join(project, 'src', 'tool-types.ts'),
  text: `import type { ToolData, ToolInput, ToolName } from './tools/registry';
    type Inputs = { [Name in ToolName]: ToolInput<Name> };
    type Answers = { [Name in ToolName]: ToolData<Name> };`,
};

const outDir = path.join(project, 'dist', 'types');
const program = compile();
const checker = program.getTypeChecker();
/** The names of the types that contain themselves. */
const recursiveNames = new Map();
const definitions = [];

fs.rmSync(outDir, { recursive: true, force: true });
for (const name of DECLARED_AS_THEY_ARE) program.emit(program.getSourceFile(path.join(project, 'src', `${name}.ts`)));
fs.mkdirSync(path.join(outDir, 'tools'));
fs.writeFileSync(path.join(outDir, 'tools', 'registry.d.ts'), registryDeclarations());

function compile() {
  const { config } = ts.readConfigFile(path.join(project, 'tsconfig.json'), ts.sys.readFile);
  const own = ts.parseJsonConfigFileContent(config, ts.sys, project).options;
  const options = { ...own, outDir, emitDeclarationOnly: true, noCheck: true };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (path.resolve(file) === PROBE.file ? PROBE.text : ts.sys.readFile(file));
  return ts.createProgram([path.join(project, 'src', 'library.ts'), PROBE.file], options, host);
}

function registryDeclarations() {
  const aliases = program.getSourceFile(PROBE.file).statements.filter(ts.isTypeAliasDeclaration);
  const tables = aliases.map(({ name }) => `interface ${name.text} ${spelled(checker.getTypeAtLocation(name), [])}`);
  const exported = [
    'export type ToolName = keyof Inputs;',
    '/** What a caller may pass, in the advertised spelling. */',
    'export type ToolInput<Name extends ToolName> = Inputs[Name];',
    "/** The `data` of a tool's answer. */",
    'export type ToolData<Name extends ToolName> = Answers[Name];',
    // Without this, a declaration file exports all that it declares.
    'export {};',
  ];
  return `${[...exported, ...tables, ...definitions].join('\n')}\n`;
}

/** `enclosing` are the object types that are being spelled around this one. */
function spelled(type, enclosing) {
  if (type.isUnion()) {
    const members = type.types.map((member) => spelled(member, enclosing));
    return members.join(' | ').replace(/(?<=^|\| )false \| true(?= \||$)/, 'boolean');
  }
  if (checker.isArrayType(type)) {
    const element = spelled(checker.getTypeArguments(type)[0], enclosing);
    return `${type.symbol.name}<${element}>`;
  }
  if (checker.isTupleType(type)) return tuple(type, enclosing);
  if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) return object(type, enclosing);
  if (type.flags & ts.TypeFlags.Any) throw new Error("A tool's types hold `any`.");
  return checker.typeToString(type);
}

function tuple(type, enclosing) {
  const elements = checker.getTypeArguments(type).map((element, index) => {
    const [text, flags] = [spelled(element, enclosing), type.target.elementFlags[index]];
    if (flags & ts.ElementFlags.Rest) return `...Array<${text}>`;
    return flags & ts.ElementFlags.Optional ? `(${text})?` : text;
  });
  return `${type.target.readonly ? 'readonly ' : ''}[${elements.join(', ')}]`;
}

function object(type, enclosing) {
  if (type.getCallSignatures().length > 0) throw new Error(`${checker.typeToString(type)} is not data.`);
  if (enclosing.includes(type) && !recursiveNames.has(type)) {
    recursiveNames.set(type, `Nested${recursiveNames.size + 1}`);
    definitions.push(`interface ${recursiveNames.get(type)} ${members(type, [])}`);
  }
  return recursiveNames.get(type) ?? members(type, enclosing);
}

function members(type, enclosing) {
  const inner = (member) => spelled(member, [...enclosing, type]);
  const indexes = checker
    .getIndexInfosOfType(type)
    .map((each) => `[key: ${inner(each.keyType)}]: ${inner(each.type)};`);
  const properties = checker.getPropertiesOfType(type).map((property) => {
    const doc = ts.displayPartsToString(property.getDocumentationComment(checker));
    const name = /^[a-z_]\w*$/i.test(property.name) ? property.name : JSON.stringify(property.name);
    const mark = property.flags & ts.SymbolFlags.Optional ? '?' : '';
    return `${doc && `/** ${doc} */\n`}${name}${mark}: ${inner(checker.getTypeOfSymbol(property))};`;
  });
  return `${['{', ...indexes, ...properties].join('\n').replaceAll('\n', '\n  ')}\n}`;
}
