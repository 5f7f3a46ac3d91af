// The two parts of what a call calls: `cursor` and `execute` in `cursor.execute(text)`.
import type { FlowCall, Term } from '../syntax/flow';

export function calleeNameOf({ callee }: FlowCall): string {
  if (callee.kind === 'member') return callee.meaning ?? callee.name;
  return callee.kind === 'name' ? callee.name : '';
}

export function receiverOf({ callee }: FlowCall): Term | undefined {
  return callee.kind === 'member' ? callee.object : undefined;
}
