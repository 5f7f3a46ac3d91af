// Lists the languages that have no grammar. Their files can be searched, and each word in them counts as a mention.
import { UNKNOWN } from '../syntax/expressions';
import type { FactsBuilder, Word } from '../syntax/facts-builder';
import { kernelOfScript } from '../workspace/notebooks/script';
import type { Language } from './language';

const EXTENSIONS: Readonly<Record<string, string>> = {
  Ada: '.adb .ads',
  Apex: '.apex .trigger',
  Assembly: '.s .asm',
  Batch: '.bat .cmd',
  Clojure: '.clj .cljs .cljc',
  COBOL: '.cob .cbl',
  CoffeeScript: '.coffee',
  Crystal: '.cr',
  CUDA: '.cu .cuh',
  Cython: '.pyx .pxd .pxi',
  Dart: '.dart',
  Elixir: '.ex .exs',
  Elm: '.elm',
  Erlang: '.erl .hrl',
  'F#': '.fs .fsx',
  Fortran: '.f90 .f95',
  GDScript: '.gd',
  Gleam: '.gleam',
  Groovy: '.groovy .gradle',
  Haskell: '.hs',
  Haxe: '.hx',
  Julia: '.jl',
  Kotlin: '.kt .kts',
  Lisp: '.lisp .el .scm .rkt',
  Lua: '.lua',
  Nim: '.nim',
  'Objective-C': '.m .mm',
  OCaml: '.ml .mli',
  Pascal: '.pas .dpr',
  Perl: '.pl .pm',
  PHP: '.php .phtml',
  PowerShell: '.ps1 .psm1',
  PureScript: '.purs',
  R: '.r',
  Razor: '.cshtml .razor',
  ReScript: '.res .resi',
  Ruby: '.rb .rake .erb',
  Scala: '.scala',
  Shell: '.sh .bash .zsh .fish',
  Solidity: '.sol',
  SQL: '.sql',
  Swift: '.swift',
  Tcl: '.tcl',
  Verilog: '.v .sv',
  VHDL: '.vhd .vhdl',
  'Visual Basic': '.vb',
  XAML: '.xaml .axaml',
  Yacc: '.y .yy',
  Zig: '.zig',
};

const INTERPRETERS: Readonly<Record<string, string>> = {
  Clojure: 'bb clojure',
  CoffeeScript: 'coffee',
  Crystal: 'crystal',
  Dart: 'dart',
  Elixir: 'elixir',
  Erlang: 'escript',
  Groovy: 'groovy',
  Haskell: 'runghc runhaskell stack',
  Julia: 'julia',
  Kotlin: 'kotlin kscript',
  Lisp: 'guile racket sbcl',
  Lua: 'lua luajit',
  OCaml: 'ocaml',
  Perl: 'perl',
  PHP: 'php',
  PowerShell: 'pwsh',
  R: 'Rscript',
  Ruby: 'ruby jruby',
  Scala: 'scala scala-cli',
  Shell: 'sh bash zsh fish dash ash ksh csh tcsh bats',
  Swift: 'swift',
  Tcl: 'tclsh wish expect',
};

export const PLAIN_TEXT_LANGUAGES: readonly Language[] = Object.entries(EXTENSIONS).map(([title, extensions]) => ({
  id: title.toLowerCase().replace('#', 'sharp').replace(' ', '-'),
  title,
  extensions: extensions.split(' '),
  interpreters: INTERPRETERS[title]?.split(' ') ?? [],
  resolution: 'none',
  notes: 'Searched as plain text. Its mentions of a name count as unresolved.',
}));

/** A notebook whose kernel is not Python's, or that is not valid JSON of nbformat 4. */
export const UNPARSED_NOTEBOOK: Language = {
  id: 'other-notebook',
  title: 'A notebook of another kernel or format',
  extensions: [],
  // Either way the file is source code, so it need not be probed.
  claims: { paths: /\.ipynb$/i, bytes: 0, matches: (text) => kernelOfScript(text) !== 'python' },
  resolution: 'none',
  notes: 'Its code cells are searched as plain text. Their mentions of a name count as unresolved.',
};

/** Records each word that could be a name, once for each line that it is on. */
export function extractMentions(text: string, facts: FactsBuilder, offset = 0): void {
  recordMentions(wordsIn(text, offset), facts);
}

/** The words that could be names. `offset` is where the text begins in its file. */
export function* wordsIn(text: string, offset = 0): Generator<Word> {
  for (const match of text.matchAll(/[\p{ID_Start}_]\p{ID_Continue}*/gu)) {
    yield { text: match[0], start: offset + match.index };
  }
}

/** Takes words in the order of the text, and records each once for each line that it is on. */
export function recordMentions(words: Iterable<Word>, facts: FactsBuilder): void {
  const lastLines = new Map<string, number>();
  for (const word of words) {
    const line = facts.lines.at(word.start);
    if (lastLines.get(word.text) !== line) facts.site('mention', word, UNKNOWN);
    lastLines.set(word.text, line);
  }
}
