import type { Person, SecretQuestion } from "../environment";

/** The passwords and passphrases of one login: those that worked before come first, then the person is asked. */
export class Secrets {
  private readonly asked = new Set<string>();
  private readonly given = new Map<string, string>();

  constructor(
    private readonly person: Person,
    private readonly remembered: Map<string, string>,
  ) {}

  /** Asking again for the same key means that the last answer was wrong. */
  async next(question: Omit<SecretQuestion, "retry">): Promise<string | undefined> {
    const { key, kind } = question;
    const retry = this.asked.has(key);
    this.asked.add(key);
    this.given.delete(key);
    const answer = (retry ? undefined : this.remembered.get(key)) ?? (await this.person.secret({ ...question, retry }));
    // The answer to a challenge, such as a one-time code, is of no use later.
    if (answer !== undefined && kind !== "challenge") this.given.set(key, answer);
    return answer;
  }

  /** The last answer given for this key was right. */
  worked(key: string): void {
    const answer = this.given.get(key);
    if (answer === undefined || this.remembered.get(key) === answer) return;
    this.remembered.set(key, answer);
    this.person.secretWorked(key, answer);
  }
}
