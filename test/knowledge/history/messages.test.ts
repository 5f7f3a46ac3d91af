import assert from 'node:assert/strict';
import { readMessage } from '../../../src/knowledge/history/messages';

describe("a commit's message", () => {
  const decisions = (messages: string[]) => messages.filter((message) => readMessage(message).weight > 0);

  it('is a decision if it gives a reason that will matter later', () => {
    const messages = [
      'Use Decimal instead of float\n\nFloats lose cents.',
      'Store prices in cents\n\nBecause the bank rounds halves down.',
      'Poll the bank because its webhooks arrive twice',
      'feat(api)!: page by cursor\n\nOffsets skip rows while orders arrive.',
      'Require POST for logging out\n\nA prefetching browser ended sessions.',
      'fix: use a queue instead of threads\n\nThreads deadlock in the driver, because it holds a global lock.',
    ];
    assert.deepEqual(decisions(messages), messages);
  });

  it('is none if it only says what was done, or is upkeep', () => {
    const messages = [
      'Use GET instead of POST',
      'Switch to Vite instead of webpack\n\nSwitch the admin pages and the shop to Vite instead of webpack.',
      'Migrate to Java 25\n\nCloses gh-21',
      'Add a prefix option\n\nThis allows admins to store uploads under a folder.',
      'Use a table instead of branches\n\nIt is shorter, and more readable.',
      'Fix the total\n\nIt was wrong because the discount was added twice.',
      'Mark 3.8.2\n\nHidden pages now give 404 instead of 403, because crawlers retried.',
      'docs: use tabs instead of lists\n\nBecause readers lose their place.',
    ];
    assert.deepEqual(decisions(messages), []);
  });
});
