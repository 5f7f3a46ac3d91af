// Asks the API of OSV, the Open Source Vulnerabilities database, which advisories affect which packages. `POST
// /v1/querybatch` gives the ids, and `GET /v1/vulns/{id}` each advisory. An incomplete answer is an error, so that it
// is never mistaken for a clean result.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { deadlineSignal } from '../../base/deadline';
import { PlumblineError, systemCode } from '../../base/errors';
import { MEGABYTE } from '../../workspace/files';
import type { Package } from './entry';

/** The service refuses a larger batch. */
const BATCH_SIZE = 1000;
/** A page holds about 3,000 advisories, so only a service that pages in a loop gets this far. */
const MOST_PAGES = 100;
const PARALLEL_REQUESTS = 8;
/** This is the service's own limit on a reply. */
const LARGEST_REPLY = 32 * MEGABYTE;

export interface RetryPolicy {
  /** The time limit of one request. The service takes up to 35 s over a batch. */
  requestMs: number;
  /** The wait before each retry, unless the service asks for another in `Retry-After`. */
  waitsMs: number[];
  /** If the service asks for a longer wait than this, the look-up fails at once. */
  longestWaitMs: number;
  /** The time limit of the whole look-up, with all its requests and retries. */
  totalMs: number;
}

const RETRY_POLICY: RetryPolicy = { requestMs: 40_000, waitsMs: [500, 2000], longestWaitMs: 15_000, totalMs: 180_000 };

const optionalList = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);
const text = z.string().optional();
const ratings = optionalList(z.object({ type: text, score: text }));
/** `database_specific` has no fixed format, so a value of another shape is ignored. */
const databaseSpecific = z.object({ severity: text }).optional().catch(undefined);
const events = optionalList(z.object({ introduced: text, fixed: text, last_affected: text }));

/** The fields of the Open Source Vulnerability format that are used here. */
const advisorySchema = z.object({
  id: z.string(),
  withdrawn: text,
  aliases: optionalList(z.string()),
  summary: text,
  details: text,
  severity: ratings,
  database_specific: databaseSpecific,
  affected: optionalList(
    z.object({
      package: z.object({ name: text, ecosystem: text }).optional(),
      severity: ratings,
      ranges: optionalList(z.object({ type: text, events })),
    }),
  ),
});
const batchSchema = z.object({
  results: z.array(z.object({ vulns: optionalList(z.object({ id: z.string() })), next_page_token: text })),
});

export type Advisory = z.output<typeof advisorySchema>;

/** The message is worded to follow the service's name. */
class OsvError extends Error {
  constructor(
    cause: string,
    readonly details: { isTransient?: boolean; status?: number; waitMs?: number } = {},
  ) {
    super(cause);
  }
}

/** The advisories of each package, in the packages' order. `url` is the service's address before `/v1`. */
export async function advisoriesOf(
  packages: readonly Package[],
  url: string,
  signal: AbortSignal,
  retryPolicy = RETRY_POLICY,
): Promise<Advisory[][]> {
  const deadline = deadlineSignal(retryPolicy.totalMs);
  const finished = new AbortController();
  const service = new OsvClient(url, AbortSignal.any([signal, deadline, finished.signal]), retryPolicy);
  try {
    const ids: string[][] = [];
    for (let start = 0; start < packages.length; start += BATCH_SIZE) {
      ids.push(...(await service.idsOf(packages.slice(start, start + BATCH_SIZE))));
    }
    const advisories = await service.details(new Set(ids.flat()));
    return ids.map((each) => each.map((id) => advisories.get(id)!));
  } catch (error) {
    if (signal.aborted || !(error instanceof OsvError || deadline.aborted)) throw error;
    const cause = error instanceof OsvError ? error.message : `did not finish within ${retryPolicy.totalMs / 1000} s`;
    throw new PlumblineError(
      'SERVICE_UNAVAILABLE',
      `The advisory service at ${url} ${cause}, so nothing is known about these dependencies. Try again, or name another service in PLUMBLINE_OSV_URL.`,
      { details: { url } },
    );
  } finally {
    // This cancels the parallel requests that are still running after one has failed.
    finished.abort();
  }
}

class OsvClient {
  constructor(
    private readonly url: string,
    private readonly signal: AbortSignal,
    private readonly retryPolicy: RetryPolicy,
  ) {}

