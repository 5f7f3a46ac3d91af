// Writes a report as SARIF 2.1.0, the OASIS format for the results of static analysis, in the form that GitHub's code
// scanning reads. The rules and limits are those of "SARIF support for code scanning" in GitHub's docs.
import { pathToFileURL } from 'node:url';
import { VERSION } from '../base/build';
import { groupBy } from '../base/collections';
import type { Severity } from '../base/finding-terms';
import { counted } from '../base/plural';
import { enclosingCheckout } from '../workspace/checkout';
import { hashOf, readWorkspaceBytes } from '../workspace/files';
import { relativeInside, workspacePath } from '../workspace/paths';
import { lineHashesOf } from './line-hashes';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
/** The id under which the log names the repository's root. Each location's URI is relative to it. */
const ROOT = 'SRCROOT';
/** GitHub refuses a log with more results, shows no more steps of a flow, and takes no longer text for a rule. */
const MOST = { results: 25_000, steps: 1000, ruleCharacters: 1024 };
/** GitHub ranks a security rule by a CVSS score. Each severity gets the middle of its range of scores. */
const GRADES: Record<Severity, { level: string; score: number }> = {
  critical: { level: 'error', score: 9.5 },
  high: { level: 'error', score: 8 },
  medium: { level: 'warning', score: 5.5 },
  low: { level: 'note', score: 2 },
};
const UNRATED = { level: 'warning', score: 5 };

export interface SarifSubject {
  /** The workspace's folder. */
  root: string;
  /** The kind of report, such as `review`. An upload replaces only the last one of its kind and path. */
  kind: string;
  /** The file or folder that was looked at, if that is not the whole workspace. */
  target?: string;
}

export interface SarifPlace {
  /** Relative to the workspace. */
  file: string;
  line: number;
  endLine?: number;
}

export interface SarifRule {
  id: string;
  title: string;
  help: string;
  /** Set for a rule about security. Without a `score`, it gets that of its most severe result. */
  security?: { tags: string[]; score?: number | null };
}

export interface SarifResult {
  ruleId: string;
  /** Undefined for an advisory that nobody has rated. */
  severity: Severity | undefined;
  message: string;
  place: SarifPlace;
  symbol?: string | null;
  related?: SarifPlace[];
  flow?: (SarifPlace & { description: string })[];
  /** Tells the result from others of its rule on the same line. It must not change when lines move. */
  identity: string;
  fingerprints?: Record<string, string>;
  /** Further properties of SARIF's `result` object, which are written as they are. */
  details: object;
}

export interface SarifNotice {
  text: string;
  place?: SarifPlace;
}

export interface SarifReport {
  /** Of several rules with one id, the first is kept. */
  rules: SarifRule[];
  results: SarifResult[];
  notices: SarifNotice[];
}

/** Writes the location of a place, with its path from the repository's root. */
type Locate = (place: SarifPlace) => object;

/** A SARIF log that holds one run. */
export function sarifLog({ root, kind, target = '' }: SarifSubject, report: SarifReport): string {
  const repository = enclosingCheckout(root) ?? root;
  const fromRepository = (file: string): string => [relativeInside(repository, root), file].filter(Boolean).join('/');
  const locate: Locate = (place) => locationOf({ ...place, file: fromRepository(place.file) });
  const { rules, results, notices } = withinLimit(report);
  const byRule = groupBy(results, ({ ruleId }) => ruleId);
  const hashes = primaryHashesOf(root, results);
  const category = ['plumbline', kind, fromRepository(workspacePath(root, target))].filter(Boolean).join('/');
  const toolExecutionNotifications = notices.map(({ text, place }) => ({
    level: 'warning',
    message: messageOf(text),
    locations: place && [locate(place)],
  }));
  const descriptors = [...groupBy(rules, ({ id }) => id)].map(([id, [rule]]) => descriptorOf(rule!, byRule.get(id)));
  const run = {
    tool: { driver: { name: 'Plumbline', version: VERSION, rules: descriptors } },
    // What follows the last slash would be taken for the id of one run, and not for a part of the category.
    automationDetails: { id: `${category}/` },
    originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(`${repository}/`).href } },
    results: results.map((result) => resultOf(result, hashes.get(result), locate)),
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
  };
  return JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2);
}

