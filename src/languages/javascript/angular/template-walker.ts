// Records the facts of an Angular template: its code in the scopes that its views make, and its tags and attributes as
// references to directives.
//
// A view is the whole template, a block, or an `ng-template`. A reference such as `#name` is visible in all of its view,
// even before its element, so the references of a view are declared before any of its code is walked.
import { at, builtin, make, OUTSIDE, member, UNKNOWN, type Expression } from '../../../syntax/expressions';
import type { NodesOfRegion, Region } from '../../../syntax/regions';
import { Scope } from '../../../syntax/scopes';
import { isNativeElement } from '../../markup/elements';
import { keyOfAttribute, type SelectableElement } from '../../selectors';
import { noteLink } from '../markup/links';
import type { JsWalk } from '../state';
import { IMPLICIT, type ContextVariable } from './microsyntax';
import { CHANGE_SUFFIX, directivesOf, Offer, offeredBy } from './offers';
import { latestValueOf } from './pipes';
import { TEMPLATE_TAG } from './template-model';
import type { TemplateBinding, TemplateBlock, TemplateElement, TemplateNode } from './template-model';

/** The inputs of the usual structural directives: those that loop over a collection, and those that pass a value on. */
const LOOPED_INPUT = /ForOf$/;
const PASSED_INPUT = /^(ngIf|rxIf|(ng|ngrx|rx)Let)$/;
const INPUT_DEVICE_EVENT = /^(click|dblclick|contextmenu|key|mouse|pointer|touch|focus|blur)/;
const POSITION_KEY = /^(index|count|first|last|even|odd)$/;
/** A selector hardly asks for a longer value, and the description of each element is stored. */
const LONGEST_SELECTED_VALUE = 40;

/** `owner` is the class of the component. */
export function walkTemplate(
  walk: JsWalk,
  nodes: readonly TemplateNode[],
  nodesOf: NodesOfRegion,
  owner: Expression,
): void {
  const { facts } = walk;
  const state = { templateOwner: owner, thisValue: make('instance', owner), ownMembers: undefined, isTypeScript: true };
  facts.within({ scope: new Scope('function', undefined, facts.position.branch) }, () =>
    walk.withState(state, () => {
      // Like any outside function, `$any` gives an unknown value if it is passed one of the workspace.
      facts.declare('$any', OUTSIDE);
      new TemplateWalker(walk, nodesOf, owner).visitView(nodes, []);
    }),
  );
}

class TemplateWalker {
  /** Most elements are like others, and share their look-up. */
  private readonly directives = new Map<string, Expression>();

  constructor(
    private readonly walk: JsWalk,
    private readonly nodesOf: NodesOfRegion,
    private readonly owner: Expression,
  ) {}

  visitView(nodes: readonly TemplateNode[], variables: readonly (readonly [string, Expression])[]): void {
    this.walk.facts.inScope('block', () => {
      for (const [name, value] of variables) this.declare(name, value);
      this.declareReferences(nodes);
      this.visitAll(nodes);
    });
  }

  private declareReferences(nodes: readonly TemplateNode[]): void {
    for (const element of nodes.filter((node) => node.kind === 'element')) {
      for (const { name, exportedAs } of element.references) {
        const offered = offeredBy(
          this.directivesOf(element),
          exportedAs ? Offer.exported(exportedAs) : Offer.component,
        );
        this.declare(name, exportedAs ? offered : make('instance', offered));
      }
      if (element.name.text !== TEMPLATE_TAG) this.declareReferences(element.children);
    }
  }

  private visitAll(nodes: readonly TemplateNode[]): void {
    for (const node of nodes) {
      if (node.kind === 'element') this.visitElement(node);
      else if (node.kind === 'block') this.visitBlock(node);
      else if (node.name) this.declare(node.name, this.visitCode(node.region));
      else this.visitCode(node.region);
    }
  }

  private visitCode(region: Region | undefined, expected = UNKNOWN): Expression {
    return this.nodesOf(region).reduce((_, node) => this.walk.visit(node, expected), UNKNOWN);
  }

  private visitBlock({ subject, variables, children }: TemplateBlock): void {
    const value = this.visitCode(subject);
    const values = { subject: value, item: make('element', value), position: builtin('Number') };
    this.visitView(
      children,
      variables.map(({ name, takes }) => [name, values[takes]] as const),
    );
  }

  private visitElement(element: TemplateElement): void {
    const { name, bindings, variables, children } = element;
    // The element without a name is a directive's host, whose bindings set no inputs.
    const directives = name.text ? this.directivesOf(element) : undefined;
    if (directives) this.recordDirectives(element, directives);
    const values = new Map(bindings.map((each) => [each.name.text, this.visitBinding(each, element, directives)]));
    this.recordLink(element);
    if (name.text !== TEMPLATE_TAG) return this.visitAll(children);
    this.visitView(
      children,
      variables.map((each) => [each.name, contextValueOf(each, values)] as const),
    );
  }

