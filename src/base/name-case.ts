// Converts between the spellings of one name in code and in markup: `userName`, `UserName` and `user-name`.

export function camelCaseOf(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCaseOf(name: string): string {
  return camelCaseOf(name).replace(/^./, (letter) => letter.toUpperCase());
}

export function kebabCaseOf(name: string): string {
  return name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
}
