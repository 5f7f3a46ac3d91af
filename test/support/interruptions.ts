// Lets something happen between any two system calls of a write: another program's save, or a kill.
import fs from 'node:fs';

const STEPS = [
  [fs, ['renameSync', 'linkSync', 'unlinkSync', 'rmSync', 'readFileSync', 'openSync', 'writeSync', 'ftruncateSync']],
  [fs.promises, ['rename', 'rm', 'writeFile']],
] as const;

/** Runs `task`, and before each of its steps `onStep`, whose own calls are no steps. Gives the error that it threw. */
export async function stepThrough(task: () => Promise<unknown>, onStep: (step: number, call: string) => void) {
  const restorers = [];
  let [steps, isInside] = [0, false];
  for (const [holder, names] of STEPS) {
    for (const name of names) {
      const original = holder[name];
      restorers.push(() => (holder[name] = original));
      holder[name] = (...args) => {
        if (isInside) return original(...args);
        isInside = true;
        try {
          onStep(steps++, name);
          // Waiting for the disk would take most of the time, and nothing here cuts the power.
          return original(...args.map((each) => (each?.flush ? { ...each, flush: false } : each)));
        } finally {
          isInside = false;
        }
      };
    }
  }
  try {
    await task();
    return { steps };
  } catch (error) {
    return { steps, error };
  } finally {
    for (const restore of restorers) restore();
  }
}
