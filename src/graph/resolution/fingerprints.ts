// Tells which of a file's names mean something else after an edit, so that only their readers are resolved again.
import { Flag } from '../../syntax/expressions';
import { addTo, type CodeFile, type Node } from './code';
import { MEMBER_NAMES, extensionsName } from './dependencies';

/** With one version missing, all the names of the other have changed. */
export function changedNames(before: CodeFile | undefined, after: CodeFile | undefined): string[] {
  const [old, fresh] = [before, after].map((file) =>
    file ? new Fingerprints(file).byName() : new Map<string, string>(),
  );
  const names = new Set([...old!.keys(), ...fresh!.keys()]);
  return [...names].filter((name) => old!.get(name) !== fresh!.get(name));
}

/**
 * A name's fingerprint spells out all that evaluating its bindings can reach, up to other shared bindings: reading
 * those is a dependency of its own. It holds no offset or place, so edits elsewhere in the file leave it the same.
 */
class Fingerprints {
  private readonly nodes: Node[];
  private readonly identities = new Map<Node, string>();

  constructor(private readonly file: CodeFile) {
    this.nodes = Array.from({ length: file.size }, (_, place) => file.node(place));
    const counts = new Map<string, number>();
    for (const node of this.nodes) {
      if (node.op !== 'shape' && !isShared(node)) continue;
      const label = `${node.op} ${node.name} ${node.symbol?.key}`;
      counts.set(label, (counts.get(label) ?? 0) + 1);
      this.identities.set(node, `${label} ${counts.get(label)}`);
    }
  }

  byName(): Map<string, string> {
    const prints = new Map<string, string[]>();
    const add = (name: string, text: string): void => addTo(prints, name, text);
    add('', this.spell(this.file.module));
    for (const root of this.file.roots('extension')) add(extensionsName(root.name), this.spell(root));
    const keys = new Map(this.file.roots('namespace').map((root) => [root.operand, root.name]));
    for (const node of this.nodes) {
      if (isShared(node)) add(node.name, this.spell(node));
      if (node.op === 'shape') this.listMembers(node, keys.get(node), add);
    }
    // The order of the nodes changes with edits elsewhere in the file.
    return new Map([...prints].map(([name, texts]) => [name, texts.sort().join(';')]));
  }

  private listMembers(shape: Node, key: string | undefined, add: (name: string, text: string) => void): void {
    const owner = this.identities.get(shape);
    const names = shape.of.filter(isShared).map(({ name }) => name);
    for (const name of new Set(names)) {
      const identities = shape.bindings(name).map((each) => this.identities.get(each));
      add(name, `${identities.join()} in ${owner} ${key}`);
    }
    add(MEMBER_NAMES, `${names.join()} in ${owner}`);
  }

  private spell(root: Node): string {
    const numbers = new Map([[root, 0]]);
    const numberOf = (node: Node): number => numbers.get(node) ?? numbers.set(node, numbers.size).size - 1;
    let text = '';
    for (const node of numbers.keys()) {
      text += `|${this.identities.get(node) ?? ''}`;
      if (node !== root && isShared(node)) continue;
      const operands = node.op === 'shape' ? node.of.filter((part) => !isShared(part)) : node.of;
      const number = node.symbol ? node.symbol.key : node.number;
      text += ` ${node.op} ${node.flags & ~Flag.Used} ${node.name} ${number} ${operands.map(numberOf).join()}`;
    }
    return text;
  }
}

function isShared(node: Node): boolean {
  return node.op === 'binding' && node.has(Flag.Shared);
}
