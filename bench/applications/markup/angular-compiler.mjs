// Asks an application's own Angular compiler, with `strictTemplates`, and prints the answer as JSON. Run it in the
// application's folder, with the dependencies installed:
//   node angular-compiler.mjs errors   the errors in the code, the tests and the templates
//   node angular-compiler.mjs uses     each name in a template, with the declaration that it leads to
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const load = (name) => import(pathToFileURL(createRequire(path.resolve('_')).resolve(name)).href);
const { default: ts } = await load('typescript');
const ast = await load('@angular/compiler');
const { NgtscProgram, createCompilerHost, readConfiguration } = await load('@angular/compiler-cli');

const { SyntaxKind } = ts;
const KINDS = new Map([
  [SyntaxKind.ClassDeclaration, 'class'],
  [SyntaxKind.MethodDeclaration, 'method'],
  [SyntaxKind.GetAccessor, 'method'],
  [SyntaxKind.SetAccessor, 'method'],
  [SyntaxKind.PropertyDeclaration, 'field'],
  [SyntaxKind.PropertySignature, 'field'],
  [SyntaxKind.Parameter, 'field'],
  [SyntaxKind.EnumMember, 'field'],
]);

const program = compile();
const checker = program.compiler.getTemplateTypeChecker();
// Otherwise each question about a template would make a new program.
checker.generateAllTypeCheckBlocks();
const files = program.getTsProgram().getSourceFiles().filter(isOwn);
console.log(JSON.stringify(process.argv[2] === 'uses' ? files.flatMap(usesIn) : errors()));

/** The tests are compiled with the application, so that a rename which breaks only one of them is seen. */
function compile() {
  const settings = { strictTemplates: true, skipLibCheck: true, _enableTemplateTypeChecker: true };
  const { options, rootNames } = readConfiguration('tsconfig.app.json', settings);
  const tests = fs.existsSync('tsconfig.spec.json') ? readConfiguration('tsconfig.spec.json') : undefined;
  options.types = [...(options.types ?? []), ...(tests?.options.types ?? [])];
  return new NgtscProgram([...rootNames, ...(tests?.rootNames ?? [])], options, createCompilerHost({ options }));
}

function errors() {
  const found = files.flatMap((file) => [
    ...program.getTsSyntacticDiagnostics(file),
    ...program.getTsSemanticDiagnostics(file),
  ]);
  return [...found, ...program.getNgSemanticDiagnostics()]
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ file, start, code, messageText }) => ({
      file: path.relative('.', file?.fileName ?? '.'),
      line: file ? file.getLineAndCharacterOfPosition(start).line + 1 : 0,
      code,
      message: ts.flattenDiagnosticMessageText(messageText, ' '),
    }));
}

function usesIn({ statements }) {
  return statements.filter(ts.isClassDeclaration).flatMap((component) => {
    const template = checker.getTemplate(component) ?? [];
    const file = template[0] && path.relative('.', template[0].sourceSpan.start.file.url);
    return [...nodesIn(template)].flatMap((node) =>
      declarationsOf(node, component)
        .filter((declaration) => declaration?.name && isOwn(declaration.getSourceFile()))
        .map((declaration) => ({ file, offset: offsetOf(node), target: described(declaration) })),
    );
  });
}

/** Every node of a template and of its expressions. The compiler's visitors differ by version, so this follows all fields. */
function nodesIn(value, found = new Set()) {
  const isLeaf = value === null || typeof value !== 'object' || value instanceof ast.ParseSourceSpan;
  if (isLeaf || found.has(value)) return found;
  found.add(value);
  for (const [key, part] of Object.entries(value)) if (key !== 'i18n') nodesIn(part, found);
  return found;
}

function declarationsOf(node, component) {
  const isAny = (...types) => types.some((type) => type && node instanceof type);
  const symbol = () => checker.getSymbolOfNode(node, component) ?? {};
  if (isAny(ast.TmplAstElement, ast.TmplAstTemplate))
    return (symbol().directives ?? []).map((each) => each.ref?.node ?? declarationOf(each));
  if (isAny(ast.TmplAstBoundAttribute, ast.TmplAstTextAttribute, ast.TmplAstBoundEvent))
    return (symbol().bindings ?? []).map(declarationOf);
  if (isAny(ast.BindingPipe)) return [declarationOf(symbol().classSymbol)];
  // A symbol with a `declaration` is one of the template's own variables.
  const isName = isAny(ast.PropertyRead, ast.SafePropertyRead, ast.PropertyWrite);
  return isName && !symbol().declaration ? [declarationOf(symbol())] : [];
}

/** In the later versions a symbol does not hold TypeScript's, which has to be asked for. */
function declarationOf(symbol) {
  return (symbol?.tsSymbol ?? (symbol?.tcbLocation && checker.getTsSymbolOfSymbol?.(symbol)))?.declarations?.[0];
}

function offsetOf(node) {
  return node.nameSpan?.start ?? (node.keySpan ?? node.sourceSpan).start.offset;
}

/** A key of an object literal has no kind, and a member of an anonymous type no owner. */
function described(declaration) {
  const file = declaration.getSourceFile();
  const holder = ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent;
  return {
    file: path.relative('.', file.fileName),
    line: file.getLineAndCharacterOfPosition(declaration.name.getStart()).line + 1,
    name: declaration.name.text,
    kind: KINDS.get(declaration.kind),
    owner: (holder.parent && ts.isTypeAliasDeclaration(holder.parent) ? holder.parent : holder).name?.text,
  };
}

function isOwn({ fileName, isDeclarationFile }) {
  return !isDeclarationFile && !/node_modules|\.ngtypecheck\.ts$/.test(fileName);
}
