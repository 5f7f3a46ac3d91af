// Prints, as JSON, each name in the templates of an Angular application with the declaration that Angular's own compiler
// finds for it. Run it in the application's folder, with its dependencies installed: `node angular-uses.mjs TSCONFIG`.
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';

const load = (name) => import(pathToFileURL(createRequire(join(process.cwd(), '_')).resolve(name)).href);
const { default: ts } = await load('typescript');
const ast = await load('@angular/compiler');
const { NgtscProgram, createCompilerHost, readConfiguration } = await load('@angular/compiler-cli');

const config = readConfiguration(process.argv[2], { strictTemplates: true, _enableTemplateTypeChecker: true });
const program = new NgtscProgram(config.rootNames, config.options, createCompilerHost(config));
const checker = program.compiler.getTemplateTypeChecker();
checker.generateAllTypeCheckBlocks();

const uses = program
  .getTsProgram()
  .getSourceFiles()
  .filter(isOwn)
  .flatMap((file) => file.statements.filter(ts.isClassDeclaration))
  .flatMap(usesInTemplateOf);
console.log(JSON.stringify(uses));

function usesInTemplateOf(component) {
  const template = checker.getTemplate(component) ?? [];
  const file = template[0] && relative('.', template[0].sourceSpan.start.file.url);
  return [...nodesIn(template)].flatMap((node) =>
    declarationsOf(node, component)
      .filter((declaration) => declaration?.name && isOwn(declaration.getSourceFile()))
      .map((declaration) => ({ file, offset: offsetOf(node), target: placeOf(declaration) })),
  );
}

/** Every node of a template and of its expressions. The compiler's visitors differ by version, so this follows all fields. */
function nodesIn(value, found = new Set()) {
  if (value === null || typeof value !== 'object' || found.has(value) || value instanceof ast.ParseSourceSpan)
    return found;
  found.add(value);
  for (const [key, part] of Object.entries(value)) if (key !== 'i18n') nodesIn(part, found);
  return found;
}

function declarationsOf(node, component) {
  const isAny = (...types) => types.some((type) => node instanceof type);
  const symbol = () => checker.getSymbolOfNode(node, component) ?? {};
  // Since version 21.2 a symbol no longer holds TypeScript's, which has to be asked for.
  const declared = (each) =>
    (each?.tcbLocation || each?.shimLocation ? (each.tsSymbol ?? checker.getTsSymbolOfSymbol?.(each)) : undefined)
      ?.declarations?.[0];
  if (isAny(ast.TmplAstElement, ast.TmplAstTemplate)) return (symbol().directives ?? []).map(({ ref }) => ref.node);
  if (isAny(ast.TmplAstBoundAttribute, ast.TmplAstTextAttribute, ast.TmplAstBoundEvent))
    return (symbol().bindings ?? []).map(declared);
  if (isAny(ast.BindingPipe)) return [declared(symbol().classSymbol)];
  const isName = isAny(ast.PropertyRead, ast.SafePropertyRead, ast.PropertyWrite ?? ast.PropertyRead);
  return isName && !symbol().declaration ? [declared(symbol())] : [];
}

function offsetOf(node) {
  return node.nameSpan?.start ?? (node.keySpan ?? node.sourceSpan).start.offset;
}

function placeOf(declaration) {
  const file = declaration.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(declaration.name.getStart());
  // The members of object literals and of anonymous types have no qualified name.
  const holder = ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent;
  const owner = ts.isSourceFile(holder)
    ? ''
    : (ts.isTypeAliasDeclaration(holder.parent) ? holder.parent : holder).name?.text;
  return { file: relative('.', file.fileName), line: line + 1, name: declaration.name.text, owner };
}

function isOwn({ fileName, isDeclarationFile }) {
  return !isDeclarationFile && !/node_modules|\.ngtypecheck\.ts$/.test(fileName);
}
