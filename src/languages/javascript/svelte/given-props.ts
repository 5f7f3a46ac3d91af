// Tells the props whose names Svelte or SvelteKit decide. See "{#snippet ...}" in Svelte's docs, and "Routing" in SvelteKit's.
import { atBothLevels, oneOf, type HookRule } from '../../hooks';
import { routeFileKindOf } from './route-files';

const ROUTE_PROPS = ['data', 'form', 'params', 'snapshot'];

/** Such a prop is declared by `export let`, or as a member of the type of the props. */
export const GIVEN_PROP_RULES: readonly HookRule[] = ['children', ...ROUTE_PROPS].flatMap((name) =>
  atBothLevels({
    caller: name === 'children' ? 'Svelte' : 'SvelteKit',
    names: oneOf(name),
    inFile: (path) => isGivenBySvelte(name, path),
    when: ({ exported }, owner) => exported && (!owner || owner.kind === 'function' || owner.name.endsWith('Props')),
  }),
);

export function isGivenBySvelte(prop: string, path: string): boolean {
  if (prop === 'children') return path.endsWith('.svelte');
  return ROUTE_PROPS.includes(prop) && routeFileKindOf(path) !== undefined;
}