function withinLimit(report: SarifReport): SarifReport {
  const excess = report.results.length - MOST.results;
  if (excess <= 0) return report;
  const results = report.results.toSorted(bySeverity).slice(0, MOST.results);
  const used = new Set(results.map(({ ruleId }) => ruleId));
  const text = `Left out the ${counted(excess, 'mildest result')}, since GitHub refuses a log with more.`;
  return { rules: report.rules.filter(({ id }) => used.has(id)), results, notices: [{ text }, ...report.notices] };
}

/**
 * GitHub knows an alert by its rule, its file and this hash alone. Results that share all three would be one alert, and
 * a new one could hide behind one that was dismissed. So each of those has a digest of its identity added to its hash.
 */
function primaryHashesOf(root: string, results: SarifResult[]): Map<SarifResult, string> {
  const hashes = new Map<SarifResult, string>();
  for (const [file, inFile] of groupBy(results, ({ place }) => place.file)) {
    const text = readWorkspaceBytes(root, file)?.toString('utf8');
    const lastLine = inFile.reduce((last, { place }) => Math.max(last, place.line), 1);
    const lines = text === undefined ? [] : lineHashesOf(text, lastLine);
    for (const onLine of groupBy(inFile, ({ ruleId, place }) => `${place.line} ${ruleId}`).values()) {
      const hash = lines[onLine[0]!.place.line - 1];
      if (hash === undefined) continue;
      for (const [identity, alike] of groupBy(onLine, (result) => result.identity))
        for (const [at, result] of alike.entries())
          hashes.set(result, onLine.length === 1 ? hash : `${hash}:${hashOf(`${at} ${identity}`).slice(0, 8)}`);
    }
  }
  return hashes;
}

function descriptorOf({ id, title, help, security }: SarifRule, results: SarifResult[] = []): object {
  const description = { text: messageOf(title).text.slice(0, MOST.ruleCharacters) };
  const texts = { id, shortDescription: description, fullDescription: description, help: messageOf(help) };
  if (!security) return texts;
  const [worst] = results.toSorted(bySeverity);
  const score = security.score ?? (worst?.severity && GRADES[worst.severity].score);
  return {
    ...texts,
    defaultConfiguration: worst && { level: gradeOf(worst).level },
    properties: { tags: ['security', ...security.tags], 'security-severity': score?.toFixed(1) },
  };
}

function resultOf(result: SarifResult, primaryLocationLineHash: string | undefined, locate: Locate): object {
  const { ruleId, message, place, symbol, related, flow = [], fingerprints, details } = result;
  // A flow that is too long keeps its start, which is the source, and its end.
  const shown = flow.length > MOST.steps ? [flow[0]!, ...flow.slice(1 - MOST.steps)] : flow;
  const steps = shown.map((step) => ({ location: { ...locate(step), message: messageOf(step.description) } }));
  return {
    ruleId,
    level: gradeOf(result).level,
    message: messageOf(message),
    locations: [{ ...locate(place), ...(symbol && { logicalLocations: [{ fullyQualifiedName: symbol }] }) }],
    relatedLocations: related?.map((each, at) => ({ id: at + 1, ...locate(each) })),
    ...(steps.length > 0 && { codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
    partialFingerprints: { primaryLocationLineHash, ...fingerprints },
    ...details,
  };
}

function gradeOf({ severity }: SarifResult): { level: string; score: number } {
  return severity ? GRADES[severity] : UNRATED;
}

function bySeverity(a: SarifResult, b: SarifResult): number {
  return gradeOf(b).score - gradeOf(a).score;
}

function locationOf({ file, line, endLine = line }: SarifPlace): object {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: ROOT }, region: { startLine: line, endLine } } };
}

/**
 * Escapes a message. Even in plain text, SARIF reads square brackets as a link and braces as a placeholder ("Messages
 * with embedded links" and "Messages with placeholders" in the specification).
 */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}
