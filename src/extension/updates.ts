// Paces the redrawing of a view, and lets a slow update know that a later one has taken its place.
import type * as vscode from 'vscode';

export class Updates implements vscode.Disposable {
  private timer?: NodeJS.Timeout;
  private count = 0;

  constructor(private readonly update: (isLatest: () => boolean) => Promise<void>) {}

  now(): Promise<void> {
    this.cancel();
    const own = ++this.count;
    return this.update(() => own === this.count);
  }

  /** Further calls do not put it off, so a file that changes all the time, such as a log, cannot starve a view. */
  within(milliseconds: number): void {
    this.timer ??= setTimeout(() => void this.now(), milliseconds);
  }

  /** Each call puts it off. */
  afterPause(milliseconds: number): void {
    this.cancel();
    this.within(milliseconds);
  }

  dispose(): void {
    this.count++;
    this.cancel();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
