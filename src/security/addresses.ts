// The address of the present request or page. It is untrusted text, but going there again leads to the same site. So it
// is harmless as a destination, until a part that the visitor chose, such as a parameter, is taken out of it.

import { FLOW_KINDS } from '../base/finding-terms';

const REDIRECT = 1 << FLOW_KINDS.indexOf('redirect');

/** What this needs of a taint. */
interface AddressTaint {
  origin: string | object;
  clearedKinds: number;
  isOwnAddress?: boolean | undefined;
}

/** The members and methods of an address that still lead to the same site. Item 0 is what precedes a `?` or a `#`. */
const WHOLE_ADDRESS = /^(href|pathname|path|clone|toString|split|0|replace|trim|rstrip|concat|geturl|_replace)$/;
const SITE = /^(origin|host|hostname|netloc|protocol|scheme|port)$/;
const HEADERS = /header|META|\.get$/i;
/** A visitor can change these headers only in their own requests, so they cannot send someone else astray. A server's request can be misled. */
const OWN_ADDRESS_HEADER = /^(http_)?((x.forwarded.)?(host|proto)|origin|referr?er)$/i;

/** The taint of one member of a value, as far as addresses go. Undefined if the member only names the site. */
export function narrowAddress<Taint extends AddressTaint>(taint: Taint, key: string): Taint | undefined {
  const { origin, isOwnAddress } = taint;
  const isSource = typeof origin === 'string';
  if (isSource && HEADERS.test(origin) && OWN_ADDRESS_HEADER.test(key))
    return { ...taint, clearedKinds: taint.clearedKinds | REDIRECT };
  if (!isOwnAddress || WHOLE_ADDRESS.test(key)) return taint;
  if (SITE.test(key)) return isSource ? undefined : taint;
  return { ...taint, isOwnAddress: false };
}
