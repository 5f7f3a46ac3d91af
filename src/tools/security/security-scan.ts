// security_scan: one file or a snippet, whose functions' parameters are taken to be untrusted.
import { PlumblineError } from '../../base/errors';
import { pacer } from '../../base/pace';
import { Graph } from '../../graph/graph';
import { withGraphSnapshot } from '../../index/graph-snapshot';
import { languageOf } from '../../languages/registry';
import type { SingleFile } from '../../security/flow-files';
import { scan, type ScanResult } from '../../security/scan';
import type { Engine } from '../../services/engine';
import { hashOf } from '../../workspace/files';
import { SOURCE_INPUT, parseGivenSource } from '../change/analyze-code';
import { defineTool } from '../tool';
import { SCANNED_LANGUAGES, reportOf, thresholdParameter } from './report';

export const securityScan = defineTool({
  name: 'security_scan',
  description:
    "Vulnerabilities in one file or snippet, each with its data flow. Treats functions' parameters as untrusted. Python, JS, TS, Java.",
  set: 'default',
  waits: 'verdict',
  paged: true,
  asides: ['cut'],
  input: { ...SOURCE_INPUT, confidence_threshold: thresholdParameter },
  freshness: ({ file_path, code }) => ({ files: code === undefined ? [file_path] : [] }),
  async run(input, { engine, signal }) {
    const { file: named, source } = await parseGivenSource(engine, input);
    const { language, facts } = source;
    if (!language.security)
      throw new PlumblineError('UNSUPPORTED_LANGUAGE', `${SCANNED_LANGUAGES} This is ${language.title}.`);
    const [extension = ''] = language.extensions;
    const isOwnLanguage = named !== undefined && languageOf(named, source.text) === language;
    // The scan tells a file's language from its extension, so other text gets a name with the right one.
    const file = isOwnLanguage ? named : `${named ?? 'snippet'}${extension}`;
    const result = await scanSingleFile(engine, { file, source }, input.confidence_threshold, signal);
    const misread = facts.syntaxErrors > 0 ? [file] : [];
    return { language: language.id, ...reportOf(result, input.confidence_threshold, { misread, gaps: [] }) };
  },
});

/**
 * An indexed file is scanned in the workspace's graph, where its imports are resolved. Other text gets its own graph.
 */
async function scanSingleFile(
  engine: Engine,
  singleFile: SingleFile,
  threshold: number,
  signal: AbortSignal,
): Promise<ScanResult> {
  const { file, source } = singleFile;
  const hash = hashOf(source.text);
  const options = {
    settings: engine.config.values.security,
    isWanted: (each: string) => each === file,
    singleFile,
    threshold,
    pace: pacer(signal),
  };
  const indexed = await withGraphSnapshot(engine, signal, async ({ graph, pace }) =>
    graph.file(file)?.hash === hash ? scan(graph, { ...options, pace }) : undefined,
  );
  if (indexed) return indexed;
  const graph = await Graph.open({ read: () => undefined, extract: (path, text) => engine.factsOf(path, text) });
  try {
    graph.put({ path: file, sourceKind: 'production', hash, stamp: '' }, source.facts);
    await graph.resolve({ signal });
    return await scan(graph, options);
  } finally {
    graph.close();
  }
}
