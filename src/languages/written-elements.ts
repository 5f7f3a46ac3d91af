// Reads an element of JSX or of markup as a call, whose arguments are a record of its attributes and then its children.
//
// A page has thousands of attributes, of which routers read few. So only an element that may name a location keeps its
// attributes and becomes a written call of its site. Any other component is kept as a bare value, and HTML's tags are
// left out, with their children in their place.
import { Expression, UNKNOWN, elementName, make, member, named, spanned } from '../syntax/expressions';
import type { Site } from '../syntax/facts';
import type { WrittenTag } from '../syntax/initial-values';
import type { SyntaxNode } from '../syntax/tree';
import type { LiteralKind } from './literal-syntax';
import { NO_NODE, type RoleTree } from './roles';

/** What this needs of `written-values.ts`. */
interface ValueReader {
  read(node: number): Expression;
  kindOf(node: number): LiteralKind | undefined;
  siteOf(node: number): Site | undefined;
  /** The extractor gives such a site to each tag of HTML that links. */
  namelessSiteAt(node: number): Site | undefined;
}

/** These tags of HTML get a site without a name, which holds their attributes. */
export const LINKING_TAG = /^(a|area|form)$/;
const LOCATION_ATTRIBUTE =
  /^(to|href|action|path|index|basename|url|link|route|component|element|page)$|[a-z](To|Href|Url|Link|Path)$/;
/** The components whose children may be computed routes, and those that may link by a route's name. */
const ROUTING_COMPONENT = /(Routes?|Switch|Link|-link)$/;
const IGNORED_ATTRIBUTE = /^(className|style|sx|key|ref|on[A-Z].*|.*-.*)$/;

/** Whether a component with these attributes may be a route or a link. */
export function mayNameLocation(component: string, attributes: readonly string[]): boolean {
  return ROUTING_COMPONENT.test(component) || attributes.some((name) => LOCATION_ATTRIBUTE.test(name));
}

export class WrittenElements {
  private readonly elements = new Map<number, Expression>();
  private readonly noAttributes = make('record');

  constructor(
    private readonly tree: RoleTree,
    private readonly values: ValueReader,
  ) {}

  /** Reads an element if it may name a location, which stores it in its site. */
  note(element: number): void {
    if (this.isKept(this.partsOfTag(element))) this.read(element);
  }

  /** Stores a tag of markup in its site. `props` stands for what the file's own component is given. */
  noteTag({ site, name, component = UNKNOWN, attributes }: WrittenTag, props: Expression | undefined): void {
    const entries = attributes.map(({ name: key, pieces }) => {
      const parts = pieces.map((piece) => this.readPiece(piece, props));
      const value = parts.length > 1 ? new Expression('concatenation', parts) : (parts[0] ?? named('scalar', 'true'));
      return key === undefined ? make('spread', value) : make('entry', named('text', key), value);
    });
    const operands = [component, UNKNOWN, new Expression('record', entries)];
    site.written = spanned('invocation', site.offset, site.offset + name.length, operands, elementName(name));
  }

  /** An `invocation`, or for a fragment or a tag of HTML, the `list` of its children. */
  read(element: number): Expression {
    let value = this.elements.get(element);
    if (!value) this.elements.set(element, (value = this.build(element)));
    return value;
  }

  private build(element: number): Expression {
    const { tree } = this;
    const parts = this.partsOfTag(element);
    const [name = NO_NODE, ...attributes] = parts;
    const text = tree.text(name);
    const children = this.childrenOf(element, name < 0 || ROUTING_COMPONENT.test(text));
    const isKept = this.isKept(parts);
    const site = this.values.siteOf(name) ?? this.values.namelessSiteAt(name);
    if (!site) return new Expression('list', children);
    const { ends } = tree.tree;
    const props = isKept ? new Expression('record', attributes.flatMap(this.readAttribute)) : this.noAttributes;
    const operands = [site.target, UNKNOWN, props, ...children];
    const call = spanned('invocation', site.offset, ends[element]!, operands, elementName(site.name || text));
    if (isKept) site.written = call;
    return call;
  }

  /** The name and the attributes. A fragment has neither. */
  private partsOfTag(element: number): number[] {
    return this.tree.children(this.values.kindOf(element + 1) === 'openingTag' ? element + 1 : element);
  }

  private isKept([name = NO_NODE, ...attributes]: number[]): boolean {
    const { tree, values } = this;
    if (!values.siteOf(name)) return values.namelessSiteAt(name) !== undefined;
    return mayNameLocation(
      tree.text(name),
      attributes.map((attribute) => tree.text(attribute + 1)),
    );
  }

  private readonly readAttribute = (attribute: number): Expression[] => {
    const { tree, values } = this;
    if (values.kindOf(attribute) === 'cast') return [values.read(attribute)];
    const [key = NO_NODE, value] = tree.children(attribute);
    if (tree.role(key) !== 'property' || IGNORED_ATTRIBUTE.test(tree.text(key))) return [];
    const written = value === undefined ? named('scalar', 'true') : values.read(value);
    return [make('entry', named('text', tree.text(key)), written)];
  };

  /** Markup may name a prop as if it were a variable. */
  private readPiece(piece: string | SyntaxNode | undefined, props: Expression | undefined): Expression {
    if (typeof piece === 'string') return named('text', piece);
    if (!piece) return UNKNOWN;
    const value = this.values.read(piece.id);
    return props && this.tree.role(piece.id) === 'identifier'
      ? make('choice', member(props, piece.text), value)
      : value;
  }

  private childrenOf(element: number, keepsComputed: boolean): Expression[] {
    const { tree, values } = this;
    if (values.kindOf(element + 1) !== 'openingTag') return [];
    return tree.children(element).flatMap((child) => {
      const kind = values.kindOf(child);
      if (kind === 'element') return flattened(values.read(child));
      const [inner] = kind === 'cast' ? tree.children(child) : [];
      return inner === undefined ? [] : this.computedChildren(inner, keepsComputed);
    });
  }

  /** `shown && <Page />` and `a ? <One /> : <Other />` count as the elements that they may give. */
  private computedChildren(written: number, keepsComputed: boolean): Expression[] {
    const { tree, values } = this;
    const found: Expression[] = [];
    const pending = [written];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const node = tree.ungrouped(next);
      const role = tree.role(node);
      if (role === 'conditional' || (role === 'operator' && tree.operator(node) === '&&'))
        pending.push(...tree.children(node).slice(1).reverse());
      else if (keepsComputed || values.kindOf(node) === 'element') found.push(values.read(node));
    }
    return found.flatMap(flattened);
  }
}

function flattened(value: Expression): Expression[] {
  return value.op === 'list' ? value.of : [value];
}
