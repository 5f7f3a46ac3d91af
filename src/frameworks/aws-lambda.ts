// The event in which AWS's API Gateway hands a request to a function. It is the same in every language.
import type { FilledParts } from '../languages/security-rules';

export const LAMBDA_EVENT: readonly FilledParts[] = [
  { at: '0.body', isStructured: true },
  {
    at: '0.queryStringParameters 0.multiValueQueryStringParameters 0.pathParameters 0.rawQueryString 0.headers 0.cookies',
  },
];

/** Matches a file that reads such an event, or answers one. */
export const LAMBDA_HINT = /[qQ]ueryStringParameters|pathParameters|aws.lambda|lambda_handler|\bstatusCode["']?:/;
