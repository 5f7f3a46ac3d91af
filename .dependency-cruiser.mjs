// The architecture's invariants, as import rules. `npm run check:imports` enforces them, type-only imports included.

/** From the top down. A folder may import its own layer and those below. */
const LAYERS = [
  ['cli', 'extension', 'library'],
  ['connect'],
  ['server'],
  ['tools'],
  ['services'],
  ['index'],
  ['change', 'findings', 'security', 'knowledge', 'explore', 'search', 'models'],
  ['graph'],
  ['frameworks'],
  ['languages'],
  ['syntax'],
  ['storage'],
  ['config'],
  ['git'],
  ['workspace'],
  ['credentials'],
  ['base'],
];

/** The analyses that each analysis may build on. */
const ANALYSES = {
  change: ['findings', 'security'],
  findings: ['security'],
  security: [],
  knowledge: ['search', 'models'],
  explore: ['search'],
  search: ['models'],
  models: [],
};

const inFolders = (folders) => `^src/(${folders.join('|')})[/.]`;
const inPackages = (...names) => `(^|node_modules/)(@types/)?(${names.join('|')})(/|$)`;
const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
const VALUES_ONLY = { dependencyTypesNot: ['type-only'] };

export default {
  forbidden: [
    rule(
      'no-cycles',
      'Modules in a cycle can only be understood together, even if they import nothing but types from each other.',
      {},
      { circular: true },
    ),
    rule(
      'no-unresolved',
      'An import that leads nowhere escapes every other rule.',
      {},
      { couldNotResolve: true, pathNot: '^vscode$' },
    ),
    rule(
      'known-layer',
      'A folder that is in no layer escapes the layering. Add it to LAYERS.',
      { path: '^src/', pathNot: inFolders(LAYERS.flat()) },
      {},
    ),
    ...LAYERS.slice(1).map((layer, index) =>
      rule(
        `${layer[0]}-looks-down`,
        'Imports point one way, so that each layer can be used and tested without those above it.',
        { path: inFolders(layer) },
        { path: inFolders(LAYERS.slice(0, index + 1).flat()) },
      ),
    ),
    ...Object.entries(ANALYSES).map(([analysis, allowed]) =>
      rule(
        `${analysis}-among-analyses`,
        'Analyses build on each other in one order: change, findings, security; and knowledge or explore, search, models.',
        { path: inFolders([analysis]) },
        { path: inFolders(Object.keys(ANALYSES)), pathNot: inFolders([analysis, ...allowed]) },
      ),
    ),
    rule(
      'vscode-in-extension',
      'Everything else has to run with no editor.',
      { pathNot: inFolders(['extension']) },
      { path: inPackages('vscode') },
    ),
    rule(
      'mcp-in-server',
      'Tools know no protocol, so that every entry point can serve them.',
      { path: '^src/', pathNot: inFolders(['server']) },
      { path: inPackages('@modelcontextprotocol') },
    ),
    rule(
      'entry-points-hold-no-analysis',
      'An entry point only calls tools. An analysis of its own would be missing from the other entry points.',
      { path: inFolders(['cli', 'extension', 'library', 'server']) },
      { path: inFolders([...Object.keys(ANALYSES), 'graph', 'languages']), ...VALUES_ONLY },
    ),
    rule(
      'files-through-workspace',
      'The path guard is in workspace/. The exceptions touch only the cache, sockets, grammars and what the user names.',
      {
        path: '^src/',
        pathNot: [
          inFolders(['base', 'workspace', 'storage', 'server', 'connect', 'cli', 'extension']),
          '^src/(index/saved-index|services/export|syntax/parser)\\.ts$',
        ],
      },
      { path: ['^(node:)?fs(/promises)?$', inPackages('chokidar', 'write-file-atomic')] },
    ),
    rule(
      'grammars-in-languages',
      "Only languages/ knows a grammar's node names, so that a new language is one folder.",
      { path: '^src/', pathNot: inFolders(['languages', 'syntax', 'frameworks']) },
      { path: [inPackages('web-tree-sitter'), '^src/languages/[^/]+/'] },
    ),
    rule(
      'frameworks-are-data',
      "A framework's description may build on its language's rules, but reads no syntax tree.",
      { path: inFolders(['frameworks']) },
      { path: '^src/(syntax/(tree|parser)|languages/[^/]+/(?!(hooks|security)\\.ts$))' },
    ),
    rule(
      'frameworks-through-registry',
      'An analysis asks for the rules of a file, and names no framework, so that a new one is a description and a line.',
      { path: '^src/', pathNot: inFolders(['frameworks']) },
      { path: '^src/frameworks/(?!wiring/)[^/]+/' },
    ),
    rule(
      'tools-through-registry',
      'A tool is defined once, and reached through the registry, which validates its input and bounds its answer.',
      { path: '^src/', pathNot: inFolders(['tools']) },
      { path: '^src/tools/[^/]+/', ...VALUES_ONLY },
    ),
    rule(
      'repository-is-data',
      'Nothing in a repository is executed. Only git/ may run git, and only server/ and extension/ may start Plumbline itself.',
      { path: '^src/', pathNot: inFolders(['git', 'server', 'extension']) },
      { path: '^(node:)?(child_process|vm)$' },
    ),
    rule(
      'no-loading-of-modules',
      "`createRequire` would execute a repository's code. Module look-up only asks which modules Node has built in.",
      { path: '^src/', pathNot: '^src/languages/javascript/modules\\.ts$' },
      { path: '^(node:)?module$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
