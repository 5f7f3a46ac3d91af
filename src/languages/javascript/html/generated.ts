// Tells the HTML that people write from what tools write, such as coverage reports and built documentation. The latter
// comes by the thousand, and is left out of the index.
import type { ContentClaim } from '../../language';
import { liesAmongTemplates } from '../../templates/language';

const HEAD_LENGTH = 6000;
const WHOLE_PAGE = /<(!doctype|html)\b/i;
const OUTPUT_FOLDER =
  /(^|\/)(_site|_build|_book|dist|out|target|coverage|htmlcov|lcov-report|javadocs?|apidocs|storybook-static|playwright-report)\//i;
const GENERATOR_SIGN = new RegExp(
  [
    /<meta [^<>]{0,200}name=["']?generator\b/,
    /<!--[^<>]{0,200}\b(generated (by|with|using|from|on)|auto-?generated|do not edit)/,
    // Istanbul, coverage.py, LCOV and JSDoc.
    /<title>\s*(Code coverage report|Coverage (for|report)|LCOV|JSDoc:)/,
    // JaCoCo, Sphinx, TypeDoc, mdBook, pkgdown and Next.js.
    /jacoco-resources\/|_static\/(documentation_options|doctools|pygments)|\btsd-|\bmdbook\b|\bpkgdown\b|\/_next\/static\//,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

export const WRITTEN_HTML: ContentClaim = {
  paths: /\.html?$/i,
  // A character has at most four bytes.
  bytes: 4 * HEAD_LENGTH,
  matches(text, path) {
    const head = text.slice(0, HEAD_LENGTH);
    const isGenerated = WHOLE_PAGE.test(head) && (OUTPUT_FOLDER.test(path) || GENERATOR_SIGN.test(head));
    return !isGenerated && !liesAmongTemplates(path);
  },
};
