// Bundles the sources into dist/, and writes the licences of the bundled packages beside them. With --types it also
// writes the library's type declarations, which takes longer.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import writeFileAtomic from 'write-file-atomic';
import './copy-wasm.mjs';
import { thirdPartyNotices } from './notices.mjs';
import { project } from './steps.mjs';

const ENTRIES = {
  cli: 'src/cli/main.ts',
  library: 'src/library.ts',
  engine: 'src/server/engine-main.ts',
  worker: 'src/index/worker-main.ts',
  extension: 'src/extension/extension.ts',
  'model-clients': 'src/models/model-clients.ts',
  'http-server': 'src/server/http/http-server.ts',
};

const dist = path.join(project, 'dist');
const require = createRequire(import.meta.url);

const nodeBundles = build({
  absWorkingDir: project,
  entryPoints: ENTRIES,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // The client library for language models is a bundle of its own, which is loaded only when a model is called.
  external: ['vscode', '*/model-clients.js'],
  // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
  mainFields: ['module', 'main'],
  alias: {
    // web-tree-sitter's ES module needs `import.meta`, which CommonJS lacks.
    'web-tree-sitter': require.resolve('web-tree-sitter'),
    // gray-matter would bring a second YAML library.
    'js-yaml': require.resolve('./no-js-yaml.cjs'),
  },
  // zod reads the global `navigator`, and VS Code's extension host logs an error when an extension does that.
  define: { navigator: 'undefined' },
  // Without their indentation and comments the bundles fit the size of a .vsix. Names are kept for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  sourcemap: 'linked',
  sourcesContent: false,
  metafile: true,
  write: false,
  logLevel: 'warning',
});
const pageBundle = build({
  absWorkingDir: project,
  entryPoints: { 'graph-page': 'src/extension/graph/page/main.ts' },
  outdir: dist,
  bundle: true,
  minify: true,
  target: 'es2022',
  metafile: true,
  write: false,
  logLevel: 'warning',
});
const bundles = await Promise.all([nodeBundles, pageBundle]).catch(() => process.exit(1));
const outputFiles = bundles.flatMap((bundle) => bundle.outputFiles);

// Each file is replaced atomically, because a running editor or agent may start an engine at any moment.
fs.mkdirSync(dist, { recursive: true });
const firstLine = `// build ${fingerprint()}\n`;
for (const { path: file, text } of outputFiles) {
  writeFileAtomic.sync(file, withFingerprint(file, text), {
    fsync: false,
    mode: file.endsWith('cli.js') ? 0o755 : 0o644,
  });
}
const notices = thirdPartyNotices(bundles.map((bundle) => bundle.metafile));
writeFileAtomic.sync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), notices, { fsync: false });

if (process.argv.includes('--types')) await import('./library-types.mjs');

/**
 * A hash of everything that decides what a saved index holds: the engine, the worker and the grammars. An engine does
 * not load an index that a build with another fingerprint has saved.
 */
function fingerprint() {
  const hash = createHash('sha1');
  for (const file of outputFiles) if (/(engine|worker)\.js$/.test(file.path)) hash.update(file.contents);
  const wasm = path.join(project, 'wasm');
  for (const name of fs.readdirSync(wasm).sort()) hash.update(fs.readFileSync(path.join(wasm, name)));
  return hash.digest('hex').slice(0, 16);
}

/**
 * Puts the fingerprint on the first line of engine.js, where `buildId` reads it. The source map has to move down by one
 * line too, and a `;` in its mappings does that.
 */
function withFingerprint(file, text) {
  if (file.endsWith('engine.js')) return firstLine + text;
  return file.endsWith('engine.js.map') ? text.replace('"mappings": "', '$&;') : text;
}
