// Defines what the reader of each format of transcripts returns.

export type Speaker = 'user' | 'assistant';

/** What one side said at one time, still with its code blocks and with whatever was injected into it. */
export interface Turn {
  speaker?: Speaker;
  text: string;
  /** The line of the file on which it begins. */
  line: number;
  date?: string;
}

/** The day of an ISO time, or of a time in milliseconds. */
export function dateOf(time: unknown): string | undefined {
  const written = typeof time === 'number' ? (new Date(time).toJSON() as string | null) : time;
  return typeof written === 'string' ? /\b\d{4}-\d\d-\d\d/.exec(written)?.[0] : undefined;
}
