// The specifiers of the modules that hold what is registered or imported for a file. Extraction writes them, and
// `look-up.ts` says what they lead to.
import { named, type Expression } from '../../../syntax/expressions';
import { registrySpecifier } from '../../auto-imports';

/**
 * `implicit` has the names that need no import, and `imports` those of Nuxt's `#imports`. `jsx` adds Nuxt's components to
 * the first, since an element's name is read like any other.
 */
export const REGISTRIES = ['implicit', 'jsx', 'imports', 'component', 'directive', 'property'] as const;
export type Registry = (typeof REGISTRIES)[number];

/** What a page of Nuxt names in a string. Each is also the name of a folder, and of the setting that moves it. */
export type PagePart = 'layouts' | 'middleware';

export function registryModule(registry: Registry): Expression {
  return named('module', registrySpecifier(registry));
}

/** How a name came to be listed. Code makes a `registration`, and a `declaration` only tells the type checker. */
export type Listing = 'registration' | 'declaration';

/** Stands for the name in the entry of an object whose members are all registered. */
export const ANY_NAME = '*';
/** The same, where each member is registered with `$` before its name. */
export const ANY_PROVIDED = '$*';

/** The name of an entry of `ReverseIndex.registrations`. */
export function entryOf(listing: Listing, registry: Registry, name: string): string {
  return `${listing} ${registry} ${name}`;
}
