// Reads the props that a Vue or Svelte component declares, and the attributes that markup gives to a component.

/** Whether each prop is required, by its name in camel case. */
export type Props = Map<string, boolean>;

/** One use of a component in markup, such as `<UserCard :user="ada">`. */
export interface ComponentTag {
  offset: number;
  attributes: Set<string>;
  /** Whether the tag spreads an object, which may supply any prop. */
  hasSpread: boolean;
}

const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//g;
const ATTRIBUTES = String.raw`(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[^>"'{]){0,2000}`;
/** The name of `title="a"`, of `:title="a"`, of `bind:title`, and of `{title}`, with any value after it. */
const ATTRIBUTE =
  /\{(\w+)\}|(?:v-bind:|v-model:|bind:|:)?([\w@#-]+)[\w.:]*(?:=(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|\S+))?/g;

export function isComponent(path: string): boolean {
  return /\.(vue|svelte)$/.test(path);
}

/**
 * Reads a component's props from its text. Undefined if they are declared in another way, such as by an imported type.
 */
export function propsOf(component: string): Props | undefined {
  const text = component.replace(STRING_OR_COMMENT, (each) => (/^["']/.test(each) ? each : ''));
  const typeName = /\bdefineProps<(\w+)>/.exec(text)?.[1];
  const type = typeName ? new RegExp(`\\b(?:interface|type) ${typeName}(?: =)? \\{`) : /\bdefineProps<\{/;
  const withDefaults = new Set(entriesAfter(text, /\bwithDefaults\([^]*?>\(\),\s*\{/)?.map(nameOf));
  // These are tried in order: Vue's props as a type, where a boolean is never required, Vue's props as an object or a
  // list, and Svelte's `$props()`. The last resort is Svelte's older `export let`.
  const props =
    propsFrom(
      entriesAfter(text, type),
      (each) => !/^[^:]*\?:|: boolean$/.test(each) && !withDefaults.has(nameOf(each)),
    ) ??
    propsFrom(entriesAfter(text, /(?:\bdefineProps\(|\bprops:\s*)[{[]/), (each) => /\brequired:\s*true/.test(each)) ??
    propsFrom(entriesAfter(text, /\b(?:let|const) \{(?=[^;]{0,2000}?= \$props\(\))/), (each) => !each.includes('='));
  const exported = Array.from(text.matchAll(/\bexport let (\w.*)/g), ([, each]) => each!);
  return props ?? (typeName ? undefined : propsFrom(exported, (each) => !/=(?!>)/.test(each)));
}

/** Finds the opening tags of a component, written as `UserCard` or as `user-card`. */
export function tagsOf(text: string, component: string): ComponentTag[] {
  const kebab = component.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();
  const names = kebab.includes('-') ? `${component}|${kebab}` : component;
  return Array.from(
    text.matchAll(new RegExp(`<(?:${names})(?![\\w.-])(${ATTRIBUTES})>`, 'g')),
    ({ index, 1: list }) => ({
      offset: index,
      attributes: new Set(
        Array.from(list!.matchAll(ATTRIBUTE), ([, short, name]) =>
          name === 'v-model' ? 'modelValue' : camelCase(short ?? name!),
        ),
      ),
      hasSpread: /\{\s*\.\.\.|\bv-bind=/.test(list!),
    }),
  );
}

function propsFrom(entries: string[] | undefined, isRequired: (entry: string) => boolean): Props | undefined {
  // `children` is left out, because it is given as a tag's content and not as an attribute.
  const named = entries?.filter((each) => !each.startsWith('...') && !['', 'children'].includes(nameOf(each)));
  return named && new Map(named.map((each) => [nameOf(each), isRequired(each)]));
}

/** Finds the first match of `opening`, which ends in a bracket, and returns the entries up to the closing bracket. */
function entriesAfter(text: string, opening: RegExp): string[] | undefined {
  const match = opening.exec(text);
  if (!match) return undefined;
  const entries = [''];
  let depth = 0;
  // Arrows are blanked, so that their `>` is not taken for a closing bracket.
  for (const character of text.slice(match.index + match[0].length).replaceAll('=>', '  ')) {
    if (')]}>'.includes(character) && depth-- === 0) break;
    if ('([{<'.includes(character)) depth++;
    if (depth === 0 && ',;\n'.includes(character)) entries.push('');
    else entries[entries.length - 1] += character;
  }
  return entries.map((each) => each.trim()).filter(Boolean);
}

function nameOf(entry: string): string {
  return camelCase(/^(?:readonly )?["']?([\w-]*)/.exec(entry)![1]!);
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
