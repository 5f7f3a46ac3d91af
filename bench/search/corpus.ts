// A workspace in memory, whose files a benchmark can change without touching the checkout.
import { execFileSync } from 'node:child_process';
import { Graph, type SavedGraph } from '../../src/graph/graph';
import { readSource } from '../../src/languages/read-source';
import { languageOf } from '../../src/languages/registry';
import { CodeSearch } from '../../src/search/code-search';
import { evidenceOf } from '../../src/search/evidence/evidence';
import { EVIDENCE } from '../../src/search/segment';
import type { Span } from '../../src/syntax/symbols';
import { MEGABYTE, hashOf, readSourceText, readWorkspaceText } from '../../src/workspace/files';
import { sourceKindOf } from '../../src/workspace/source-kind';

export class Corpus {
  readonly texts = new Map<string, string>();
  readonly search: CodeSearch;
  /** CPU time spent so far. */
  readonly milliseconds = { parsing: 0, evidence: 0 };

  private constructor(
    readonly root: string,
    readonly graph: Graph,
  ) {
    this.search = new CodeSearch(root, graph);
  }

  /** A graph without files, or else the one that was saved. */
  static async empty(root = '', saved?: SavedGraph): Promise<Corpus> {
    const read = (path: string): string | undefined => readWorkspaceText(root, path);
    return new Corpus(
      root,
      await Graph.open({ read, extract: async (...file) => (await readSource(...file)).facts }, saved),
    );
  }

  /** `listing` has the paths, each ending with a zero byte. By default they are those that git tracks. */
  static async of(root: string, listing = trackedFiles(root)): Promise<Corpus> {
    const corpus = await Corpus.empty(root);
    const sources = new Map<string, string>();
    for (const path of listing.split('\0').filter(Boolean)) {
      const content = languageOf(path) && readSourceText(root, path, MEGABYTE);
      if (content && 'text' in content) sources.set(path, content.text);
      else corpus.graph.putOther({ path, stamp: '' });
    }
    await corpus.put(sources);
    return corpus;
  }

  async put(files: ReadonlyMap<string, string>): Promise<void> {
    for (const [path, text] of files) {
      const start = cpuMilliseconds();
      const source = await readSource(path, text);
      const parsed = cpuMilliseconds();
      const attachments = { [EVIDENCE]: evidenceOf(source, path) };
      this.milliseconds.parsing += parsed - start;
      this.milliseconds.evidence += cpuMilliseconds() - parsed;
      this.graph.put(
        { path, sourceKind: sourceKindOf(path, text), hash: hashOf(text), stamp: '' },
        source.facts,
        attachments,
      );
      this.texts.set(path, text);
    }
    await this.graph.resolve();
  }
}

function trackedFiles(root: string): string {
  return execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8', maxBuffer: 64 * MEGABYTE });
}

export interface Edit extends Span {
  text: string;
}

/** Of edits that overlap, the first is made. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, at] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < at) continue;
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

export function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
