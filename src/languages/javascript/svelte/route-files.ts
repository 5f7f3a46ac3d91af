// Tells SvelteKit's pages and layouts by their paths. See "Routing" in its docs.

const ROUTE_FILE = /(?:^|\/)\+(page|layout)(?:@[^/]*)?\.svelte$/;

export function routeFileKindOf(path: string): 'page' | 'layout' | undefined {
  return ROUTE_FILE.exec(path)?.[1] as 'page' | 'layout' | undefined;
}
