// Builds a graph from one string of several files, and checks it against the markers in their comments.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { Graph } from '../../src/graph/graph';
import { readSource, type ParsedSource } from '../../src/languages/read-source';
import { languageOf } from '../../src/languages/registry';
import { codeOf } from '../../src/workspace/notebooks/script';
import { sourceKindOf } from '../../src/workspace/source-kind';

/**
 * Splits a text into files, each of which starts at a line `//- path`. The indentation of the first such line is
 * removed from every line.
 */
export function filesOf(text: string): Record<string, string> {
  const indent = /^([ ]*)\/\/- /m.exec(text)?.[1] ?? '';
  const [, ...parts] = text.replace(new RegExp(`^${indent}`, 'gm'), '').split(/^\/\/- (.+)\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part, parts[i + 1]!]])));
}

/** Computes the extra data that the index stores with a file, such as the security scan's hints. */
type Attach = (source: ParsedSource, path: string) => Record<string, string>;

/** A graph over files that exist only in memory. */
export class MemoryGraph {
  private constructor(
    public graph: Graph,
    readonly files: Map<string, string>,
    private readonly attach: Attach,
  ) {}

  static async of(files: string | Record<string, string>, attach: Attach = () => ({})) {
    const texts = new Map<string, string>();
    const workspace = new MemoryGraph(await Graph.open(hostOf(texts)), texts, attach);
    await workspace.change(typeof files === 'string' ? filesOf(files) : files);
    return workspace;
  }

  /** Writes the files, and deletes those whose text is undefined. Returns how many files were resolved again. */
  async change(files: Record<string, string | undefined>) {
    for (const [path, written] of Object.entries(files)) {
      const text = written && codeOf(path, written);
      if (text === undefined) {
        this.files.delete(path);
        this.graph.remove(path);
        continue;
      }
      this.files.set(path, text);
      const hash = createHash('sha1').update(text).digest('hex');
      const source = languageOf(path, text) && (await readSource(path, text));
      if (!source) this.graph.putOther({ path, stamp: hash });
      else
        this.graph.put(
          { path, sourceKind: sourceKindOf(path, text), hash, stamp: hash },
          source.facts,
          this.attach(source, path),
        );
    }
    return this.graph.resolve();
  }

  /** Exports the graph and loads it again, as an engine does when it restarts. */
  async restart() {
    const { database, blobs } = this.graph.export();
    this.graph.close();
    this.graph = await Graph.open(hostOf(this.files), { database, blobs: Uint8Array.from(Buffer.concat(blobs)) });
  }
}

/** A prelude declares a language's built-in types. It is the same for every graph, so it is parsed only once. */
const preludes = new Map<string, ReturnType<typeof readSource>>();

function hostOf(files: Map<string, string>) {
  return {
    read: (path: string) => files.get(path),
    async extract(path: string, text: string) {
      if (!preludes.has(path)) preludes.set(path, readSource(path, text));
      return (await preludes.get(path)!).facts;
    },
  };
}

const ALWAYS_CHECKED = ['calls', 'maybe', 'unknown'];
const MARKER =
  /@(calls|maybe|unknown|uses|extends|implements|overrides|imports|depends_on|exports)((?: +(?!-->)[^@\s*]+)*)/g;

/**
 * Asserts that the graph holds exactly what the markers say, line by line.
 *
 * - `@calls a b`: the line's resolved calls. `@maybe`: its possible ones. `@unknown name`: calls with no known target.
 * - `@uses`, `@renders`, `@extends`, `@implements`, `@overrides`, `@exports`, `@imports` and `@depends_on` mark the other kinds
 *   of edge. Each kind is checked only if the case uses its marker, and is then checked on every line.
 * - A target is a path, a package, or a qualified name. Where that is not unique, `@def label` names the symbol that
 *   is declared on its line.
 */
export async function check(text: string | Record<string, string>) {
  const { graph, files } = await MemoryGraph.of(text);
  const expected = [...files].flatMap(([path, content]) =>
    content.split('\n').flatMap((line, i) => {
      return [...line.matchAll(MARKER)].flatMap(([, marker, targets]) => {
        return targets!.match(/\S+/g)?.map((target) => ({ path, line: i + 1, marker: marker!, target })) ?? [];
      });
    }),
  );
  assert.ok(expected.length > 0, 'the case has no marker');

  const labelOf = labeller(graph, files);
  const actual = graph.files().flatMap(({ path }) => [
    ...graph.referencesIn(path).map(({ line, type, confidence, target }) => {
      const marker = type === 'calls' && confidence === 'possible' ? 'maybe' : type;
      return { path, line, marker, target: labelOf(target) };
    }),
    ...graph.unknownCallsIn(path).map(({ line, name }) => ({ path, line, marker: 'unknown', target: name })),
  ]);
  graph.close();
  const checked = new Set([...ALWAYS_CHECKED, ...expected.map(({ marker }) => marker)]);
  const asLines = (facts: typeof expected) =>
    facts
      .filter(({ marker }) => checked.has(marker))
      .map(({ path, line, marker, target }) => `${path}:${line} ${marker} ${target}`)
      .sort();
  assert.deepEqual(asLines(actual), asLines(expected));
}

/** Returns a function that names a symbol as a marker would: by its `@def` label, its qualified name or its id. */
function labeller(graph: Graph, files: Map<string, string>) {
  const symbols = graph.files().flatMap(({ path }) => graph.symbolsIn(path));
  return (id: string) => {
    const symbol = graph.symbol(id);
    if (!symbol) return id;
    const text = files.get(symbol.file)!;
    const label = /^.*?@def (\S+)/.exec(text.slice(symbol.nameStart))?.[1];
    const isUnique = symbols.filter(({ qualifiedName }) => qualifiedName === symbol.qualifiedName).length === 1;
    return label ?? (isUnique ? symbol.qualifiedName : id);
  };
}

/** Lists a file's symbols as `kind qualified.name firstLine-lastLine`, followed by `private` if not exported. */
export async function outline(path: string, text: string) {
  const { facts } = await readSource(path, filesOf(text)[path] ?? text);
  return facts.symbols.map(({ key, lineStart, lineEnd, exported }) => {
    return `${key.replace('::', ' ')} ${lineStart}-${lineEnd}${exported ? '' : ' private'}`;
  });
}
