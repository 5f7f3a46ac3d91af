// Gives the `data` of a SvelteKit page or layout the value that its `load` functions return.
//
// SvelteKit generates that type into a folder that is not committed. See "Loading data" in its docs.
import { make, member, named, type Expression } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { FileComponent } from '../markup/component';
import { routeFileKindOf } from './route-files';

export function giveLoadedData(facts: FactsBuilder, path: string, component: FileComponent): void {
  const kind = routeFileKindOf(path);
  const bindings = kind ? Array.from(facts.top.declarations.values(), ([first]) => first!.binding) : [];
  // The variable has another name in `let { data: loaded } = $props()`.
  const takesData = ({ name, of: [value] }: Expression): boolean =>
    name === 'data' || (value?.op === 'member' && value.name === 'data' && component.isProps(value.of[0]!));
  const binding = bindings.find(takesData);
  if (!binding) return;
  // A page also has the data of each layout above it.
  const depth = path
    .split(/(?:^|\/)routes\//)
    .at(-1)!
    .split('/').length;
  const layouts = Array.from({ length: depth }, (_, level) => `./${'../'.repeat(level)}+layout`);
  const loads = [...(kind === 'page' ? ['./+page'] : []), ...layouts]
    .flatMap((stem) => [stem, `${stem}.server`])
    .map(loadOf);
  // A call without a name is no unknown site if there is no such file.
  for (const load of loads) facts.site('call', { text: '', start: 0 }, load, component.symbol);
  binding.of[0] = make('merged', ...loads.map((load) => make('await', make('call', load))), binding.of[0]!);
}

function loadOf(specifier: string): Expression {
  return member(named('module', specifier), 'load');
}
