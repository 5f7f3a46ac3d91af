// The gates are the config's thresholds that decide which new findings fail a review or a controlled change.
import { isAtLeast } from '../base/finding-terms';
import type { Config } from '../config/config-schema';
import type { Finding } from './finding';

export type Gates = Config['findings']['gates'];

export function gatesOf({ findings }: Config): Gates {
  const families = findings.gates.families.filter((family) => !findings.disabled_families.includes(family));
  return { ...findings.gates, families };
}

export function failingFindings(findings: readonly Finding[], gates: Gates): Finding[] {
  return findings.filter(
    ({ family, severity, confidence, source_kind, isInherited }) =>
      !isInherited &&
      gates.families.includes(family) &&
      gates.source_kinds.includes(source_kind) &&
      isAtLeast(severity, gates.min_severity) &&
      isAtLeast(confidence, gates.min_confidence),
  );
}
