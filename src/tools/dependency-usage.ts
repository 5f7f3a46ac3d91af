// Lists the files and routes that use a vulnerable package, so that the command line, SARIF and the editor agree.
import { counted } from '../base/plural';
import type { DependencyScan } from './scan-gaps';

type Usage = NonNullable<DependencyScan['dependencies'][number]['usage']>;
type Users = Omit<NonNullable<Usage['through']>[number], 'name'>;

export interface UsageRow {
  text: string;
  place?: { file: string; line: number };
}

const MOST_FILES = 3;
const MOST_ROUTES = 5;
const MOST_DIRECT_DEPENDENCIES = 3;

/** Only the first few of each kind are listed. The usage's `message` has the totals. */
export function usageRows(name: string, usage: Usage): UsageRow[] {
  // What pulls a package in matters less if the code imports the package itself.
  const through = usage.imported_by ? [] : (usage.through ?? []).slice(0, MOST_DIRECT_DEPENDENCIES);
  return [{ ...usage, name }, ...through].flatMap((users) => rowsOf(users.name, users));
}

function rowsOf(name: string, { imported_by, imported_by_tests, routes, possible_routes }: Users): UsageRow[] {
  const text = imported_by ? `imports ${name}` : `imports ${name}, in a test`;
  return [
    ...(imported_by ?? imported_by_tests ?? []).slice(0, MOST_FILES).map((place) => ({ text, place })),
    ...routeRow(`Routes that reach ${name}`, routes),
    ...routeRow(`Routes that may reach ${name}`, possible_routes),
  ];
}

function routeRow(heading: string, routes: string[] = []): UsageRow[] {
  const rest = routes.length > MOST_ROUTES ? ` and ${counted(routes.length - MOST_ROUTES, 'other')}` : '';
  return routes.length > 0 ? [{ text: `${heading}: ${routes.slice(0, MOST_ROUTES).join(', ')}${rest}` }] : [];
}
