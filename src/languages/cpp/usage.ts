// What the linker and the compiler may use in C and C++ without a reference in the workspace.
import type { Usage } from '../usage';

export const USAGE: Usage = {
  // The linker, a template or a macro may use anything that is not kept to its own file.
  exposure: () => 'offered',
  isLoaded: (path) => /\.(h\w*|in[cl]|[it]pp)$/i.test(path),
  isHook: ({ signature }) => /^#|\b(virtual|override|final|__attribute__|extern)\b/.test(signature),
  plainBases: /^exception$/,
  hasVariants: true,
};
