import assert from 'node:assert/strict';
import { docSummary, fileSummary, readmeSummary } from '../../src/knowledge/summaries';

describe('the summary of', () => {
  for (const end of ['\n', '\r\n', '\r']) {
    it(`docs whose lines end in ${JSON.stringify(end)} is their first sentence`, () => {
      const saved = (text: string) => text.replaceAll('\n', end);
      assert.deepEqual(
        [
          fileSummary(saved('#!/usr/bin/env python\n"""Sends the bills\n\nIt runs nightly."""\n')),
          fileSummary(saved('// Package tax knows\n// the rates.\npackage tax\n')),
          fileSummary(saved('/** Of the function alone. */\nfunction f() {}\n')),
          docSummary(saved('/**\n * Adds them up\n * @param a The first.\n */')),
          readmeSummary(saved('Shop\n====\n\n![logo](a.png)\n\nSells socks to sailors\n\nAnd much more to others.\n')),
        ],
        ['Sends the bills', 'Package tax knows the rates.', '', 'Adds them up', 'Sells socks to sailors'],
      );
    });
  }
});
