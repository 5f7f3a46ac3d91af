// What is known of the elements that browsers have built in (HTML Standard, "Index: Elements"; SVG 2, "Element Index").
import { wordSet } from '../word-lists';

const VOID_ELEMENTS = wordSet('area base br col embed hr img input link meta param source track wbr');

const OTHER_ELEMENTS = wordSet(`
a abbr address article aside audio b bdi bdo blockquote body button canvas caption cite code colgroup data datalist dd
del details dfn dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup html i
iframe ins kbd label legend li main map mark math menu meter nav noscript object ol optgroup option output p picture pre
progress q rp rt ruby s samp script search section select slot small span strong style sub summary sup table tbody td
template textarea tfoot th thead time title tr u ul var video
animate animateMotion animateTransform circle clipPath defs desc ellipse filter foreignObject g image line
linearGradient marker mask metadata mpath path pattern polygon polyline radialGradient rect set stop svg switch symbol
text textPath tspan use view`);

/** The groups of elements whose end tag may be left out before another of the group. */
const SIBLING_GROUPS = ['li', 'p', 'option', 'tr', 'td th', 'dt dd'].map(wordSet);

/** Whether an element never has an end tag. */
export function isVoidElement(name: string): boolean {
  return VOID_ELEMENTS.has(name);
}

export function isNativeElement(name: string): boolean {
  return VOID_ELEMENTS.has(name) || OTHER_ELEMENTS.has(name) || /^fe[A-Z]/.test(name);
}

/** Whether an element that is still open ends where another begins, as one `li` does at the next. */
export function endsWhereNextBegins(open: string, next: string): boolean {
  return SIBLING_GROUPS.some((group) => group.has(open) && group.has(next));
}
