// Gives search the recent commits. They are read when a bug report first needs them, and again when `HEAD` has moved.
import { PlumblineError } from '../base/errors';
import { Git } from '../git/git-process';
import { readHistory } from '../git/history';
import type { SharedTrust } from '../index/trust';
import type { CodeSearch } from '../search/code-search';
import { CommitMessages, MOST_COMMITS } from '../search/reports/history';
import { isReport } from '../search/reports/report';
import { headCommit } from '../workspace/checkout';

export class SearchHistory {
  private last?: { head: string; messages: Promise<CommitMessages | undefined> };

  constructor(
    private readonly root: string,
    private readonly search: CodeSearch,
    private readonly trust: SharedTrust,
  ) {}

  async catchUpFor(query: string): Promise<void> {
    if (!isReport(query)) return;
    const head = this.trust.mayRunGit ? headCommit(this.root) : undefined;
    if (head !== this.last?.head) this.last = head ? { head, messages: this.read() } : undefined;
    this.search.history = await this.last?.messages;
  }

  /** A failure of git is not reported, as the history only refines a ranking. */
  private async read(): Promise<CommitMessages | undefined> {
    try {
      const history = await readHistory(await Git.open(this.root), MOST_COMMITS);
      return history && new CommitMessages(history.commits);
    } catch (error) {
      if (error instanceof PlumblineError) return undefined;
      throw error;
    }
  }
}
