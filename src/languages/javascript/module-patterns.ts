// Describes the loads that name their files otherwise than by a plain import. A pattern is stored as the name of a
// `module` expression, in a form that no specifier has. `pattern-files.ts` finds its files.
import { named, type Expression } from '../../syntax/expressions';

/**
 * The kinds of pattern, with their parts:
 * - `glob`: the globs of Vite's `import.meta.glob`.
 * - `context`: the folder of webpack's `require.context`, `deep` or nothing, and the source and flags of its test.
 * - `template`: the written pieces of a computed specifier, between which any text may stand.
 * - `path`: the specifier of a file whose path is handed on, as to a worker.
 * - `mock`: the specifier of a module that a file in `__mocks__` may replace.
 */
const KINDS = ['glob', 'context', 'template', 'path', 'mock'] as const;
const SEPARATOR = '\n';

export interface ModulePattern {
  kind: (typeof KINDS)[number];
  parts: string[];
}

export function patternModule(kind: ModulePattern['kind'], parts: readonly string[]): Expression {
  return named('module', ['', kind, ...parts].join(SEPARATOR));
}

export function isPattern(moduleName: string): boolean {
  return moduleName.startsWith(SEPARATOR);
}

export function patternOf(moduleName: string): ModulePattern | undefined {
  const [, written, ...parts] = moduleName.split(SEPARATOR);
  const kind = KINDS.find((each) => each === written);
  return kind && { kind, parts };
}
