// Others' works that reach the package with no licence file of their own: compiled into WebAssembly, or into another
// package's code. Check them when those packages are upgraded.

const mit = (name, ...copyrights) => ({ name, license: 'MIT', copyrights });
const grammar = (language, holder) => [mit(`tree-sitter-${language}`, `Copyright (c) ${holder}`)];

const C_RUNTIME = [
  mit('Emscripten', 'Copyright (c) 2010-2014 Emscripten authors'),
  mit('musl', 'Copyright (c) 2005-2020 Rich Felker, et al.'),
];

/** What each file in wasm/ is made of, besides the package that it is copied from. */
export const IN_WASM = {
  'sql-wasm.wasm': [
    ...C_RUNTIME,
    { name: 'SQLite', license: 'public domain', text: 'The authors of SQLite have placed it in the public domain.' },
  ],
  'web-tree-sitter.wasm': C_RUNTIME,
  'tree-sitter-c_sharp.wasm': [],
  'tree-sitter-cpp.wasm': grammar('cpp', '2014 Max Brunsfeld'),
  'tree-sitter-go.wasm': grammar('go', '2014 Max Brunsfeld'),
  'tree-sitter-java.wasm': grammar('java', '2017 Ayman Nadeem'),
  'tree-sitter-javascript.wasm': grammar('javascript', '2014 Max Brunsfeld'),
  'tree-sitter-python.wasm': grammar('python', '2016 Max Brunsfeld'),
  'tree-sitter-rust.wasm': grammar('rust', '2017 Maxim Sokolov'),
  'tree-sitter-tsx.wasm': grammar('typescript', '2017 Max Brunsfeld'),
  'tree-sitter-typescript.wasm': grammar('typescript', '2017 Max Brunsfeld'),
};

/** What a package has bundled into its own code. */
export const IN_PACKAGE = {
  cytoscape: [
    mit('bezier-easing', 'Copyright 2014-2026 Gaetan Renaudeau'),
    mit('Framer.js', 'Copyright Koen Bok'),
    mit('heap', 'Copyright Xueqiao Xu'),
    mit('jQuery', 'Copyright OpenJS Foundation and other contributors'),
    mit('lodash', 'Copyright OpenJS Foundation and other contributors', 'Copyright Jeremy Ashkenas'),
    mit('thenable', 'Copyright (c) 2013-2014 Ralf S. Engelschall'),
  ],
  '@secretlint/secretlint-rule-preset-recommend': [
    mit('@textlint/regexp-string-matcher', 'Copyright (c) 2018 azu'),
    mit('escape-string-regexp', 'Copyright (c) Sindre Sorhus'),
    ...['lodash.sortby', 'lodash.uniq', 'lodash.uniqwith'].map((name) =>
      mit(name, 'Copyright jQuery Foundation and other contributors', 'Copyright Jeremy Ashkenas'),
    ),
  ],
  '@dagrejs/dagre': [mit('@dagrejs/graphlib', 'Copyright (c) 2012-2014 Chris Pettitt')],
};

/** Packages that are published without their licence file, and a package from the same repository that has it. */
export const LICENSED_AS = { '@ai-sdk/provider-utils': '@ai-sdk/provider' };
