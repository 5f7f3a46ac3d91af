// The specifiers of the modules that hold what is registered or imported for a file. Extraction writes them, and
// `look-up.ts` says what they lead to.
import { named, type Expression } from '../../../syntax/expressions';

/** `implicit` has the names that need no import, and `imports` those of Nuxt's `#imports`. */
export const REGISTRIES = ['implicit', 'imports', 'component', 'directive', 'property'] as const;
export type Registry = (typeof REGISTRIES)[number];

/** What a page of Nuxt names in a string. Each is also the name of a folder, and of the setting that moves it. */
export type PagePart = 'layouts' | 'middleware';

/** No specifier in code has a line feed. */
const MARK = 'registered\n';

export function registryModule(registry: Registry): Expression {
  return named('module', MARK + registry);
}

export function pagePartSpecifier(part: PagePart, name: string): string {
  return `${MARK}${part}\n${name}`;
}

/** A registry, or a part of a page with its name. Undefined for any other specifier. */
export function partsOfSpecifier(specifier: string): string[] | undefined {
  return specifier.startsWith(MARK) ? specifier.slice(MARK.length).split('\n') : undefined;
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
