// Follows a call into the workspace's own functions. One that passes an argument on to a framework, as a URL or as a
// template's name, is a wrapper: its body is read again with the arguments in place of the parameters. What that changes
// is done by the caller, and what the function does whatever it is given stays its own.
import type { Call, Callback } from '../../frameworks/wiring/constant';

/** A function with more calls than this is no thin wrapper. */
const MAX_WRAPPER_CALLS = 40;

/** The search for one kind of fact. */
export interface WrapperSearch<Found> {
  /** The functions that a call may run and that are worth reading. `depth` counts the wrappers so far, with this one. */
  wrappersOf(call: Call, depth: number): Callback[];
  /** The facts of one call in a wrapper's body. `wrapped` follows that call in turn. */
  read(call: Call, wrapped: () => Found[]): Found[];
  /** Chooses the caller's facts among those found with its arguments, given those found without any. */
  ofCaller(given: Found[], own: Found[], call: Call): Found[];
}

export function factsThroughWrappers<Found>(call: Call, search: WrapperSearch<Found>, depth = 1): Found[] {
  const factsIn = (calls: Call[]): Found[] =>
    (calls.length > MAX_WRAPPER_CALLS ? [] : calls).flatMap((each) =>
      search.read(each, () => factsThroughWrappers(each, search, depth + 1)),
    );
  return search.wrappersOf(call, depth).flatMap((wrapper) => {
    const given = factsIn(wrapper.calls(call));
    return given.length > 0 ? search.ofCaller(given, factsIn(wrapper.calls()), call) : [];
  });
}