  /** Each query has its own pages, so only the queries that got a page token are sent again. */
  async idsOf(packages: readonly Package[]): Promise<string[][]> {
    const found = packages.map(() => new Set<string>());
    let pending = packages.map(({ name, ecosystem, version }, index) => ({
      ids: found[index]!,
      query: { package: { name, ecosystem }, version, page_token: undefined as string | undefined },
    }));
    for (let page = 0; pending.length > 0; page++) {
      if (page === MOST_PAGES) throw new OsvError(`sent more than ${MOST_PAGES} pages`);
      const { results } = await this.ask('querybatch', batchSchema, { queries: pending.map(({ query }) => query) });
      if (results.length !== pending.length)
        throw new OsvError(`answered ${results.length} of ${pending.length} queries`);
      pending = pending.flatMap(({ ids, query }, index) => {
        const { vulns, next_page_token } = results[index]!;
        for (const { id } of vulns) ids.add(id);
        return next_page_token ? [{ ids, query: { ...query, page_token: next_page_token } }] : [];
      });
    }
    return found.map((ids) => [...ids]);
  }

  /** Fetches the advisories with these ids. One that the service does not have is still reported, without details. */
  async details(ids: Set<string>): Promise<Map<string, Advisory>> {
    const advisories = new Map<string, Advisory>();
    // The parallel loops share one iterator, so each id is fetched once.
    const queue = ids.values();
    const work = async (): Promise<void> => {
      for (const id of queue) {
        const advisory = await this.ask(`vulns/${encodeURIComponent(id)}`, advisorySchema).catch((error: unknown) => {
          if (!(error instanceof OsvError) || error.details.status !== 404) throw error;
          return advisorySchema.parse({ id, summary: 'The service lists this advisory, but has no details of it.' });
        });
        advisories.set(id, advisory);
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
    return advisories;
  }

  private async ask<Reply>(route: string, schema: z.ZodType<Reply>, body?: object): Promise<Reply> {
    const { waitsMs, longestWaitMs } = this.retryPolicy;
    for (let attempt = 0; ; attempt++) {
      try {
        return parseReply(await this.request(route, body), schema);
      } catch (error) {
        if (!(error instanceof OsvError) || !error.details.isTransient || attempt === waitsMs.length) throw error;
        const waitMs = error.details.waitMs ?? waitsMs[attempt]!;
        if (waitMs > longestWaitMs)
          throw new OsvError(`${error.message} and asks for ${Math.ceil(waitMs / 1000)} s of rest`);
        await sleep(waitMs, undefined, { signal: this.signal });
      }
    }
  }

  private async request(route: string, body?: object): Promise<string> {
    const timeout = AbortSignal.timeout(this.retryPolicy.requestMs);
    try {
      const response = await fetch(`${this.url}/v1/${route}`, {
        ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
        // A redirect would take the packages' names to a place that the user has not named.
        redirect: 'manual',
        signal: AbortSignal.any([this.signal, timeout]),
      });
      if (response.ok) return await boundedText(response);
      await response.body?.cancel();
      throw refusal(response);
    } catch (error) {
      if (error instanceof OsvError || this.signal.aborted) throw error;
      const code = timeout.aborted ? 'no reply in time' : systemCode(error instanceof Error && error.cause);
      throw new OsvError(`could not be reached${code ? ` (${code})` : ''}`, { isTransient: true });
    }
  }
}

async function boundedText(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > LARGEST_REPLY) throw new OsvError(`sent more than ${LARGEST_REPLY / MEGABYTE} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function parseReply<Reply>(reply: string, schema: z.ZodType<Reply>): Reply {
  try {
    return schema.parse(JSON.parse(reply));
  } catch {
    throw new OsvError("sent a reply that is not in OSV's format");
  }
}

function refusal({ status, headers }: Response): OsvError {
  if (status < 400) return new OsvError(`redirects elsewhere (HTTP ${status}), which is not followed`);
  // `Retry-After` holds either seconds or a date (RFC 9110, section 10.2.3).
  const after = headers.get('retry-after') ?? '';
  const waitMs = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  const isTransient = status === 408 || status === 429 || status >= 500;
  return new OsvError(`answered HTTP ${status}`, { status, isTransient, ...(waitMs >= 0 && { waitMs }) });
}
