// Follows a template's name into the workspace's own functions, so that the caller of a wrapper renders that template.
import type { Call, Constant } from '../../../frameworks/wiring/constant';
import { alternativesOf, callbacksOf, symbolsOf } from '../../../frameworks/wiring/values';
import type { Context } from '../../resolution/context';
import { FoldedReference } from '../../resolution/folded-values';
import { signaturesOf } from '../../resolution/signatures';
import { factsThroughWrappers } from '../wrappers';
import type { StoredRender } from './stored-facts';

/** How many of the workspace's functions may lie between a name and the engine. */
const MAX_WRAPPERS = 3;
const FILE_NAME = /\.\w{2,6}$/;
/** A function that is given a name without an extension is followed only if it has a parameter like these. */
const NAME_PARAMETER = /templ|tmpl|tpl|^(name|page|view)(_name)?$/i;

/** `rendersOf` applies the rules to one call. */
export function wrappedRenders(
  context: Context,
  call: Call,
  rendersOf: (call: Call) => StoredRender[],
): StoredRender[] {
  return factsThroughWrappers<StoredRender>(call, {
    wrappersOf: (each, depth) => (depth <= MAX_WRAPPERS && mayTakeName(context, each) ? callbacksOf(each.callee) : []),
    read(each, wrapped) {
      const direct = rendersOf(each);
      return direct.length > 0 ? direct : wrapped();
    },
    ofCaller(given, own, { callee }) {
      const ownNames = new Set(own.map(({ names }) => JSON.stringify(names)));
      return given
        .filter(({ names, isInWrapper }) => isInWrapper || !ownNames.has(JSON.stringify(names)))
        .map((render) => ({ ...render, through: [symbolsOf(callee)[0]!.id, ...(render.through ?? [])] }));
    },
  });
}

/** A quick test, which keeps most functions from being read, and so keeps their files from becoming dependencies. */
function mayTakeName(context: Context, { callee, arguments: given }: Call): boolean {
  if (!(callee instanceof FoldedReference) || callee.symbols.length === 0) return false;
  const texts = [...given.items, ...given.entries.values()].flatMap(textsAmong);
  if (texts.length === 0 || texts.some((text) => FILE_NAME.test(text))) return texts.length > 0;
  return signaturesOf(context, context.evaluate(callee.node), callee.node.file.semantics).some(({ node }) =>
    node.parts('parameter').some(({ name }) => NAME_PARAMETER.test(name)),
  );
}

/** The last written piece of each string without spaces that an argument may be. */
function textsAmong(argument: Constant): string[] {
  return (argument.kind === 'call' ? [] : alternativesOf(argument)).flatMap((each) => {
    const last = each.kind === 'text' ? each.parts.findLast((part) => typeof part === 'string') : undefined;
    return last === undefined || /\s/.test(last) ? [] : last;
  });
}
