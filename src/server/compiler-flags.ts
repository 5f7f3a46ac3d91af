// Makes V8's optimising compiler less eager. Indexing runs some thousand functions, each warm and few hot, and each
// thread compiles its own. By default that took a third of all CPU time, on cores that the parsers needed.

/** Inlining is what makes a compilation slow, and only the smallest functions repay it here. */
const LESS_INLINING = ['--max-inlined-bytecode-size=60', '--max-inlined-bytecode-size-cumulative=120'];

/** How long a function runs before it is optimised, in the V8 of Node 20 and of Node 22. */
const LATER: Record<string, string | undefined> = {
  '11.3': '--interrupt-budget=500000',
  '12.4': '--invocation-count-for-turbofan=20000',
};

/**
 * They belong on the engine's command line: V8 aborts if a limit changes under a compilation that is running.
 * A flag that it does not know keeps the process from starting, so a V8 that has not been tried gets none.
 */
export function compilerFlags(v8Version: string = process.versions.v8): string[] {
  const later = LATER[v8Version.split('.', 2).join('.')];
  return later ? [...LESS_INLINING, later] : [];
}
