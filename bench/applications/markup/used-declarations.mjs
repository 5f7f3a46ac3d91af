// Finds the declarations that markup uses, by asking the framework's language server for the definition of each word.
//
// A definition that is an import or a destructuring is followed further, which reaches the members of stores and
// composables. What markup declares itself, such as a loop's variable, is left out, and so are generated files.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { withLanguageServer } from './language-server.mjs';

/** Astro's frontmatter counts as a script. */
const SCRIPT = /(<script\b(?:[^>"]|"[^"]*")*>|^---)([^]*?)(?:<\/script>|\n---)/g;
const NOT_MARKUP = new RegExp(`${SCRIPT.source}|<style\\b[^]*?</style>|<!--[^]*?-->`, 'g');
const NOT_WRITTEN_BY_HAND = /(^|\/)(\.|node_modules\/)/;
const { SyntaxKind } = ts;
const KINDS = new Map([
  [SyntaxKind.FunctionDeclaration, 'function'],
  [SyntaxKind.ClassDeclaration, 'class'],
  [SyntaxKind.EnumDeclaration, 'class'],
  [SyntaxKind.MethodDeclaration, 'method'],
  [SyntaxKind.MethodSignature, 'method'],
  [SyntaxKind.GetAccessor, 'method'],
  [SyntaxKind.VariableDeclaration, 'variable'],
  [SyntaxKind.BindingElement, 'variable'],
  [SyntaxKind.PropertyDeclaration, 'field'],
  [SyntaxKind.PropertySignature, 'field'],
  [SyntaxKind.PropertyAssignment, 'field'],
  [SyntaxKind.ShorthandPropertyAssignment, 'field'],
  [SyntaxKind.EnumMember, 'field'],
]);

/** The markup is that of the files in `src` with this extension. */
export function usedDeclarations(root, extension, server) {
  const files = fs.readdirSync(path.join(root, 'src'), { recursive: true }).map((file) => path.join('src', file));
  const places = files.filter((file) => file.endsWith(`.${extension}`)).flatMap((file) => wordsOfMarkup(root, file));
  return withLanguageServer(root, server, async (definitionsAt) => {
    const found = new Map();
    // The loop also visits the places that it adds.
    for (const place of places) {
      for (const definition of await definitionsAt(place)) {
        const key = JSON.stringify(definition);
        if (found.has(key) || isGenerated(root, definition.file)) continue;
        const name = declaredNameAt(root, definition);
        found.set(key, name && describe(name, definition));
        const isAlias = name && (ts.isBindingElement(name.parent) || ts.isImportSpecifier(name.parent));
        if (isAlias && definition.file.endsWith(`.${extension}`)) places.push(definition);
      }
    }
    return [...found.values()].filter(Boolean);
  });
}

function isGenerated(root, file) {
  return (
    NOT_WRITTEN_BY_HAND.test(file) || /^.*\bauto-?generated\b/i.test(fs.readFileSync(path.join(root, file), 'utf8'))
  );
}

function wordsOfMarkup(root, file) {
  const lines = fs.readFileSync(path.join(root, file), 'utf8').replace(NOT_MARKUP, blanked).split('\n');
  return lines.flatMap((text, line) =>
    [...text.matchAll(/[A-Za-z_$][\w$]*/g)].map(({ index }) => ({ file, line, character: index })),
  );
}

function declaredNameAt(root, { file, line, character }) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const code = /\.[cm]?[jt]sx?$/.test(file) ? text : onlyScripts(text);
  const source = ts.createSourceFile('script.ts', code, ts.ScriptTarget.Latest, true);
  const offset = source.getLineStarts()[line] + character;
  let node = source;
  for (let inner = node; inner; inner = inner.forEachChild((it) => (it.pos <= offset && offset < it.end ? it : null)))
    node = inner;
  return ts.isIdentifier(node) && node.parent.name === node && node.getStart() === offset ? node : undefined;
}

function describe({ text: name, parent: declaration }, { file, line }) {
  const isFunction = declaration.initializer && ts.isFunctionLike(declaration.initializer);
  const declared = KINDS.get(declaration.kind);
  const kind =
    isFunction && !ts.isBindingElement(declaration) ? { variable: 'function', field: 'method' }[declared] : declared;
  const owner = ts.findAncestor(declaration.parent, (node) => node.name && ts.isIdentifier(node.name))?.name.text;
  return kind && { file, line: line + 1, name, kind, owner };
}

/** All else is blanked, so that the scripts keep their places. */
function onlyScripts(text) {
  let kept = '';
  for (const { index, 1: tag, 2: code } of text.matchAll(SCRIPT))
    kept += blanked(text.slice(kept.length, index + tag.length)) + code;
  return kept;
}

function blanked(text) {
  return text.replace(/[^\r\n]/g, ' ');
}
