import { signal } from "@preact/signals";
import { tellOf } from "../notices";

/** Work of which a new start calls off the last. */
export class Task {
  readonly running = signal(false);
  #controller = new AbortController();

  start(work: (signal: AbortSignal) => Promise<void>): void {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    this.running.value = true;
    void work(signal)
      .catch(tellOf)
      .finally(() => {
        if (!signal.aborted) this.running.value = false;
      });
  }

  stop(): void {
    this.#controller.abort();
    this.running.value = false;
  }
}
