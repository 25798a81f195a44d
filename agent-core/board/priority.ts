import { withSignal } from "../links/abort";
import type { Person } from "../links/environment";

/** Who has a board: a person always, and a watch only while no person wants it. */
export class Priority {
  /** A person has disconnected the board, and not asked for it since. */
  pausedByPerson = false;
  private background: { signal: AbortSignal; abort: () => void } | undefined;

  /** The work must pass its signal to all that it asks of the board: that is how the board knows it from a person. */
  inBackground<T>(work: (signal: AbortSignal) => Promise<T>, stop: AbortSignal): Promise<T> {
    return withSignal([stop], undefined, (signal, abort) => {
      this.background = { signal, abort };
      return work(signal).finally(() => (this.background = undefined));
    });
  }

  claim(signal?: AbortSignal): void {
    if (signal && signal === this.background?.signal) return;
    this.pausedByPerson = false;
    this.background?.abort();
  }

  /** Puts a link's questions to the person only while the work is theirs. */
  asking(person: Person): Person {
    const now = (): Person => (this.background?.signal.aborted === false && person.unattended) || person;
    return {
      secret: (question) => now().secret(question),
      secretWorked: (key, secret) => now().secretWorked(key, secret),
      trustHostKey: (question) => now().trustHostKey(question),
      mayInterrupt: (question) => now().mayInterrupt(question),
    };
  }
}
