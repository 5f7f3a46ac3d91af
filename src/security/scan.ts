// The entry point of the security scan. It finds flows of untrusted data (analysis.ts explains the method), unsafe
// patterns such as a weak hash, and secrets that are written into the code (secrets.ts). It scans either one file,
// whose callers are unknown, or a whole workspace. In a workspace it starts only in the files that have a hint: a mark,
// set during indexing, that the text may have a source, an unsafe pattern or a secret (hints.ts).
import type { Config } from '../config/config-schema';
import { securityFor } from '../frameworks/registry';
import type { Graph } from '../graph/graph';
import type { FileOrPath } from '../languages/registry';
import { sourceKindOf } from '../workspace/source-kind';
import { TaintAnalysis } from './analysis';
import { isScannedConfig, reportSecretsInConfig } from './config-secrets';
import { FlowFiles, type SingleFile } from './flow-files';
import { SECURITY_HINT } from './hints';
import { reportSecretsInText } from './secrets';
import { Sources } from './sources';
import { DEFAULT_THRESHOLD, ScanReport, type ScanCutoff, type ScanFinding } from './vulnerabilities';

export { DEFAULT_THRESHOLD };
export const DEFAULT_DEPTH = 8;

export interface ScanOptions {
  settings: Config['security'];
  /** The call depth to which data is followed, both down into callees and up through return values to callers. */
  maxDepth?: number;
  /** Data of a lower confidence is followed only within the function in which it becomes so. */
  threshold?: number;
  /** The files in which flows may start. */
  isWanted: (file: string) => boolean;
  /** The config files and the templates that are read by themselves. By default all are. */
  isWantedDocument?: (file: string) => boolean;
  /** Set to scan only this file, and to treat the parameters of its functions as untrusted. */
  singleFile?: SingleFile;
  /** The scan awaits this before each function, so that the engine can do other work meanwhile. */
  pace: () => Promise<void> | undefined;
}

export interface ScanResult {
  /** The vulnerabilities of every confidence, the worst first. */
  found: ScanFinding[];
  /** The places where the scan stopped short, because it reached a limit or could not read a file. */
  cuts: ScanCutoff[];
}

export function canScan(file: FileOrPath): boolean {
  return securityFor(file) !== undefined;
}

/** The graph must be resolved, and must not change during the scan. */
export async function scan(
  graph: Graph,
  {
    settings,
    maxDepth = DEFAULT_DEPTH,
    threshold = DEFAULT_THRESHOLD,
    isWanted,
    isWantedDocument = () => true,
    singleFile,
    pace,
  }: ScanOptions,
): Promise<ScanResult> {
  const report = new ScanReport();
  const flowFiles = new FlowFiles(graph, await graph.apiPaths(), settings, report, singleFile);
  const sources = new Sources(graph);
  // Hints know only the built-in rules, so if the config adds sources, any file may have one.
  const mayStartIn = (file: string): boolean =>
    settings.sources.length > 0 ||
    Boolean(graph.attachment(file, SECURITY_HINT)?.length) ||
    sources.handlers.mayBeIn(file);
  const files = singleFile
    ? [singleFile.file]
    : graph
        .files()
        .flatMap(({ path, language }) => (canScan({ language }) && isWanted(path) && mayStartIn(path) ? path : []));
  const deadline = performance.now() + settings.max_seconds * 1000;
  const shouldContinue = async (): Promise<boolean> => {
    await pace();
    return performance.now() < deadline;
  };

  // `files` are only the first round. Later rounds add the files that use tainted results, and `isWanted` filters
  // those.
  const analysis = new TaintAnalysis(graph, flowFiles, sources, report, maxDepth, threshold, singleFile?.file);
  const unfinished = await analysis.run(files, isWanted, shouldContinue);
  for (const file of unfinished)
    report.addCutoff({
      file,
      line: 1,
      reason: 'The scan ran out of time before it finished this file. Raise security.max_seconds.',
    });
  // Access tokens are recognised in the raw text, comments included. The interpreter has reported the other secrets.
  for (const file of files.filter((each) => !unfinished.includes(each))) {
    const flowFile = flowFiles.get(file);
    if (flowFile) reportSecretsInText(flowFile, report);
  }
  const isInUse = (file: string): boolean => isWantedDocument(file) && sourceKindOf(file, '') === 'production';
  if (!singleFile) analysis.documents.reportRequestsInTemplates(report, isInUse);
  for (const other of singleFile ? [] : graph.otherFiles()) {
    if (!isScannedConfig(other.path) || !isWantedDocument(other.path)) continue;
    reportSecretsInConfig(graph, other, report);
    await pace();
  }
  return { found: report.all(), cuts: report.cutoffs() };
}
