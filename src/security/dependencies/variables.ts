// Expands the variables that Maven, Gradle and MSBuild allow in a package's name and version.

/** Variables that refer to each other could loop, or double in length at every step, so expansion is bounded. */
const MOST_EXPANSIONS = 10;
const LONGEST_VALUE = 300;

/** The first group of `variable` is its name. A variable that has no value stays as it is written. */
export function expandVariables(
  written: string,
  variable: RegExp,
  lookUp: (name: string) => string | undefined,
): string {
  let text = written.slice(0, LONGEST_VALUE);
  for (let round = 0; round < MOST_EXPANSIONS && text.includes('$'); round++) {
    const next = text.replace(variable, (whole, name: string) => lookUp(name)?.slice(0, LONGEST_VALUE) ?? whole);
    if (next.length >= LONGEST_VALUE) break;
    text = next;
  }
  return text;
}