  /** A component counts at its tag. A plain directive counts at the attribute or the tag that its selector names first. */
  private recordDirectives({ name, bindings }: TemplateElement, directives: Expression): void {
    const { facts } = this.walk;
    if (name.text !== TEMPLATE_TAG) facts.site('render', name, offeredBy(directives, Offer.component));
    facts.site('attribute', name, offeredBy(directives, Offer.directive(name.text)));
    for (const { role, name: word } of bindings)
      if (role !== 'native')
        facts.site('attribute', word, offeredBy(directives, Offer.directive(keyOfAttribute(word.text))));
  }

  private recordLink({ name, bindings }: TemplateElement): void {
    const attributes = bindings.flatMap(({ role, name: word, pieces }) =>
      role === 'input' ? { role: 'prop' as const, name: word, value: pieces } : [],
    );
    noteLink(this.walk, { name, attributes }, undefined, this.nodesOf);
  }

  private visitBinding(
    binding: TemplateBinding,
    element: TemplateElement,
    directives: Expression | undefined,
  ): Expression {
    const { role, name, pieces } = binding;
    if (role === 'output') return this.visitListener(binding, element, directives);
    const isInput = directives !== undefined && role !== 'native';
    if (isInput) this.walk.facts.site('attribute', name, offeredBy(directives, Offer.input(name.text)));
    if (isInput && role === 'twoWay') {
      // The output is not spelt, so its site is at the bracket before the name.
      const word = { text: name.text + CHANGE_SUFFIX, start: name.start - 1 };
      this.walk.facts.site('attribute', word, offeredBy(directives, Offer.output(word.text)));
    }
    const expected = isInput ? offeredBy(directives, Offer.inputType(name.text)) : OUTSIDE;
    return regionsIn(pieces).map((region) => this.visitCode(region, expected))[0] ?? UNKNOWN;
  }

  private visitListener(
    { name, pieces }: TemplateBinding,
    element: TemplateElement,
    directives: Expression | undefined,
  ): Expression {
    const { facts } = this.walk;
    // The browser's events are written in small letters. Those of a library may carry anything.
    const isOnNative = !directives || isNativeElement(element.name.text);
    const isNative = !/[A-Z]/.test(name.text) && (isOnNative || INPUT_DEVICE_EVENT.test(name.text));
    let event = isNative ? OUTSIDE : UNKNOWN;
    if (directives) {
      const output = facts.site('attribute', name, offeredBy(directives, Offer.output(name.text)));
      event = make('either', output, at('given', 0, at('given', 0, member(output, 'subscribe'))), event);
      const model = { text: name.text.slice(0, -CHANGE_SUFFIX.length), start: name.start };
      if (name.text.endsWith(CHANGE_SUFFIX))
        facts.site('attribute', model, offeredBy(directives, Offer.model(model.text)));
    }
    this.visitView([{ kind: 'code', region: regionsIn(pieces)[0] }], [['$event', event]]);
    return UNKNOWN;
  }

  private directivesOf({ name, bindings }: TemplateElement): Expression {
    const attributes: SelectableElement['attributes'] = bindings.flatMap(({ role, name: { text: key }, pieces }) => {
      const text = regionsIn(pieces).length === 0 ? (pieces[0]?.text ?? '') : '';
      if (role === 'twoWay')
        return [
          [key, ''],
          [key + CHANGE_SUFFIX, ''],
        ];
      return role === 'native' ? [] : [[key, key === 'class' || text.length <= LONGEST_SELECTED_VALUE ? text : '']];
    });
    const lookUp = directivesOf(this.owner, { tag: name.text, attributes });
    if (!this.directives.has(lookUp.name)) this.directives.set(lookUp.name, lookUp);
    return this.directives.get(lookUp.name)!;
  }

  private declare(name: string, value: Expression): void {
    this.walk.facts.declare(name, value, { isTyped: true });
  }
}

/** The value of a template's variable, given the values of the template's inputs. It is unknown under most directives. */
function contextValueOf({ key }: ContextVariable, inputs: ReadonlyMap<string, Expression>): Expression {
  for (const [name, given] of inputs) {
    if (!LOOPED_INPUT.test(name) && !PASSED_INPUT.test(name)) continue;
    // The directives of libraries also take an observable.
    const value = /^ng[A-Z]/.test(name) ? given : make('known', latestValueOf(given), given);
    if (key === IMPLICIT) return LOOPED_INPUT.test(name) ? make('element', value) : value;
    if (key === name) return value;
  }
  return POSITION_KEY.test(key) ? builtin('Number') : UNKNOWN;
}

function regionsIn(pieces: TemplateBinding['pieces']): Region[] {
  return pieces.filter((piece) => 'end' in piece);
}
