// Tells the names that Vue or Nuxt give a meaning. See "Component v-model" in the guides of Vue 2 and 3, `@Emit` in
// vue-property-decorator, and "Directory Structure" in Nuxt's docs.
import { hasModifier, Modifier } from '../../../syntax/modifiers';
import { ANY_NAME, decoratedWith, oneOf, type HookRule } from '../../hooks';
import { pathWithin } from '../../paths';
import { applicationsOf } from '../auto-imports/nuxt-layers';

const NUXT_SHELL = /^([aA]pp|error|layouts\/default)\.vue$/;
const EMITS_INPUT = /[eE]mit\(\s*["']input["']|\$listeners\b/;

export const VUE_RULES: readonly HookRule[] = [
  {
    caller: 'Nuxt',
    level: 'top',
    names: oneOf('App Error Default'),
    inFile: (path, project) =>
      path.endsWith('.vue') &&
      applicationsOf(path, project).some(({ layers }) =>
        layers.some(({ sources }) => NUXT_SHELL.test(pathWithin(sources, path) ?? '')),
      ),
    when: (symbol) => hasModifier(symbol, Modifier.FileComponent),
  },
  {
    caller: "Vue 2's v-model",
    level: 'member',
    names: oneOf('value'),
    inFile: (path, project) => path.endsWith('.vue') && EMITS_INPUT.test(project.read(path) ?? ''),
    when: ({ kind, exported }) => kind === 'field' && exported,
    doubt: 'possible',
  },
  {
    caller: 'An event',
    level: 'member',
    names: ANY_NAME,
    inFile: (path) => path.endsWith('.vue'),
    when: decoratedWith(/^Emit$/),
    doubt: 'possible',
  },
];
