// Tells which of a file's names mean something else after an edit, so that only their readers are resolved again.
//
// Other files reach a file only through its shared bindings: its top-level names and the members of its shapes. The
// fingerprint of a name is a text that serialises its bindings and every expression that can be reached from them. It
// stops at other shared bindings, since reading one of those is a dependency of its own. It holds no offsets or node
// indexes, so an edit elsewhere in the file leaves it the same. An edit inside a function therefore changes no
// fingerprint, unless it changes an expression that the function's inferred result depends on.
import { Flag, type Op } from '../../syntax/expressions';
import { addTo, spanOf, type CodeFile, type Node } from './code';
import { MEMBER_NAMES, extensionsName } from './dependencies';

/** The names whose fingerprints differ. If the file is new or deleted, all its names have changed. */
export function changedNames(before: CodeFile | undefined, after: CodeFile | undefined): string[] {
  const [old, fresh] = [before, after].map((file) =>
    file ? new Fingerprints(file).byName() : new Map<string, string>(),
  );
  return differingKeys(old!, fresh!);
}

/**
 * Of the names that `isRead` accepts, those whose written values or function bodies differ. Only the rules of frameworks
 * read these, so they are no part of the fingerprints above.
 */
export function changedWrittenNames(before: CodeFile, after: CodeFile, isRead: (name: string) => boolean): string[] {
  const [old, fresh] = [before, after].map((file) => new Fingerprints(file).writtenByName(isRead));
  return differingKeys(old!, fresh!);
}

function differingKeys(old: Map<string, string>, fresh: Map<string, string>): string[] {
  return [...new Set([...old.keys(), ...fresh.keys()])].filter((name) => old.get(name) !== fresh.get(name));
}

/** These hold a place in the text instead of a number and flags. */
const SPANNED: readonly Op[] = ['callback', 'invocation', 'decoration', 'record'];

class Fingerprints {
  private readonly nodes: Node[];
  /** A label for each shape and shared binding that is unique in the file and does not depend on its position. */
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
    add('', this.serialize(this.file.module));
    for (const root of this.file.roots('extension')) add(extensionsName(root.name), this.serialize(root));
    const keys = new Map(this.file.roots('namespace').map((root) => [root.operand, root.name]));
    for (const node of this.nodes) {
      if (isShared(node)) add(node.name, this.serialize(node));
      if (node.op === 'shape') this.listMembers(node, keys.get(node), add);
    }
    // The texts are sorted, since the order of the nodes changes with edits elsewhere in the file.
    return new Map([...prints].map(([name, texts]) => [name, texts.sort().join(';')]));
  }

  writtenByName(isRead: (name: string) => boolean): Map<string, string> {
    const prints = new Map<string, string[]>();
    for (const node of this.nodes) {
      if ((node.op !== 'binding' && node.op !== 'function') || !isRead(writtenNameOf(node))) continue;
      const value = this.file.writtenValueOf(node);
      // Where the symbol is makes no difference.
      const { key, signature, modifiers, decorators, parameterTypes, resultTypes, classArguments, exported } =
        node.symbol ?? {};
      const symbol = JSON.stringify([
        key,
        signature,
        modifiers,
        decorators,
        parameterTypes,
        resultTypes,
        classArguments,
        exported,
      ]);
      addTo(
        prints,
        writtenNameOf(node),
        `${this.identities.get(node)} ${symbol} ${value ? this.serialize(value) : ''}`,
      );
    }
    return new Map([...prints].map(([name, texts]) => [name, texts.join(';')]));
  }

  /** Adds which shape and namespace each member belongs to, so that moving a member changes its fingerprint. */
  private listMembers(shape: Node, key: string | undefined, add: (name: string, text: string) => void): void {
    const owner = this.identities.get(shape);
    const names = shape.of.filter(isShared).map(({ name }) => name);
    for (const name of new Set(names)) {
      const identities = shape.bindings(name).map((each) => this.identities.get(each));
      add(name, `${identities.join()} in ${owner} ${key}`);
    }
    add(MEMBER_NAMES, `${names.join()} in ${owner}`);
  }

  /** Writes out the expressions that a node reaches, breadth first. Each is numbered when it is first met. */
  private serialize(root: Node): string {
    const numbers = new Map([[root, 0]]);
    const numberOf = (node: Node): number => numbers.get(node) ?? numbers.set(node, numbers.size).size - 1;
    let text = '';
    // The map grows while it is iterated, as `numberOf` meets new operands.
    for (const node of numbers.keys()) {
      text += `|${this.identities.get(node) ?? ''}`;
      if (node !== root && isShared(node)) continue;
      if (SPANNED.includes(node.op)) {
        const body =
          node.op === 'callback'
            ? this.file.callsWithin(spanOf(node)).map(({ written }) => this.file.node(written))
            : [];
        text += ` ${node.op} ${node.name} ${node.of.map(numberOf).join()} ${body.map(numberOf).join()}`;
        continue;
      }
      const operands = node.op === 'shape' ? node.of.filter((part) => !isShared(part)) : node.of;
      // A symbol's index changes with edits elsewhere, so its key is written instead. Its decorators can make it a hook.
      const number = node.symbol ? `${node.symbol.key} ${node.symbol.decorators?.join()}` : node.number;
      text += ` ${node.op} ${node.flags & ~Flag.Used} ${node.name} ${number} ${operands.map(numberOf).join()}`;
    }
    return text;
  }
}

/** The name under which a dependency on a declaration's written value is recorded. */
export function writtenNameOf(declaration: Node): string {
  return declaration.symbol?.name ?? declaration.name;
}

function isShared(node: Node): boolean {
  return node.op === 'binding' && node.has(Flag.Shared);
}
