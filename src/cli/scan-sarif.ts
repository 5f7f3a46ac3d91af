// Writes the scans of code and of dependencies as SARIF.
import { SEVERITIES, type Severity } from '../base/finding-terms';
import { usageRows } from '../tools/dependency-usage';
import type { CodeScan, DependencyScan, ScanGap } from '../tools/scan-gaps';
import { sarifLog, type SarifResult, type SarifRule, type SarifSubject } from './sarif-log';

export type ScannedPlace = Omit<SarifSubject, 'kind'>;

export function codeSarif(scanned: ScannedPlace, { vulnerabilities }: CodeScan, notices: ScanGap[]): string {
  const rules = vulnerabilities.map(({ type, cwe, remediation }): SarifRule => ({
    id: type,
    title: `${type.replaceAll('_', ' ')} (${cwe})`,
    help: remediation,
    security: { tags: [`external/cwe/${cwe.toLowerCase()}`] },
  }));
  const results = vulnerabilities.map((found): SarifResult => {
    const { type, severity, cwe, confidence, message, remediation, file, line, sink, taint_flow } = found;
    return {
      ruleId: type,
      severity: severityOf(severity),
      message: `${message} ${remediation}`,
      place: { file, line },
      symbol: found.function,
      flow: taint_flow,
      identity: JSON.stringify([sink, taint_flow.map((step) => [step.file, step.description])]),
      details: { properties: { severity, cwe, confidence } },
    };
  });
  return sarifLog({ ...scanned, kind: 'security' }, { rules, results, notices });
}

export function dependencySarif(scanned: ScannedPlace, { dependencies }: DependencyScan, notices: ScanGap[]): string {
  const pairs = dependencies.flatMap((used) => used.vulnerabilities.map((advisory) => ({ used, ...advisory })));
  const rules = pairs.map(({ id, summary, score, aliases }): SarifRule => ({
    id,
    title: summary || id,
    help: `See the advisory ${[id, ...aliases].join(', also known as ')}.`,
    security: { tags: ['dependency'], score },
  }));
  const results = pairs.map(({ used, id, severity, summary, fixed, aliases }): SarifResult => {
    const { name, version, ecosystem, file, line, other_files, usage } = used;
    const rows = usageRows(name, usage!);
    const reach = [usage!.message, ...rows.flatMap(({ text, place }) => (place ? [] : `${text}.`))].join(' ');
    const remedy = fixed ? `Fixed in ${fixed}.` : 'No fixed version is named.';
    const identity = `${ecosystem}/${name}@${version}`;
    return {
      ruleId: id,
      severity: severityOf(severity),
      message: `${name} ${version} is affected by ${id}${summary && ` (${summary})`}. ${remedy} ${reach}`,
      place: { file, line },
      related: rows.flatMap(({ place }) => place ?? []),
      identity,
      fingerprints: { 'plumblinePackage/v1': identity },
      details: { properties: { severity, aliases, fixed, other_files, usage: usage!.status } },
    };
  });
  return sarifLog({ ...scanned, kind: 'dependencies' }, { rules, results, notices });
}

function severityOf(rating: string): Severity | undefined {
  return SEVERITIES.find((each) => each === rating.toLowerCase());
}
