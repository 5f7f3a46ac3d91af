import assert from 'node:assert/strict';
import { alternativesOf, textConstant } from '../../../src/frameworks/wiring/values';

describe('the alternatives of a constant', () => {
  it('visits a part that several values share only once', () => {
    const [first, second] = [textConstant('a'), textConstant('b')];
    let value = { kind: 'unknown', values: [first, second] };
    for (let level = 0; level < 20; level++) value = { kind: 'unknown', values: [value, value] };
    assert.deepEqual(alternativesOf(value), [first, second]);
  });
});
