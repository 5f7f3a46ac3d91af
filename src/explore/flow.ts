// Finds the steps between the chosen candidates, and puts them in the order in which the code runs.
import type { FlowEdge } from './answer';
import type { Candidate, Candidates } from './candidates';
import { runsTarget, stepsFrom, type Step } from './steps';

/** One step for each pair of candidates. A call is preferred to a use, and a resolved step to a possible one. */
export function stepsAmong(candidates: Candidates, chosen: readonly Candidate[]): Step[] {
  const rank = (step: Step): number => 2 * Number(step.confidence === 'possible') + Number(!runsTarget(step));
  return chosen.flatMap((source) => {
    const steps = stepsFrom(candidates, source).filter(({ target }) => chosen.includes(target));
    return steps
      .sort((a, b) => rank(a) - rank(b) || a.line - b.line)
      .filter((step) => step === steps.find(({ target }) => target === step.target))
      .sort((a, b) => a.line - b.line);
  });
}

/** Goes up from the best candidate to where its flow begins, and from there depth first. Then the next best follows. */
export function inOrderOfFlow(shown: readonly Candidate[], steps: readonly Step[]): Candidate[] {
  const followed = steps.filter(({ source, target, isDeferred }) => !isDeferred && [source, target].every(isShown));
  const ordered = new Set<Candidate>();
  const climbed = new Set<Candidate>();
  function isShown(candidate: Candidate): boolean {
    return shown.includes(candidate);
  }
  function descend(candidate: Candidate): void {
    if (ordered.has(candidate)) return;
    ordered.add(candidate);
    for (const { source, target } of followed) if (source === candidate) descend(target);
  }
  function climb(candidate: Candidate): void {
    climbed.add(candidate);
    const step = followed.find(({ source, target }) => target === candidate && !climbed.has(source));
    if (step && !ordered.has(candidate)) climb(step.source);
    descend(candidate);
  }
  shown.forEach(climb);
  return [...ordered];
}

/** What the text shows least comes first: a request, a template, a call of another file, and only then the rest. */
export function byNeed(steps: readonly Step[]): Step[] {
  const need = (step: Step): number =>
    Math.min(step.source.relevance, step.target.relevance) *
    (runsTarget(step) ? 1 : 0.3) *
    (step.type === 'requests' || step.type === 'renders' ? 3 : 1) *
    (step.source.file === step.target.file ? 0.5 : 1);
  return steps.toSorted((a, b) => need(b) - need(a));
}

export function edgeOf({ source, target, type, line, confidence }: Step): FlowEdge {
  return { source: source.id, target: target.id, type, line, ...(confidence === 'possible' && { confidence }) };
}
