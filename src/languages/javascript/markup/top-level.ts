// Lets a pattern find the keywords and commas of a directive such as `item in list`, and none in its brackets or strings.

const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|`[^`]{0,2000}`/g;

/** The code with `_` in place of each string, and of all that is between brackets. The outermost brackets stay. */
export function topLevelOf(code: string): string {
  let depth = 0;
  return code
    .replace(STRING, (literal) => '_'.repeat(literal.length))
    .replace(/[^]/g, (character) => {
      if (')]}'.includes(character)) depth--;
      const shown = depth > 0 ? '_' : character;
      if ('([{'.includes(character)) depth++;
      return shown;
    });
}
