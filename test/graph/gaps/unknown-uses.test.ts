import assert from 'node:assert/strict';
import { unknownUsesOf } from '../../../src/graph/gaps/unknown-uses';
import { MemoryGraph } from '../../support/graph';

describe('unknown uses', () => {
  /** The unknown uses of the field `Cart.size`, in a file that first reads that name of 100 other things. */
  async function usesAfterDecoys(lastLine: string) {
    const { graph } = await MemoryGraph.of({
      'model.py': 'class Cart:\n    size = 0\nclass Box:\n    size = 0\n',
      'report.py': `def report(item, cart):\n${'    item.size\n'.repeat(100)}    ${lastLine}\n`,
    });
    const field = graph.symbolsNamed('size').find(({ qualifiedName }) => qualifiedName === 'Cart.size')!;
    const uses = unknownUsesOf(graph, field).map(({ file, line }) => `${file}:${line}`);
    graph.close();
    return uses;
  }

  it('finds a use however many sites of that name come before it', async () => {
    assert.deepEqual(await usesAfterDecoys('cart.size'), ['report.py:102']);
  });

  it("finds a call on the application's own object that a library holds, and none on the library's", async () => {
    const { graph } = await MemoryGraph.of({
      'model.py': 'class User:\n    def feed(self): pass\n',
      'views.py': `from flask import g, request
from flask_login import current_user
from rest_framework.request import Request
current_user.feed()
g.account.feed()
def view(own: Request): own.user.feed()
request.stream.feed()
`,
      'model.ts': 'export class User { feed() {} }\n',
      'views.ts': `import { Request, Response } from 'express';
export function view(req: Request, res: Response) {
  req.user.feed();
  res.locals.account.feed();
  req.socket.feed();
}
`,
    });
    const uses = graph.symbolsNamed('feed').flatMap((each) => unknownUsesOf(graph, each));
    assert.deepEqual(
      uses.map(({ file, line }) => `${file}:${line}`),
      ['views.py:4', 'views.py:5', 'views.py:6', 'views.ts:3', 'views.ts:4'],
    );
    graph.close();
  });

  it('finds none if all those sites mean something else', async () => {
    assert.deepEqual(await usesAfterDecoys('pass'), []);
  });
});
