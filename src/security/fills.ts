// The calls that store data in one of their arguments, as Go's `json.Unmarshal(body, &form)` does.
import { describeTerm, type FlowCall } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import type { CallSite } from './sinks';
import { untrustedValue } from './sources';
import { CLEAN, flatten, isTainted, mergeValues, withStep } from './taint';

export function fillArguments(interpreter: CallInterpreter, call: FlowCall, site: CallSite): void {
  const { flowFile } = interpreter;
  for (const { fills, from } of site.matches.fillers) {
    const place = site.args[fills]?.term;
    const data =
      from === 'request'
        ? untrustedValue(flowFile, call.at, describeTerm(call), {})
        : flatten((from === 'this' ? site.receiver : site.args[from]?.value) ?? CLEAN);
    if (!place || !isTainted(data)) continue;
    const stored = withStep(data, () => flowFile.step(call.at, `stored in ${describeTerm(place)}`));
    interpreter.mutate(place, (old) => mergeValues(old, stored));
  }
}
